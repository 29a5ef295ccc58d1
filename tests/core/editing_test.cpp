#include "core/density/conversion.h"
#include "core/hmm/editing.h"
#include "tests/support/fixtures.h"

namespace trellis::test {

class EditingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void stayAndLeaveMoveTogether() {
        const Hmm sign = signModel(0.5, 1);
        QVERIFY(withTransition(sign, 1, 1, 0.7).leaving(1) == vectorOf({0, 0.7, 0.3, 0}));
        QVERIFY(withTransition(sign, 2, 3, 0.5).leaving(2) == vectorOf({0, 0, 0.5, 0.5}));
        QVERIFY(withTransition(sign, 0, 1, 0).leaving(0) == vectorOf({1, 0, 0, 0}));
        QVERIFY(withTransition(sign, 0, 2, 0.5).leaving(0) == vectorOf({0.4, 0.1, 0.5, 0}));
    }

    static void keptSharesStayAsTyped() {
        QVERIFY(withShare(vectorOf({0.2, 0.4, 0.4}), 1, 0.3, 0, std::array{0}) == vectorOf({0.2, 0.3, 0.5}));
        QVERIFY(withShare(vectorOf({0.33, 0.33, 0.34}), 2, 0.33, 0, std::array{0, 1}) == vectorOf({0.33, 0.33, 0.33}));
    }

    static void statesComeAndGo() {
        const Hmm sign = signModel(0.5, 1);
        const Hmm longer = withStateAfter(sign, 2);
        QVERIFY(longer.exit == vectorOf({0, 0, 0, 0.2}));
        QVERIFY(longer.leaving(2) == vectorOf({0, 0, 0.8, 0.2, 0}));
        QVERIFY(withoutState(longer, 3).transitions == sign.transitions);
        QVERIFY(withoutState(longer, 3).exit == sign.exit);
        QVERIFY(withoutState(sign, 0).start == vectorOf({1, 0}));
        QVERIFY(withoutState(sign, 1).transitions == matrixOf({{0.8, 0.2}, {0, 0.8}}));
    }

    static void reorderingChangesNoProbability() {
        const std::vector<double> samples{3, 7, 4, 0, -5, -5, -3};
        const Viterbi moved = decode(withStateMoved(signModel(0.5, 0.5), 0, 2), samples);
        CHECK_NEAR(std::exp(moved.logProbability), 8.107405e-8, 1e-6);
        QCOMPARE(moved.path, (std::vector{2, 2, 2, 0, 1, 1, 1}));
    }

    static void presetsKeepDurations() {
        const Hmm skips = withTopology(signModel(0.5, 1), Topology::skips);
        QVERIFY(skips.leaving(0) == vectorOf({0.8, 0.1, 0.1, 0}));
        CHECK_NEAR(skips.expectedDuration(0), 5.0, 1e-12);
        QVERIFY(withTopology(skips, Topology::loop).leaving(2) == vectorOf({0.1, 0, 0.8, 0.1}));
        QVERIFY((withTopology(skips, Topology::fullyConnected).transitions.array() > 0).all());
        QVERIFY(withTopology(skips, Topology::leftToRight).transitions == signModel(0.5, 1).transitions);
    }

    static void everyEditLeavesAValidModel() {
        std::mt19937 random(5);
        for (int trial = 0; trial < 200; ++trial) {
            Hmm model = randomProblem(random, static_cast<OutputKind>(trial % 5)).first;
            for (int edit = 0; edit < 20; ++edit) {
                const auto any = [&](int count) { return static_cast<int>(random() % count); };
                const int state = any(model.states());
                switch (any(7)) {
                case 0: model = withTransition(model, state, any(model.states() + 1), any(5) / 4.0); break;
                case 1: model = withStart(model, state, any(5) / 4.0); break;
                case 2: model = withStateAfter(model, state); break;
                case 3: model = model.states() > 1 ? withoutState(model, state) : model; break;
                case 4: model = withStateMoved(model, state, any(model.states())); break;
                case 5: model = withTopology(model, static_cast<Topology>(any(4))); break;
                default:
                    model.outputs = convertOutputs(model.outputs, static_cast<OutputKind>(any(5)), {0, 1, 2})
                                        .value_or(model.outputs);
                }
                QCOMPARE(problemOf(validate(model)), "no problem");
            }
        }
    }

    static void conversionsKeepMeanAndSpread() {
        const Outputs box = UniformOutputs{matrixOf({{1}}), matrixOf({{7}})};
        const Gaussian bell =
            std::get<GaussianOutputs>(must(convertOutputs(box, OutputKind::gaussian, {}))).mixtures[0][0];
        CHECK_NEAR(bell.mean[0], 4.0, 1e-12);
        CHECK_NEAR(bell.covariance(0, 0), 3.0, 1e-12);
        const LookupOutputs table{{"0", "2", "4"}, matrixOf({{0.1, notGiven, 0.001}}), false};
        CHECK_NEAR(suggestValue(table, 0, 1), 0.01, 1e-12);
        CHECK_SAYS(problemOf(convertOutputs(LookupOutputs{{"a"}, matrixOf({{1}})}, OutputKind::gaussian, {})), "words");
    }
};

TRELLIS_SUITE(EditingTest)

} // namespace trellis::test

#include "editing_test.moc"
