#include "core/hmm/paths.h"
#include "core/hmm/reach.h"
#include "tests/support/enumeration.h"
#include "tests/support/fixtures.h"

#include <hwy/targets.h>

#include <numbers>

namespace trellis::test {

class ViterbiTest : public QObject {
    Q_OBJECT

    static void checkAgainstEveryPath(const Hmm& model, const SeriesRef& series, EndRule rule) {
        const StateGraph graph = must(stateGraph(model, rule));
        const FrameScores scores = must(FrameScores::make(model.outputs, series));
        const Viterbi result = viterbi(graph, scores);
        double best = 0;
        for (const auto& path : everyPath(model.states(), series->frames()))
            best = std::max(best, plainProbability(model, *series, rule, path));
        CHECK_NEAR(std::exp(result.logProbability), best, 1e-10);
        QCOMPARE(result.path.empty(), best == 0);
        if (best > 0) {
            CHECK_NEAR(plainProbability(model, *series, rule, result.path), best, 1e-10);
            CHECK_NEAR(std::exp(scorePath(graph, scores, result.path).logTotal()), best, 1e-10);
        }
    }

private Q_SLOTS:
    static void agreesWithEnumeratingEveryPath() {
        for (const auto target : hwy::SupportedAndGeneratedTargets()) {
            hwy::SetSupportedTargetsForTest(target);
            std::mt19937 random(1);
            for (int trial = 0; trial < 300; ++trial) {
                const auto [model, series] = randomProblem(random, static_cast<OutputKind>(trial % 5));
                must(validate(model));
                for (const EndRule rule : {EndRule::exit, EndRule::final, EndRule::any})
                    if (rule != EndRule::exit || model.hasExits())
                        checkAgainstEveryPath(model, series, rule);
            }
        }
        hwy::SetSupportedTargetsForTest(0);
    }

    /// Enough states and frames to cross every vector, tile and block boundary.
    static void largeTablesFollowTheRecurrence() {
        std::mt19937 random(2);
        for (const auto target : hwy::SupportedAndGeneratedTargets()) {
            hwy::SetSupportedTargetsForTest(target);
            for (const auto& [states, reach] : {std::pair{9, 9}, {27, 27}, {33, 33}, {70, 70}, {70, 1}, {45, 3}}) {
                const auto [transitions, outputs, samples] = randomBanded(random, states, reach);
                const Viterbi result = decode(discreteModel(Vector::Unit(states, 0), transitions, outputs), samples);
                Vector delta = Vector::Unit(states, 0);
                for (int t = 0; t < sizeOf(samples); ++t) {
                    if (t > 0)
                        delta = (delta.asDiagonal() * transitions).colwise().maxCoeff().transpose().eval();
                    delta = delta.cwiseProduct(outputs.col(static_cast<int>(samples[t]) - 1));
                    for (int state = 0; state < states; ++state)
                        CHECK_NEAR(result.logDelta(t, state), std::log(delta[state]), 1e-12);
                }
                double walked = 0;
                for (int t = 0; t < sizeOf(samples); ++t)
                    walked += std::log((t == 0 ? 1 : transitions(result.path[t - 1], result.path[t])) *
                                       outputs(result.path[t], static_cast<int>(samples[t]) - 1));
                CHECK_NEAR(walked, std::log(delta.maxCoeff()), 1e-12);
            }
        }
        hwy::SetSupportedTargetsForTest(0);
    }

    static void possibleNodesAreThoseOnSomePath() {
        std::mt19937 random(3);
        for (int trial = 0; trial < 200; ++trial) {
            Hmm model = randomProblem(random, OutputKind::gaussian).first;
            const StateGraph graph = must(stateGraph(model, EndRule::final));
            const Series flat = seriesOf({0, 0, 0, 0, 0, 0});
            model.outputs = LookupOutputs{{"0"}, Matrix::Ones(model.states(), 1)};
            Matrix used = Matrix::Zero(flat.frames(), model.states());
            for (const auto& path : everyPath(model.states(), flat.frames()))
                for (int t = 0; t < flat.frames() && plainProbability(model, flat, EndRule::final, path) > 0; ++t)
                    used(t, path[t]) = 1;
            const Reach reach(graph, flat.frames());
            QVERIFY(used == Matrix::NullaryExpr(used.rows(), used.cols(),
                                                [&](int t, int s) { return reach.possible(t, s) ? 1.0 : 0.0; }));
            QCOMPARE(static_cast<double>(reach.possibleBefore().back()), used.sum());
        }
    }

    static void textbookAnswers() {
        const Vector start = vectorOf({0.6, 0.4});
        const Matrix transitions = matrixOf({{0.7, 0.3}, {0.4, 0.6}});
        const Viterbi fever =
            decode(discreteModel(start, transitions, matrixOf({{0.5, 0.4, 0.1}, {0.1, 0.3, 0.6}})), {1, 2, 3});
        QCOMPARE(fever.path, (std::vector{0, 0, 1}));
        CHECK_NEAR(std::exp(fever.logProbability), 0.01512, 1e-12);
        const Viterbi rings =
            decode(discreteModel(start, transitions, matrixOf({{0.1, 0.4, 0.5}, {0.7, 0.2, 0.1}})), {1, 2, 1, 3});
        QCOMPARE(rings.path, (std::vector{1, 1, 1, 0}));
        CHECK_NEAR(std::exp(rings.logProbability), 0.0028224, 1e-12);
    }

    static void greedyLosesToTheBestPath() {
        const Hmm model = signModel(0.6, 1.5);
        const StateGraph graph = must(stateGraph(model, EndRule::exit));
        const FrameScores scores = must(FrameScores::make(model.outputs, shared(seriesOf({7, 2, 2, -7, -8, -4, -5}))));
        const Viterbi best = viterbi(graph, scores);
        QCOMPARE(best.path, (std::vector{0, 1, 1, 2, 2, 2, 2}));
        CHECK_NEAR(std::exp(best.logProbability), 1.96e-9, 3e-3);
        const std::vector<int> greedy = greedyPath(graph, scores);
        QCOMPARE(greedy, (std::vector{0, 0, 0, 1, 2, 2, 2}));
        CHECK_NEAR(std::exp(scorePath(graph, scores, greedy).logTotal()), 3.75e-14, 3e-3);
        CHECK_NEAR(std::exp(viterbi(must(stateGraph(model, EndRule::final)), scores).logProbability), 9.78e-9, 3e-3);
    }

    static void farOutliersStayExact() {
        const auto logNormal = [](double z, double width) {
            return -z * z / 2 - std::log(width * std::sqrt(2 * std::numbers::pi));
        };
        const double arcs = std::log(0.2 * 0.5 * 0.2);
        for (const double z : {50.0, 5000.0}) {
            const double expected = arcs + logNormal(z, 2) + logNormal(0, 0.5) + logNormal(0, 2);
            CHECK_NEAR(decode(signModel(0.5, 0.5), {5 + 2 * z, 0, -5}).logProbability, expected, 1e-14);
            Hmm mixed = signModel(0.5, 0.5);
            std::get<GaussianOutputs>(mixed.outputs).mixtures[0] = {gaussian1d(5, 2), gaussian1d(5, 2)};
            setWeights(std::get<GaussianOutputs>(mixed.outputs).mixtures[0], vectorOf({0.25, 0.75}));
            CHECK_NEAR(decode(mixed, {5 + 2 * z, 0, -5}).logProbability, expected, 1e-14);
        }
        // The required last state lies 40 widths from the data.
        CHECK_NEAR(decode(signModel(0.5, 0.5), {5, 0, 75}).logProbability,
                   arcs + logNormal(0, 2) + logNormal(0, 0.5) + logNormal(40, 2), 1e-14);
    }

    static void noPathIsAResultWithItsFrame() {
        const Viterbi tooShort = decode(signModel(0.5, 0.5), {5, 0});
        QVERIFY(tooShort.path.empty());
        QCOMPARE(tooShort.logProbability, logZero);
        QCOMPARE(tooShort.deadFrame, 2);
        const Hmm stuck = discreteModel(vectorOf({1, 0}), matrixOf({{0.5, 0.5}, {0, 1}}), matrixOf({{1, 0}, {0, 1}}));
        QCOMPARE(decode(stuck, {1, 2, 1, 2}).deadFrame, 2);
    }

    static void densitiesMayExceedOne() {
        Hmm narrow = signModel(0.5, 1e-3);
        std::get<GaussianOutputs>(narrow.outputs).mixtures[0] = {gaussian1d(5, 1e-3)};
        QVERIFY(decode(narrow, {5, 0, -5}).logProbability > 0);
    }

    /// The tied products are made of the same factors in another order, so their logs differ by rounding.
    static void tiesGoToTheLowestState() {
        const Hmm model =
            discreteModel(vectorOf({1, 0}), matrixOf({{0.7, 0.3}, {0, 0.7}}), matrixOf({{0.1, 0.9}, {0.1, 0.9}}));
        const Viterbi result = decode(model, {1, 2, 1, 2, 2, 1, 1, 2}, EndRule::final);
        QCOMPARE(result.path, (std::vector{0, 0, 0, 0, 0, 0, 0, 1}));
        QVERIFY(result.tied);
        const Viterbi level =
            decode(discreteModel(Vector::Constant(20, 0.05), Matrix::Constant(20, 20, 0.05), Matrix::Ones(20, 1)),
                   std::vector(200, 1.0));
        QVERIFY(level.tied && level.path == std::vector(200, 0));
        QVERIFY(!decode(signModel(0.5, 0.5), {3, 7, 4, 0, -5, -5, -3}).tied);
    }

    static void aTableNeedsOnlyTheValuesOnCompletePaths() {
        Hmm model = signModel(0.5, 0.5);
        model.outputs = LookupOutputs{{"1", "2"}, matrixOf({{0.5, notGiven}, {0.5, notGiven}, {notGiven, 0.5}}), false};
        const auto needed = [&](const std::vector<double>& samples) {
            return neededOutputs(must(stateGraph(model, EndRule::exit)),
                                 must(FrameScores::make(model.outputs, shared(seriesOf(samples)))));
        };
        QVERIFY(needed({1, 1, 2}).empty());
        CHECK_NEAR(std::exp(decode(model, {1, 1, 2}).logProbability), 0.125 * 0.2 * 0.5 * 0.2, 1e-12);
        QVERIFY(needed({1, 1, 2, 2}) == (std::vector<Cell>{{2, 1}}));
        QVERIFY(needed({1, 9, 2}) == (std::vector<Cell>{{1, 1}}));
    }

    static void stopsWhenAsked() {
        std::stop_source stop;
        int reports = 0;
        const Hmm model = signModel(0.5, 1);
        const Job job{stop.get_token(), [&](double) {
                          ++reports;
                          stop.request_stop();
                      }};
        const auto scores = must(FrameScores::make(model.outputs, shared(seriesOf(std::vector(10'000, 1.0)))));
        QVERIFY(viterbi(must(stateGraph(model, EndRule::exit)), scores, job).path.empty());
        QCOMPARE(reports, 1);
    }
};

TRELLIS_SUITE(ViterbiTest)

} // namespace trellis::test

#include "viterbi_test.moc"
