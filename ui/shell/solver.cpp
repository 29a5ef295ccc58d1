#include "ui/shell/solver.h"

#include <QtConcurrentRun>

namespace trellis {
namespace {

/// A job younger than this may finish, so that a drag shows results on its way.
constexpr int cheapMilliseconds = 120;

} // namespace

Solver::Solver(QObject* parent) : QObject(parent) {
    connect(&watcher_, &QFutureWatcher<RunRef>::finished, this, &Solver::finish);
}

Solver::~Solver() {
    stop_.request_stop();
    watcher_.waitForFinished();
}

void Solver::request(SetupRef setup) {
    waiting_ = std::move(setup);
    if (!busy())
        start();
    else if (age_.elapsed() > cheapMilliseconds)
        stop_.request_stop();
}

void Solver::reset() {
    stop_.request_stop();
    waiting_.reset();
    last_.reset();
}

void Solver::start() {
    running_ = std::exchange(waiting_, nullptr);
    stop_ = {};
    *progress_ = 0;
    age_.start();
    const Job job{stop_.get_token(),
                  [progress = progress_](double done) { progress->store(done, std::memory_order_relaxed); }};
    watcher_.setFuture(
        QtConcurrent::run([setup = running_, previous = last_, job] { return setup->solve(previous, job); }));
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
