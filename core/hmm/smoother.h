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
    /// The same number alone, from one pass.
    double logLikelihood(int first, int frames);

    /// During a visit, the messages of the block's frame k.
    [[nodiscard]] Message forwardAt(int k) const { return forward_.at(k); }
    [[nodiscard]] Message backwardAt(int k) const { return backward_.at(count_ - 1 - k); }
    /// The message at `to`, from the one at `from` on the same pass. It lasts until the next call.
    Message redo(Message known, int from, int to);
    /// Σ ξ, from row to column.
    [[nodiscard]] Matrix arcCounts() const;

private:
    /// Its rows begin at frame −1, the last of the block before.
    struct Pass {
        Pass(int frames, int width);
        [[nodiscard]] Message at(int k) const { return {messages.row(k + 1).data(), scales[k]}; }
        void startFrom(Message message);

        ScoreTable messages;
        ScoreTable sources;
        std::vector<double> shifts;
        std::vector<double> scales; ///< from frame 0
    };

    void loadOutputs(int first, int count);
    [[nodiscard]] Walk stretchOf(Pass& pass);

    /// Makes the block's last frame the next block's frame −1.
    void carryOver();
    /// P = α β / γ, at the first frame's likeliest state.
    [[nodiscard]] double logLikelihoodFrom(const Shares& shares) const;

    const PathSums& sums_;
    int block_;
    int count_ = 0; ///< the frames in hand
    Pass forward_;
    Pass backward_;
    std::vector<double> logs_;
    ScoreTable wideOutputs_;
    ScoreTable carriedOutput_;
    std::vector<const double*> outputs_; ///< from frame −1
    ScoreTable shares_;
    ScoreTable scratch_;
    ScoreTable arcCounts_;
};

} // namespace trellis
