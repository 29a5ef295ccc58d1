#pragma once

#include "core/density/frame_scores.h"
#include "core/hmm/sum_kernel.h"

#include <functional>

namespace trellis {

/// A model and its frames in the form that sums over paths take. Any number of threads may read it.
struct PathSums {
    PathSums(const StateGraph& graph, FrameScores frameScores);

    WideArcs forward;
    WideArcs backward;
    FrameScores scores;
    ScoreTable symbols; ///< of a look-up, a wide row for each
};

/// What reaches a frame from one side before the frame's own output: a wide row, times 2^scale.
struct Message {
    const double* row = nullptr;
    double scale = 0;
};

/// Forward-backward, a block of frames at a time. A first pass backwards keeps one message a block; the pass forwards
/// then redoes each block's others while they fit in the cache. So memory hardly grows with the frames.
class Smoother {
public:
    using Shares = Eigen::Map<const Matrix, 0, Eigen::OuterStride<>>;
    /// Sees γ of a block, a row per frame, and says whether to go on.
    using Visitor = std::function<bool(int firstFrame, const Shares& shares)>;

    /// For sequences of up to `longest` frames. With `countsArcs`, ξ is summed over all that are smoothed.
    Smoother(const PathSums& sums, int longest, bool countsArcs = false);

    /// The log-likelihood of `frames` frames from `first`, as a sequence of their own. `goOn` hears of the first pass.
    double smooth(int first, int frames, const Visitor& visit, const std::function<bool()>& goOn);
    /// During a visit, the messages of the block's frame k.
    [[nodiscard]] Message forwardAt(int k) const { return forward_.at(k); }
    [[nodiscard]] Message backwardAt(int k) const { return backward_.at(count_ - 1 - k); }
    /// The message at `to`, from the one at `from` on the same pass. It lasts until the next call.
    Message redo(Message known, int from, int to);
    /// Σ ξ, from row to column.
    [[nodiscard]] Matrix arcCounts() const;

private:
    struct Pass {
        Pass(int frames, int width);
        [[nodiscard]] Message at(int k) const { return {messages.row(k).data(), scales[k]}; }
        void startFrom(Message message);

        ScoreTable messages;
        std::vector<double> scales;
        ScoreTable carried;
    };

    void loadOutputs(int first, int count);
    [[nodiscard]] Walk stretchOf(Pass& pass);

    const PathSums& sums_;
    int block_;
    int count_ = 0; ///< the frames in hand
    Pass forward_;
    Pass backward_;
    std::vector<double> logs_;
    ScoreTable wideOutputs_;
    std::vector<const double*> outputs_;
    ScoreTable shares_;
    ScoreTable arcCounts_;
};

/// The logs of a wide row's first `states` values.
Vector logsOf(const double* wideRow, int width, int states);
/// ln Σ e^x.
double logSum(const Vector& logs);

} // namespace trellis
