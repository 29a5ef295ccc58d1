#pragma once

#include <functional>
#include <stop_token>

namespace trellis {

/// How long work is steered from outside. Unless it says otherwise, stopped work is only fit to be dropped.
struct Job {
    std::stop_token stop;
    std::function<void(double)> onProgress; ///< takes the fraction done, on any of the working threads
    int threads = 0;                        ///< 0 is a thread per core

    bool answerOnly = false; ///< no figure will be shown, so what only figures need may be left out

    /// Reports progress, and says whether to go on.
    [[nodiscard]] bool proceed(double fractionDone) const {
        if (onProgress)
            onProgress(fractionDone);
        return !stop.stop_requested();
    }
};

} // namespace trellis
