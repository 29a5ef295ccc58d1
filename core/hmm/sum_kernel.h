#pragma once

#include "core/hmm/arc_tiles.h"

namespace trellis {

/// One frame of a sum over paths: next(j) = ln Σ_i e^(logs(i) − shift) · a_ij, where the shift, which is returned, is
/// the greatest of `logs`. The sums are taken on plain numbers, and again in logs wherever those come near underflow,
/// so the result is exact however far one state lies below another. `weights` is e^logWeights of the tiles. `logs` must
/// be padded with −∞ to a whole tile; `next` and `scratch` need room for as much.
double sumOverArcs(const StateGraph& graph, const ArcTiles& tiles, const ScoreTable& weights, const double* logs,
                   double* next, double* scratch);

/// Turns `count` logs, padded in the same way, into probabilities that sum to 1. Those below e^−700 become 0.
void normaliseLogs(double* logs, int count);

} // namespace trellis
