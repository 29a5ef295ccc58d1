#include "core/hmm/smoother.h"

#include <algorithm>
#include <numbers>

namespace trellis {
namespace {

/// The same graph, walked from its ends to its entries.
StateGraph reversed(const StateGraph& graph) {
    StateGraph result{graph.logEnd, std::vector<std::vector<Arc>>(graph.states()), graph.logEntry};
    for (int to = 0; to < graph.states(); ++to)
        for (const Arc& arc : graph.into[to])
            result.into[arc.from].push_back({to, arc.logWeight});
    return result;
}

ScoreTable widened(const double* logs, int rows, int count, int width) {
    std::vector<double> padded(logs, logs + static_cast<std::ptrdiff_t>(rows) * count);
    padded.resize(padded.size() + kernelSlack);
    ScoreTable wide(rows, 2 * width);
    widen(padded.data(), rows, count, width, wide.data(0));
    return wide;
}

WideArcs wideArcsOf(const StateGraph& graph) {
    WideArcs arcs{tilesOf(graph), ((graph.states() - 1) / vectorLanes() + 1) * vectorLanes()};
    const ScoreTable& logs = arcs.tiles.logWeights;
    arcs.weights = ScoreTable(logs.frames(), logs.states());
    for (int row = 0; row < logs.frames(); ++row)
        std::ranges::transform(logs.row(row), arcs.weights.data(row), [](double log) { return std::exp(log); });
    arcs.wideWeights = widened(logs.row(0).data(), logs.frames(), logs.states(), logs.states());
    arcs.entry = widened(graph.logEntry.data(), 1, graph.states(), arcs.width);
    arcs.padding = ScoreTable(1, graph.states() + kernelSlack, 1);
    std::fill_n(arcs.padding.data(0), graph.states(), 0);
    return arcs;
}

int blockFor(int width, int longest) {
    constexpr int cachedCells = 8192;
    return std::min(longest, std::max(1, cachedCells / width / kernelFrames) * kernelFrames);
}

} // namespace

Vector logsOf(const double* wideRow, int width, int states) {
    return Vector::NullaryExpr(states,
                               [&](int k) { return std::log(wideRow[k]) + wideRow[width + k] * std::numbers::ln2; });
}

double logSum(const Vector& logs) {
    const double greatest = logs.maxCoeff();
    if (greatest == logZero)
        return logZero;
    return greatest + std::log(logs.unaryExpr([&](double log) { return std::exp(log - greatest); }).sum());
}

PathSums::PathSums(const StateGraph& graph, FrameScores frameScores)
    : forward(wideArcsOf(graph)), backward(wideArcsOf(reversed(graph))), scores(std::move(frameScores)) {
    if (scores.isLookup())
        symbols = widened(scores.symbolLogs().data(), scores.symbolLogs().rows(), graph.states(), forward.width);
}

Smoother::Pass::Pass(int frames, int width)
    : messages(frames + 1, 2 * width), scales(frames + 1), carried(1, 5 * width + 1, 0) {}

void Smoother::Pass::startFrom(Message message) {
    std::copy_n(message.row, messages.states(), messages.data(0));
    scales[0] = message.scale;
}

Smoother::Smoother(const PathSums& sums, int longest, bool countsArcs)
    : sums_(sums), block_(blockFor(sums.forward.width, longest)), forward_(block_, sums.forward.width),
      backward_(block_, sums.forward.width), outputs_(block_), shares_(block_, sums.forward.width),
      arcCounts_(countsArcs ? sums.forward.weights.frames() : 0, sums.forward.tiles.width, 0) {
    if (sums.scores.isLookup())
        return;
    logs_.resize(block_ * sums.scores.states() + kernelSlack);
    wideOutputs_ = ScoreTable(block_, 2 * sums.forward.width);
    for (int k = 0; k < block_; ++k)
        outputs_[k] = wideOutputs_.data(k);
}

void Smoother::loadOutputs(int first, int count) {
    count_ = count;
    if (sums_.scores.isLookup()) {
        std::ranges::transform(sums_.scores.symbols().subspan(first, count), outputs_.begin(),
                               [&](int symbol) { return sums_.symbols.row(symbol).data(); });
    } else {
        sums_.scores.fill(first, count, logs_.data());
        widen(logs_.data(), count, sums_.scores.states(), sums_.forward.width, wideOutputs_.data(0));
    }
}

Walk Smoother::stretchOf(Pass& pass) {
    const bool forwards = &pass == &forward_;
    return {count_,
            &outputs_[forwards ? 0 : count_ - 1],
            forwards ? 1 : -1,
            pass.messages.data(0),
            pass.scales.data(),
            pass.carried.data(0)};
}

double Smoother::smooth(int first, int frames, const Visitor& visit, const std::function<bool()>& goOn) {
    const int width = sums_.forward.width;
    const int blocks = (frames - 1) / block_ + 1;
    const auto walkBack = [&](int block, Message from) {
        loadOutputs(first + block * block_, std::min(block_, frames - block * block_));
        backward_.startFrom(from);
        walk(sums_.backward, stretchOf(backward_));
    };
    ScoreTable kept(blocks, 2 * width);
    std::vector<double> keptScales(blocks);
    Message behind{sums_.backward.entry.row(0).data()};
    for (int block = blocks - 1; block >= 0; --block) {
        std::copy_n(behind.row, 2 * width, kept.data(block));
        keptScales[block] = behind.scale;
        walkBack(block, behind);
        behind = backward_.at(count_);
        if (!goOn())
            return logZero;
    }
    const int states = sums_.scores.states();
    const Message atFirst = backwardAt(0);
    const double logLikelihood = logSum(logsOf(sums_.forward.entry.row(0).data(), width, states) +
                                        logsOf(outputs_[0], width, states) + logsOf(atFirst.row, width, states)) +
                                 atFirst.scale * std::numbers::ln2;

    std::fill(forward_.carried.data(0), forward_.carried.data(1), 0);
    for (int block = 0; block < blocks; ++block) {
        forward_.startFrom(block == 0 ? Message{sums_.forward.entry.row(0).data()} : forward_.at(block_));
        if (block > 0)
            walkBack(block, {kept.data(block), keptScales[block]});
        Walk stretch = stretchOf(forward_);
        stretch.opposite = backward_.messages.data(0);
        stretch.shares = shares_.data(0);
        stretch.arcCounts = arcCounts_.frames() > 0 ? arcCounts_.data(0) : nullptr;
        walk(sums_.forward, stretch);
        if (!visit(first + block * block_, Shares(shares_.data(0), count_, states, Eigen::OuterStride<>(width))))
            break;
    }
    return logLikelihood;
}

Message Smoother::redo(Message known, int from, int to) {
    const bool forwards = to > from;
    Pass& pass = forwards ? forward_ : backward_;
    loadOutputs(forwards ? from : to + 1, std::abs(to - from));
    pass.startFrom(known);
    walk(forwards ? sums_.forward : sums_.backward, stretchOf(pass));
    return pass.at(count_);
}

Matrix Smoother::arcCounts() const {
    const ArcTiles& tiles = sums_.forward.tiles;
    Matrix counts = Matrix::Zero(tiles.states, tiles.states);
    for (int to = 0; to < tiles.states; ++to)
        for (int k = tiles.firstSource[to / tiles.width]; k < tiles.firstSource[to / tiles.width + 1]; ++k)
            counts(tiles.sources[k], to) = arcCounts_(k, to % tiles.width);
    return counts;
}

} // namespace trellis
