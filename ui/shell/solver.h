#pragma once

#include "ui/lesson/lab.h"

#include <QElapsedTimer>
#include <QFutureWatcher>
#include <QTimer>

namespace trellis {

/// Solves setups off the window's thread, one at a time. The newest request wins.
class Solver : public QObject {
    Q_OBJECT

public:
    explicit Solver(QObject* parent = nullptr);
    ~Solver() override;

    void request(SetupRef setup);
    /// Drops all work and results so far: they belong to another lesson.
    void reset();
    /// Ends the work in hand, or takes it up again.
    void toggle();

    [[nodiscard]] bool isStopped() const { return stopped_ != nullptr; }
    /// Whether the work has lasted long enough to be worth stopping.
    [[nodiscard]] bool isSlow() const { return busy() && age_.hasExpired(700); }
    [[nodiscard]] bool busy() const { return running_ != nullptr; }
    [[nodiscard]] double progress() const { return *progress_; }

Q_SIGNALS:
    /// A long job may give partial runs first.
    void solved(const trellis::SetupRef& setup, const trellis::RunRef& run);

private:
    void start();
    void finish();

    QFutureWatcher<RunRef> watcher_;
    std::stop_source stop_;
    std::shared_ptr<std::atomic<double>> progress_ = std::make_shared<std::atomic<double>>(0);
    QElapsedTimer age_;
    bool hasShown_ = false; ///< the running job has published
    QTimer patience_;       ///< ends an outdated job that turns out not to be cheap
    SetupRef running_;
    SetupRef waiting_;
    SetupRef stopped_;
    RunRef last_;
};

} // namespace trellis
