#pragma once

#include "core/score_table.h"

#include <limits>
#include <vector>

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

/// The doubles in a vector of the instruction set in use.
int vectorLanes();

/// next(j) = max_i [previous(i) + ln a_ij] + logOutputs(j) for `count` frames. `rows` starts at the row before them.
/// Both arrays hold `states` values a frame and need kernelSlack after the last.
void advanceViterbi(const ArcTiles& tiles, const double* logOutputs, int count, double* rows);

/// Logs within this share of the best one's magnitude, or of 1, tie with it.
constexpr double tieTolerance = 16 * std::numeric_limits<double>::epsilon();

/// Walks back through `count` rows of a model in which every state leads to every other, from the state in
/// `path[count]`. Each frame gets its lowest-numbered best source, and whether another ties. `logInto` has a row of
/// weights per target, padded with −∞ to whole vectors, and `rows` needs kernelSlack.
void traceConnected(const ScoreTable& logInto, const double* rows, int count, int* path, char* tied);

} // namespace trellis
