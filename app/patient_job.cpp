#include "app/patient_job.h"

#include "ui/lesson/stopwatch.h"

#include <atomic>
#include <csignal>

#if __has_include(<unistd.h>)
#include <unistd.h>
#endif

namespace trellis {
namespace {

std::atomic<bool> interrupted =
    false; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables): a signal can reach nothing else

bool isTerminal() {
#if __has_include(<unistd.h>)
    return isatty(STDERR_FILENO) != 0;
#else
    return false;
#endif
}

extern "C" void noteInterruption(int /*signal*/) {
    interrupted = true;
    static_cast<void>(std::signal(SIGINT, SIG_DFL));
}

} // namespace

RunRef solveForCommand(const Setup& setup, Job job) {
    const bool keeps = setup.lab().keepsStoppedWork;
    const std::stop_source stop;
    const Stopwatch stopwatch;
    std::atomic<int> shown = -1;
    job.stop = stop.get_token();
    if (const bool shows = isTerminal(); shows || keeps)
        job.onProgress = [&, shows](double done) {
            if (interrupted)
                stop.request_stop();
            if (const auto percent = static_cast<int>(100 * done);
                shows && percent != shown && stopwatch.seconds() > 1) {
                shown = percent;
                fmt::print(stderr, "\r{:3}%{}", percent, keeps ? "  Ctrl+C stops, and keeps the work so far." : "");
            }
        };
    if (keeps)
        static_cast<void>(std::signal(SIGINT, noteInterruption));
    RunRef run = setup.solve(nullptr, job);
    if (keeps)
        static_cast<void>(std::signal(SIGINT, SIG_DFL));
    if (shown >= 0)
        fmt::print(stderr, "\r{:50}\r", "");
    return run;
}

} // namespace trellis
