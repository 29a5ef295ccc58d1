#pragma once

#include "core/density/frame_scores.h"
#include "core/hmm/state_graph.h"
#include "core/hmm/viterbi_kernel.h"
#include "core/score_table.h"

#include <functional>

namespace trellis {

/// ln δ for every frame and state. Where fresh memory for the whole table would cost more than computing it,
/// only every few rows are kept, and the same kernel redoes the others when they are asked for.
class ViterbiTable {
public:
    static constexpr int checkpointStride = 16;
    /// Sees each block of rows, with kernelSlack after it, as it is computed, and says whether to go on. A block starts
    /// with the last one's last row.
    using Visitor = std::function<bool(int firstFrame, std::span<const double> rows)>;

    ViterbiTable() = default;
    ViterbiTable(const StateGraph& graph, FrameScores scores, const Visitor& visit);

    [[nodiscard]] int frames() const { return scores_.frames(); }
    [[nodiscard]] std::vector<double> row(int frame) const;
    double operator()(int frame, int state) const { return row(frame)[state]; }

    /// `count` rows, one after another, from a multiple of checkpointStride. They may lie in `scratch`.
    std::span<const double> rows(int firstFrame, int count, std::vector<double>& scratch) const;

private:
    std::span<const double> redo(int keptFrame, int count, std::vector<double>& scratch) const;

    FrameScores scores_;
    ArcTiles tiles_;
    int stride_ = 1; ///< between kept rows
    ScoreTable kept_;
};

} // namespace trellis
