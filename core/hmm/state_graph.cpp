#include "core/hmm/state_graph.h"

#include <algorithm>

namespace trellis {

double StateGraph::logArc(int from, int to) const {
    const auto arc = std::ranges::lower_bound(into[to], from, {}, &Arc::from);
    return arc != into[to].end() && arc->from == from ? arc->logWeight : logZero;
}

bool StateGraph::isConnected() const {
    return std::ranges::all_of(into, [&](const auto& arcs) { return sizeOf(arcs) == states(); });
}

Result<StateGraph> stateGraph(const Hmm& model, EndRule rule) {
    const bool exits = model.hasExits();
    if (rule == EndRule::exit && !exits)
        return fail("", "the end rule is “exit”, but the model has no exits; end in the “final” state or in “any”");
    StateGraph graph{.into = std::vector<std::vector<Arc>>(model.states())};
    for (int state = 0; state < model.states(); ++state) {
        graph.logEntry.push_back(std::log(model.start[state]));
        for (int to = 0; to < model.states(); ++to)
            if (model.transitions(state, to) > 0)
                graph.into[to].push_back({state, std::log(model.transitions(state, to))});
        const bool isFinal = exits ? model.exit[state] > 0 : state == model.states() - 1;
        if (rule == EndRule::exit)
            graph.logEnd.push_back(std::log(model.exit[state]));
        else
            graph.logEnd.push_back(rule == EndRule::any || isFinal ? 0 : logZero);
    }
    return graph;
}

} // namespace trellis
