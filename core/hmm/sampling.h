#pragma once

#include "core/hmm/model.h"
#include "core/random.h"
#include "core/series.h"

namespace trellis {

/// A sequence that a model has generated.
struct Sample {
    std::vector<int> path;
    /// From 0 to 1: what chose each frame's state among the ways out of the one before, laid end to end. One more, if
    /// the model was left.
    std::vector<double> draws;
    Series series;

    [[nodiscard]] bool hasExited() const { return draws.size() > path.size(); }
};

/// Until the exit, or `mostFrames`. A look-up table is scaled to sum to 1.
Sample sampleOf(const Hmm& model, Random& random, int mostFrames);

/// The covariance may be singular.
Vector drawGaussian(const Vector& mean, const Matrix& covariance, Random& random);

/// Any matrix R with R Rᵀ = the covariance, which may be singular.
Matrix rootOf(const Matrix& covariance);

} // namespace trellis
