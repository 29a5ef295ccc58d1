#pragma once

#include <Eigen/Core>

#include <limits>

namespace trellis {

using Matrix = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
using Vector = Eigen::VectorXd;

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double logZero = -infinity;

/// ln(e^a + e^b).
inline double logAdd(double a, double b) {
    return std::min(a, b) == logZero ? std::max(a, b) : std::max(a, b) + std::log1p(std::exp(-std::abs(a - b)));
}

/// States, frames and samples are counted in `int` throughout, Eigen's indices included.
template <class Container>
constexpr int sizeOf(const Container& container) {
    return static_cast<int>(std::size(container));
}

template <class... Cases>
struct Overloaded : Cases... {
    using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

} // namespace trellis
