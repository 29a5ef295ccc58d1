#include "tests/support/driver.h"
#include "tests/support/fixtures.h"
#include "ui/labs/dtw/setup.h"

#include <QApplication>

namespace trellis::test {

/// The DTW, whistle and band labs in the window.
class WarpWindowTest : public QObject {
    Q_OBJECT

    static const dtw_lab::DtwSetup& warpSetup(Driver& user) {
        return dynamic_cast<const dtw_lab::DtwSetup&>(*user.settle().lesson().setup);
    }

    /// The pixel of a point of the matrix, in cells from its lower left corner.
    static QPoint onGrid(Driver& user, double column, double row) {
        user.settle();
        const Zone zone = user.canvas.drawing().zones.front();
        return QPointF(zone.rect.left() + (column - zone.columns.low) / zone.columns.size() * zone.rect.width(),
                       zone.rect.top() + (row - zone.rows.low) / zone.rows.size() * zone.rect.height())
            .toPoint();
    }

    static void clickCell(Driver& user, int i, int j) {
        QTest::mouseClick(&user.canvas, Qt::LeftButton, {}, onGrid(user, i + 0.5, j + 0.5));
    }

private Q_SLOTS:
    static void aCellShowsItsThreeCandidates() {
        Driver user;
        user.open("dtw-by-hand");
        QCOMPARE(user.frame().formula.plain(), "D(4, 3) = |0 − 0| + min( 5,  8,  8 ) = 5");
        user.press(Qt::Key_End);
        QCOMPARE(user.frame().result.plain(), "distance 18");
        clickCell(user, 1, 1);
        QCOMPARE(user.frame().formula.plain(), "D(2, 2) = |3 − 7| + min( 1,  4,  1 ) = 5");
        // A sample selects its cell, and with it its match line.
        user.click({"side sample", 1, 3});
        QVERIFY(user.document().view().selection == (Tag{"cell", 5, 3}));
        user.open("like-whistles");
        QCOMPARE(user.frame().result.plain(), "distance √26 ≈ 5.10");
    }

    static void draggingTheBandChangesTheDistance() {
        Driver user;
        user.open("unlike-whistles");
        CHECK_SAYS(user.frame().result.plain(), "√206");
        const QPoint edge = onGrid(user, 4.5, 5);
        user.drag(edge, onGrid(user, 4.5, 7) - edge);
        CHECK_SAYS(user.frame().result.plain(), "√128");
        CHECK_SAYS(user.frame().formula.plain(), "|(j−1) − 11/20·(i−1)| ≤ 4");
        user.press(Qt::Key_Z, Qt::ControlModifier);
        user.drag(edge, onGrid(user, 4.5, 2) - edge);
        CHECK_SAYS(user.frame().sentence.plain(), "least radius that has one is 1");
        user.click({"radius", 1});
        CHECK_SAYS(user.frame().result.plain(), "√237");
    }

    static void aSeriesCanBeDrawn() {
        Driver user;
        user.open("like-whistles");
        user.press(Qt::Key_Home);
        const QPoint from = user.at({"sample", 0, 11}) - QPoint(0, 60);
        const QPoint to(user.at({"sample", 0, 14}).x(), from.y());
        user.drag(from, to - from);
        const Matrix& x = warpSetup(user).x->values;
        QVERIFY(x(11, 0) > -2 && (x.middleRows(11, 4).array() == x(11, 0)).all());
        QVERIFY(x(10, 0) == -1 && x(15, 0) == 0);
    }

    static void aClickedPathIsScored() {
        Driver user;
        user.open("dtw-by-hand");
        user.goTo({"own"});
        clickCell(user, 5, 5);
        clickCell(user, 6, 5);
        QCOMPARE(user.frame().formula.plain(), "yours:  1 + 4 + 3 + 5 + 5 + 1 + 7 = 26");
        CHECK_SAYS(user.frame().sentence.plain(), "the best, which costs 18");
    }

    static void aLibrarysRowAppliesItsConventions() {
        Driver user;
        user.open("libraries");
        user.click({"like", 4});
        QCOMPARE(user.frame().result.plain(), "distance 10");
    }

    static void aLargeMatrixZoomsToNumbers() {
        Driver user;
        user.open("varying-band");
        const auto numbers = [&] {
            return std::ranges::count_if(user.canvas.drawing().items, [](const Item& item) {
                return item.tag.kind == "cell" && std::holds_alternative<Glyphs>(item.shape);
            });
        };
        QCOMPARE(numbers(), 0);
        const QPoint where = onGrid(user, 60, 60);
        for (int notch = 0; notch < 12; ++notch)
            user.wheel(where, 1);
        QVERIFY(numbers() >= 9);
    }

    static void whistlesAreSelectedMarkedAndHandedOver() {
        Driver user;
        user.open("whistles");
        user.click({"whistle", 3});
        QCOMPARE(user.frame().title.plain(), "Which is most like whistle 4?");
        user.click({"hand over"});
        const QWidgetList windows = QApplication::topLevelWidgets();
        const auto other = std::ranges::find_if(
            windows, [&](QWidget* w) { return qobject_cast<MainWindow*>(w) != nullptr && w != &user.window; });
        QVERIFY(other != windows.end());
        const std::unique_ptr<MainWindow> second(qobject_cast<MainWindow*>(*other));
        Driver::waitUntil([&] { return second->document().isSolved(); });
        const std::string distance = user.frame().formula.plain();
        CHECK_SAYS(second->document().run()->show({}).result.plain(), distance.substr(distance.rfind(' ')));

        user.goTo({"spectrogram"});
        user.drag(user.at({"whistle edge", 0, 1}) + QPoint(12, 0), {30, 0});
        QCOMPARE(user.frame().result.plain(), "6 whistles");
    }

    static void theErrorCurveIsDrawnAsItIsComputed() {
        int partials = 0;
        const RunRef run = example("choose-band").setup->solveInStages(nullptr, {}, [&](const RunRef& partial) {
            ++partials;
            CHECK_SAYS(partial->show({}).formula.plain(), "of 26 radii done");
        });
        QVERIFY(partials > 0);
        Driver user;
        user.open("choose-band");
        user.click({"radius", 0});
        user.click({"mistake", 1});
        CHECK_SAYS(user.frame().title.plain(), "Mistake 2 of");
    }

    static void droppedFilesFindTheirLab() {
        const auto data = realData("");
        if (!data)
            QSKIP("the real data is absent");
        Driver user;
        for (const auto& [path, lab] : {std::pair{"dtw", "dtw"},
                                        {"ucr/GunPoint_TRAIN.txt", "band"},
                                        {"whistles/FB272_3_04.wav", "whistle"},
                                        {"letters/75000", "viterbi"}}) {
            user.untilReplaced([&, name = path] { user.drop({*data + name}); });
            QCOMPARE(user.document().lesson().setup->lab().name, lab);
        }
    }
};

TRELLIS_SUITE(WarpWindowTest)

} // namespace trellis::test

#include "warp_window_test.moc"
