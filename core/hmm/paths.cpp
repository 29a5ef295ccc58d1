#include "core/hmm/paths.h"

#include "core/hmm/viterbi.h"

#include <algorithm>

namespace trellis {
namespace {

/// Calls `visit(frame, logOutputs)` for each of the first `frames` frames, while it returns true.
template <class Visitor>
void forEachFrame(const FrameScores& scores, int frames, Visitor visit) {
    Matrix block(kernelFrames, scores.states());
    for (int first = 0; first < frames; first += kernelFrames) {
        const int count = std::min(kernelFrames, frames - first);
        scores.fill(first, count, block.data());
        for (int k = 0; k < count; ++k)
            if (!visit(first + k, block.row(k).data()))
                return;
    }
}

} // namespace

PathScore scorePath(const StateGraph& graph, const FrameScores& scores, std::span<const int> path) {
    PathScore score;
    for (auto* list : {&score.logArcs, &score.logOutputs, &score.logRunning})
        list->resize(path.size());
    double running = 0;
    forEachFrame(scores, sizeOf(path), [&](int frame, const double* logOutputs) {
        const int state = path[frame];
        score.logArcs[frame] = frame == 0 ? graph.logEntry[state] : graph.logArc(path[frame - 1], state);
        score.logOutputs[frame] = logOutputs[state];
        running = running + score.logArcs[frame] + logOutputs[state];
        score.logRunning[frame] = running;
        return true;
    });
    if (sizeOf(path) == scores.frames())
        score.logEnd = graph.logEnd[path.back()];
    return score;
}

std::vector<int> greedyPath(const StateGraph& graph, const FrameScores& scores) {
    using Steps = std::vector<std::pair<int, double>>;
    Steps entries;
    std::vector<Steps> outOf(graph.states());
    for (int to = 0; to < graph.states(); ++to) {
        entries.emplace_back(to, graph.logEntry[to]);
        for (const Arc& arc : graph.into[to])
            outOf[arc.from].emplace_back(to, arc.logWeight);
    }
    std::vector<int> path;
    forEachFrame(scores, scores.frames(), [&](int frame, const double* logOutputs) {
        int chosen = -1;
        double best = logZero;
        for (const auto& [to, logWeight] : frame == 0 ? entries : outOf[path.back()]) {
            if (const double step = logWeight + logOutputs[to]; step > best && !tiesWith(best, step)) {
                best = step;
                chosen = to;
            }
        }
        if (chosen >= 0)
            path.push_back(chosen);
        return chosen >= 0;
    });
    return path;
}

std::vector<Visit> visitsOf(std::span<const int> path) {
    std::vector<Visit> visits;
    for (int frame = 0; frame < sizeOf(path); ++frame) {
        if (visits.empty() || visits.back().state != path[frame])
            visits.push_back({path[frame], frame, 0});
        ++visits.back().frames;
    }
    return visits;
}

Evidence evidenceFor(const PathScore& path, const PathScore& rival) {
    Evidence evidence;
    for (int frame = 0; frame < sizeOf(path.logRunning); ++frame) {
        evidence.fromArcs.push_back(path.logArcs[frame] - rival.logArcs[frame]);
        evidence.fromOutputs.push_back(path.logOutputs[frame] - rival.logOutputs[frame]);
        evidence.running.push_back(path.logRunning[frame] - rival.logRunning[frame]);
    }
    evidence.fromArcs.push_back(path.logEnd - rival.logEnd);
    evidence.fromOutputs.push_back(0);
    evidence.running.push_back(path.logTotal() - rival.logTotal());
    return evidence;
}

} // namespace trellis
