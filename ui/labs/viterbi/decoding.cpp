#include "ui/labs/viterbi/decoding.h"

#include "ui/lesson/parts/model_figure.h"
#include "ui/lesson/stopwatch.h"

#include <algorithm>

namespace trellis::viterbi_lab {

Decoding decode(HmmRef model, SeriesRef observations, EndRule endRule, const Job& job) {
    Decoding result{std::move(model), std::move(observations), endRule};
    const Stopwatch stopwatch;
    auto graph = stateGraph(*result.model, endRule);
    auto scores = FrameScores::make(result.model->outputs, result.observations);
    if (!graph || !scores) {
        result.problem = graph ? scores.error() : graph.error();
        return result;
    }
    result.hasTrellis = true;
    result.graph = std::move(*graph);
    result.scores = std::move(*scores);
    result.needed = neededOutputs(result.graph, result.scores);
    if (result.needed.empty()) {
        result.best = viterbi(result.graph, result.scores, job);
    } else {
        const Cell cell = result.needed.front();
        result.problem = {fmt::format("frame {}", cell.frame + 1),
                          fmt::format("the table gives no output of {} for {}, and a complete path needs it",
                                      stateLabel(cell.state), result.observations->symbol(cell.frame))};
    }
    result.seconds = stopwatch.seconds();

    result.reach = Reach(result.graph, result.frames());
    result.possibleBefore = result.reach.possibleBefore();
    result.bestScore = scorePath(result.graph, result.scores, result.best.path);
    result.visits = visitsOf(result.best.path);
    for (const auto& arcs : result.graph.into)
        result.mostArcsIn = std::max(result.mostArcsIn, sizeOf(arcs));
    if (result.frames() <= mostFramesForPaths) {
        result.greedy = greedyPath(result.graph, result.scores);
        result.greedyScore = scorePath(result.graph, result.scores, result.greedy);
    }
    return result;
}

} // namespace trellis::viterbi_lab
