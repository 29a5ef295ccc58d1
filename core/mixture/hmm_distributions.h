#pragma once

#include "core/hmm/model.h"
#include "core/series.h"

/// What the distributions of an HMM with one Gaussian in each state, over one feature, are made of. The model is taken
/// not to exit: each row of transitions is scaled to sum to 1.
namespace trellis {

enum class Distribution {
    first,           ///< P(X_1)
    givenLastState,  ///< P(X_t | S_t−1)
    pairGivenStates, ///< P(X_t, X_t′ | S_t, S_t′), at the last two frames
    whole,           ///< P(X_1 … X_T)
    givenPast,       ///< P(X_T | X_1 … X_T−1)
    last,            ///< P(X_T)
    givenAllStates,  ///< P(X_1 … X_T | S_1 … S_T)
};

/// A Gaussian with a dimension for each of these states.
struct Component {
    std::vector<int> states;
    double weight = 1;
};

/// Those whose weight is not zero. The observations give T and what is known of X; their best path, what is known of S.
Result<std::vector<Component>> componentsOf(const Hmm& model, Distribution distribution, const SeriesRef& observations,
                                            std::vector<int>& givenPath);

Gaussian gaussianOf(const Hmm& model, const Component& component);

} // namespace trellis
