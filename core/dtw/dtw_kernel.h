#pragma once

#include <array>
#include <cstddef>

namespace trellis {

/// The cost of matching two frames.
enum class Cost {
    squared,   ///< Σ (x − y)²
    absolute,  ///< Σ |x − y|
    euclidean, ///< √Σ (x − y)²
};

/// The kernels read and write whole vectors, and so up to this many values past an end.
constexpr int dtwSlack = 16;

/// The cells of one anti-diagonal, which do not depend on each other. Every pointer is to the first cell's value.
struct Diagonal {
    /// A move: the accumulated costs that it starts from, any earlier cells that it pays for, and this cell's weight.
    struct Way {
        const double* accumulated = nullptr;
        std::array<const double*, 2> costs{};
        std::array<double, 2> weights{};
        int passed = 0;
        double weight = 1;
    };

    /// With one feature the cost is worked out on the way, from `x` and from `y` in reverse order.
    const double* x = nullptr;
    const double* y = nullptr;
    bool squared = true;
    const double* local = nullptr; ///< with more, it comes from here
    std::array<Way, 5> ways;
    int wayCount = 0;
    int cells = 0;
    double* accumulated = nullptr; ///< gets ∞ after the last cell, to the end of its vector
    double* costs = nullptr;       ///< the same; null if no move needs them later
};

void advanceDiagonal(const Diagonal& diagonal);

/// The diagonals whose local costs are worked out together, so that each sample is fetched once for them all.
constexpr int diagonalsAtOnce = 4;

/// Rows of values, `stride` apart.
template <class Number>
struct Rows {
    Number* first;
    std::ptrdiff_t stride;
};

/// costs[d][k] = the cost of x[·][k] against y[·][k − d], with a row of x and of y per feature.
void diagonalCosts(Cost cost, int dimension, int cells, Rows<const double> x, Rows<const double> y, Rows<double> costs);

/// The pairs that warpBatch() takes at once.
constexpr int batchPairs = 16;

/// The squared cost, with unit steps and |i − j| ≤ radius, of batchPairs pairs of one-dimensional series of one length.
/// The series are laid out as `samples[t * batchPairs + pair]`; `row` is scratch for length + 1 of those.
void warpBatch(const double* x, const double* y, int length, int radius, double* row, double* costs);

} // namespace trellis
