#include "tests/support/driver.h"
#include "ui/lesson/stopwatch.h"
#include "ui/shell/lesson_card.h"
#include "ui/shell/look.h"

#include <QApplication>
#include <QTemporaryDir>

/// Times the window from an input event to its painted picture. compare.py runs it.
namespace trellis::test {
namespace {

class Timings {
public:
    Timings(Driver& user, std::string name) : user_(user), name_(std::move(name)) {}

    template <class Action>
    void time(Action action) {
        const Stopwatch stopwatch;
        action();
        user_.settle();
        milliseconds_.push_back(1000 * stopwatch.seconds());
    }

    /// Until the first picture of the edit, though more work may follow.
    template <class Action>
    void timeEdit(Action action) {
        Document& document = user_.document();
        SetupRef shown = document.lesson().setup;
        const QObject listener;
        QObject::connect(&document.solver(), &Solver::solved, &listener, [&](const SetupRef& setup) { shown = setup; });
        const Stopwatch stopwatch;
        action();
        Driver::waitUntil([&] { return shown == document.lesson().setup; });
        QCoreApplication::processEvents();
        milliseconds_.push_back(1000 * stopwatch.seconds());
    }

    void print() {
        std::ranges::sort(milliseconds_);
        fmt::print("| {} | {} × {} | {:.1f} | {:.1f} |\n", name_, user_.window.width(), user_.window.height(),
                   milliseconds_[milliseconds_.size() / 2], milliseconds_.back());
    }

private:
    Driver& user_;
    std::string name_;
    std::vector<double> milliseconds_;
};

void timeSteps(Driver& user, const std::string& lesson) {
    user.open(lesson);
    user.window.stepper().goTo(0);
    Timings steps(user, "A step of " + lesson);
    const Step count = std::min<Step>(400, user.settle().run()->timeline().steps());
    for (Step step = 1; step < count; ++step)
        steps.time([&] { QTest::keyClick(user.window.windowHandle(), Qt::Key_Right); });
    steps.print();
}

/// Each picture of the slow motions, blended and painted onto the window.
void timeMotion(Driver& user, const std::string& lesson) {
    user.open(lesson);
    user.window.stepper().goTo(0);
    Timings pictures(user, "A picture of a motion in " + lesson);
    for (int step = 0; step < 4; ++step) {
        user.press(Qt::Key_Right);
        for (int picture = 0; picture < 60; ++picture) {
            QThread::msleep(16);
            pictures.time([&] { user.canvas.update(); });
        }
    }
    pictures.print();
}

void timeDrag(Driver& user, const std::string& name, QPoint from, QPoint stride) {
    Timings moves(user, name);
    QTest::mousePress(&user.canvas, Qt::LeftButton, {}, from);
    for (int move = 4; move < 60; ++move)
        moves.timeEdit([&] { user.moveHeld(from + stride * move); });
    QTest::mouseRelease(&user.canvas, Qt::LeftButton, {}, from);
    moves.print();
}

void timeZoom(Driver& user, const std::string& path, const std::string& name) {
    user.open(path);
    const QPoint middle = user.canvas.drawing().zones.front().rect.center().toPoint();
    Timings zooms(user, "Zoom " + name);
    Timings pans(user, "Pan " + name);
    for (int notch = 0; notch < 30; ++notch) {
        zooms.time([&] { user.wheel(middle, 1); });
        QTest::mousePress(&user.canvas, Qt::LeftButton, {}, middle);
        for (const int by : {20, 40, 10})
            pans.time([&] { user.moveHeld(middle + QPoint(by, 0)); });
        QTest::mouseRelease(&user.canvas, Qt::LeftButton, {}, middle);
    }
    zooms.print();
    pans.print();
}

/// Every step of every lesson, up to a few dozen each, and the slowest to open.
void timeLessons(Driver& user) {
    Timings opens(user, "Open each lesson, until all its work is done");
    Timings steps(user, "Scrub through each lesson");
    for (const std::string& name : exampleNames()) {
        opens.time([&] { user.open(name); });
        const Step count = user.document().run()->timeline().steps();
        for (Step step = 0; step < count; step += count / 40 + 1)
            steps.time([&] { user.window.stepper().goTo(step); });
    }
    opens.print();
    steps.print();
}

void timeLaterLabs(Driver& user, const std::string& manyPoints) {
    user.open("gesture-pad");
    timeDrag(user, "Draw on the pad", user.at({"pad"}) + QPoint(0, 150), {1, -4});
    for (const char* lesson : {"beam", "kalman-line"}) {
        user.open(lesson);
        timeDrag(user, std::string("Drag a slider in ") + lesson, user.at({"dial"}), {2, 0});
    }
    user.open(manyPoints);
    user.goTo({"start"});
    timeDrag(user, "Drag the start of EM, 5,000 points", user.at({"start"}), {1, 1});
    user.goTo({"boundary", 0, 2});
    timeDrag(user, "Drag a class over 5,000 points", user.at({"centre"}), {1, 1});
}

void timeEverything(QSize size, const std::vector<std::string>& inputs) {
    Driver user(size);
    timeSteps(user, "i-or-we-longer");
    user.open("i-or-we-gaussian");
    timeDrag(user, "Drag a mean", user.at({"mean", 0, 1}), {1, 0});
    user.goTo({"verdict"});
    timeDrag(user, "Drag a sample, both trellises", user.at({"sample", 0, 3}), {0, -1});
    timeZoom(user, inputs.at(0), "27 × 430,000");
    for (const char* lesson : {"learn-i", "casino", "two-features", "grow-mixtures"})
        timeMotion(user, lesson);
    user.open("learn-i");
    user.goTo({"start"});
    timeDrag(user, "Drag the start of training", user.at({"mean", 0, 1}), {1, 0});
    timeSteps(user, "like-whistles");
    user.open(inputs.at(1));
    user.goTo({"band"});
    const std::vector<Hotspot>& spots = user.canvas.drawing().hotspots;
    const auto edge = std::ranges::find_if(
        spots, [](const Hotspot& spot) { return spot.tag.kind == "band edge" && spot.tag.a == 1 && spot.tag.b > 300; });
    timeDrag(user, "Drag the band, 1,000 × 1,000", edge->rect.center().toPoint(), {0, -2});
    timeZoom(user, inputs.at(2), "10,000 × 10,000");
    timeLaterLabs(user, inputs.at(3));
    timeLessons(user);
}

/// Ends as soon as the gallery with its thumbnails, or the lesson, has been painted.
void showFirstPicture(const std::string& lesson) {
    MainWindow window(catalogue());
    if (!lesson.empty())
        window.openFiles({resolveExample(lesson)});
    window.show();
    Driver::waitUntil([&] {
        const auto cards = window.findChildren<QAbstractButton*>();
        return lesson.empty() ? std::ranges::none_of(cards,
                                                     [](auto* card) {
                                                         const auto* own = dynamic_cast<LessonCard*>(card);
                                                         return own != nullptr && !own->isReady();
                                                     })
                              : window.document().isSolved();
    });
    QCoreApplication::processEvents();
}

} // namespace
} // namespace trellis::test

/// window_bench start [LESSON], or window_bench LONG_DECODING SMALL_WARP LARGE_WARP MANY_POINTS
int main(int argc, char** argv) {
    const QTemporaryDir home;
    qputenv("XDG_CONFIG_HOME", home.path().toUtf8());
    qputenv("XDG_DATA_HOME", home.path().toUtf8());
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    const QApplication application(argc, argv);
    trellis::Look::get();
    try {
        if (arguments.at(0) == "start")
            trellis::test::showFirstPicture(arguments.size() > 1 ? arguments[1] : "");
        else
            for (const QSize size : {QSize(1280, 720), QSize(1920, 1080)})
                trellis::test::timeEverything(size, arguments);
    } catch (const std::exception& error) {
        qCritical("%s", error.what());
        return 1;
    }
}
