#pragma once

#include "core/score_table.h"

namespace trellis {

/// Every state's Gaussians in the form that scores fastest: ln(w · N(x)) = logScale − |W (x − mean)|² / 2.
struct GaussianBank {
    int states = 0;
    int dimension = 0;
    int components = 0; ///< of the largest mixture; smaller ones are filled up with Gaussians of no weight
    bool diagonal = true;
    /// A row for each vector of states and, within that, each component. It holds a vector for logScale, one for each
    /// of the mean's features, and one for each entry of W: its diagonal alone, or its lower triangle row by row.
    ScoreTable numbers;
};

/// ln b_state(frame), a row of `states` for each of `count` frames.
void scoreGaussians(const GaussianBank& bank, const double* frames, int count, double* logs);

/// Divides each state's share of each frame among its components, as their weighted densities stand. `shares` has rows
/// of whole vectors, and `parts` gets as much for each component in turn.
void divideAmongComponents(const GaussianBank& bank, const double* frames, int count, const double* shares,
                           double* parts);

} // namespace trellis
