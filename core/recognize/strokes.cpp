#include "core/recognize/strokes.h"

#include "core/hmm/forward_backward.h"
#include "core/random.h"
#include "core/recognize/selection.h"

namespace trellis {
namespace {

Examples asStrokeFeatures(Examples strokes, StrokeFeatures features) {
    for (Example& stroke : strokes)
        stroke.series = std::make_shared<const Series>(strokeFeatures(*stroke.series, features));
    return strokes;
}

} // namespace

Series inSteps(const Matrix& points) {
    constexpr double rounding = 0.1; // saved points have one decimal, and are still a step apart
    std::vector<Eigen::RowVector2d> kept{points.row(0)};
    for (const auto point : points.rowwise()) {
        while (sizeOf(kept) <= mostStrokeSteps && (point - kept.back()).norm() >= strokeStep - 2 * rounding) {
            const double distance = (point - kept.back()).norm();
            const Eigen::RowVector2d next =
                kept.back() +
                (point - kept.back()) * (distance < strokeStep + 2 * rounding ? 1 : strokeStep / distance);
            kept.push_back(next);
        }
    }
    return {Matrix::NullaryExpr(sizeOf(kept), 2, [&](int t, int k) { return std::round(10 * kept[t][k]) / 10; }),
            {"x", "y"}};
}

Series strokeFeatures(const Series& steps, StrokeFeatures features) {
    const Matrix deltas = deltasOf(steps).values;
    if (features == StrokeFeatures::both)
        return {deltas, {"Δx", "Δy"}};
    return features == StrokeFeatures::dy ? Series{deltas.col(1), {"Δy"}} : Series{deltas.col(0), {"Δx"}};
}

Vocabulary strokeVocabulary(const Examples& strokes, StrokeFeatures features, int states, const Job& job) {
    const WordRecipe recipe{
        .topology = Topology::leftToRight, .framesPerState = 6, .fullCovariance = false, .pooling = 3, .ridge = 0.03};
    return Selection(asStrokeFeatures(strokes, features), recipe)
        .vocabulary(Selector::constant, {.stop = job.stop, .threads = 1}, states);
}

Matrix raceOf(const Vocabulary& vocabulary, const SeriesRef& features) {
    Matrix logs(features->frames() + 1, sizeOf(vocabulary.models));
    for (int word = 0; word < logs.cols(); ++word) {
        const Hmm& model = *vocabulary.models[word].model;
        const ForwardBackward sums(stateGraph(model, EndRule::exit).value(),
                                   FrameScores::make(model.outputs, features).value());
        for (int t = 0; t < features->frames(); ++t)
            logs(t, word) = logSum(sums.logAlpha(t));
        logs(features->frames(), word) = sums.logLikelihood();
    }
    return logs;
}

double accuracyWith(const Examples& strokes, int each, StrokeFeatures features, int states, const Job& job) {
    constexpr int draws = 8;
    WordExamples sorted(strokes);
    if (sorted.words.size() < 2 ||
        std::ranges::any_of(sorted.examples, [&](const Examples& own) { return sizeOf(own) <= each; }))
        return notGiven;
    Random random(1);
    int right = 0;
    int tried = 0;
    for (int draw = 0; draw < draws && !job.stop.stop_requested(); ++draw) {
        Examples train;
        Examples test;
        for (Examples& own : sorted.examples) {
            for (int k = 0; k < sizeOf(own); ++k) {
                std::swap(own[k], own[k + random.below(sizeOf(own) - k)]);
                (k < each ? train : test).push_back(own[k]);
            }
        }
        const Vocabulary vocabulary = strokeVocabulary(train, features, states);
        const std::vector<int> guesses =
            bestWords(wordScores(vocabulary, corpusOf(asStrokeFeatures(test, features)).value(), {.threads = 1}));
        for (int k = 0; k < sizeOf(test); ++k, ++tried)
            right += guesses[k] == vocabulary.find(test[k].label) ? 1 : 0;
    }
    return 1.0 * right / std::max(1, tried);
}

} // namespace trellis
