#pragma once

#include <algorithm>
#include <atomic>
#include <thread>
#include <vector>

namespace trellis {

/// Calls `work(k)` for k from 0 to `count` − 1, on up to `threads` threads; 0 is one per core.
template <class Work>
void parallelFor(int count, int threads, const Work& work) {
    const auto cores = static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
    std::atomic<int> next = 0;
    const auto drain = [&] {
        for (int k = next++; k < count; k = next++)
            work(k);
    };
    std::vector<std::jthread> helpers;
    for (int k = 1; k < std::min({count, cores, threads > 0 ? threads : cores}); ++k)
        helpers.emplace_back(drain);
    drain();
}

} // namespace trellis
