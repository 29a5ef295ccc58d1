#include "core/hmm/viterbi.h"

#include <algorithm>
#include <numeric>
#include <ranges>

namespace trellis {
namespace {

double tieThreshold(double logBest) {
    return logBest - tieTolerance * std::max(1.0, std::abs(logBest));
}

std::vector<Arc> endingArcs(const StateGraph& graph) {
    std::vector<Arc> arcs;
    for (int state = 0; state < graph.states(); ++state)
        if (graph.logEnd[state] > logZero)
            arcs.push_back({state, graph.logEnd[state]});
    return arcs;
}

double bestProduct(const std::vector<Arc>& arcs, std::span<const double> logScores) {
    // A reduction may take its terms in any order, so they need not wait for each other.
    return std::transform_reduce(
        arcs.begin(), arcs.end(), logZero, [](double a, double b) { return std::max(a, b); },
        [&](const Arc& arc) { return logScores[arc.from] + arc.logWeight; });
}

std::vector<Candidate> candidatesOver(const std::vector<Arc>& arcs, std::span<const double> logScores) {
    const double best = bestProduct(arcs, logScores);
    std::vector<Candidate> candidates;
    candidates.reserve(arcs.size());
    for (const Arc& arc : arcs)
        candidates.push_back(
            {arc.from, logScores[arc.from], arc.logWeight, tiesWith(logScores[arc.from] + arc.logWeight, best)});
    return candidates;
}

/// Finding each predecessor again, for one state a frame, is cheaper than recording it for all of them. It is done
/// while a block of rows is still at hand, from a guess of the state at the block's end. Paths soon merge, so a wrong
/// guess is mended within a few frames.
class Backtrace {
public:
    Backtrace(const StateGraph& graph, int frames) : graph_(graph), path_(frames, -1), tiedAt_(frames) {
        if (graph.states() > fewStates && !graph.isConnected())
            return;
        logInto_ = ScoreTable(graph.states(), wholeVectors(graph.states()), logZero);
        for (int to = 0; to < graph.states(); ++to)
            for (const Arc& arc : graph.into[to])
                logInto_.data(to)[arc.from] = arc.logWeight;
    }

    void guess(int firstFrame, std::span<const double> rows) {
        const auto last = rows.last(graph_.states());
        const auto best = std::ranges::max_element(last);
        const int lastFrame = firstFrame + sizeOf(rows) / graph_.states() - 1;
        path_[lastFrame] = static_cast<int>(best - last.begin());
        guesses_.push_back({firstFrame, lastFrame, path_[lastFrame]});
        if (*best == logZero)
            return;
        if (logInto_.frames() > 0) {
            traceConnected(logInto_, rows.data(), lastFrame - firstFrame, &path_[firstFrame], &tiedAt_[firstFrame]);
            return;
        }
        for (int frame = lastFrame - 1; frame >= firstFrame; --frame)
            choose(frame, graph_.into[path_[frame + 1]], rows.subspan((frame - firstFrame) * graph_.states()));
    }

    void finish(const std::vector<Arc>& ending, Viterbi& result) {
        choose(sizeOf(path_) - 1, ending, result.logDelta.row(sizeOf(path_) - 1));
        for (const Guess& block : std::views::reverse(guesses_))
            if (path_[block.lastFrame] != block.state)
                mend(block, result.logDelta);
        result.tied = std::ranges::find(tiedAt_, 1) != tiedAt_.end();
        result.path = std::move(path_);
    }

private:
    struct Guess {
        int firstFrame;
        int lastFrame;
        int state;
    };

    /// Takes the lowest-numbered best source, and says whether the path already had it.
    bool choose(int frame, const std::vector<Arc>& arcs, std::span<const double> logScores) {
        const double threshold = tieThreshold(bestProduct(arcs, logScores));
        int best = 0;
        int count = 0;
        for (const Arc& arc : std::views::reverse(arcs)) {
            const bool isBest = logScores[arc.from] + arc.logWeight >= threshold;
            best = isBest ? arc.from : best;
            count += isBest ? 1 : 0;
        }
        tiedAt_[frame] = count > 1 ? 1 : 0;
        return std::exchange(path_[frame], best) == best;
    }

    void mend(const Guess& block, const ViterbiTable& table) {
        for (int frame = block.lastFrame - 1; frame >= block.firstFrame;) {
            const int first = frame - frame % ViterbiTable::checkpointStride;
            for (const auto rows = table.rows(first, frame - first + 1, scratch_); frame >= first; --frame)
                if (choose(frame, graph_.into[path_[frame + 1]], rows.subspan((frame - first) * graph_.states())))
                    return;
        }
    }

    const StateGraph& graph_;
    ScoreTable logInto_; ///< only for traceConnected()
    std::vector<int> path_;
    std::vector<char> tiedAt_;
    std::vector<Guess> guesses_;
    std::vector<double> scratch_;
};

} // namespace

Viterbi viterbi(const StateGraph& graph, const FrameScores& scores, const Job& job) {
    const int frames = scores.frames();
    Backtrace backtrace(graph, frames);
    Viterbi result{.logDelta = ViterbiTable(graph, scores, [&](int firstFrame, std::span<const double> rows) {
                       backtrace.guess(firstFrame, rows);
                       return job.proceed(static_cast<double>(firstFrame) / frames);
                   })};
    if (job.stop.stop_requested())
        return result;
    const std::vector<Arc> ending = endingArcs(graph);
    result.logProbability = bestProduct(ending, result.logDelta.row(frames - 1));
    if (result.logProbability > logZero) {
        backtrace.finish(ending, result);
        return result;
    }
    result.deadFrame = 0;
    while (result.deadFrame < frames && std::ranges::max(result.logDelta.row(result.deadFrame)) > logZero)
        ++result.deadFrame;
    return result;
}

std::vector<Candidate> candidatesInto(const StateGraph& graph, const ViterbiTable& logDelta, int frame, int state) {
    return candidatesOver(graph.into[state], logDelta.row(frame - 1));
}

std::vector<Candidate> candidatesToEnd(const StateGraph& graph, const ViterbiTable& logDelta) {
    return candidatesOver(endingArcs(graph), logDelta.row(logDelta.frames() - 1));
}

bool tiesWith(double logScore, double logBest) {
    return logScore > logZero && logScore >= tieThreshold(logBest);
}

} // namespace trellis
