#include "core/density/conversion.h"
#include "core/hmm/forward_backward.h"
#include "core/train/start.h"
#include "core/train/training.h"
#include "tests/support/check.h"
#include "tests/support/enumeration.h"
#include "tests/support/fixtures.h"

#include <hwy/targets.h>

#include <numeric>

namespace trellis::test {

class TrainingTest : public QObject {
    Q_OBJECT

    static Corpus corpusFrom(const std::vector<Series>& all) {
        Examples examples;
        for (const Series& series : all)
            examples.push_back({.series = shared(series)});
        Corpus corpus = must(corpusOf(examples));
        corpus.watched.resize(corpus.starts.back());
        std::iota(corpus.watched.begin(), corpus.watched.end(), 0);
        return corpus;
    }

    static Corpus lecture(double scale = 1, double shift = 0) {
        std::vector all{seriesOf({1, 3, 7, 9, 7, 5, 2, 0, 0, -1, -3, -5, -7, -9, -4, -2}), seriesOf({2, 10, 0, -7, -5}),
                        seriesOf({1, 3, 7, 8, 7, 3, 0, -1, -3, -5, -9, -7, -3, -1})};
        for (Series& series : all)
            series.values = series.values.array() * scale + shift;
        return corpusFrom(all);
    }

    static Hmm evenStart(const Corpus& corpus, int states, Family family = Family::diagonal) {
        const Vector floor = corpus.scale * 1e-4;
        return must(splitStart(must(flatStart(corpus, states, Topology::leftToRight, family, floor)),
                               Topology::leftToRight, corpus, must(evenBoundaries(corpus, states)), floor));
    }

    static Training trained(const Hmm& start, const Corpus& corpus, Recipe recipe = {}, const Job& job = {}) {
        recipe.endRule = defaultEndRule(start);
        recipe.floor = corpus.scale * 1e-4;
        const Boundaries split =
            recipe.method == Method::boundaries ? must(evenBoundaries(corpus, start.states())) : Boundaries();
        return must(train(must(beginTraining(start, split, corpus, recipe, job)), corpus, recipe, job));
    }

    static const Gaussian& gaussianOf(const Hmm& model, int state) {
        return std::get<GaussianOutputs>(model.outputs).mixtures[state].front();
    }

    static void checkRises(const Training& training) {
        const std::vector<double> logs = training.logLikelihoods();
        for (int k = 2; k < sizeOf(logs); ++k)
            QVERIFY(std::isfinite(logs[k]) && logs[k] >= logs[k - 1] - 1e-5);
        QCOMPARE(problemOf(validate(training.last().model)), "no problem");
    }

    /// The counts by their definition: every path, weighted by its probability.
    static void checkAgainstEveryPath(const Hmm& model, const SeriesRef& series, EndRule rule) {
        const Corpus corpus = corpusFrom({*series, *series});
        Matrix arcs = Matrix::Zero(model.states(), model.states());
        Matrix shares = Matrix::Zero(series->frames(), model.states());
        for (const auto& path : everyPath(model.states(), series->frames())) {
            const double weight = plainProbability(model, *series, rule, path);
            for (int t = 0; t < series->frames(); ++t) {
                shares(t, path[t]) += weight;
                if (t > 0)
                    arcs(path[t - 1], path[t]) += weight;
            }
        }
        const double total = shares.row(0).sum();
        const auto expectation = expect(model, rule, corpus, Weights::soft);
        QCOMPARE(expectation.has_value(), total > 0);
        if (!expectation)
            return;
        CHECK_NEAR(std::exp(expectation->logLikelihood / 2), total, 1e-10);
        QVERIFY((expectation->counts.arcs - 2 * arcs / total).norm() < 1e-10);
        QVERIFY((expectation->shares.bottomRows(series->frames()) - shares / total).norm() < 1e-10);
        const Hmm next = updated(model, rule, expectation->counts, corpus.scale * 1e-4).model;
        QCOMPARE(problemOf(validate(next)), "no problem");
        QVERIFY((next.transitions.array() == 0 || model.transitions.array() > 0).all() &&
                (next.exit.array() == 0 || model.exit.array() > 0).all());
        for (int state = 0; state < model.states() && kindOf(model.outputs) == OutputKind::gaussian; ++state)
            if (shares.col(state).sum() > 0)
                QVERIFY((gaussianOf(next, state).mean -
                         series->values.transpose() * shares.col(state) / shares.col(state).sum())
                            .norm() < 1e-9);
        if (kindOf(model.outputs) != OutputKind::table)
            QVERIFY(must(expect(next, rule, corpus, Weights::soft)).logLikelihood >= expectation->logLikelihood - 1e-9);
    }

private Q_SLOTS:
    static void countsAgreeWithEnumeratingEveryPath() {
        for (const auto target : hwy::SupportedAndGeneratedTargets()) {
            hwy::SetSupportedTargetsForTest(target);
            std::mt19937 random(1);
            for (int trial = 0; trial < 250; ++trial) {
                const auto [model, series] = randomProblem(random, static_cast<OutputKind>(trial % 5));
                checkAgainstEveryPath(model, series, trial % 3 == 0 ? EndRule::final : defaultEndRule(model));
            }
        }
        hwy::SetSupportedTargetsForTest(0);
    }

    /// Long enough for several blocks, and sharp enough that plain sums underflow.
    static void longCountsAgreeWithTheMessages() {
        Random random(2);
        for (const auto& [states, topology] :
             {std::pair{5, Topology::skips}, {40, Topology::leftToRight}, {27, Topology::fullyConnected}}) {
            std::vector<double> samples(2300);
            for (int t = 0; t < sizeOf(samples); ++t)
                samples[t] =
                    6 * (t * states / sizeOf(samples)) + random.normal(); // NOLINT(bugprone-integer-division): levels
            const Corpus corpus = corpusFrom({seriesOf(samples)});
            const Hmm model = withTopology(evenStart(corpus, states), topology);
            const ForwardBackward sums(must(stateGraph(model, EndRule::exit)),
                                       must(FrameScores::make(model.outputs, corpus.frames)));
            const Counts counts = must(expect(model, EndRule::exit, corpus, Weights::soft)).counts;
            for (const auto& [from, to] : {std::pair{1, 1}, {2, 3}}) {
                double expected = 0;
                for (int t = 0; t + 1 < sizeOf(samples); ++t)
                    expected += std::exp(sums.logXi(t, from, to));
                CHECK_NEAR(counts.arcs(from, to), expected, 1e-9);
            }
            CHECK_NEAR(counts.arcs.sum(), sizeOf(samples) - 1.0, 1e-12);
        }
    }

    static void theLecturesMethod() {
        const Corpus corpus = lecture();
        const Training training = trained(evenStart(corpus, 3), corpus, {.method = Method::boundaries});
        const auto check = [](const Iteration& at, const Boundaries& boundaries, const Matrix& expected) {
            QVERIFY(at.boundaries == boundaries);
            for (int state = 0; state < 3; ++state) {
                const Gaussian& gaussian = gaussianOf(at.model, state);
                QVERIFY((vectorOf({gaussian.mean[0], gaussian.deviation(0), at.model.leaving(state)[state + 1]}) -
                         expected.row(state).transpose())
                            .cwiseAbs()
                            .maxCoeff() < 6e-4);
            }
        };
        check(*training.iterations[0], Boundaries{{5, 10}, {2, 4}, {5, 10}},
              matrixOf({{5.417, 3.068, 0.25}, {-0.583, 3.148, 0.25}, {-5, 2.594, 0.273}}));
        QVERIFY(training.iterations[1]->boundaries == (Boundaries{{6, 11}, {2, 3}, {6, 9}}));
        check(training.last(), Boundaries{{7, 10}, {2, 3}, {6, 8}},
              matrixOf({{5, 2.921, 0.2}, {-0.333, 0.471, 0.5}, {-5, 2.420, 0.214}}));
        QCOMPARE(training.stop, Stop::converged);
    }

    static void eisnersIceCream() {
        const auto [model, series] = iceCream();
        const Training training = trained(model, corpusFrom({*series}), {.updates = 10});
        for (const auto& [updates, probability, cold] : {std::tuple{1, 1.10414e-16, vectorOf({0.6765, 0.2188, 0.1047})},
                                                         {10, 4.51357e-16, vectorOf({0.6407, 0.1481, 0.2112})}}) {
            CHECK_NEAR(std::exp(training.logLikelihoods()[updates]), probability, 5e-6);
            QVERIFY(
                (std::get<LookupOutputs>(training.iterations[updates]->model.outputs).values.row(0) - cold.transpose())
                    .cwiseAbs()
                    .maxCoeff() < 6e-5);
        }
        QCOMPARE(training.stop, Stop::iterations);
    }

    static void examplesAreNotJoinedAndSharesAreNotRounded() {
        const Corpus corpus = lecture();
        const Hmm loop = withTopology(evenStart(corpus, 3), Topology::loop);
        const Counts soft = must(expect(loop, EndRule::exit, corpus, Weights::soft)).counts;
        const Counts hard = must(expect(loop, EndRule::exit, corpus, Weights::hard)).counts;
        QCOMPARE(hard.arcs.sum(), 35.0 - 3);
        QCOMPARE(hard.arcs(2, 0), 0.0);
        CHECK_NEAR(soft.arcs.sum(), 35.0 - 3, 1e-12);
        QVERIFY(std::abs(soft.frames(1) - std::round(soft.frames(1))) > 0.01);
        checkRises(trained(loop, corpus, {.method = Method::viterbi}));
    }

    static void anUnvisitedOrUnleftStateKeepsItsParameters() {
        Hmm model = discreteModel(vectorOf({1, 0, 0}), matrixOf({{0.4, 0.3, 0.3}, {0.2, 0.7, 0.1}, {0.5, 0.25, 0.25}}),
                                  Matrix::Ones(3, 1));
        model.outputs = GaussianOutputs{{{gaussian1d(0, 1)}, {gaussian1d(1000, 1)}, {gaussian1d(100, 1)}}};
        for (const Method method : {Method::baumWelch, Method::viterbi}) {
            const Training training = trained(model, corpusFrom({seriesOf({0, 1, -1, 100}), seriesOf({1, 101})}),
                                              {.method = method, .updates = 3});
            QCOMPARE(training.last().unvisited, std::vector{1});
            QCOMPARE(training.last().neverLeft, std::vector{2});
            QVERIFY(training.last().model.transitions.bottomRows(2) == model.transitions.bottomRows(2));
            QCOMPARE(gaussianOf(training.last().model, 1).mean[0], 1000.0);
            checkRises(training);
        }
    }

    static void theFloorActsAtEveryUpdateAndSaysSo() {
        const Matrix plain = matrixOf({{5, 1}, {4, 3}, {6, 2}, {-4, 0}, {-5, 2}, {-3, 1}});
        Matrix constant = plain;
        constant.col(1).setConstant(7);
        Matrix duplicated = plain;
        duplicated.col(1) = plain.col(0);
        for (const Matrix& values : {matrixOf({{2}, {2}, {2}, {-4}, {-5}, {-3}}), constant, duplicated,
                                     matrixOf({{1, 2, 3, 4}, {2, 0, 5, 1}, {7, 1, 1, 0}, {9, 3, 2, 2}})}) {
            const Corpus corpus = corpusFrom({{values}});
            const Training training = trained(evenStart(corpus, 2, Family::full), corpus, {.updates = 4});
            for (const auto& iteration : std::span(training.iterations).subspan(1))
                QVERIFY(!iteration->floored.empty());
            checkRises(training);
            QVERIFY(training.last().logLikelihood > 0);
        }
    }

    static void farOutliersStayExact() {
        for (const double z : {50.0, 5000.0}) {
            const Corpus corpus = corpusFrom({seriesOf({5, 0, -5 + 2 * z})});
            const Expectation expectation = must(expect(signModel(0.5, 0.5), EndRule::exit, corpus, Weights::soft));
            CHECK_NEAR(expectation.logLikelihood,
                       std::log(0.2 * 0.5 * 0.2 / 2) - 1.5 * std::log(2 * std::numbers::pi) - z * z / 2, 1e-14);
            QVERIFY(expectation.shares.isApprox(Matrix::Identity(3, 3)));
            QVERIFY(expectation.counts.arcs.isApprox(matrixOf({{0, 1, 0}, {0, 0, 1}, {0, 0, 0}})));
        }
    }

    static void anExampleWithNoPathIsNamed() {
        const Corpus corpus = corpusFrom({seriesOf({5, 0, -5}), seriesOf({5, -5})});
        for (const Weights weights : {Weights::soft, Weights::hard})
            CHECK_SAYS(problemOf(expect(signModel(0.5, 1), EndRule::exit, corpus, weights)),
                       "example 2: no path can end at frame 2");
        CHECK_SAYS(problemOf(evenBoundaries(corpus, 3)), "example 2: no path");
        const Hmm picky = discreteModel(vectorOf({1}), matrixOf({{1}}), matrixOf({{1, 0}}));
        CHECK_SAYS(
            problemOf(expect(picky, EndRule::any, corpusFrom({seriesOf({1}), seriesOf({1, 1, 2, 1})}), Weights::soft)),
            "example 2: no path is left at frame 3");
        CHECK_SAYS(problemOf(expect(picky, EndRule::any, corpusFrom({seriesOf({1}), seriesOf({1, 9})}), Weights::soft)),
                   "example 2, frame 2");
    }

    static void twinsStayAlikeUnlessTheirOrderPartsThem() {
        const Corpus corpus = lecture();
        const auto flat = [&](Topology topology) {
            return must(flatStart(corpus, 3, topology, Family::diagonal, corpus.scale * 1e-4));
        };
        QCOMPARE(twinStates(trained(flat(Topology::fullyConnected), corpus, {.updates = 50}).last().model),
                 (std::vector{0, 1, 2}));
        const Hmm chain = trained(flat(Topology::leftToRight), corpus).last().model;
        QVERIFY(twinStates(chain).empty());
        QVERIFY(gaussianOf(chain, 0).mean[0] > 4 && gaussianOf(chain, 2).mean[0] < -4);
    }

    static void eachStopHasItsOwnReason() {
        const Corpus corpus = lecture();
        const Training converged = trained(evenStart(corpus, 3), corpus);
        QCOMPARE(converged.stop, Stop::converged);
        const Training longer = trained(evenStart(corpus, 3), corpus, {.updates = converged.last().updates + 5});
        QCOMPARE(longer.stop, Stop::iterations);
        QCOMPARE(longer.logLikelihoods().size(), converged.logLikelihoods().size() + 5);
        // Rows that sum to more than 1 promise more than any proper model can keep.
        Hmm generous = converged.last().model;
        generous.transitions.diagonal().array() += 0.01;
        QCOMPARE(trained(generous, corpus, {.updates = 1}).stop, Stop::fell);
    }

    static void aStoppedJobKeepsWhatItHasAndCanGoOn() {
        const Corpus corpus = lecture();
        const Recipe recipe{.floor = corpus.scale * 1e-4, .updates = 9};
        const Training begun = must(beginTraining(evenStart(corpus, 3), {}, corpus, recipe));
        const std::stop_source stop;
        const Training part = must(train(begun, corpus, recipe, {stop.get_token()}, [&](const Training& soFar) {
            if (soFar.last().updates == 4)
                stop.request_stop();
        }));
        QCOMPARE(part.last().updates, 4);
        QCOMPARE(part.stop, Stop::unfinished);
        const Training resumed = must(train(part, corpus, recipe));
        QCOMPARE(resumed.iterations[4], part.iterations[4]);
        QCOMPARE(resumed.logLikelihoods(), must(train(begun, corpus, recipe)).logLikelihoods());
    }

    static void unitsChangeNoPosterior() {
        const auto sharesIn = [](double scale, double shift) {
            const Corpus corpus = lecture(scale, shift);
            return trained(evenStart(corpus, 3), corpus, {.components = 2}).last().expectation.shares;
        };
        for (const auto& [scale, shift] : {std::pair{1e-9, 0.0}, {1e9, 0}, {1, 5e6}})
            QVERIFY((sharesIn(scale, shift) - sharesIn(1, 0)).cwiseAbs().maxCoeff() < 1e-6);
    }

    static void mixturesGrowAndThreadsChangeNoBit() {
        Random random(3);
        std::vector<Series> all(120);
        for (Series& series : all)
            series.values = Matrix::NullaryExpr(
                100, 1, [&](int t, int) { return (t < 50 ? 20 : 0) + 8 * random.below(2) + random.normal(); });
        const Corpus corpus = corpusFrom(all);
        const auto on = [&](int threads) {
            return trained(evenStart(corpus, 2), corpus, {.components = 2}, {.threads = threads});
        };
        const Training training = on(1);
        QVERIFY(training.logLikelihoods() == on(2).logLikelihoods());
        const auto& mixture = std::get<GaussianOutputs>(training.last().model.outputs).mixtures[0];
        QVERIFY(std::abs(mixture[0].mean[0] - 20) < 0.1 && std::abs(mixture[1].mean[0] - 28) < 0.1 &&
                std::abs(mixture[1].weight - 0.5) < 0.03);
    }
};

TRELLIS_SUITE(TrainingTest)

} // namespace trellis::test

#include "training_test.moc"
