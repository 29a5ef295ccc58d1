#pragma once

#include "core/hmm/paths.h"
#include "core/hmm/reach.h"
#include "core/hmm/viterbi.h"

namespace trellis::viterbi_lab {

/// Longer sequences have no chapter of other paths: nobody clicks them out.
constexpr int mostFramesForPaths = 5000;

/// One model run on the observations, with all that the steps ask about it.
struct Decoding {
    HmmRef model;
    SeriesRef observations;
    EndRule endRule = EndRule::any;

    std::optional<Problem> problem;
    bool hasTrellis = false;  ///< false where the model and the observations do not fit at all
    std::vector<Cell> needed; ///< outputs that a table lacks; there are no scores until they are given

    StateGraph graph;
    FrameScores scores;
    Reach reach;
    std::vector<std::int64_t> possibleBefore;
    Viterbi best;
    PathScore bestScore;
    std::vector<Visit> visits;
    std::vector<int> greedy;
    PathScore greedyScore;
    int mostArcsIn = 0;
    double seconds = 0; ///< spent on the answer itself

    [[nodiscard]] int frames() const { return observations->frames(); }
    [[nodiscard]] int states() const { return model->states(); }
    [[nodiscard]] bool hasPath() const { return !best.path.empty(); }
};

Decoding decode(HmmRef model, SeriesRef observations, EndRule endRule, const Job& job);

} // namespace trellis::viterbi_lab
