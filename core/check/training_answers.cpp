#include "core/check/training_answers.h"

#include "core/hmm/forward_backward.h"

namespace trellis {
namespace {

void addOutputs(const Outputs& outputs, int state, std::vector<Parameter>& all) {
    if (const auto* lookup = std::get_if<LookupOutputs>(&outputs))
        for (int k = 0; k < sizeOf(lookup->symbols); ++k)
            all.push_back(
                {fmt::format("output {} {}", state + 1, lookup->symbols[k]), state, lookup->values(state, k)});
    const auto* gaussians = std::get_if<GaussianOutputs>(&outputs);
    for (int k = 0; gaussians != nullptr && k < sizeOf(gaussians->mixtures[state]); ++k) {
        const Gaussian& gaussian = gaussians->mixtures[state][k];
        const std::string of = fmt::format("{}{}", state + 1, gaussians->isMixture() ? fmt::format(" {}", k + 1) : "");
        if (gaussians->isMixture())
            all.push_back({"weight " + of, state, gaussian.weight});
        for (int feature = 0; feature < gaussian.mean.size(); ++feature) {
            const std::string place = gaussian.mean.size() > 1 ? fmt::format("{} {}", of, feature + 1) : of;
            all.insert(all.end(), {{"mean " + place, state, gaussian.mean[feature]},
                                   {"std " + place, state, gaussian.deviation(feature)},
                                   {"variance " + place, state, gaussian.covariance(feature, feature)}});
        }
    }
}

Hmm withSampleVariances(Hmm model, const Counts& counts) {
    auto& mixtures = std::get<GaussianOutputs>(model.outputs).mixtures;
    for (int state = 0; state < model.states(); ++state)
        for (int k = 0; k < sizeOf(mixtures[state]); ++k)
            if (const double frames = counts.gaussian(state, k).weight; frames > 1)
                mixtures[state][k].covariance *= frames / (frames - 1);
    return model;
}

/// As counting along one long strip of labelled frames gives them: each example's end leads into the next one's start.
Counts joinedUp(Counts counts, int examples) {
    const double joins = (examples - 1.0) / examples;
    counts.arcs += counts.ends * counts.starts.transpose() * (joins / examples);
    counts.ends /= examples;
    counts.starts /= examples;
    return counts;
}

} // namespace

std::vector<Parameter> parametersOf(const Hmm& model) {
    std::vector<Parameter> all;
    for (int state = 0; state < model.states(); ++state) {
        all.push_back({fmt::format("start {}", state + 1), state, model.start[state]});
        for (int to = 0; to < model.states(); ++to)
            all.push_back({fmt::format("transition {} {}", state + 1, to + 1), state, model.transitions(state, to)});
        all.push_back({fmt::format("exit {}", state + 1), state, model.exit[state]});
        addOutputs(model.outputs, state, all);
    }
    return all;
}

std::vector<Trained> waysToTrain(const Training& right, const Corpus& corpus, const Recipe& recipe) {
    const Iteration& last = right.last();
    const Hmm& start = right.iterations.front()->model;
    std::vector<Trained> ways{{"", last.model, last.logLikelihood}};
    const auto retrain = [&](const char* id, const Corpus& on, Method method) {
        Recipe other = recipe;
        other.method = method;
        other.updates = last.updates;
        if (const auto training = beginTraining(start, {}, on, other).and_then([&](const Training& begun) {
                return train(begun, on, other);
            }))
            ways.push_back({id, training->last().model, training->last().logLikelihood});
    };
    const Iteration* before =
        right.iterations.size() > 1 ? right.iterations[right.iterations.size() - 2].get() : nullptr;
    const Expectation* source = before != nullptr ? &before->expectation : right.opening.get();
    if (source == nullptr || last.isSplit)
        return ways;
    if (std::holds_alternative<GaussianOutputs>(last.model.outputs))
        ways.push_back({"sample-std", withSampleVariances(last.model, source->counts)});
    if (corpus.examples() > 1) {
        if (recipe.method != Method::boundaries)
            retrain("joined-sequences", {corpus.frames, {""}, {0, corpus.starts.back()}, corpus.scale}, recipe.method);
        ways.push_back(
            {"joined-sequences",
             updated(last.model, recipe.endRule, joinedUp(source->counts, corpus.examples()), recipe.floor).model});
    }
    if (recipe.method != Method::baumWelch || before == nullptr)
        return ways;
    retrain("hard-counts", corpus, Method::viterbi);
    // Or each frame goes wholly to its most probable state.
    const StateGraph graph = *stateGraph(before->model, recipe.endRule);
    const FrameScores scores = *FrameScores::make(before->model.outputs, corpus.frames);
    const auto likeliest = [&](int example) {
        return ForwardBackward(graph, scores.part(corpus.starts[example], corpus.length(example))).mostProbableStates();
    };
    if (const auto rounded = expectAlong(before->model, recipe.endRule, corpus, likeliest))
        ways.push_back({"hard-counts", updated(before->model, recipe.endRule, rounded->counts, recipe.floor).model});
    return ways;
}

Answers answersTo(const std::vector<Trained>& ways, bool isLog, const std::function<double(const Trained&)>& valueOf) {
    std::vector<Outcome> others;
    for (const Trained& way : std::span(ways).subspan(1))
        others.push_back({{way.id}, "", valueOf(way)});
    return {
        .areLogs = isLog, .rows = 1, .columns = 1, .right = {.value = valueOf(ways.front())}, .others = [others](int) {
            return others;
        }};
}

Answers answersTo(const std::vector<Trained>& ways, const std::function<Matrix(const Hmm&)>& tableOf) {
    const auto rowsOf = [&](const Trained& way) -> TableRows {
        return [table = tableOf(way.model)](int first, int count) { return Matrix(table.middleRows(first, count)); };
    };
    std::vector<Outcome> others;
    for (const Trained& way : std::span(ways).subspan(1))
        others.push_back({.ids = {way.id}, .table = rowsOf(way)});
    const Matrix right = tableOf(ways.front().model);
    return {.areLogs = false,
            .rows = right.rows(),
            .columns = right.cols(),
            .right = {.table = rowsOf(ways.front())},
            .others = [others](int) { return others; }};
}

} // namespace trellis
