// A system's Qt is not built with ThreadSanitizer, which therefore cannot see the order that Qt's own locks give. The
// linker routes the calls that hand work between threads through here, to say so. Other races still show.

#include <QCoreApplication>
#include <QFutureInterface>
#include <QThreadPool>

#include <atomic>
#include <sched.h>

namespace trellis::test {
namespace {

std::atomic<int> toWorkers;
std::atomic<int> fromWorkers;

void release(std::atomic<int>& edge) {
    edge.fetch_add(1, std::memory_order_release);
}

void acquire(const std::atomic<int>& edge) {
    static_cast<void>(edge.load(std::memory_order_acquire));
}

class Receiver : public QObject {
public:
    using QObject::QObject;

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() == QEvent::MetaCall || event->type() == QEvent::FutureCallOut)
            acquire(fromWorkers);
        return false;
    }
};

class OrderedTask : public QRunnable {
public:
    explicit OrderedTask(QRunnable* task) : task_(task) {}

    void run() override {
        acquire(toWorkers);
        task_->run();
        task_.reset();
        release(fromWorkers);
    }

private:
    std::unique_ptr<QRunnable> task_;
};

void installReceiver() {
    QCoreApplication::instance()->installEventFilter(new Receiver(QCoreApplication::instance()));
}

} // namespace

// NOLINTBEGIN(misc-use-internal-linkage, misc-use-anonymous-namespace): the linker and Qt need these as they are
Q_COREAPP_STARTUP_FUNCTION(installReceiver)

/// Declares Qt's function as `name##InQt`, and begins the one that stands in for it.
#define WRAP(Result, name, symbol, ...)                                                                                \
    Result name##InQt(__VA_ARGS__) asm("__real_" symbol);                                                              \
    Result name(__VA_ARGS__) asm("__wrap_" symbol);                                                                    \
    Result name(__VA_ARGS__)

WRAP(void, start, "_ZN11QThreadPool5startEP9QRunnablei", QThreadPool* pool, QRunnable* task, int priority) {
    auto* ordered = new OrderedTask(task);
    release(toWorkers);
    startInQt(pool, ordered, priority);
}

WRAP(void, startFunction, "_ZN11QThreadPool5startESt8functionIFvvEEi", QThreadPool* pool, std::function<void()> task,
     int priority) {
    start(pool, QRunnable::create(std::move(task)), priority);
}

WRAP(bool, waitForDone, "_ZN11QThreadPool11waitForDoneEi", QThreadPool* pool, int milliseconds) {
    const bool done = waitForDoneInQt(pool, milliseconds);
    acquire(fromWorkers);
    return done;
}

WRAP(void, reportFinished, "_ZN20QFutureInterfaceBase14reportFinishedEv", QFutureInterfaceBase* future) {
    release(fromWorkers);
    reportFinishedInQt(future);
}

WRAP(void, waitForFinished, "_ZN18QFutureWatcherBase15waitForFinishedEv", QObject* watcher) {
    waitForFinishedInQt(watcher);
    acquire(fromWorkers);
}

WRAP(void, waitForResult, "_ZN20QFutureInterfaceBase13waitForResultEi", QFutureInterfaceBase* future, int index) {
    waitForResultInQt(future, index);
    acquire(fromWorkers);
}

// Whichever thread lets go of a result last destroys it.
WRAP(bool, letGo, "_ZNK20QFutureInterfaceBase6derefTEv", const QFutureInterfaceBase* future) {
    static std::atomic<int> holders;
    release(holders);
    const bool isHeld = letGoInQt(future);
    if (!isHeld)
        acquire(holders);
    return isHeld;
}

WRAP(bool, invoke, "_ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv",
     QObject* object, void* slot, int type, void* result) {
    release(fromWorkers);
    return invokeInQt(object, slot, type, result);
}

int cloneInSanitizer(int (*run)(void*), void* stack, int flags, void* argument, int* parent, void* tls,
                     int* child) asm("__interceptor_clone");
int cloneApart(int (*run)(void*), void* stack, int flags, void* argument, int* parent, void* tls,
               int* child) asm("clone");

/// QProcess lets its child share the parent's memory until it starts, which the sanitizer does not survive.
int cloneApart(int (*run)(void*), void* stack, int flags, void* argument, int* parent, void* tls, int* child) {
    return cloneInSanitizer(run, stack, flags & ~(CLONE_VM | CLONE_VFORK), argument, parent, tls, child);
}

// NOLINTEND(misc-use-internal-linkage, misc-use-anonymous-namespace)

} // namespace trellis::test
