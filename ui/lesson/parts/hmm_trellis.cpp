#include "ui/lesson/parts/hmm_trellis.h"

#include "core/limits.h"
#include "ui/lesson/parts/model_figure.h"

#include <algorithm>

namespace trellis {
namespace {

std::optional<Problem> excessOf(const HmmSetup& setup) {
    std::int64_t cells = 0;
    for (const HmmRef& model : setup.models)
        cells += std::int64_t{model->states()} * setup.observations->frames();
    if (cells <= limits::trellisCells)
        return std::nullopt;
    return Problem{"", fmt::format("the trellises would have {} cells (states × frames), past the limit of {}",
                                   grouped(cells), grouped(limits::trellisCells))};
}

} // namespace

bool HmmTrellis::isOf(const HmmSetup& setup, const HmmRef& wanted) const {
    return hasTrellis && model == wanted && observations == setup.observations && endRule == setup.endRule(*wanted) &&
           !excessOf(setup);
}

Status HmmTrellis::status() const {
    return problem ? fail(problem->within("model " + inQuotes(model->name))) : Status();
}

HmmTrellis trellisOf(const HmmSetup& setup, const HmmRef& model) {
    HmmTrellis result{model, setup.observations, setup.endRule(*model), excessOf(setup)};
    if (result.problem)
        return result;
    auto graph = stateGraph(*model, result.endRule);
    auto scores = FrameScores::make(model->outputs, setup.observations);
    if (!graph || !scores) {
        result.problem = graph ? scores.error() : graph.error();
        return result;
    }
    result.hasTrellis = true;
    result.graph = std::move(*graph);
    result.scores = std::move(*scores);
    result.needed = neededOutputs(result.graph, result.scores);
    if (!result.needed.empty()) {
        const Cell cell = result.needed.front();
        result.problem = {fmt::format("frame {}", cell.frame + 1),
                          fmt::format("the table gives no output of {} for {}, and a complete path needs it",
                                      stateLabel(cell.state), setup.observations->symbol(cell.frame))};
    }
    for (const auto& arcs : result.graph.into)
        result.mostArcsIn = std::max(result.mostArcsIn, sizeOf(arcs));
    return result;
}

void HmmTrellis::findPossibleNodes() {
    reach = Reach(graph, frames());
    possibleBefore = reach.possibleBefore();
}

Phase cellByCell(Phase phase, const HmmTrellis& trellis) {
    const auto& before = trellis.possibleBefore;
    phase.steps = before.back();
    phase.cellAt = [&trellis, &before](Step step) {
        const int frame = static_cast<int>(std::ranges::upper_bound(before, step) - before.begin()) - 1;
        int state = -1;
        for (Step passed = before[frame]; passed <= step; ++passed)
            while (!trellis.reach.possible(frame, ++state)) {
            }
        return std::pair{frame, state};
    };
    phase.stepAt = [&trellis, &before](int column, int row) {
        const int frame = std::clamp(column, 0, trellis.frames() - 1);
        Step step = before[frame];
        for (int state = 0; state < std::min(row, trellis.states()); ++state)
            step += trellis.reach.possible(frame, state) ? 1 : 0;
        return std::min(step, before[frame + 1] - 1);
    };
    return phase;
}

} // namespace trellis
