#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace trellis {

using Step = std::int64_t; ///< counts from 0; users see it from 1

/// A step by what it shows rather than by its number, so that it stays put when an edit renumbers the steps.
struct Cursor {
    std::string phase;
    int part = 0;   ///< which of several, such as the model
    int column = 0; ///< such as the frame
    int row = 0;    ///< such as the state

    bool operator==(const Cursor&) const = default;
};

/// A stretch of steps of one kind. By default each is a column.
struct Phase {
    std::string key;
    int part = 0;
    std::string chapter; ///< neighbours with the same chapter share a tab
    std::string title;
    Step steps = 1;
    std::function<std::pair<int, int>(Step)> cellAt; ///< the column and row of a step within the phase
    std::function<Step(int column, int row)> stepAt; ///< the nearest step
};

/// The phase with the same number of steps in each column.
Phase inRows(Phase phase, int columns, int rows);

/// Numbers the steps without listing them.
class Timeline {
public:
    struct Chapter {
        std::string title;
        Step first = 0;
        Step end = 0;
    };

    /// A phase with no steps is left out.
    void add(Phase phase);
    /// The last step so far shows an answer. The last one marked is the answer of the whole.
    void markSolved() { answers_.push_back(steps() - 1); }

    [[nodiscard]] Step steps() const { return starts_.back(); }
    [[nodiscard]] Step solved() const { return answers_.back(); }
    /// The first step from here on that shows an answer, be it only one model's.
    [[nodiscard]] Step solvedNear(Step step) const;
    [[nodiscard]] const std::vector<Phase>& phases() const { return phases_; }
    [[nodiscard]] int phaseAt(Step step) const;
    [[nodiscard]] Step firstStep(int phase) const { return starts_[phase]; }
    [[nodiscard]] std::vector<Chapter> chapters() const;
    [[nodiscard]] Chapter chapterAt(Step step) const;

    [[nodiscard]] Cursor cursorAt(Step step) const;
    /// The nearest step. A cursor with no phase means the solved step.
    [[nodiscard]] Step stepOf(const Cursor& cursor) const;
    /// The last step of the next column, or of the one before.
    [[nodiscard]] Step columnFrom(Step step, bool forwards) const;

private:
    std::vector<Phase> phases_;
    std::vector<Step> starts_{0};
    std::vector<Step> answers_;
};

} // namespace trellis
