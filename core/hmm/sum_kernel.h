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
    ScoreTable padding;     ///< one row: 0 for each state, then ones, so that a spare lane never seems to underflow
};

/// One pass over a stretch of frames, which are numbered as the pass meets them. Frame k takes message k, which is what
/// arrives before its own output, and gives message k + 1: next(j) = Σ_i message(i) · output(i) · a_ij / 2^shift.
struct Walk {
    const WideArcs* arcs = nullptr;
    const double* const* outputs = nullptr; ///< the first frame's wide row, among the others'
    int direction = 1;                      ///< through `outputs`
    double* messages = nullptr;             ///< wide rows
    double* shifts = nullptr;
    double* scales = nullptr;  ///< per message, the sum of the shifts before it
    double* sources = nullptr; ///< per frame, message · output / 2^shift as `width` plain numbers
};

/// Exact however far one state lies below another. Two passes at once hide each other's waiting.
void walk(int frames, const Walk& pass, const Walk* other = nullptr);

/// γ of both passes' frames, `width` a frame, in the forward pass's order. Shares below 2^−900 become 0.
/// With `arcCounts`, laid out as the tiles' weights, ξ into each frame is added to them. That reads the forward pass's
/// frame −1, whose sources are zeros at the start of a sequence, and needs a `scratch` as large as `shares`.
void shareOut(int frames, const Walk& forward, const Walk& backward, double* shares, double* arcCounts,
              double* scratch);

} // namespace trellis
