#include "core/formats/files.h"
#include "tests/support/driver.h"
#include "tests/support/fixtures.h"
#include "ui/shell/export_dialog.h"

#include <QClipboard>
#include <QComboBox>
#include <QDir>
#include <QLabel>
#include <QStandardPaths>

namespace trellis::test {

class ShellTest : public QObject {
    Q_OBJECT

    static void edit(Driver& user) {
        QGuiApplication::clipboard()->setText("3 7 4 -1 0 1 -5 -5 -3");
        user.press(Qt::Key_V, Qt::ControlModifier);
    }

    static bool isEdited(Driver& user) { return user.frame().conventions.front().plain().starts_with("9 frames"); }

    static QDir drafts() {
        return {QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/drafts"};
    }
    static int draftCount() { return static_cast<int>(drafts().entryList({"*.trellis"}).size()); }

private Q_SLOTS:
    static void init() { drafts().removeRecursively(); }

    static void aCardOpensItsLesson() {
        Driver user;
        user.untilReplaced([&] { user.window.findChild<QAbstractButton*>("greedy")->click(); });
        QCOMPARE(user.document().lesson().title, "Why does greedy fail?");
        QVERIFY(user.canvas.width() * user.canvas.height() >= 0.7 * user.window.width() * user.window.height());
    }

    static void theFigureFillsTheWindowWithNoNotes() {
        Driver user;
        user.window.openLesson({.setup = example("greedy").setup}, "");
        user.settle();
        QCOMPARE(user.canvas.width(), user.window.width());
    }

    static void openingAnotherExampleLosesNothing() {
        Driver user;
        user.open("i-or-we");
        edit(user);
        user.open("greedy");
        user.open("i-or-we");
        QVERIFY(!isEdited(user));
        user.untilReplaced([&] { user.find<QAbstractButton>("Go back to them").click(); });
        QVERIFY(isEdited(user));
        QVERIFY(user.document().isModified());
        QCOMPARE(draftCount(), 1);
    }

    static void aCrashLosesNothing() {
        {
            Driver doomed; // destroyed without being closed
            doomed.open("i-or-we");
            edit(doomed);
            Driver::waitUntil([] { return draftCount() == 1; });
        }
        Driver user;
        for (QAbstractButton* link : user.window.findChildren<QAbstractButton*>("link"))
            if (link->text() == "I or we?")
                link->click();
        QVERIFY(isEdited(user));
    }

    static void savingOrUndoingEndsTheDraft() {
        const Scratch scratch;
        Driver user;
        user.open("i-or-we");
        edit(user);
        Driver::waitUntil([] { return draftCount() == 1; });
        user.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(draftCount(), 0);
        user.press(Qt::Key_Y, Qt::ControlModifier);
        Driver::waitUntil([] { return draftCount() == 1; });
        QVERIFY(!user.document().saveAs(scratch.path("absent/mine.trellis")));
        QCOMPARE(draftCount(), 1);
        must(user.document().saveAs(scratch.path("mine.trellis")));
        QCOMPARE(draftCount(), 0);
        const View view = user.document().view();
        user.open("greedy");
        user.open(scratch.path("mine.trellis"));
        QVERIFY(isEdited(user) && user.document().view() == view);
        QCOMPARE(LessonFiles::recent().front().toStdString(), scratch.path("mine.trellis"));
    }

    static void aDroppedSeriesIsAnEditAndABadOneIsAMessage() {
        const Scratch scratch;
        Driver user;
        user.open("i-or-we");
        user.untilReplaced([&] { user.drop({scratch.write("long.csv", "dy\n3\n7\n4\n-1\n0\n1\n-5\n-5\n-3\n")}); });
        QCOMPARE(user.frame().conventions.front().plain(), "9 frames × 1, header dy");
        user.drop({scratch.write("bad.csv", "3\nx\n")});
        Driver::waitUntil([&] {
            return std::ranges::any_of(user.window.findChildren<QLabel*>(), [](const QLabel* label) {
                return label->isVisible() && label->text().endsWith("bad.csv, line 2, column 1: “x” is not a number");
            });
        });
        QVERIFY(isEdited(user));
        user.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(!isEdited(user));
    }

    static void aNewerFormatIsRefused() {
        std::string text = lessonText(example("greedy"));
        text.replace(text.find("\"version\": 1"), 12, "\"version\": 9");
        CHECK_SAYS(problemOf(parseLesson(text, catalogue())), "a newer Trellis Lab");
    }

    static void theFigureIsCopiedAndExported() {
        const Scratch scratch;
        Driver user;
        user.open("i-or-we");
        user.press(Qt::Key_C, Qt::ControlModifier);
        QVERIFY(QGuiApplication::clipboard()->image().width() > 2000);
        QVERIFY(QGuiApplication::clipboard()->mimeData()->data("image/svg+xml").contains("0.0173"));
        ExportDialog dialog({user.document().run(), user.document().view()}, "", &user.window);
        for (const auto& [content, solved] : {std::pair{"Solved", true}, {"Blank, for a handout", false}}) {
            for (QComboBox* box : dialog.findChildren<QComboBox*>())
                box->setCurrentText(content);
            dialog.writeTo(scratch.path("f.svg"));
            const std::string svg = must(readText(scratch.path("f.svg")));
            CHECK_SAYS(svg, "Viterbi trellis for “I”");
            QCOMPARE(svg.find("3.54") != std::string::npos, solved);
            QCOMPARE(svg.find("0.0173") != std::string::npos, solved);
        }
    }
};

TRELLIS_SUITE(ShellTest)

} // namespace trellis::test

#include "shell_test.moc"
