#include "core/random.h"
#include "tests/support/check.h"
#include "tests/support/driver.h"
#include "tests/support/fixtures.h"
#include "tests/support/pictures.h"
#include "ui/draw/blend.h"

#include <QPlainTextEdit>
#include <nlohmann/json.hpp>

#include <set>

namespace trellis::test {

class TrainWindowTest : public QObject {
    Q_OBJECT

    static void choose(Driver& user, const Tag& offer) {
        user.document().apply(must(user.settle().run()->edit(user.document().view(), {.tag = offer})));
    }

    static MainWindow& otherWindow(const Driver& user) {
        for (QWidget* widget : QApplication::topLevelWidgets())
            if (auto* window = dynamic_cast<MainWindow*>(widget);
                window != nullptr && window != &user.window && window->isVisible())
                return *window;
        throw std::runtime_error("no other window is open");
    }

private Q_SLOTS:
    static void aDraggedBoundaryRefitsTheModelAndIsUndone() {
        Driver user;
        user.open("train-by-hand");
        user.goTo({"start"});
        const int cell = user.at({"frame", 1}).x() - user.at({"frame", 0}).x();
        user.drag(user.at({"boundary", 0, 0}), {2 * cell, 0});
        user.click({"mean", 1, 0});
        CHECK_SAYS(user.frame().formula.plain(), "/ 14 ≈ 5.14");
        QCOMPARE(user.document().history().count(), 1);
        user.press(Qt::Key_Z, Qt::ControlModifier);
        CHECK_SAYS(user.frame().formula.plain(), "/ 12 ≈ 5.42");
    }

    static void draggingOneTwinPartsThem() {
        Driver user;
        user.open("umbrella-twins");
        CHECK_SAYS(user.frame().sentence.plain(), "can never come apart");
        user.press(Qt::Key_Home);
        user.drag(user.at({"entry", 0, 0, 0}), {0, -25});
        QVERIFY(user.document().run()->report()["notes"].empty());
    }

    static void theCurveScrubsAndNumbersShowTheirSums() {
        Driver user;
        user.open("ice-cream");
        user.click({"arc", 1, 0, 1});
        CHECK_SAYS(user.frame().formula.plain(), "1.60 / 14.7 ≈ 0.109");
        user.drag(user.at({"curve"}), {500, 0});
        QCOMPARE(user.frame().title.plain(), "The trained model");
        QVERIFY(!user.document().isModified());
    }

    static void motionShowsOnlyTheNumbersOfRealSteps() {
        const RunRef run = example("learn-i").setup->solve(nullptr, {});
        const Drawing from = drawingOf(*run, {{"train", 0, 1, 0}});
        const Drawing to = drawingOf(*run, {{"train", 0, 1, 1}});
        const auto words = [](const Drawing& drawing) {
            std::set<QString> all;
            for (const Item& item : drawing.items)
                if (const auto* glyphs = std::get_if<Glyphs>(&item.shape))
                    all.insert(glyphs->text);
            return all;
        };
        std::set<QString> real = words(from);
        real.merge(words(to));
        for (const double progress : {0.1, 0.4, 0.8})
            QVERIFY(std::ranges::includes(real, words(blend(from, to, progress))));
    }

    static void anyIterationOpensInThePosteriorLab() {
        Driver user;
        user.open("ice-cream");
        choose(user, {"open in", 1, 0});
        MainWindow& other = otherWindow(user);
        Driver::waitUntil([&] { return other.document().isSolved(); });
        CHECK_NEAR(std::exp(other.document().run()->report()["results"][0]["log_likelihood"].get<double>()),
                   1.10414e-16, 1e-5);
        delete &other;
    }

    static void adoptedModelsMeetInOneLesson() {
        Driver user;
        Models learned;
        for (const char* lesson : {"learn-i", "learn-we"}) {
            user.open(lesson);
            user.press(Qt::Key_End);
            choose(user, {"adopt", sizeOf(learned)});
            learned.push_back(user.document().run()->learned());
            user.window.activateWindow();
        }
        MainWindow& other = otherWindow(user);
        const Models models = std::get<Models>(must(valueOf(*other.document().lesson().setup, "models")));
        QVERIFY(models[0]->transitions == learned[0]->transitions && models[1]->transitions == learned[1]->transitions);
        QCOMPARE(models[1]->name, "we");
        other.document().history().setClean();
        delete &other;
    }

    static void droppedAndTypedExamplesAreTrained() {
        const Scratch scratch;
        Driver user;
        user.untilReplaced([&] { user.drop({scratch.write("signs.txt", "5 6 0 1 -4 -5\n4 5 0 -6\n")}); });
        QCOMPARE(user.document().lesson().setup->lab().name, "train");
        user.press(Qt::Key_F4);
        user.find<QPlainTextEdit>("Examples").appendPlainText("7 -1 -3");
        CHECK_SAYS(user.frame().conventions.front().plain(), "3 sequences of 3 to 6 frames");
    }

    static void longTrainingCanBeStoppedAndKeepsItsUpdates() {
        Random random(1);
        const Examples noise{{.series = shared({Matrix::NullaryExpr(100'000, 1, [&] { return random.normal(); })})}};
        SetupRef setup = withValue(*example("restarts").setup, "sequences", std::make_shared<const Examples>(noise));
        setup = withValue(*setup, "iterations", Numbers{10'000});
        Driver user;
        user.window.openLesson({.setup = setup}, "");
        Driver::waitUntil([&] { return user.document().run() != nullptr; });
        const RunRef partial = user.canvas.drawing().items.empty() ? nullptr : user.document().run();
        const auto stop = std::ranges::find(user.canvas.drawing().hotspots, Tag{"stop"}, &Hotspot::tag);
        QTest::mouseClick(&user.canvas, Qt::LeftButton, {}, stop->rect.center().toPoint());
        QVERIFY(user.settle().run()->report()["log_likelihoods"] == partial->report()["log_likelihoods"]);
        QVERIFY(user.document().run()->report()["stop"] == "iterations");
    }
};

TRELLIS_SUITE(TrainWindowTest)

} // namespace trellis::test

#include "train_window_test.moc"
