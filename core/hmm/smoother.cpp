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
    WideArcs arcs{tilesOf(graph), wholeVectors(graph.states())};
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

PathSums::PathSums(const StateGraph& graph, FrameScores frameScores)
    : forward(wideArcsOf(graph)), backward(wideArcsOf(reversed(graph))), scores(std::move(frameScores)) {
    if (scores.isLookup())
        symbols = widened(scores.symbolLogs().data(), scores.symbolLogs().rows(), graph.states(), forward.width);
}

Smoother::Pass::Pass(int frames, int width)
    : messages(frames + 2, 2 * width), sources(frames + 1, width), shifts(frames + 1), scales(frames + 1) {}

void Smoother::Pass::startFrom(Message message) {
    std::copy_n(message.row, messages.states(), messages.data(1));
    scales[0] = message.scale;
}

Smoother::Smoother(const PathSums& sums, int longest, bool countsArcs)
    : sums_(sums), block_(blockFor(sums.forward.width, longest)), forward_(block_, sums.forward.width),
      backward_(block_, sums.forward.width), carriedOutput_(1, 2 * sums.forward.width, 0),
      outputs_(block_ + 1, carriedOutput_.data(0)), shares_(block_, sums.forward.width),
      scratch_(countsArcs ? block_ : 0, sums.forward.width),
      arcCounts_(countsArcs ? sums.forward.weights.frames() : 0, sums.forward.tiles.width, 0) {
    if (sums.scores.isLookup())
        return;
    logs_.resize(block_ * sums.scores.states() + kernelSlack);
    wideOutputs_ = ScoreTable(block_, 2 * sums.forward.width);
    for (int k = 0; k < block_; ++k)
        outputs_[k + 1] = wideOutputs_.data(k);
}

void Smoother::loadOutputs(int first, int count) {
    count_ = count;
    if (sums_.scores.isLookup()) {
        std::ranges::transform(sums_.scores.symbols().subspan(first, count), &outputs_[1],
                               [&](int symbol) { return sums_.symbols.row(symbol).data(); });
    } else {
        sums_.scores.fill(first, count, logs_.data());
        widen(logs_.data(), count, sums_.scores.states(), sums_.forward.width, wideOutputs_.data(0));
    }
}

Walk Smoother::stretchOf(Pass& pass) {
    const bool forwards = &pass == &forward_;
    return {forwards ? &sums_.forward : &sums_.backward,
            &outputs_[forwards ? 1 : count_],
            forwards ? 1 : -1,
            pass.messages.data(1),
            &pass.shifts[1],
            pass.scales.data(),
            pass.sources.data(1)};
}

void Smoother::carryOver() {
    std::ranges::copy(forward_.messages.row(count_), forward_.messages.data(0));
    std::ranges::copy(forward_.sources.row(count_), forward_.sources.data(0));
    std::copy_n(outputs_[count_], carriedOutput_.states(), carriedOutput_.data(0));
    forward_.shifts[0] = forward_.shifts[count_];
    forward_.startFrom(forward_.at(count_));
}

double Smoother::smooth(int first, int frames, const Visitor& visit, const std::function<bool()>& goOn) {
    const int width = sums_.forward.width;
    const int states = sums_.scores.states();
    const int blocks = (frames - 1) / block_ + 1;
    const auto load = [&](int block) {
        loadOutputs(first + block * block_, std::min(block_, frames - block * block_));
    };
    ScoreTable kept(blocks - 1, 2 * width);
    std::vector<Message> behind(blocks, {sums_.backward.entry.row(0).data()});
    for (int block = blocks - 1; block > 0; --block) {
        load(block);
        backward_.startFrom(behind[block]);
        walk(count_, stretchOf(backward_));
        std::copy_n(backward_.at(count_).row, 2 * width, kept.data(block - 1));
        behind[block - 1] = {kept.data(block - 1), backward_.at(count_).scale};
        if (!goOn())
            return logZero;
    }
    std::fill_n(forward_.messages.data(0), 2 * width, 0);
    std::fill_n(forward_.sources.data(0), width, 0);
    forward_.startFrom({sums_.forward.entry.row(0).data()});
    double logLikelihood = logZero;
    for (int block = 0; block < blocks; ++block) {
        if (block > 0)
            carryOver();
        load(block);
        backward_.startFrom(behind[block]);
        const Walk ahead = stretchOf(forward_);
        const Walk back = stretchOf(backward_);
        walk(count_, ahead, &back);

        shareOut(count_, ahead, back, shares_.data(0), scratch_.frames() > 0 ? arcCounts_.data(0) : nullptr,
                 scratch_.data(0));
        const Shares shares(shares_.data(0), count_, states, Eigen::OuterStride<>(width));
        if (block == 0)
            logLikelihood = logLikelihoodFrom(shares);
        if (!visit(first + block * block_, shares))
            break;
    }
    return logLikelihood;
}

double Smoother::logLikelihood(int first, int frames) {
    const int width = sums_.forward.width;
    const int states = sums_.scores.states();
    forward_.startFrom({sums_.forward.entry.row(0).data()});
    for (int done = 0; done < frames; done += block_) {
        if (done > 0)
            forward_.startFrom(forward_.at(count_));
        loadOutputs(first + done, std::min(block_, frames - done));
        walk(count_, stretchOf(forward_));
    }
    const Message last = forward_.at(count_ - 1);
    const std::array rows{last.row, outputs_[count_], sums_.backward.entry.row(0).data()};
    const auto exponent = [&](int state) {
        return rows[0][width + state] + rows[1][width + state] + rows[2][width + state];
    };
    double greatest = logZero;
    for (int state = 0; state < states; ++state)
        greatest = std::max(greatest, exponent(state));
    double sum = 0;
    for (int state = 0; state < states; ++state)
        if (const double below = exponent(state) - greatest; below > -100)
            sum += std::ldexp(rows[0][state] * rows[1][state] * rows[2][state], static_cast<int>(below));
    return sum == 0 ? logZero : std::log(sum) + (greatest + last.scale) * std::numbers::ln2;
}

double Smoother::logLikelihoodFrom(const Shares& shares) const {
    int state = 0;
    const double share = shares.row(0).maxCoeff(&state);
    double mantissa = 1;
    double exponent = backwardAt(0).scale;
    for (const double* row : {forwardAt(0).row, outputs_[1], backwardAt(0).row}) {
        mantissa *= row[state];
        exponent += row[sums_.forward.width + state];
    }
    return share == 0 ? logZero : std::log(mantissa / share) + exponent * std::numbers::ln2;
}

Message Smoother::redo(Message known, int from, int to) {
    Pass& pass = to > from ? forward_ : backward_;
    loadOutputs(to > from ? from : to + 1, std::abs(to - from));
    pass.startFrom(known);
    walk(count_, stretchOf(pass));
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
