#include "core/hmm/viterbi.h"

#include "core/hmm/viterbi_kernel.h"

#include <algorithm>
#include <map>

namespace trellis {
namespace {

ArcTiles tilesOfWidth(const StateGraph& graph, int width) {
    ArcTiles tiles{.states = graph.states(), .width = width, .firstSource = {0}};
    for (int first = 0; first < graph.states(); first += width) {
        std::map<int, std::vector<double>> rows;
        for (int to = first; to < std::min(first + width, graph.states()); ++to)
            for (const Arc& arc : graph.into[to])
                rows.try_emplace(arc.from, width, logZero).first->second[to - first] = arc.logWeight;
        for (const auto& [from, weights] : rows) {
            tiles.sources.push_back(from);
            tiles.logWeights.insert(tiles.logWeights.end(), weights.begin(), weights.end());
        }
        tiles.firstSource.push_back(sizeOf(tiles.sources));
    }
    return tiles;
}

ArcTiles cheapestTiles(const StateGraph& graph) {
    ArcTiles narrow = tilesOfWidth(graph, vectorLanes());
    ArcTiles wide = tilesOfWidth(graph, 4 * vectorLanes());
    // Four independent maxima take about as long as two that wait for each other.
    return 2 * wide.sources.size() <= narrow.sources.size() ? std::move(wide) : std::move(narrow);
}

double tieThreshold(double logBest) {
    constexpr double rounding = 16 * std::numeric_limits<double>::epsilon();
    return logBest - rounding * std::max(1.0, std::abs(logBest));
}

std::vector<Arc> endingArcs(const StateGraph& graph) {
    std::vector<Arc> arcs;
    for (int state = 0; state < graph.states(); ++state)
        if (graph.logEnd[state] > logZero)
            arcs.push_back({state, graph.logEnd[state]});
    return arcs;
}

double bestProduct(const std::vector<Arc>& arcs, std::span<const double> logScores) {
    double best = logZero;
    for (const Arc& arc : arcs)
        best = std::max(best, logScores[arc.from] + arc.logWeight);
    return best;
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

/// The lowest-numbered best source; `tied` is set if there is another.
int bestSource(const std::vector<Arc>& arcs, std::span<const double> logScores, bool& tied) {
    const double threshold = tieThreshold(bestProduct(arcs, logScores));
    const auto isBest = [&](const Arc& arc) { return logScores[arc.from] + arc.logWeight >= threshold; };
    const auto chosen = std::ranges::find_if(arcs, isBest);
    tied = tied || std::any_of(chosen + 1, arcs.end(), isBest);
    return chosen->from;
}

/// Finding each predecessor again, for one state a frame, is cheaper than recording it for all of them.
void traceBack(const StateGraph& graph, Viterbi& result) {
    const int frames = result.logDelta.frames();
    const std::vector<Arc> ending = endingArcs(graph);
    result.logProbability = bestProduct(ending, result.logDelta.row(frames - 1));
    if (result.logProbability == logZero) {
        result.deadFrame = 0;
        while (result.deadFrame < frames && std::ranges::max(result.logDelta.row(result.deadFrame)) > logZero)
            ++result.deadFrame;
        return;
    }
    result.path.resize(frames);
    const std::vector<Arc>* arcs = &ending;
    for (int frame = frames - 1; frame >= 0; --frame) {
        result.path[frame] = bestSource(*arcs, result.logDelta.row(frame), result.tied);
        arcs = &graph.into[result.path[frame]];
    }
}

} // namespace

Viterbi viterbi(const StateGraph& graph, const FrameScores& scores, const Job& job) {
    const int frames = scores.frames();
    const int states = graph.states();
    Viterbi result{.logDelta = ScoreTable(frames, states)};
    const Vector firstOutputs = scores.column(0);
    for (int state = 0; state < states; ++state)
        result.logDelta.data(0)[state] = graph.logEntry[state] + firstOutputs[state];

    const ArcTiles tiles = cheapestTiles(graph);
    std::vector<double> logOutputs(kernelFrames * states + ScoreTable::slack);
    for (int frame = 1; frame < frames; frame += kernelFrames) {
        if (!job.proceed(static_cast<double>(frame) / frames))
            return result;
        const int count = std::min(kernelFrames, frames - frame);
        scores.fill(frame, count, logOutputs.data());
        advanceViterbi(tiles, logOutputs.data(), count, result.logDelta.data(frame - 1));
    }
    traceBack(graph, result);
    return result;
}

std::vector<Candidate> candidatesInto(const StateGraph& graph, const ScoreTable& logDelta, int frame, int state) {
    return candidatesOver(graph.into[state], logDelta.row(frame - 1));
}

std::vector<Candidate> candidatesToEnd(const StateGraph& graph, const ScoreTable& logDelta) {
    return candidatesOver(endingArcs(graph), logDelta.row(logDelta.frames() - 1));
}

bool tiesWith(double logScore, double logBest) {
    return logScore > logZero && logScore >= tieThreshold(logBest);
}

} // namespace trellis
