#include "ui/shell/exporting.h"

#include "ui/export/handout.h"
#include "ui/export/playlist_shots.h"
#include "ui/export/sheets.h"

#include <QCoreApplication>
#include <QEventLoop>
#include <QFutureWatcher>
#include <QProgressDialog>
#include <QTimer>
#include <QtConcurrentRun>

namespace trellis {
namespace {

/// Runs the parts of one export while the window goes on painting.
class Patience {
public:
    explicit Patience(QWidget* parent) : dialog_("Exporting…", "Cancel", 0, 1000, parent) {
        dialog_.setWindowModality(Qt::WindowModal);
        dialog_.setMinimumDuration(300);
        dialog_.setAutoReset(false);
        QObject::connect(&dialog_, &QProgressDialog::canceled, &dialog_, [this] { stop_.request_stop(); });
    }

    /// Calls `slice`, which returns the fraction done, on this thread until that is 1. It fills the bar up to `to`.
    Status here(int to, const std::function<double()>& slice) {
        const int from = std::max(0, dialog_.value());
        for (double done = 0; done < 1;) {
            done = slice();
            dialog_.setValue(from + static_cast<int>((to - from) * done));
            QCoreApplication::processEvents(flags());
            if (stop_.stop_requested())
                return fail("", "The export was stopped, and nothing was written.");
        }
        return {};
    }

    Status elsewhere(int to, const std::function<Status(const Job&)>& work) {
        const int from = std::max(0, dialog_.value());
        std::atomic<double> done = 0;
        const QFuture<Status> future =
            QtConcurrent::run([&] { return work({stop_.get_token(), [&](double fraction) { done = fraction; }}); });
        while (!future.isFinished()) {
            QEventLoop loop;
            QFutureWatcher<Status> watcher;
            QObject::connect(&watcher, &QFutureWatcherBase::finished, &loop, &QEventLoop::quit);
            watcher.setFuture(future);
            QTimer::singleShot(50, &loop, &QEventLoop::quit);
            loop.exec(flags());
            dialog_.setValue(from + static_cast<int>((to - from) * done));
        }
        return future.result();
    }

private:
    /// Until the bar is there to take them, clicks and keys wait.
    [[nodiscard]] QEventLoop::ProcessEventsFlags flags() const {
        return dialog_.isVisible() ? QEventLoop::AllEvents : QEventLoop::ExcludeUserInputEvents;
    }

    QProgressDialog dialog_;
    std::stop_source stop_;
};

Status drawAndWrite(Patience& patience, const std::vector<Shot>& shots, const std::string& path,
                    const ExportOptions& options) {
    std::vector<Page> pages;
    TRELLIS_CHECK(patience.here(500, [&] {
        pages.push_back(pageOf(shots[pages.size()], options));
        return 1.0 * sizeOf(pages) / sizeOf(shots);
    }));
    return patience.elsewhere(1000, [&](const Job& job) { return writeFigures(pages, path, options, job); });
}

} // namespace

Status exportShots(QWidget* parent, const std::vector<Shot>& shots, const std::string& path,
                   const ExportOptions& options) {
    Patience patience(parent);
    return drawAndWrite(patience, shots, path, options);
}

Status exportHandout(QWidget* parent, const Shot& shot, const std::string& title, const std::string& path) {
    Patience patience(parent);
    Handout handout(shot.run, shot.view, title);
    TRELLIS_CHECK(patience.here(800, [&] { return handout.addStep() ? handout.progress() : 1; }));
    return patience.elsewhere(1000, [&](const Job&) { return handout.write(path); });
}

Status exportTables(QWidget* parent, const RunRef& run, const std::string& folder, TableFormat format) {
    return Patience(parent).elsewhere(1000, [&](const Job&) { return writeTables(run->tables(), folder, format); });
}

Status exportSheets(QWidget* parent, const RunRef& run, const std::string& path) {
    Patience patience(parent);
    Sheets sheets(run, path);
    TRELLIS_CHECK(patience.here(400, [&] { return sheets.addQuestion(); }));
    return patience.elsewhere(1000, [&](const Job&) { return sheets.write(); });
}

Status exportPlaylist(QWidget* parent, const Playlist& playlist, const std::string& path) {
    Patience patience(parent);
    std::vector<Shot> shots;
    TRELLIS_CHECK(patience.elsewhere(200, [&](const Job& job) {
        return shotsOf(playlist, job).map([&](std::vector<Shot> all) { shots = std::move(all); });
    }));
    return drawAndWrite(patience, shots, path, {});
}

} // namespace trellis
