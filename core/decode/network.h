#pragma once

#include "core/decode/grammar.h"
#include "core/hmm/state_graph.h"

namespace trellis {

/// One way to say a word of a grammar. Its states' densities are columns of the decoder's scores, so two states with
/// one density are tied.
struct WordModel {

    std::string name;
    int word = restWord;
    StateGraph graph;
    std::vector<int> densities;
};

/// A word's entry adds scale · ln P(word | history) + penalty to a token's score.
struct LanguageWeights {
    double scale = 1;
    double penalty = 0;

    /// Even at scale 0, what the grammar forbids stays forbidden.
    [[nodiscard]] double scaled(double logProbability) const {
        return logProbability == logZero ? logZero : scale * logProbability;
    }
    bool operator==(const LanguageWeights&) const = default;
};

/// A grammar with its words spelled out in states. A model has a copy for each grammar node that it leads to.
struct Network {
    struct Step {
        int to = 0;
        double logWeight = 0;
    };
    struct State {
        int copy = 0;
        int density = 0;
        double logExit = logZero;
        int firstStep = 0;
        int endStep = 0;
    };
    struct Copy {
        int model = 0;
        int node = 0;
        int firstState = 0;
        std::vector<Step> entries;
    };
    struct Way {
        int copy = 0;
        double logProbability = 0;
    };

    Network(const Grammar& grammar, std::vector<WordModel> wordModels);

    [[nodiscard]] std::span<const Step> stepsOf(const State& state) const {
        return std::span(steps).subspan(state.firstStep, state.endStep - state.firstStep);
    }
    [[nodiscard]] const WordModel& modelOf(int copy) const { return models[copies[copy].model]; }
    [[nodiscard]] bool isRest(int copy) const { return modelOf(copy).word == restWord; }
    /// The grammar's own log on the way from a node into a copy.
    [[nodiscard]] double logWay(int node, int copy) const;

    std::vector<WordModel> models;
    std::vector<Copy> copies;
    std::vector<State> states;
    std::vector<Step> steps;
    std::vector<std::vector<Way>> ways; ///< out of each node
    std::vector<double> logEnd;

private:
    int addCopy(int model, int node);
};

/// The same network as one graph of states. Of two ways between the same states, it keeps the better.
StateGraph flattened(const Network& network, const LanguageWeights& weights);

} // namespace trellis
