#pragma once

#include "core/hmm/viterbi_table.h"
#include "core/job.h"

/// δ_0(j) = π_j · b_j(o_0),   δ_t(j) = max_i [δ_t−1(i) · a_ij] · b_j(o_t),   P* = max_j [δ_T−1(j) · end_j],
/// all in natural logs, with frames and states from 0. Of scores that tie, the lowest-numbered state wins.
namespace trellis {

struct Viterbi {
    ViterbiTable logDelta;
    std::vector<int> path; ///< empty where there is none
    double logProbability = logZero;
    /// With no path, the first frame at which no score is left; the number of frames if only the ending fails.
    int deadFrame = -1;
    bool tied = false; ///< another path has the same score
};

Viterbi viterbi(const StateGraph& graph, const FrameScores& scores, const Job& job = {});

/// One way into a node, or out of the trellis.
struct Candidate {
    int state = 0;
    double logScore = 0;  ///< δ of that state
    double logWeight = 0; ///< of the arc or the ending
    bool isBest = false;  ///< several are, in a tie; the first of them is chosen

    [[nodiscard]] double logProduct() const { return logScore + logWeight; }
};

/// The terms of the maximum at a frame after the first, by ascending state.
std::vector<Candidate> candidatesInto(const StateGraph& graph, const ViterbiTable& logDelta, int frame, int state);
/// The terms of the last maximum.
std::vector<Candidate> candidatesToEnd(const StateGraph& graph, const ViterbiTable& logDelta);

/// Whether two logs differ by no more than their rounding, as ln .8 + ln .2 + ln .5 and ln .5 + ln .2 + ln .8 may.
bool tiesWith(double logScore, double logBest);

} // namespace trellis
