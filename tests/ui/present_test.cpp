#include "core/formats/files.h"
#include "tests/support/check.h"
#include "tests/support/driver.h"
#include "tests/support/fixtures.h"
#include "tests/support/pictures.h"
#include "ui/draw/explore.h"
#include "ui/lesson/playlist_file.h"
#include "ui/shell/lesson_card.h"
#include "ui/shell/look.h"

#include <QAccessible>
#include <QLineEdit>
#include <QPlainTextEdit>

#include <set>

namespace trellis::test {

class PresentTest : public QObject {
    Q_OBJECT

    static Step stepOf(Driver& user) { return user.window.stepper().step(); }

private Q_SLOTS:
    static void theLectureCoversEveryLabAndEachSlideIsARealStep() {
        const Playlist lecture = must(readPlaylistFile(examplePath(wholeLecture), catalogue()));
        std::set<const Lab*> labs;
        for (const auto& [lesson, until] : lecture.slides) {
            labs.insert(&lesson.setup->lab());
            const RunRef run = lesson.setup->solve(nullptr, {});
            for (const Cursor& cursor : {lesson.view.cursor, until.value_or(lesson.view.cursor)})
                QVERIFY2(run->timeline().cursorAt(run->timeline().stepOf(cursor)) == cursor && !lesson.notes.empty(),
                         lesson.title.c_str());
        }
        QCOMPARE(labs.size(), catalogue().size());
    }

    static void aClickerPagesThroughStepsAndSlides() {
        Driver user;
        user.open(wholeLecture);
        Lecture& lecture = user.window.lecture();
        const auto slide = static_cast<int>(std::ranges::find(lecture.playlist().slides, "Building the trellis",
                                                              [](const Slide& s) { return s.lesson.title; }) -
                                            lecture.playlist().slides.begin());
        lecture.goTo(slide);
        user.press(Qt::Key_F5);
        const Step first = stepOf(user);
        user.press(Qt::Key_PageDown);
        user.press(Qt::Key_B);
        QCOMPARE(user.canvas.grab().toImage().pixelColor(600, 300), QColor(Qt::black));
        user.press(Qt::Key_PageDown);
        QCOMPARE(stepOf(user), first + 1);
        user.press(Qt::Key_PageDown);
        user.press(Qt::Key_Right);
        QCOMPARE(lecture.current(), slide + 1);
        user.press(Qt::Key_PageUp);
        QCOMPARE(std::pair(lecture.current(), stepOf(user)), std::pair(slide, first + 2));
        QCOMPARE(user.canvas.size(), user.window.size());
        QVERIFY(!labelsOf(user.canvas.drawing()).filter(QString("Slide %1 /").arg(slide + 1)).empty());
    }

    static void aDragInClassHoldsAcrossSlidesAndCtrlSSavesThePlaylist() {
        const Scratch scratch;
        Driver user;
        Lecture& lecture = user.window.lecture();
        user.open("i-or-we-gaussian");
        user.press(Qt::Key_D, Qt::ControlModifier);
        user.press(Qt::Key_D, Qt::ControlModifier);
        must(lecture.saveAs(scratch.path("talk.trellis")));
        user.press(Qt::Key_F5);
        const auto tellsTheEnd = [&] { return !labelsOf(user.canvas.drawing()).filter("wins").empty(); };
        QVERIFY(!tellsTheEnd());
        user.drag(user.at({"mean", 0, 1}), {20, 0});
        QVERIFY(tellsTheEnd());
        const SetupRef edited = user.document().lesson().setup;
        user.press(Qt::Key_PageUp);
        QVERIFY(lecture.current() == 0 && user.document().lesson().setup == edited && !lecture.isModified());
        user.press(Qt::Key_S, Qt::ControlModifier);
        const Playlist saved = must(readPlaylistFile(scratch.path("talk.trellis"), catalogue()));
        QCOMPARE(lessonText({.setup = saved.slides.at(0).lesson.setup}), lessonText({.setup = edited}));
        QCOMPARE(saved.slides.size(), 2U);
    }

    static void eachResultIsCoveredUntilTheNextKey() {
        Driver user;
        user.open("i-or-we");
        const auto shows = [&](const char* text) { return !labelsOf(user.canvas.drawing()).filter(text).empty(); };
        const Step step = stepOf(user);
        user.press(Qt::Key_C);
        QVERIFY(shows("× 0.9 ≈ ?") && !shows("0.0173"));
        user.press(Qt::Key_Right);
        QVERIFY(shows("0.0173") && stepOf(user) == step);
        user.press(Qt::Key_Right);
        QVERIFY(shows("?") && stepOf(user) == step + 1);
    }

    static void viewsFromSeveralLabsAreSavedAsOneFile() {
        const Scratch scratch;
        Driver user;
        Lecture& lecture = user.window.lecture();
        user.open("i-or-we-gaussian");
        user.drag(user.at({"mean", 0, 1}), {20, 0});
        const std::string edited = lessonText({.setup = user.document().lesson().setup});
        user.press(Qt::Key_D, Qt::ControlModifier);
        user.find<QPlainTextEdit>("The slide's notes").setPlainText("50% & <more>");
        user.open("dtw-by-hand");
        user.press(Qt::Key_D, Qt::ControlModifier);
        user.press(Qt::Key_Right);
        lecture.endHere();
        lecture.move(1, 0);
        lecture.remove();
        lecture.history().undo();
        must(lecture.flush());
        QVERIFY(std::ranges::any_of(Drafts(user.document()).others(),
                                    [](const Draft& draft) { return isPlaylistFile(draft.path.toStdString()); }));
        must(lecture.saveAs(scratch.path("talk.trellis")));
        const Playlist saved = must(readPlaylistFile(scratch.path("talk.trellis"), catalogue()));
        QCOMPARE(saved.slides.size(), 2U);
        QVERIFY(saved.slides[0].until == user.document().view().cursor);
        QCOMPARE(saved.slides[1].lesson.notes, "50% & <more>");
        QCOMPARE(lessonText({.setup = saved.slides[1].lesson.setup}), edited);
    }

    static void keysReachEveryCell() {
        for (const auto& [lesson, kind, count] :
             {std::tuple{"i-or-we", "node", 21}, {"dtw-by-hand", "cell", 7 * 6}, {"train-by-hand", "frame", 35}}) {
            const RunRef run = example(lesson).setup->solve(nullptr, {});
            const Drawing drawing = drawingOf(*run, {{"result"}});
            std::vector<Hotspot> reached{must(thingNear(drawing, {640, 300}))};
            std::set<std::array<int, 3>> cells;
            for (int k = 0; k < sizeOf(reached); ++k) {
                if (const Tag tag = reached[k].tag; tag.kind == kind)
                    cells.insert({tag.a, tag.b, tag.c});
                for (const QPoint direction : {QPoint(1, 0), QPoint(-1, 0), QPoint(0, 1), QPoint(0, -1)})
                    if (const auto next = thingBeyond(drawing, reached[k], direction);
                        next && std::ranges::count(reached, next->rect, &Hotspot::rect) == 0)
                        reached.push_back(*next);
            }
            QCOMPARE(sizeOf(cells), count);
        }
    }

    static void theMarkerClicksDragsAndIsReadOut() {
        Driver user;
        user.open("i-or-we");
        CHECK_SAYS(user.canvas.accessibleDescription().toStdString(), "Only the winner is remembered.");
        const Step step = stepOf(user);
        for (const Qt::Key key : {Qt::Key_Return, Qt::Key_Left, Qt::Key_Return})
            user.press(key);
        CHECK_SAYS(user.canvas.accessibleName().toStdString(), "node 4×10⁻⁷");
        QVERIFY(user.document().view().selection == (Tag{"node", 0, 2, 1}) && stepOf(user) == step);
        user.open("i-or-we-gaussian");
        user.press(Qt::Key_Return);
        for (int tries = 0; tries < 200 && !user.canvas.accessibleName().startsWith("mean"); ++tries)
            user.press(Qt::Key_Tab);
        user.press(Qt::Key_Right, Qt::ShiftModifier);
        user.press(Qt::Key_Right, Qt::ShiftModifier);
        QCOMPARE(user.document().history().count(), 1);
        CHECK_SAYS(user.document().history().undoText().toStdString(), "drag the mean");
    }

    static void everyControlHasAName() {
        Driver user;
        for (const char* lesson : {"i-or-we", "learn-i", "like-whistles"}) {
            user.open(lesson);
            if (lesson == std::string("i-or-we")) {
                user.press(Qt::Key_F4);
                user.press(Qt::Key_F3);
            }
            for (QWidget* widget : user.window.findChildren<QWidget*>())
                if (widget->isVisible() && (widget->focusPolicy() & Qt::TabFocus) != 0 &&
                    widget->focusProxy() == nullptr)
                    QVERIFY2(!QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name).isEmpty() ||
                                 !widget->accessibleName().isEmpty(),
                             widget->metaObject()->className());
        }
    }

    static void themeAndSizeReachTheFigure() {
        Driver user;
        user.open("i-or-we");
        const auto titleSize = [&] {
            return std::get<Glyphs>(std::ranges::find(user.canvas.drawing().items, Tag{"title"}, &Item::part)->shape)
                .face.pixels;
        };
        const int before = titleSize();
        user.press(Qt::Key_Plus, Qt::ControlModifier);
        QVERIFY(titleSize() > before && QApplication::font().pixelSize() > 13);
        user.press(Qt::Key_0, Qt::ControlModifier);
        QCOMPARE(titleSize(), before);
        Look::get().chooseTheme("dark");
        QCOMPARE(user.canvas.drawing().paper, findTheme("dark")->paper);
        Look::get().chooseTheme({});
        QCOMPARE(user.canvas.drawing().paper, lightTheme().paper);
    }

    static void searchFindsALesson() {
        Driver user;
        const auto cards = user.window.findChildren<LessonCard*>();
        Driver::waitUntil(
            [&] { return std::ranges::none_of(cards, [](const LessonCard* card) { return card->text().isEmpty(); }); });
        QTest::keyClicks(&user.find<QLineEdit>("Search"), "LOADED die");
        QCOMPARE(std::ranges::count_if(cards, &QWidget::isVisible), 1);
        user.untilReplaced([&] { QTest::keyClick(&user.find<QLineEdit>("Search"), Qt::Key_Return); });
        QCOMPARE(user.document().lesson().title, "Is the casino cheating?");
    }
};

TRELLIS_SUITE(PresentTest)

} // namespace trellis::test

#include "present_test.moc"
