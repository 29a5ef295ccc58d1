#include "core/hmm/forward_backward.h"
#include "tests/support/enumeration.h"
#include "tests/support/fixtures.h"

#include <hwy/targets.h>

#include <numbers>

namespace trellis::test {

class ForwardBackwardTest : public QObject {
    Q_OBJECT

    static ForwardBackward sumsOf(const Hmm& model, const std::vector<double>& samples, int threads = 1) {
        return {must(stateGraph(model, defaultEndRule(model))),
                must(FrameScores::make(model.outputs, shared(seriesOf(samples)))),
                {.threads = threads}};
    }

    static void checkAgainstEveryPath(const Hmm& model, const SeriesRef& series, EndRule rule, std::mt19937& random) {
        const ForwardBackward sums(must(stateGraph(model, rule)), must(FrameScores::make(model.outputs, series)));
        const auto paths = everyPath(model.states(), series->frames());
        std::vector<double> weights;
        std::ranges::transform(paths, std::back_inserter(weights),
                               [&](const auto& path) { return plainProbability(model, *series, rule, path); });
        const auto mass = [&](std::initializer_list<std::pair<int, int>> through) {
            double sum = 0;
            for (int k = 0; k < sizeOf(paths); ++k)
                sum += std::ranges::all_of(through, [&](auto node) { return paths[k][node.first] == node.second; })
                           ? weights[k]
                           : 0;
            return sum;
        };
        const auto checkShare = [](double logActual, double part, double whole) {
            QCOMPARE(std::isnan(logActual), whole == 0);
            if (whole > 0)
                CHECK_NEAR(std::exp(logActual), part / whole, 1e-9);
        };
        CHECK_NEAR(std::exp(sums.logLikelihood()), mass({}), 1e-10);
        const int t = static_cast<int>(random() % series->frames());
        const auto i = static_cast<int>(random() % model.states());
        const auto j = static_cast<int>(random() % model.states());
        CHECK_NEAR(std::exp(sums.logAlpha(t)[i] + sums.logBeta(t)[i]), mass({{t, i}}), 1e-10);
        if (mass({}) == 0)
            return;
        checkShare(sums.logGamma(t)[i], mass({{t, i}}), mass({}));
        QVERIFY(mass({{t, sums.mostProbableStates()[t]}}) >= mass({{t, i}}) * (1 - 1e-9));
        if (t + 1 < series->frames()) {
            checkShare(sums.logXi(t, i, j), mass({{t, i}, {t + 1, j}}), mass({}));
            checkShare(sums.logCameFrom(t, i, j), mass({{t, i}, {t + 1, j}}), mass({{t + 1, j}}));
            checkShare(sums.logGoesTo(t, i, j), mass({{t, i}, {t + 1, j}}), mass({{t, i}}));
            CHECK_NEAR(
                std::exp(sums.logPredicted(t + 1)[j]),
                sums.logFiltered(t).unaryExpr([](double log) { return std::exp(log); }).dot(model.transitions.col(j)),
                1e-10);
        }
        if (t + 2 < series->frames())
            checkShare(sums.logGoesToInTwo(t, i, j), mass({{t, i}, {t + 2, j}}), mass({{t, i}}));
    }

private Q_SLOTS:
    static void agreesWithEnumeratingEveryPath() {
        for (const auto target : hwy::SupportedAndGeneratedTargets()) {
            hwy::SetSupportedTargetsForTest(target);
            std::mt19937 random(1);
            for (int trial = 0; trial < 400; ++trial) {
                const auto [model, series] = randomProblem(random, static_cast<OutputKind>(trial % 5));
                checkAgainstEveryPath(model, series, trial % 3 == 0 ? EndRule::final : defaultEndRule(model), random);
            }
        }
        hwy::SetSupportedTargetsForTest(0);
    }

    /// Enough states and frames to cross every vector, tile and block boundary.
    static void largeTablesFollowTheRecurrence() {
        std::mt19937 random(2);
        for (const auto& [states, reach] : {std::pair{9, 9}, {33, 33}, {70, 1}}) {
            const auto [transitions, outputs, samples] = randomBanded(random, states, reach);
            const ForwardBackward sums = sumsOf(discreteModel(Vector::Unit(states, 0), transitions, outputs), samples);
            Vector beta = Vector::Ones(states);
            for (int t = sizeOf(samples) - 1; t >= 0; --t) {
                for (int state = 0; state < states; ++state)
                    CHECK_NEAR(std::exp(sums.logBeta(t)[state]), beta[state], 1e-10);
                beta = (t > 0 ? transitions : Matrix::Identity(states, states)) *
                       beta.cwiseProduct(outputs.col(static_cast<int>(samples[t]) - 1));
            }
            CHECK_NEAR(sums.logLikelihood(), std::log(beta[0]), 1e-12);
        }
    }

    static void textbookAnswers() {
        const ForwardBackward umbrella = sumsOf(
            discreteModel(vectorOf({0.5, 0.5}), matrixOf({{0.7, 0.3}, {0.3, 0.7}}), matrixOf({{0.9, 0.1}, {0.2, 0.8}})),
            {1, 1, 2, 1, 1});
        constexpr std::array rain{0.8673, 0.8204, 0.3075, 0.8204, 0.8673};
        for (int day = 0; day < sizeOf(rain); ++day)
            CHECK_NEAR(std::exp(umbrella.logGamma(day)[0]), rain.at(day), 2e-4);
        const Vector start = vectorOf({0.6, 0.4});
        const Matrix transitions = matrixOf({{0.7, 0.3}, {0.4, 0.6}});
        CHECK_NEAR(
            std::exp(sumsOf(discreteModel(start, transitions, matrixOf({{0.5, 0.4, 0.1}, {0.1, 0.3, 0.6}})), {1, 2, 3})
                         .logLikelihood()),
            0.03628, 1e-12);
        const ForwardBackward rings =
            sumsOf(discreteModel(start, transitions, matrixOf({{0.1, 0.4, 0.5}, {0.7, 0.2, 0.1}})), {1, 2, 1, 3});
        CHECK_NEAR(std::exp(rings.logLikelihood()), 0.0096296, 1e-12);
        QCOMPARE(rings.mostProbableStates(), (std::vector{1, 0, 1, 0}));
        const auto [weather, diary] = iceCream();
        CHECK_NEAR(
            std::exp(sumsOf(weather, {diary->values.data(), diary->values.data() + diary->frames()}).logLikelihood()),
            9.12756e-19, 1e-6);
    }

    /// Three frames leave one path, whose log is known. Scaling alone gives zero for the last two.
    static void farOutliersStayExact() {
        const double base = std::log(0.2 * 0.5 * 0.2) - std::log(2 * 0.5 * 2) - 1.5 * std::log(2 * std::numbers::pi);
        for (const auto& [samples, z] : {std::pair{std::vector{105.0, 0.0, -5.0}, 50.0},
                                         {{5, 2500, -5}, 5000},
                                         {{5, 0, 75}, 40},
                                         {{5, 0, 10'000 - 5}, 5000}}) {
            const ForwardBackward sums = sumsOf(signModel(0.5, 0.5), samples);
            CHECK_NEAR(sums.logLikelihood(), base - z * z / 2, 1e-14);
            QCOMPARE(sums.mostProbableStates(), (std::vector{0, 1, 2}));
        }
    }

    /// The second chain is hopeless at both ends and yet wins, so neither pass may lose sight of it.
    static void aPathThatIsFarBehindCanStillWin() {
        Hmm chains = discreteModel(vectorOf({0.5, 0.5}), Matrix::Identity(2, 2), Matrix::Ones(2, 1));
        chains.outputs = GaussianOutputs{{{gaussian1d(0, 1)}, {gaussian1d(60, 1)}}};
        const ForwardBackward sums = sumsOf(chains, {0, 60, 60, 60, 0});
        QCOMPARE(sums.mostProbableStates(), std::vector(5, 1));
        CHECK_NEAR(sums.logGamma(2)[0], -1800.0, 1e-12);
    }

    static void unitsAndThreadsChangeNothing() {
        std::mt19937 random(3);
        std::vector<double> samples(3000);
        std::ranges::generate(samples, [&] { return static_cast<double>(random() % 1200) / 100 - 6; });
        const auto gammaIn = [&](double scale, double shift, int threads) {
            Hmm model = discreteModel(vectorOf({0.5, 0.5}), matrixOf({{0.9, 0.1}, {0.2, 0.8}}), Matrix::Ones(2, 1));
            model.outputs =
                GaussianOutputs{{{gaussian1d(shift + scale, 2 * scale)}, {gaussian1d(shift - scale, 3 * scale)}}};
            std::vector<double> moved = samples;
            for (double& sample : moved)
                sample = sample * scale + shift;
            const ForwardBackward sums = sumsOf(model, moved, threads);
            return Vector(Vector::NullaryExpr(sizeOf(samples), [&](int t) { return std::exp(sums.logGamma(t)[0]); }));
        };
        const Vector plain = gammaIn(1, 0, 1);
        QVERIFY(gammaIn(1, 0, 2) == plain);
        for (const auto& [scale, shift] : {std::pair{1e-9, 0.0}, {1e9, 0}, {1, 3e6}})
            QVERIFY((gammaIn(scale, shift, 1) - plain).cwiseAbs().maxCoeff() < 1e-6);
    }
};

TRELLIS_SUITE(ForwardBackwardTest)

} // namespace trellis::test

#include "forward_backward_test.moc"
