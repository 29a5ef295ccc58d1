#include "tests/support/check.h"
#include "tests/support/driver.h"
#include "tests/support/fixtures.h"

#include <QPushButton>

namespace trellis::test {

/// The labs on words and on what is continuous, through the mouse.
class LaterWindowTest : public QObject {
    Q_OBJECT

    static void draw(Driver& driver, QPoint by) { driver.drag(driver.at({"pad"}) - by / 2, by); }

    static Json answerOf(Driver& driver) { return driver.settle().run()->report(); }

private Q_SLOTS:
    static void aVocabularyIsTaughtWithTheMouse() {
        Driver driver;
        driver.open("gesture-pad");
        driver.click({"afresh"});
        draw(driver, {5, -200});
        draw(driver, {-10, -170});
        driver.click({"teach", 1});
        draw(driver, {10, 190});
        driver.click({"recognise"});
        draw(driver, {0, 150});
        QCOMPARE(driver.frame().result.plain(), "“we”");
        draw(driver, {20, -150});
        QCOMPARE(driver.frame().result.plain(), "“I”");
        // A stroke is one edit, however many moves it took.
        driver.document().history().undo();
        QCOMPARE(driver.frame().result.plain(), "“we”");
    }

    static void anErrorLeadsToItsTrellises() {
        Driver driver;
        driver.open("signs");
        const Json results = answerOf(driver)["results"];
        const auto wrong =
            std::ranges::find_if(results, [](const Json& each) { return each["label"] != each["guess"]; });
        driver.click({"hearing", static_cast<int>(wrong - results.begin())});
        CHECK_SAYS(driver.frame().result.plain(), (*wrong)["guess"].get<std::string>());
    }

    static void theGrammarAndTheBeamAreDragged() {
        Driver driver;
        driver.open("phrases");
        driver.goTo({"grammar"});
        QCOMPARE(driver.frame().result.plain(), "12 phrases");
        driver.drag(driver.at({"vertex", 3}), driver.at({"vertex", 8}) - driver.at({"vertex", 3}));
        QCOMPARE(driver.frame().result.plain(), "14 phrases");
        driver.goTo({"beam"});
        const Json all = answerOf(driver)["tokens"];
        driver.drag(driver.at({"dial"}), {-300, 0});
        QVERIFY(answerOf(driver)["tokens"] < all);
    }

    static void aMeanIsDraggedAcrossTheMap() {
        Driver driver;
        driver.open("boundary");
        const Json before = answerOf(driver)["posterior"];
        driver.drag(driver.at({"centre", 1}), driver.at({"probe"}) - driver.at({"centre", 1}));
        QVERIFY(answerOf(driver)["posterior"] > before);
        driver.click({"share"});
        QVERIFY(answerOf(driver)["quadratic"] == Json::parse("[[0, 0], [0, 0]]"));
    }

    /// The window shows a dragged start before its fit, and must not stop there.
    static void aDraggedStartEndsInTheWholeFit() {
        const Scratch scratch;
        std::string points = "x,y\n";
        for (int k = 0; k < 1200; ++k)
            points += fmt::format("{:.3f},{:.3f}\n", k % 2 * 3 + std::sin(k), std::cos(1.7 * k));
        Driver driver;
        driver.untilReplaced([&] { driver.drop({scratch.write("xy.csv", points)}); });
        driver.untilReplaced([&] { driver.find<QPushButton>("1200 points to fit").click(); });
        driver.goTo({"start"});
        const Json before = answerOf(driver)["mean_log_likelihoods"];
        driver.drag(driver.at({"start"}), {60, 40});
        const Json after = answerOf(driver)["mean_log_likelihoods"];
        QVERIFY(after != before);
        QVERIFY(after == driver.document().lesson().setup->solve(nullptr, {})->report()["mean_log_likelihoods"]);
    }

    static void aLoneTableCanBeReadAnotherWay() {
        const Scratch scratch;
        Driver driver;
        driver.untilReplaced(
            [&] { driver.drop({scratch.write("xy.csv", "x,y\n1,2\n2,3\n5,1\n7,2\n3,3\n9,4\n8,8\n")}); });
        driver.untilReplaced([&] { driver.find<QPushButton>("7 points to fit").click(); });
        QCOMPARE(driver.document().lesson().setup->lab().name, "mixture");
    }

    static void longWorkIsStoppedAndTakenUpAgain() {
        Driver driver;
        driver.open("signs");
        Document& document = driver.document();
        document.edit(withValue(*document.lesson().setup, "table", Choice{1}), "work out the table");
        document.solver().toggle();
        Driver::waitUntil([&] { return !document.solver().busy(); });
        QVERIFY(!document.isSolved());
        document.solver().toggle();
        QCOMPARE(sizeOf(answerOf(driver)["table"]), 20);
    }
};

TRELLIS_SUITE(LaterWindowTest)

} // namespace trellis::test

#include "later_window_test.moc"
