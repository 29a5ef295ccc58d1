#pragma once

#include "core/hmm/paths.h"
#include "core/hmm/viterbi.h"
#include "ui/lesson/parts/hmm_trellis.h"

namespace trellis::viterbi_lab {

/// Longer sequences have no chapter of other paths: nobody clicks them out.
constexpr int mostFramesForPaths = 5000;

/// One model run on the observations, with all that the steps ask about it.
struct Decoding : HmmTrellis {
    Viterbi best;
    PathScore bestScore;
    std::vector<Visit> visits;
    std::vector<int> greedy;
    PathScore greedyScore;
    double seconds = 0; ///< spent on the answer itself

    [[nodiscard]] bool hasPath() const { return !best.path.empty(); }
};

Decoding decode(const HmmSetup& setup, const HmmRef& model, const Job& job);

} // namespace trellis::viterbi_lab
