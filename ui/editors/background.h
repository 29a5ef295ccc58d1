#pragma once

#include <QFutureWatcher>
#include <QtConcurrentRun>

namespace trellis {

/// Runs `work` off the window's thread, and gives its result to `use` on it, unless `owner` has gone by then.
template <class Work, class Use>
void inBackground(QObject* owner, Work work, Use use, QThreadPool* pool = QThreadPool::globalInstance()) {
    auto* watcher = new QFutureWatcher<std::invoke_result_t<Work>>(owner);
    QObject::connect(watcher, &QFutureWatcherBase::finished, owner, [watcher, use = std::move(use)] {
        watcher->deleteLater();
        use(watcher->result());
    });
    watcher->setFuture(QtConcurrent::run(pool, std::move(work)));
}

} // namespace trellis
