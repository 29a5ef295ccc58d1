#include "tests/support/driver.h"
#include "tests/support/fixtures.h"
#include "tests/support/pictures.h"
#include "ui/lesson/predict.h"

#include <QLabel>
#include <QLineEdit>

#include <set>

namespace trellis::test {

class StudyWindowTest : public QObject {
    Q_OBJECT

    static void type(Driver& user, const QString& text) {
        QWidget* box = QApplication::focusWidget();
        QVERIFY(qobject_cast<QLineEdit*>(box) != nullptr);
        QTest::keyClicks(box, text);
        QTest::keyClick(box, Qt::Key_Return);
        user.settle();
    }

    static void fillIn(Driver& user, const QStringList& entries, int first = 0) {
        for (const QString& entry : entries) {
            user.click({"blank", first++});
            type(user, entry);
        }
    }

    static void tick(Driver& user, const std::vector<int>& blanks) {
        for (const int blank : blanks)
            user.click({"blank", blank});
    }

    static void walk(Driver& user, const std::string& states, const QString& probability) {
        for (int frame = 0; frame < sizeOf(states); ++frame)
            user.click({"output", 0, frame, states[frame] - '1'});
        fillIn(user, {probability}, 1);
    }

    static void check(Driver& user, const char* feedback) {
        user.click({"check"});
        CHECK_SAYS(user.frame().sentence.plain(), feedback);
    }

    static bool tells(const Driver& user, const QString& words) {
        return std::ranges::any_of(user.window.findChildren<QLabel*>(), [&](const QLabel* label) {
            return label->isVisible() && label->text().contains(words);
        });
    }

private Q_SLOTS:
    /// The answers are the lecture's own.
    static void allElevenQuizzesAndWhatComesBack() {
        {
            Driver user;
            user.open("quizzes");
            const auto pass = [&] {
                check(user, "Right.");
                user.press(Qt::Key_Right);
            };
            tick(user, {0, 1, 1, 2, 2, 3});
            pass();
            for (const auto& [height, change] : {std::pair{0, 2}, {1, 0}, {2, 3}, {3, 1}})
                user.drag(user.at({"link", height}), user.at({"option", change}) - user.at({"link", height}));
            pass();
            tick(user, {1, 4});
            pass();
            tick(user, {2, 5});
            check(user, "1 of the 6 is wrong");
            tick(user, {1});
            pass();
            fillIn(user, {"1e-4", "1 x 10^-6", "0,8"});
            pass();
            tick(user, {0, 1, 5, 6, 10, 11});
            pass();
            fillIn(user, {".8", "1/5", "0.7", "0.3", "80%"});
            pass();
            fillIn(user, {"1e-4", ".01", ".7", "1e-3"});
            pass();
            walk(user, "1112333", "8.26e-4");
            check(user, "exit probability");
            fillIn(user, {"1.65e-4"}, 1);
            pass();
            walk(user, "111222333", "1.42e-5");
            pass();
            walk(user, "111222333", "2.91e-5");
            pass();
            CHECK_SAYS(user.frame().formula.plain(), "9 of 11");
        }
        Driver later;
        later.open("quizzes");
        CHECK_SAYS(later.frame().title.plain(), "4. ");
        QCOMPARE(later.frame().formula.plain(), "0 ticked");
        later.goTo({"score"});
        CHECK_SAYS(later.frame().formula.plain(), "9 of 11");
        later.click({"round"});
    }

    static void hintsRiseToTheWorking() {
        Driver user;
        user.open("practice");
        std::set<std::string> sentences{user.frame().sentence.plain()};
        for (int hint = 0; hint < 3; ++hint) {
            user.click({"hint"});
            sentences.insert(user.frame().sentence.plain());
        }
        QCOMPARE(sentences.size(), 4U);
        CHECK_SAYS(user.frame().sentence.plain(), "P* = ");
    }

    static void oneSlipCountsOnce() {
        Driver user;
        user.open("i-or-we");
        user.goTo({"scores"});
        user.press(Qt::Key_T, Qt::ControlModifier);
        QVERIFY(labelsOf(user.canvas.drawing()).filter("× 0.5").empty());
        type(user, "0.3");
        QVERIFY(tells(user, "is not it"));
        type(user, "");
        type(user, "0.3 x 0.8 x 0.5");
        QVERIFY(tells(user, "counts once") && tells(user, "1 of 2 right"));
        type(user, "");
        user.press(Qt::Key_E, Qt::ControlModifier);
        QVERIFY(tells(user, "give the answers away") && user.document().view().covered);
    }

    static void everyLabHasSomethingToPredict() {
        for (const char* name :
             {"i-or-we", "umbrella-belief", "dtw-by-hand", "train-by-hand", "learn-i", "whistles", "choose-band"}) {
            const RunRef run = example(name).setup->solve(nullptr, {});
            Step step = 0;
            while (step < run->timeline().steps() && !canPredict(*run, {run->timeline().cursorAt(step)}))
                ++step;
            QVERIFY2(step < run->timeline().steps(), name);
        }
    }

    static void checkingLightsThePlace() {
        Driver user;
        user.open("greedy");
        user.press(Qt::Key_M, Qt::ControlModifier);
        type(user, "1.62e-8");
        Driver::waitUntil([&] { return tells(user, "the output of the first frame"); });
        QVERIFY(user.document().view().selection == (Tag{"node", 0, 0, 0}));
    }
};

TRELLIS_SUITE(StudyWindowTest)

} // namespace trellis::test

#include "study_window_test.moc"
