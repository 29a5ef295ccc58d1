#include "core/random.h"
#include "tests/support/check.h"
#include "tests/support/driver.h"

#include <QAction>
#include <QApplication>
#include <QTimer>

namespace trellis::test {

/// Clicks, drags, types, resizes and chooses from the menus at random in every lesson, without waiting for the answers.
/// TRELLIS_MOVES lengthens the walk, and TRELLIS_WALK picks another.
class RandomWalkTest : public QObject {
    Q_OBJECT

    static void act(Driver& driver, Random& random) {
        constexpr std::array keys{Qt::Key_Right, Qt::Key_Right,  Qt::Key_Left,   Qt::Key_Home, Qt::Key_End,
                                  Qt::Key_L,     Qt::Key_Return, Qt::Key_Delete, Qt::Key_Plus};
        const std::vector<Hotspot>& spots = driver.canvas.drawing().hotspots;
        const QPoint at = spots.empty() ? QPoint(300, 300) : spots[random.below(sizeOf(spots))].rect.center().toPoint();
        const RunRef run = driver.document().run();
        switch (random.below(10)) {
        case 0: QTest::keyClick(&driver.canvas, keys.at(random.below(sizeOf(keys)))); break;
        case 1:
            if (run)
                driver.window.stepper().goTo(
                    static_cast<Step>(random.uniform() * static_cast<double>(run->timeline().steps())));
            break;
        case 2: driver.wheel(at, random.below(5) - 2); break;
        case 3: random.below(3) > 0 ? driver.document().history().undo() : driver.document().history().redo(); break;
        case 6: driver.window.resize(500 + random.below(1400), 400 + random.below(700)); break;
        case 7: {
            QList<QAction*> actions = driver.window.findChildren<QAction*>();
            actions.removeIf([](const QAction* each) { return !each->isEnabled() || each->text() == "&Quit"; });
            actions[random.below(sizeOf(actions))]->trigger();
            break;
        }
        case 4:
        case 5: QTest::mouseClick(&driver.canvas, Qt::LeftButton, {}, at); break;
        default:
            QTest::mousePress(&driver.canvas, Qt::LeftButton, {}, at);
            for (int k = 0; k < 2; ++k) {
                driver.moveHeld(at + QPoint(random.below(400) - 200, random.below(400) - 200));
                QCoreApplication::processEvents();
            }
            QTest::mouseRelease(&driver.canvas, Qt::LeftButton, {}, at);
        }
    }

private Q_SLOTS:
    static void undoLeadsBackFromAnywhere() {
        const int moves = std::max(12, qEnvironmentVariableIntValue("TRELLIS_MOVES"));
        Random random(qEnvironmentVariableIntValue("TRELLIS_WALK"));
        QTimer dismisser;
        connect(&dismisser, &QTimer::timeout, [] {
            for (QWidget* open : {QApplication::activePopupWidget(), QApplication::activeModalWidget()})
                if (open != nullptr)
                    open->close();
        });
        dismisser.start(5);
        for (const std::string& name : exampleNames()) {
            Driver driver;
            driver.open(name);
            SetupRef first = driver.document().lesson().setup;
            const QObject listener;
            connect(&driver.document(), &Document::opened, &listener,
                    [&] { first = driver.document().lesson().setup; });
            for (int move = 0; move < moves; ++move) {
                act(driver, random);
                QTest::qWait(random.below(3));
            }
            QCOMPARE(problemOf(parseLesson(lessonText(driver.document().lesson()), catalogue())), "no problem");
            driver.settle().history().setIndex(0);
            QVERIFY2(driver.settle().lesson().setup == first, name.c_str());
            QWidgetList others = QApplication::topLevelWidgets();
            others.removeIf(
                [&](QWidget* each) { return each == &driver.window || dynamic_cast<MainWindow*>(each) == nullptr; });
            qDeleteAll(others);
        }
    }
};

TRELLIS_SUITE(RandomWalkTest)

} // namespace trellis::test

#include "random_walk_test.moc"
