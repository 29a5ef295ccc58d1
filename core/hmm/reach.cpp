#include "core/hmm/reach.h"

#include <algorithm>
#include <unordered_map>

namespace trellis {
namespace {

std::vector<bool> whereFinite(const std::vector<double>& logs) {
    std::vector<bool> set(logs.size());
    for (int state = 0; state < sizeOf(logs); ++state)
        set[state] = logs[state] > logZero;
    return set;
}

std::vector<bool> oneArcFrom(const std::vector<bool>& set, const StateGraph& graph, bool forwards) {
    std::vector<bool> next(set.size());
    for (int to = 0; to < graph.states(); ++to)
        for (const Arc& arc : graph.into[to])
            if (set[forwards ? arc.from : to])
                next[forwards ? to : arc.from] = true;
    return next;
}

} // namespace

Reach::Reach(const StateGraph& graph, int frames)
    : frames_(frames), fromStart_(spread(graph, frames, true)), fromEnd_(spread(graph, frames, false)) {}

int Reach::Sequence::index(int step) const {
    return step < sizeOf(sets) ? step : repeatsFrom + (step - repeatsFrom) % (sizeOf(sets) - repeatsFrom);
}

Reach::Sequence Reach::spread(const StateGraph& graph, int frames, bool forwards) {
    Sequence sequence;
    std::unordered_map<StateSet, int> seen;
    StateSet set = whereFinite(forwards ? graph.logEntry : graph.logEnd);
    for (int step = 0; step < frames; ++step) {
        if (const auto [known, isNew] = seen.try_emplace(set, step); !isNew) {
            sequence.repeatsFrom = known->second;
            break;
        }
        sequence.sets.push_back(set);
        set = oneArcFrom(set, graph, forwards);
    }
    return sequence;
}

std::vector<std::int64_t> Reach::possibleBefore() const {
    std::vector<std::int64_t> before(frames_ + 1, 0);
    std::pair counted{-1, -1};
    int count = 0;
    for (int frame = 0; frame < frames_; ++frame) {
        const std::pair sets{fromStart_.index(frame), fromEnd_.index(frames_ - 1 - frame)};
        if (std::exchange(counted, sets) != sets) {
            count = 0;
            for (int state = 0; state < sizeOf(fromStart_.sets.front()); ++state)
                count += possible(frame, state) ? 1 : 0;
        }
        before[frame + 1] = before[frame] + count;
    }
    return before;
}

std::vector<Cell> neededOutputs(const StateGraph& graph, const FrameScores& scores) {
    std::vector<Cell> needed;
    if (scores.allGiven())
        return needed;
    // An output given as zero closes a node as surely as a missing arc does.
    std::vector<std::vector<bool>> open;
    std::vector<bool> set = whereFinite(graph.logEntry);
    for (int frame = 0; frame < scores.frames(); ++frame) {
        const Vector logs = scores.column(frame);
        for (int state = 0; state < graph.states(); ++state)
            set[state] = set[state] && (logs[state] > logZero || !scores.isGiven(frame, state));
        open.push_back(set);
        set = oneArcFrom(set, graph, true);
    }
    set = whereFinite(graph.logEnd);
    for (int frame = scores.frames() - 1; frame >= 0; --frame) {
        for (int state = graph.states() - 1; state >= 0; --state) {
            set[state] = set[state] && open[frame][state];
            if (set[state] && !scores.isGiven(frame, state))
                needed.push_back({frame, state});
        }
        set = oneArcFrom(set, graph, false);
    }
    std::ranges::reverse(needed);
    return needed;
}

} // namespace trellis
