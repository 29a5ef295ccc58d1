#pragma once

#include "core/hmm/smoother.h"
#include "core/job.h"

/// α_t(j) = P(o_0 … o_t, state j at t) and β_t(i) = P(o_t+1 … o_T−1 and the ending | state i at t), in natural logs,
/// with frames and states from 0.
namespace trellis {

/// ln Σ e^x.
double logSum(const Vector& logs);

class ForwardBackward {
public:
    ForwardBackward() = default;
    ForwardBackward(const StateGraph& graph, FrameScores scores, const Job& job = {});

    /// The sum over all paths.
    [[nodiscard]] double logLikelihood() const { return logLikelihood_; }
    /// The state with the greatest γ at each frame, the lowest of equals; empty where there is no path.
    [[nodiscard]] const std::vector<int>& mostProbableStates() const { return mostProbable_; }

    [[nodiscard]] Vector logAlpha(int frame) const;
    [[nodiscard]] Vector logBeta(int frame) const;
    /// The belief before a frame's observation: the last frame's filtered belief, moved along the arcs.
    [[nodiscard]] Vector logPredicted(int frame) const;
    /// The belief given the observations so far; all −∞ once they are impossible.
    [[nodiscard]] Vector logFiltered(int frame) const;
    /// γ, the belief given all the observations; all −∞ where there is no path.
    [[nodiscard]] Vector logGamma(int frame) const;
    enum class Table { alpha, beta, filtered, gamma };
    /// Many frames of one of these, at far less cost than asking for each.
    [[nodiscard]] Matrix logRows(Table table, int first, int count) const;
    /// ξ, the probability of being in `from` at the frame and in `to` at the next.
    [[nodiscard]] double logXi(int frame, int from, int to) const;

    /// P(`from` at the frame | `to` at the next, O). All three are NaN where the condition is impossible.
    [[nodiscard]] double logCameFrom(int frame, int from, int to) const;
    /// P(`to` at the next frame | `from` at this one, O).
    [[nodiscard]] double logGoesTo(int frame, int from, int to) const;
    /// P(`to` two frames on | `from` at this one, O).
    [[nodiscard]] double logGoesToInTwo(int frame, int from, int to) const;
    /// Its terms before they are divided by β: a · b · a · b · β for each state between.
    [[nodiscard]] Vector logWaysInTwo(int frame, int from, int to) const;

private:
    /// One pass's message at every `stride_`th frame, counted from where the pass starts.
    struct Kept {
        ScoreTable rows;
        std::vector<double> scales;
    };
    /// A message is kept apart from its scale, so that ratios within it stay exact on long sequences.
    struct Logs {
        Vector scaled;
        double logScale = 0;
    };

    [[nodiscard]] Logs messageAt(int frame, bool forwards) const;
    /// Adds the logs of one pass's messages to the rows, which begin at frame `first`.
    void addMessages(Matrix& rows, int first, bool forwards, bool withScale) const;
    [[nodiscard]] Vector scaledAlpha(int frame) const { return messageAt(frame, true).scaled + scores_.column(frame); }
    [[nodiscard]] Vector scaledBeta(int frame) const { return messageAt(frame, false).scaled; }

    StateGraph graph_;
    FrameScores scores_;
    std::shared_ptr<const PathSums> sums_;
    int stride_ = 1;
    Kept forward_;
    Kept backward_;
    double logLikelihood_ = logZero;
    std::vector<int> mostProbable_;
};

} // namespace trellis
