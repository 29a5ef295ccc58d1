#pragma once

#include "core/hmm/state_graph.h"
#include "core/lanes.h"
#include "core/score_table.h"

namespace trellis {

/// A graph's arcs, grouped by runs of `width` target states. Each run lists only the states that lead into it, with a
/// row of weights each, so a dense model is one sweep of full vectors and a sparse one costs in proportion to its arcs.
struct ArcTiles {
    int states = 0;
    int width = 0;                ///< 1 or 4 vectors
    std::vector<int> firstSource; ///< per tile, an index into `sources`; then their number
    std::vector<int> sources;
    ScoreTable logWeights; ///< `width` for each of `sources`; −∞ where there is no arc

    /// Only where every state leads to every other, three rows of a value per state, padded with −∞: its self-loop, its
    /// weakest arc, and its strongest arc to another state. They let the kernel pass over sources that cannot win.
    ScoreTable bounds;
};

/// The kernel reads and writes whole tiles, and so up to this many values past the end of a row.
constexpr int kernelSlack = 128;

/// The frames that the kernels take at once.
constexpr int kernelFrames = 64;

/// In the width that takes the least work.
ArcTiles tilesOf(const StateGraph& graph);

} // namespace trellis
