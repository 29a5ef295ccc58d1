#include "core/hmm/viterbi_table.h"

#include <algorithm>

namespace trellis {
namespace {

/// Fresh memory costs a nanosecond or two a cell. Look-ups among a few dozen states are redone quickly enough
/// for a figure to ask for thousands of rows.
int strideFor(const FrameScores& scores) {
    const bool cheap = scores.isLookup() && scores.states() <= 64;
    return cheap && scores.frames() > 2 * kernelFrames ? ViterbiTable::checkpointStride : 1;
}

} // namespace

ViterbiTable::ViterbiTable(const StateGraph& graph, FrameScores scores, const Visitor& visit)
    : scores_(std::move(scores)), tiles_(tilesOf(graph)), stride_(strideFor(scores_)),
      kept_((frames() - 1) / stride_ + 1, graph.states()) {
    const int states = graph.states();
    const Vector firstOutputs = scores_.column(0);
    for (int state = 0; state < states; ++state)
        kept_.data(0)[state] = graph.logEntry[state] + firstOutputs[state];
    std::vector<double> scratch;
    for (int first = 0; first + 1 < frames(); first += kernelFrames) {
        const int count = std::min(kernelFrames + 1, frames() - first);
        const std::span<const double> block = redo(first, count, scratch);
        for (int k = stride_; k < count; k += stride_)
            std::ranges::copy(block.subspan(k * states, states), kept_.data((first + k) / stride_));
        if (!visit(first, block))
            return;
    }
}

std::span<const double> ViterbiTable::redo(int keptFrame, int count, std::vector<double>& scratch) const {
    const int size = count * tiles_.states;
    scratch.resize(2 * (size + kernelSlack));
    double* logOutputs = scratch.data() + size + kernelSlack;
    std::ranges::copy(kept_.row(keptFrame / stride_), scratch.begin());
    scores_.fill(keptFrame + 1, count - 1, logOutputs);
    advanceViterbi(tiles_, logOutputs, count - 1, scratch.data());
    return std::span(scratch).first(size);
}

std::span<const double> ViterbiTable::rows(int firstFrame, int count, std::vector<double>& scratch) const {
    if (stride_ > 1)
        return redo(firstFrame, count, scratch);
    return {kept_.row(firstFrame).data(), static_cast<std::size_t>(count * tiles_.states)};
}

std::vector<double> ViterbiTable::row(int frame) const {
    std::vector<double> scratch;
    const auto last = rows(frame - frame % stride_, frame % stride_ + 1, scratch).last(tiles_.states);
    return {last.begin(), last.end()};
}

} // namespace trellis
