#include "core/formats/collection_file.h"
#include "core/formats/files.h"
#include "core/hmm/forward_backward.h"
#include "core/recognize/boosting.h"
#include "core/recognize/evaluation.h"
#include "core/recognize/strokes.h"
#include "core/signal/mfcc.h"
#include "core/train/start.h"
#include "tests/support/check.h"
#include "tests/support/commands.h"
#include "tests/support/fixtures.h"

#include <numbers>

namespace trellis::test {

class RecognitionTest : public QObject {
    Q_OBJECT

    static Recording chord(double rate) {
        Recording sound{.rate = rate};
        for (int k = 0; k < 0.3 * rate; ++k) {
            double sample = 0;
            for (int harmonic = 1; harmonic <= 30; ++harmonic)
                sample += std::sin(2 * std::numbers::pi * 120 * harmonic * k / rate + harmonic) /
                          (1 + std::abs(harmonic - 8));
            sound.samples.push_back(static_cast<float>(0.1 * sample));
        }
        return sound;
    }

    static Examples ramps(Random& random, int each) {
        Examples examples;
        for (int k = 0; k < 2 * each; ++k) {
            std::vector<double> samples(8 + random.below(6));
            for (int t = 0; t < sizeOf(samples); ++t)
                samples[t] = (k % 2 == 0 ? t : sizeOf(samples) - t) + random.normal();
            examples.push_back({"", k % 2 == 0 ? "up" : "down", shared(seriesOf(samples))});
        }
        return examples;
    }

private Q_SLOTS:
    static void theCoursesCheckValuesComeOut() {
        const auto folder = realData("asl");
        if (!folder)
            QSKIP("the sign project's data is absent");
        const Collection signs = must(readSignFolder(*folder));
        std::vector<const Take*> takes;
        for (const auto* list : {&signs.takes, &signs.testTakes, &signs.unlabelled})
            std::ranges::transform(*list, std::back_inserter(takes), [](const Take& take) { return &take; });
        const FeatureMaker maker =
            must(FeatureMaker::make(signs.kind, {FeatureSet::ground, FeatureSet::norm, FeatureSet::polar}, takes));
        const Vector frame =
            maker(**std::ranges::find(takes, "video 98", &Take::name)).whole->values.row(1).transpose();
        QVERIFY((frame - vectorOf({9, 113, -12, 119, 1.153, 1.663, -0.891, 0.742, 113.3578, 0.0794, 119.603, -0.1005}))
                    .cwiseAbs()
                    .maxCoeff() < 6e-4);
    }

    static void theOnePassLikelihoodIsForwardBackwards() {
        std::mt19937 random(3); // NOLINT(cert-msc51-cpp)
        for (int trial = 0; trial < 200; ++trial) {
            const auto [model, series] =
                randomProblem(random, trial % 2 == 0 ? OutputKind::mixture : OutputKind::discrete);
            const Corpus corpus = must(corpusOf({{.series = series}, {.series = series}}));
            const double whole = ForwardBackward(must(stateGraph(model, defaultEndRule(model))),
                                                 must(FrameScores::make(model.outputs, series)))
                                     .logLikelihood();
            CHECK_NEAR(logLikelihoodsOf(model, defaultEndRule(model), corpus)[1], whole, 1e-10);
        }
        const Hmm model = signModel(0.5, 1);
        const SeriesRef longOne = shared(seriesOf(std::vector(5000, 3.0)));
        CHECK_NEAR(
            logLikelihoodsOf(model, EndRule::exit, must(corpusOf({{.series = longOne}})))[0],
            ForwardBackward(must(stateGraph(model, EndRule::exit)), must(FrameScores::make(model.outputs, longOne)))
                .logLikelihood(),
            1e-12);
    }

    static void parametersFollowTheTopologyAndTheTies() {
        Random random(1);
        const Examples examples = withNoise(ramps(random, 6), 3, random);
        const Selection course(examples, WordRecipe::course());
        for (const Trial& trial : course.trials(0, course.sorted().examples[0], {Selector::bic}, {})) {
            const int m = trial.model->states();
            QCOMPARE(trial.parameters.total(), m * m + 2 * m * 4 - 1);
            CHECK_NEAR(trial.bic(), -2 * trial.logLikelihood + (m * m + 8 * m - 1) * std::log(trial.frames), 1e-12);
        }
        // Three stays, three means and three variances; then the last state shares the first one's.
        Hmm chain = signModel(0.5, 1);
        QCOMPARE(freeParameters(chain).total(), 9);
        auto& mixtures = std::get<GaussianOutputs>(chain.outputs).mixtures;
        mixtures[2] = mixtures[0];
        QCOMPARE(freeParameters(chain).total(), 7);
    }

    static void dicIsOwnLessTheMeanOfTheOthers() {
        Random random(2);
        const Selection selection(ramps(random, 5), WordRecipe::course());
        const Trial trial = selection.trials(0, selection.sorted().examples[0], {Selector::dic}, {}).front();
        std::array<double, 2> sums{};
        for (const int word : {0, 1})
            for (const Example& example : selection.sorted().examples[word])
                sums.at(word) += ForwardBackward(must(stateGraph(*trial.model, EndRule::any)),
                                                 must(FrameScores::make(trial.model->outputs, example.series)))
                                     .logLikelihood();
        CHECK_NEAR(trial.dic(), sums[0] - sums[1], 1e-10);
    }

    static void everyWordGetsAModel() {
        Random random(4);
        Examples examples = ramps(random, 7);
        examples.push_back({"", "rare", shared(seriesOf({40, 40, 40}))});
        examples.push_back({"", "tiny", shared(seriesOf({-30}))});
        for (const WordRecipe& recipe : {WordRecipe::course(), usualRecipe(Collection::Kind::signs, 1),
                                         usualRecipe(Collection::Kind::sounds, 1)}) {
            for (const Selector selector :
                 {Selector::length, Selector::constant, Selector::cv, Selector::bic, Selector::dic}) {
                const Vocabulary vocabulary = Selection(examples, recipe).vocabulary(selector);
                const std::vector<int> guesses = bestWords(wordScores(vocabulary, must(corpusOf(examples))));
                QCOMPARE(vocabulary.words.at(guesses[14]), "rare");
                QCOMPARE(vocabulary.words.at(guesses[15]), "tiny");
                for (const Vocabulary::Entry& entry : vocabulary.models)
                    QCOMPARE(problemOf(validate(*entry.model)), "no problem");
            }
        }
    }

    static void twoWaysOfSigningGetAModelEach() {
        Random random(5);
        Examples examples = ramps(random, 8);
        for (Example& example : examples)
            example.label = "either";
        const std::vector<Examples> variants = WordTrainer(examples, {.variants = 2}).variantsOf(examples);
        QCOMPARE(sizeOf(variants), 2);
        const auto rises = [](const Example& example) { return example.series->values(0, 0) < 4.5; };
        QCOMPARE(std::ranges::count_if(variants[0], rises) * std::ranges::count_if(variants[1], rises), 0);
    }

    static void cepstraDoNotDependOnTheRateOrTheGain() {
        const Vector low = mfccOf(chord(8000), 3800).values.colwise().mean();
        Recording high = chord(44100);
        for (float& sample : high.samples)
            sample /= 50;
        QVERIFY((mfccOf(high, 3800).values.colwise().mean().transpose() - low).tail(cepstra - 1).norm() <
                0.05 * low.tail(cepstra - 1).norm());
    }

    static void aStrokeDoesNotDependOnThePointersSpeed() {
        const Matrix corners = matrixOf({{0, 0}, {0, 40}, {30, 40}});
        Matrix slow(71, 2);
        for (int k = 0; k <= 70; ++k)
            slow.row(k) << std::max(0, k - 40), std::min(k, 40);
        const Series steps = inSteps(corners);
        QCOMPARE(steps.frames(), 15);
        QVERIFY(inSteps(slow).values == steps.values && inSteps(steps.values).values == steps.values);
    }

    static void aGoodFeatureNeedsFewerExamples() {
        const Json accuracy = jsonOf({"run", "gesture-pad"})["accuracy"];
        QVERIFY(accuracy[0][0] < accuracy[3][0] && accuracy[0][0] < accuracy[5][0] && accuracy[5][0] < accuracy[0][1]);
    }

    static void boostingHalvesTheErrorsAmongNoise() {
        const Json answer = jsonOf({"run", "boosting", "--hold-out", "folds"});
        QVERIFY(2 * answer["boosted_errors"].get<int>() <= answer["plain_errors"].get<int>());
    }

    static void theRealSetsAreRecognised() {
        const auto signs = realData("asl");
        const auto digits = realData("digits");
        if (!signs || !digits)
            QSKIP("the real data is absent");
        const Json alone = jsonOf({"recognize", "--asl", *signs, "--threads", "1"});
        QVERIFY(alone["total"] == 178 && alone["correct"] >= 134);
        QVERIFY(jsonOf({"recognize", "--asl", *signs})["results"] == alone["results"]);
        QVERIFY(jsonOf({"recognize", "--asl", *signs, "--language-model", *signs + "/ukn.3.lm"})["correct"] >
                alone["correct"]);
        QVERIFY(jsonOf({"recognize", "--asl", *signs, "--like", "course", "--selector", "bic", "--features",
                        "norm-delta"})["correct"] >= 72);
        QVERIFY(jsonOf({"recognize", "--train", *digits + "/train", "--test", *digits + "/test"})["correct"] >= 297);
    }

    static void whatCannotBeReadIsNamed() {
        const Scratch scratch;
        scratch.write("a/hands_condensed.csv", "video,frame,left-x,left-y,right-x,nose-x,nose-y\n1,0,1,1,1,1,1\n");
        scratch.write("a/train_words.csv", "video,speaker,word,startframe,endframe\n1,x,A,0,5\n");
        CHECK_SAYS(problemOf(readSignFolder(scratch.path("a"))), "hands_condensed.csv: there is no column “right-y”");
        scratch.write("a/hands_condensed.csv",
                      "Hands\nVideo;Frame;Left X;Left Y;Right X;Right Y;Nose X;Nose Y\n\n1;0;1,5;1;1;1;1;1\n");
        CHECK_SAYS(problemOf(readSignFolder(scratch.path("a"))),
                   "train_words.csv, line 2: frames 0 to 5 are not within video 1");
        scratch.write("b/yes_1.wav", "not a sound");
        CHECK_SAYS(problemOf(readCollection(scratch.path("b"))), "yes_1.wav: cannot be read");
    }

    static void anUntidyFolderGivesTheTidyResult() {
        const Scratch scratch;
        for (int k = 0; k < 8; ++k) {
            std::string tidy = "x,y\n";
            std::string untidy = "pressure;y;x\r\n";
            for (int t = 0; t < 20; ++t) {
                const int y = (k % 2 == 0 ? t : -t) + t * k % 3;
                tidy += fmt::format("{},{}\n", t % (k + 2), y);
                untidy += fmt::format("{};{};{}\r\n", t * t, y, t % (k + 2));
            }
            const std::string label = k % 2 == 0 ? "up" : "down";
            scratch.write(fmt::format("tidy/{}_{}.csv", label, k), tidy);
            scratch.write(fmt::format("test/{}_{}.csv", upperCase(label), k), untidy);
            scratch.write(fmt::format("untidy/{}_{}.csv", label, k), untidy);
        }
        scratch.write("untidy/up_slip.csv", "x,y\n1,2\n");
        const Json tidy = jsonOf({"recognize", "--train", scratch.path("tidy"), "--test", scratch.path("test"),
                                  "--columns", "x,y", "--save", scratch.path("l.trellis")});
        QVERIFY(tidy["correct"] == 8);
        QVERIFY(jsonOf({"run", scratch.path("l.trellis")})["results"] == tidy["results"]);
        const std::vector<std::string> untidy{
            "recognize", "--train", scratch.path("untidy"), "--test", scratch.path("test"), "--columns", "x,y"};
        QVERIFY(jsonOf(untidy)["correct"] == 8);
        CHECK_SAYS(trellislab(untidy).out, "too short to train on: up_slip");
        CHECK_SAYS(problemOf(readCollection(scratch.path("untidy"))), "up_slip.csv: has 2 columns");
    }

    static void aLessonFindsItsFolderFromWhereItLies() {
        const Scratch scratch;
        for (int k = 0; k < 8; ++k)
            scratch.write(fmt::format("here/takes/{}_{}.csv", k % 2 == 0 ? "up" : "down", k),
                          k % 2 == 0 ? fmt::format("1 2 3 4 {}", 5 + k) : fmt::format("9 7 5 3 {}", -k));
        QVERIFY(jsonOf({"recognize", "--train", scratch.path("here/takes"), "--save",
                        scratch.path("here/mine.trellis")})["correct"] == 8);
        QVERIFY(
            QDir().rename(QString::fromStdString(scratch.path("here")), QString::fromStdString(scratch.path("there"))));
        QVERIFY(jsonOf({"run", scratch.path("there/mine.trellis")})["correct"] == 8);
        QVERIFY(QDir().rename(QString::fromStdString(scratch.path("there/takes")),
                              QString::fromStdString(scratch.path("moved"))));
        CHECK_SAYS(trellislab({"run", scratch.path("there/mine.trellis")}).error, "takes: there is no such folder");
        QVERIFY(jsonOf({"run", scratch.path("there/mine.trellis"), "--train", scratch.path("moved")})["correct"] == 8);
    }
};

TRELLIS_SUITE(RecognitionTest)

} // namespace trellis::test

#include "recognition_test.moc"
