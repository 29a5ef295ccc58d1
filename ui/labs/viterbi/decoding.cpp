#include "ui/labs/viterbi/decoding.h"

#include "ui/lesson/stopwatch.h"

namespace trellis::viterbi_lab {

Decoding decode(const HmmSetup& setup, const HmmRef& model, const Job& job) {
    const Stopwatch stopwatch;
    Decoding result{trellisOf(setup, model)};
    if (!result.hasTrellis)
        return result;
    if (result.needed.empty())
        result.best = viterbi(result.graph, result.scores, job);
    result.seconds = stopwatch.seconds();

    result.findPossibleNodes();
    result.bestScore = scorePath(result.graph, result.scores, result.best.path);
    result.visits = visitsOf(result.best.path);
    if (result.frames() <= mostFramesForPaths) {
        result.greedy = greedyPath(result.graph, result.scores);
        result.greedyScore = scorePath(result.graph, result.scores, result.greedy);
    }
    return result;
}

} // namespace trellis::viterbi_lab
