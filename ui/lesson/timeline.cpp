#include "ui/lesson/timeline.h"

#include "core/basics.h"

#include <algorithm>

namespace trellis {

void Timeline::add(Phase phase) {
    if (phase.steps <= 0)
        return;
    starts_.push_back(steps() + phase.steps);
    phases_.push_back(std::move(phase));
}

int Timeline::phaseAt(Step step) const {
    const auto after = std::ranges::upper_bound(starts_, std::clamp<Step>(step, 0, steps() - 1));
    return static_cast<int>(after - starts_.begin()) - 1;
}

Step Timeline::solvedNear(Step step) const {
    const auto answer = std::ranges::lower_bound(answers_, step);
    return answer == answers_.end() ? solved() : *answer;
}

std::vector<Timeline::Chapter> Timeline::chapters() const {
    std::vector<Chapter> result;
    for (int k = 0; k < sizeOf(phases_); ++k) {
        if (result.empty() || result.back().title != phases_[k].chapter)
            result.push_back({phases_[k].chapter, starts_[k]});
        result.back().end = starts_[k + 1];
    }
    return result;
}

Timeline::Chapter Timeline::chapterAt(Step step) const {
    const std::vector<Chapter> all = chapters();
    return *std::ranges::upper_bound(all, std::clamp<Step>(step, 0, steps() - 1), {}, &Chapter::end);
}

Cursor Timeline::cursorAt(Step step) const {
    const int index = phaseAt(step);
    const Phase& phase = phases_[index];
    const Step within = std::clamp<Step>(step - starts_[index], 0, phase.steps - 1);
    const auto [column, row] = phase.cellAt ? phase.cellAt(within) : std::pair{static_cast<int>(within), 0};
    return {phase.key, phase.part, column, row};
}

Step Timeline::stepOf(const Cursor& cursor) const {
    int nearest = -1;
    for (int k = 0; k < sizeOf(phases_); ++k)
        if (phases_[k].key == cursor.phase && (nearest < 0 || phases_[k].part <= cursor.part))
            nearest = k;
    if (nearest < 0)
        return solved();
    const Phase& phase = phases_[nearest];
    const Step within = phase.stepAt ? phase.stepAt(cursor.column, cursor.row) : cursor.column;
    return starts_[nearest] + std::clamp<Step>(within, 0, phase.steps - 1);
}

Step Timeline::columnFrom(Step step, bool forwards) const {
    const auto sameColumn = [&](Step a, Step b) {
        return phaseAt(a) == phaseAt(b) && cursorAt(a).column == cursorAt(b).column;
    };
    Step at = forwards ? std::min(step + 1, steps() - 1) : step;
    if (forwards)
        while (at + 1 < steps() && sameColumn(at, at + 1))
            ++at;
    else
        while (at > 0 && sameColumn(at, step))
            --at;
    return at;
}

Phase inRows(Phase phase, int columns, int rows) {
    phase.steps = Step{columns} * rows;
    phase.cellAt = [rows](Step step) {
        return std::pair{static_cast<int>(step / rows), static_cast<int>(step % rows)};
    };
    phase.stepAt = [rows](int column, int row) { return Step{column} * rows + std::clamp(row, 0, rows - 1); };
    return phase;
}

} // namespace trellis
