#pragma once

#include "core/density/frame_scores.h"
#include "core/hmm/state_graph.h"

#include <compare>

namespace trellis {

/// A node of a trellis; both count from 0. Cells are ordered column by column.
struct Cell {
    int frame = 0;
    int state = 0;

    auto
    operator<=>(const Cell&) const = default; // NOLINT(modernize-use-nullptr): the comparison with 0 is the compiler's
};

/// Which nodes of a trellis the arcs allow, whatever is observed.
class Reach {
public:
    Reach() = default;
    Reach(const StateGraph& graph, int frames);

    [[nodiscard]] bool reachable(int frame, int state) const { return fromStart_.at(frame)[state]; }
    [[nodiscard]] bool canFinish(int frame, int state) const { return fromEnd_.at(frames_ - 1 - frame)[state]; }
    /// Whether the node lies on a complete path.
    [[nodiscard]] bool possible(int frame, int state) const {
        return reachable(frame, state) && canFinish(frame, state);
    }
    /// The number of possible nodes before each frame, and then in all.
    [[nodiscard]] std::vector<std::int64_t> possibleBefore() const;

private:
    using StateSet = std::vector<bool>;

    /// The sets after 0, 1, 2, … steps. They soon repeat, and are kept only until they do.
    struct Sequence {
        std::vector<StateSet> sets;
        int repeatsFrom = 0;

        [[nodiscard]] int index(int step) const;
        [[nodiscard]] const StateSet& at(int step) const { return sets[index(step)]; }
    };

    static Sequence spread(const StateGraph& graph, int frames, bool forwards);

    int frames_ = 0;
    Sequence fromStart_;
    Sequence fromEnd_;
};

/// The nodes whose output a table does not give although a complete path could use them, in order of time.
std::vector<Cell> neededOutputs(const StateGraph& graph, const FrameScores& scores);

} // namespace trellis
