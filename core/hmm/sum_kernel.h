#pragma once

#include "core/hmm/arc_tiles.h"

/// Sums over paths are taken on wide numbers: a mantissa near 1 times 2 to an exponent, both held in doubles, with an
/// exponent of −∞ for zero. They reach as far as logs do, and add without an exp or a log. A wide row is `width`
/// mantissas and then `width` exponents, where the width is a whole number of vectors.
namespace trellis {

/// Writes e^log as wide rows, for `rows` rows of `count` logs, which need kernelSlack after them.
void widen(const double* logs, int rows, int count, int width, double* wide);

/// A graph's arcs, in the direction in which they are walked.
struct WideArcs {
    ArcTiles tiles;
    int width = 0;          ///< of a wide row of states
    ScoreTable weights;     ///< e^logWeights of the tiles
    ScoreTable wideWeights; ///< the same, each row wide
    ScoreTable entry;       ///< one wide row
    ScoreTable padding;     ///< one row: 0 for each state, then kernelSlack ones
};

/// A stretch of one pass. Frame k of it takes message k, which is what arrives before the frame's own output, and
/// gives message k + 1: next(j) = Σ_i message(i) · output(i) · a_ij.
struct Walk {
    int frames = 0;
    const double* const* outputs = nullptr; ///< the first frame's wide row, among the others'
    int direction = 1;                      ///< through `outputs`
    double* messages = nullptr;             ///< wide rows
    double* scales = nullptr;               ///< the power of two that has been taken out of each message
    double* carried = nullptr;              ///< 5 × width + 1; zeros as a pass begins
    /// If the other pass's messages are given, last frame first, `shares` gets γ, `width` a frame.
    const double* opposite = nullptr;
    double* shares = nullptr;
    double* arcCounts = nullptr; ///< if given, ξ into each frame is added here, laid out as the tiles' weights
};

/// Exact however far one state lies below another. Shares below 2^−900 become 0.
void walk(const WideArcs& arcs, const Walk& stretch);

} // namespace trellis
