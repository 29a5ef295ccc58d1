#include "core/formats/matrix_files.h"
#include "core/formats/model_file.h"
#include "tests/support/fixtures.h"

#include <nlohmann/json.hpp>

namespace trellis::test {

class ModelFileTest : public QObject {
    Q_OBJECT

    static std::string twoStates(const std::string& emission, const std::string& transitions = "[[0.5, 0.5], [0, 1]]") {
        return fmt::format(R"({{"start": [1, 0], "transitions": {}, "emission": {{{}}}}})", transitions, emission);
    }

    static constexpr const char* plainGaussians = R"("type": "gaussian", "means": [5, 0], "stds": [2, "1/2"])";

private Q_SLOTS:
    static void everyKindSurvivesSavingExactly() {
        std::mt19937 random(11);
        for (int trial = 0; trial < 100; ++trial) {
            const auto [model, series] = randomProblem(random, static_cast<OutputKind>(trial % 5));
            const Hmm reread = must(parseModel(jsonText(toJson(model))));
            QVERIFY(reread.transitions == model.transitions && reread.start == model.start &&
                    reread.exit == model.exit);
            QCOMPARE(kindOf(reread.outputs), kindOf(model.outputs));
            QVERIFY(must(FrameScores::make(reread.outputs, series)).column(0) ==
                    must(FrameScores::make(model.outputs, series)).column(0));
        }
    }

    static void widthsAreStdsOrVariances() {
        const auto mixtures = std::get<GaussianOutputs>(must(parseModel(twoStates(plainGaussians))).outputs).mixtures;
        QCOMPARE(mixtures[0][0].covariance(0, 0), 4.0);
        QCOMPARE(mixtures[1][0].covariance(0, 0), 0.25);
    }

    static void nearlyOneIsUsedAsTyped() {
        QCOMPARE(must(parseModel(twoStates(plainGaussians, "[[0.33, 0.66], [0, 1]]"))).transitions(0, 1), 0.66);
    }

    static void refusalsNameThePlaceAndTheCause() {
        for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
                 {twoStates(plainGaussians, "[[0.5, 0.4], [0, 1]]"), "transitions row 1: the probabilities sum to 0.9"},
                 {twoStates(plainGaussians, "[[0.5, 0], [0.5, 1]]"), "may be transposed"},
                 {twoStates(plainGaussians, "[[1.5, -0.5], [0, 1]]"), "row 1, value 1: 1.5 is not a probability"},
                 {twoStates(plainGaussians, "[[0.5, 0.5], [1]]"), "transitions row 2: has 1 value but row 1 has 2"},
                 {twoStates(plainGaussians, R"([[0.5, "half"], [0, 1]])"),
                  "transitions row 1, value 2: “half” is not a number"},
                 {twoStates(R"("type": "gaussian", "means": [5, 0], "variances": [4, 0])"),
                  "variances row 2: must be above 0"},
                 {twoStates(R"("type": "gaussian", "means": [5], "variances": [4])"),
                  "emission: has 1 row but the model has 2 states"},
                 {twoStates(R"("type": "gaussian", "means": [5, 0])"), "exactly one of"},
                 {twoStates(
                      R"("type": "gaussian", "means": [[0,0],[0,0]], "covariances": [[[1,0],[0,1]],[[1,2],[2,1]]])"),
                  "state 2: the covariance matrix is not positive definite"},
                 {twoStates(R"("type": "mixture", "weights": [[], [1]], "means": [[], [1]], "stds": [[], [1]])"),
                  "state 1, weights"},
                 {twoStates(R"("type": "discrete", "symbols": [1, 1.0], "probabilities": [[1, 0], [0, 1]])"),
                  "listed twice"},
                 {twoStates(R"("type": "uniform", "low": [0, 2], "high": [1, 2])"),
                  "state 2: “low” must be below “high”"},
                 {twoStates(R"("type": "poisson")"), "emission, type: “poisson” is not one of"},
                 {"{\n\"start\": [1,\n}", "line 3, column 1: not valid JSON"},
                 {"{}", "“start” is missing"},
                 {std::string(100'000, '['), "nested deeper"}})
            CHECK_SAYS(problemOf(parseModel(text)), message);
    }

    static void matrixFilesInAnyDress() {
        const Scratch scratch;
        const auto read = [&](const char* start, const char* transitions, const char* emissions,
                              const char* observations) {
            return readMatrixFiles({scratch.write("s.txt", start), scratch.write("t.txt", transitions),
                                    scratch.write("e.txt", emissions), observations});
        };
        for (const auto& files : {read("0.6\n0.4", ".7 .3\n.4 .6", ".5 .4 .1\n.1 .3 .6", "0 1 2"),
                                  read("0,6\n0,4", "0,7;0,3\n0,4;0,6", "0,5\t0,4\t0,1\n0,1\t0,3\t0,6", "1 2 3"),
                                  read("0\n0.6\n0.4", "0,1\n.7,.3\n.4,.6", ",0,1,2\n0,.5,.4,.1\n1,.1,.3,.6", "1 2 3"),
                                  read("H,F\n.6,.4", "Transitions\n\n,H,F\nH,.7,.3\nF,.4,.6",
                                       ",fine,cold,dizzy\nH,.5,.4,.1\nF,.1,.3,.6", "fine cold Dizzy")}) {
            const auto [model, observations] = must(files);
            const Viterbi result = viterbi(must(stateGraph(model, EndRule::any)),
                                           must(FrameScores::make(model.outputs, shared(observations))));
            CHECK_NEAR(std::exp(result.logProbability), 0.01512, 1e-12);
        }
        CHECK_SAYS(problemOf(read(".6 .4", ".7 .3\n.4 .6", ".5 .1\n.4 .3\n.1 .6", "0")),
                   "e.txt: has 3 rows, but the transitions have 2 states");
        CHECK_SAYS(problemOf(read(".6 .4", ".7 .3\n.4 .7", "1\n1", "0")), "t.txt, transitions row 2");
    }
};

TRELLIS_SUITE(ModelFileTest)

} // namespace trellis::test

#include "model_file_test.moc"
