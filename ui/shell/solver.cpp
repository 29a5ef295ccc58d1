#include "ui/shell/solver.h"

#include <QtConcurrentRun>

namespace trellis {
namespace {

/// A job younger than this may finish, so that a drag shows results on its way.
constexpr int cheapMilliseconds = 120;
/// The same, for one that has shown a part of its result already.
constexpr int shownMilliseconds = 12;

} // namespace

Solver::Solver(QObject* parent) : QObject(parent) {
    connect(&watcher_, &QFutureWatcher<RunRef>::finished, this, &Solver::finish);
    patience_.setSingleShot(true);
    connect(&patience_, &QTimer::timeout, this, [this] { stop_.request_stop(); });
}

Solver::~Solver() {
    stop_.request_stop();
    watcher_.waitForFinished();
}

void Solver::request(SetupRef setup) {
    stopped_.reset();
    waiting_ = std::move(setup);
    if (busy())
        patience_.start(static_cast<int>(
            std::max<qint64>(0, (hasShown_ ? shownMilliseconds : cheapMilliseconds) - age_.elapsed())));
    else
        start();
}

void Solver::reset() {
    stop_.request_stop();
    waiting_.reset();
    stopped_.reset();
    last_.reset();
}

void Solver::toggle() {
    if (stopped_) {
        request(stopped_);
    } else if (busy()) {
        stopped_ = waiting_ ? std::exchange(waiting_, nullptr) : running_;
        stop_.request_stop();
    }
}

void Solver::start() {
    running_ = std::exchange(waiting_, nullptr);
    patience_.stop();
    stop_ = {};
    *progress_ = 0;
    age_.start();
    hasShown_ = false;
    const Job job{stop_.get_token(),
                  [progress = progress_](double done) { progress->store(done, std::memory_order_relaxed); }};
    const Publish publish = [this, setup = running_, stop = job.stop](const RunRef& partial) {
        QMetaObject::invokeMethod(this, [=, this] {
            if (running_ != setup || stop.stop_requested())
                return;
            last_ = partial;
            if (!std::exchange(hasShown_, true) && waiting_)
                patience_.start(shownMilliseconds);
            Q_EMIT solved(setup, partial);
        });
    };
    watcher_.setFuture(QtConcurrent::run(
        [setup = running_, previous = last_, job, publish] { return setup->solveInStages(previous, job, publish); }));
}

void Solver::finish() {
    const SetupRef setup = std::exchange(running_, nullptr);
    const RunRef run = watcher_.result();
    const bool complete = !stop_.stop_requested();
    if (complete)
        last_ = run;
    if (waiting_)
        start();
    if (complete)
        Q_EMIT solved(setup, run);
}

} // namespace trellis
