#include "core/decode/network.h"

#include <map>

namespace trellis {

int Network::addCopy(int model, int node) {
    const StateGraph& graph = models[model].graph;
    Copy copy{model, node, sizeOf(states)};
    for (int from = 0; from < graph.states(); ++from) {
        const int firstStep = sizeOf(steps);
        for (int to = 0; to < graph.states(); ++to)
            if (const double logWeight = graph.logArc(from, to); logWeight > logZero)
                steps.push_back({copy.firstState + to, logWeight});
        states.push_back({sizeOf(copies), models[model].densities[from], graph.logEnd[from], firstStep, sizeOf(steps)});
        if (graph.logEntry[from] > logZero)
            copy.entries.push_back({copy.firstState + from, graph.logEntry[from]});
    }
    copies.push_back(std::move(copy));
    return sizeOf(copies) - 1;
}

Network::Network(const Grammar& grammar, std::vector<WordModel> wordModels)
    : models(std::move(wordModels)), ways(grammar.nodes()), logEnd(grammar.logEnd) {
    std::multimap<int, int> modelsOfWord;
    for (int model = 0; model < sizeOf(models); ++model)
        modelsOfWord.emplace(models[model].word, model);
    std::unordered_map<std::int64_t, int> copyOf;
    const auto addWays = [&](int node, const Grammar::Arc& arc) {
        for (auto [each, end] = modelsOfWord.equal_range(arc.word); each != end; ++each) {
            const auto [copy, isNew] = copyOf.try_emplace(std::int64_t{each->second} * grammar.nodes() + arc.to);
            if (isNew)
                copy->second = addCopy(each->second, arc.to);
            ways[node].push_back({copy->second, arc.logProbability});
        }
    };
    for (int node = 0; node < grammar.nodes(); ++node)
        for (const Grammar::Arc& arc : grammar.arcs[node])
            addWays(node, arc);
}

double Network::logWay(int node, int copy) const {
    double best = logZero;
    for (const Way& way : ways[node])
        best = way.copy == copy ? std::max(best, way.logProbability) : best;
    return best;
}

StateGraph flattened(const Network& network, const LanguageWeights& weights) {
    const int states = sizeOf(network.states);
    StateGraph graph{std::vector(states, logZero), std::vector<std::vector<Arc>>(states)};
    const auto forEachEntry = [&](int node, const auto& take) {
        for (const Network::Way& way : network.ways[node])
            for (const Network::Step& entry : network.copies[way.copy].entries)
                take(entry.to, entry.logWeight + weights.scaled(way.logProbability) +
                                   (network.isRest(way.copy) ? 0 : weights.penalty));
    };
    forEachEntry(0, [&](int to, double logWeight) { graph.logEntry[to] = std::max(graph.logEntry[to], logWeight); });
    for (int from = 0; from < states; ++from) {
        const Network::State& state = network.states[from];
        const int node = network.copies[state.copy].node;
        const auto add = [&](int to, double logWeight) {
            std::vector<Arc>& into = graph.into[to];
            if (into.empty() || into.back().from != from)
                into.push_back({from, logWeight});
            into.back().logWeight = std::max(into.back().logWeight, logWeight);
        };
        for (const Network::Step& step : network.stepsOf(state))
            add(step.to, step.logWeight);
        if (state.logExit > logZero)
            forEachEntry(node, [&](int to, double logWeight) { add(to, state.logExit + logWeight); });
        graph.logEnd.push_back(state.logExit + weights.scaled(network.logEnd[node]));
    }
    return graph;
}

} // namespace trellis
