#pragma once

#include "core/hmm/arc_tiles.h"

#include <limits>

namespace trellis {

/// next(j) = max_i [previous(i) + ln a_ij] + logOutputs(j) for `count` frames. `rows` starts at the row before them.
/// Both arrays hold `states` values a frame and need kernelSlack after the last.
void advanceViterbi(const ArcTiles& tiles, const double* logOutputs, int count, double* rows);

/// Logs within this share of the best one's magnitude, or of 1, tie with it.
constexpr double tieTolerance = 16 * std::numeric_limits<double>::epsilon();

constexpr int fewStates = 4;

/// Walks back through `count` rows of a model that has few states, or in which every state leads to every other, from
/// the state in `path[count]`. Each frame gets its lowest-numbered best source, and whether another ties. `logInto` has
/// a row of weights per target, padded with −∞ to whole vectors, and `rows` needs kernelSlack.
void traceConnected(const ScoreTable& logInto, const double* rows, int count, int* path, char* tied);

} // namespace trellis
