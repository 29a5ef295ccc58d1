#include "core/formats/files.h"
#include "tests/support/commands.h"
#include "tests/support/driver.h"

namespace trellis::test {

/// The posterior lab, in command and window.
class PosteriorTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void theLecturesSumsOverAllPaths() {
        const Scratch scratch;
        Json lesson = Json::parse(must(readText(exampleFile("i-or-we.trellis"))));
        lesson["lab"] = "posterior";
        const std::string path = scratch.write("l.trellis", lesson.dump());
        for (const auto& [observations, i, we] : {std::tuple{"3 7 4 0 -5 -5 -3", 3.538984e-4, 1.677853e-4},
                                                  {"3 7 4 -1 0 1 -5 -5 -3", 1.473790e-5, 3.016091e-5}}) {
            const Json report = jsonOf({"run", path, "--observations", observations, "--explain"});
            CHECK_NEAR(std::exp(report["results"][0]["log_likelihood"].get<double>()), i, 1e-6);
            CHECK_NEAR(std::exp(report["results"][1]["log_likelihood"].get<double>()), we, 1e-6);
            QVERIFY(report["best"] == (i > we ? "I" : "we"));
        }
        const Json tooShort =
            jsonOf({"posterior", "--model", exampleFile("models/i.json"), "--observations", "3 7", "--explain"});
        QVERIFY(tooShort["results"][0]["log_likelihood"].is_null());
        CHECK_SAYS(tooShort["results"][0]["reason"].get<std::string>(), "frame 2");
    }

    static void aViterbiLessonCarriesOver() {
        const SetupRef viterbi = withValue(*example("i-or-we").setup, "end", Choice{2});
        const Json report = carriedTo(*findLab(catalogue(), "posterior"), *viterbi)->solve(nullptr, {})->report();
        CHECK_NEAR(std::exp(report["results"][0]["log_likelihood"].get<double>()), 3.538984e-4 / 0.2, 1e-6);
        QVERIFY(!carriedTo(*findLab(catalogue(), "dtw"), *viterbi));
    }

    static void tablesHoldTheBeliefs() {
        const Scratch scratch;
        jsonOf({"run", "umbrella-belief", "--tables", scratch.path("")});
        const auto first = [&](const char* name, int row) {
            return QString::fromStdString(must(readText(scratch.path(name))))
                .section(u'\n', row, row)
                .section(u',', 0, 0)
                .toDouble();
        };
        CHECK_NEAR(first("alpha.csv", 1), std::log(0.45), 1e-12);
        CHECK_NEAR(first("beta.csv", 4), std::log(0.7 * 0.9 + 0.3 * 0.2), 1e-12);
        CHECK_NEAR(first("filtered.csv", 1), 0.45 / 0.55, 1e-12);
        CHECK_NEAR(first("gamma.csv", 3), 0.3075, 2e-4);
    }

    static void aBeliefIsPredictedWeighedAndNormalised() {
        Driver user;
        user.open("umbrella-belief");
        user.goTo({"belief", 0, 1, 0});
        QCOMPARE(user.frame().formula.plain(), "predict S1:  ( 0.818 × 0.7 + 0.182 × 0.3 ) ≈ 0.627");
        user.press(Qt::Key_Right);
        QCOMPARE(user.frame().formula.plain(), "weigh S1:  0.627 × 0.9 ≈ 0.565");
        user.press(Qt::Key_Right);
        CHECK_SAYS(user.frame().formula.plain(), "≈ 0.883");
    }

    static void questionsFollowTheClickedNodes() {
        Driver user;
        user.open("tree-rings");
        QCOMPARE(user.frame().formula.plain(), "most probable states S2 S1 S2 S1;   best path S2 S2 S2 S1");
        user.goTo({"question"});
        user.click({"node", 0, 0, 0});
        // 0.06 × 0.3 of the 0.06 × 0.3 + 0.28 × 0.6 that arrive.
        CHECK_SAYS(user.frame().formula.plain(), "P(S1 at 1 | S2 at 2, O)");
        CHECK_SAYS(user.frame().formula.plain(), "≈ 0.0968");
        user.click({"node", 0, 3, 1});
        user.goTo({"question", 0, 3});
        CHECK_SAYS(user.frame().formula.plain(), "P(S2 at 4 | S2 at 2, O)");
    }
};

TRELLIS_SUITE(PosteriorTest)

} // namespace trellis::test

#include "posterior_test.moc"
