#include "app/window_command.h"

#include "app/terminal.h"
#include "ui/labs/catalogue.h"
#include "ui/shell/look.h"
#include "ui/shell/main_window.h"

#include <QApplication>
#include <QClipboard>
#include <QLoggingCategory>

namespace trellis {
namespace {

Exit runWindow(bool present, const std::function<void(MainWindow&)>& prepare) {
    Look::get();
    MainWindow window(catalogue());
    prepare(window);
    window.show();
    if (present)
        window.setPresenting(true);
    QApplication::exec();
    return Exit::result;
}

} // namespace

Status checkDisplay() {
#if defined(Q_OS_UNIX) && !defined(Q_OS_MACOS)
    if (std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}, qEnvironmentVariableIsEmpty))
        return fail("", "there is no display; the commands in `trellislab --help` work without one");
#endif
    return {};
}

Graphics::Graphics(bool onScreen) {
    static int count = 1;
    static std::string name = "trellislab";
    static std::array<char*, 2> arguments{name.data(), nullptr};
    if (!onScreen) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
        // Qt's remarks on the desktop session mean nothing to a command that has none.
        QLoggingCategory::setFilterRules("default.warning=false\nqt.*.warning=false");
    }
    application_ = std::make_unique<QApplication>(count, arguments.data());
}

Graphics::~Graphics() = default;

Exit showFiles(const std::vector<std::string>& paths, bool present) {
    if (const Status display = checkDisplay(); !display)
        return badInput(display.error());
    const Graphics graphics(true);
    return runWindow(present, [&](MainWindow& window) {
        if (!paths.empty())
            window.openFiles(paths);
    });
}

Exit showLesson(const Lesson& lesson, const std::string& origin, bool present) {
    return runWindow(present, [&](MainWindow& window) { window.openLesson(lesson, origin); });
}

void keepClipboard() {
    const QClipboard* clipboard = QGuiApplication::clipboard();
    if (!clipboard->supportsSelection())
        return;
    fmt::print(stderr, "The figure is on the clipboard for as long as this runs: until you copy something else.\n");
    QObject::connect(clipboard, &QClipboard::dataChanged, qApp, [clipboard] {
        if (!clipboard->ownsClipboard())
            QApplication::quit();
    });
    QApplication::exec();
}

} // namespace trellis
