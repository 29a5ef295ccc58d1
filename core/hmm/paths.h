#pragma once

#include "core/density/frame_scores.h"
#include "core/hmm/state_graph.h"

#include <span>

/// Single paths through a trellis: a state, counted from 0, for each frame from the first.
namespace trellis {

/// The factors of a path's probability, in logs.
struct PathScore {
    std::vector<double> logArcs; ///< into each frame; the first is the entry
    std::vector<double> logOutputs;
    std::vector<double> logRunning; ///< the product up to and including each frame
    double logEnd = 0;              ///< 0 for a path that stops short of the last frame

    [[nodiscard]] double logTotal() const { return logRunning.empty() ? logZero : logRunning.back() + logEnd; }
};

PathScore scorePath(const StateGraph& graph, const FrameScores& scores, std::span<const int> path);

/// Takes the best next step each time. It stops short where every next step has probability zero.
std::vector<int> greedyPath(const StateGraph& graph, const FrameScores& scores);

/// A stay in one state.
struct Visit {
    int state = 0;
    int firstFrame = 0;
    int frames = 0;
};

std::vector<Visit> visitsOf(std::span<const int> path);

/// How one path gains on another over the same frames: logs of the ratios of their factors. Each list has an entry
/// per frame, then one for the ending.
struct Evidence {
    std::vector<double> fromArcs;
    std::vector<double> fromOutputs;
    std::vector<double> running;
};

Evidence evidenceFor(const PathScore& path, const PathScore& rival);

} // namespace trellis
