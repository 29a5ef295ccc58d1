#pragma once

#include "core/density/outputs.h"

#include <array>

namespace trellis {

using Plane = Eigen::Vector2d;

/// ln [P(y = 1 | x) / P(y = 0 | x)] = xᵀ Q x + w · x + b, for two weighted Gaussians in the plane. With one covariance
/// Σ, Q is zero and P(y = 1 | x) = σ(w · x + b), where w = Σ⁻¹ (μ₁ − μ₀).
struct LogOdds {
    explicit LogOdds(const std::array<Gaussian, 2>& classes);

    double operator()(const Plane& x) const { return x.dot(quadratic * x) + w.dot(x) + b; }
    [[nodiscard]] double posterior(const Plane& x) const { return 1 / (1 + std::exp(-(*this)(x))); }
    /// The lines within a box on which the odds are k. Each point lies on them exactly.
    [[nodiscard]] std::vector<std::vector<Plane>> boundary(double k, const Plane& low, const Plane& high) const;

    Eigen::Matrix2d quadratic = Eigen::Matrix2d::Zero();
    Plane w = Plane::Zero();
    double b = 0;
};

} // namespace trellis
