#pragma once

#include "core/hmm/model.h"

namespace trellis {

struct Arc {
    int from = 0;
    double logWeight = 0;
};

/// What the algorithms need of a model's topology, in logs, with an end rule applied and the zeros left out.
struct StateGraph {
    std::vector<double> logEntry;
    std::vector<std::vector<Arc>> into; ///< per state, by ascending source
    std::vector<double> logEnd;         ///< the factor for ending in each state

    [[nodiscard]] int states() const { return sizeOf(into); }
    [[nodiscard]] double logArc(int from, int to) const;
    /// Whether every state leads to every state.
    [[nodiscard]] bool isConnected() const;
};

/// Fails only for EndRule::exit in a model with no exits.
Result<StateGraph> stateGraph(const Hmm& model, EndRule rule);

} // namespace trellis
