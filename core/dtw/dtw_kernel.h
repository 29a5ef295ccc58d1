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

    Cost cost = Cost::squared;
    int dimension = 1;
    const double* x = nullptr; ///< a feature's samples are adjacent
    const double* y = nullptr; ///< the same, in reverse order
    std::ptrdiff_t xStride = 0;
    std::ptrdiff_t yStride = 0;
    std::array<Way, 5> ways;
    int wayCount = 0;
    int cells = 0;
    double* accumulated = nullptr; ///< gets ∞ after the last cell, to the end of its vector
    double* costs = nullptr;       ///< the same; null if no move needs them later
};

void advanceDiagonal(const Diagonal& diagonal);

/// The pairs that warpBatch() takes at once.
constexpr int batchPairs = 16;

/// The squared cost, with unit steps and |i − j| ≤ radius, of batchPairs pairs of one-dimensional series of one length.
/// The series are laid out as `samples[t * batchPairs + pair]`; `row` is scratch for length + 1 of those.
void warpBatch(const double* x, const double* y, int length, int radius, double* row, double* costs);

} // namespace trellis
