#include "ui/labs/posterior/run.h"

#include "core/hmm/paths.h"
#include "ui/lesson/stopwatch.h"

#include <algorithm>

namespace trellis::posterior_lab {
namespace {

constexpr int stepsOfBelief = 3;
constexpr int conditionalQuestions = 4;

Inference infer(const HmmSetup& setup, const HmmRef& model, const Job& job) {
    const Stopwatch stopwatch;
    Inference result{trellisOf(setup, model)};
    if (!result.problem)
        result.sums = ForwardBackward(result.graph, result.scores, job);
    result.seconds = stopwatch.seconds();
    if (result.hasTrellis)
        result.findPossibleNodes();
    if (result.problem)
        return result;
    result.best = viterbi(result.graph, result.scores, {job.stop});
    result.logOfMostProbable = scorePath(result.graph, result.scores, result.sums.mostProbableStates()).logTotal();
    return result;
}

/// The same steps from the last to the first.
Phase backwards(Phase phase) {
    phase.cellAt = [last = phase.steps - 1, cellAt = phase.cellAt](Step step) { return cellAt(last - step); };
    phase.stepAt = [last = phase.steps - 1, stepAt = phase.stepAt](int column, int row) {
        return last - stepAt(column, row);
    };
    return phase;
}

} // namespace

PosteriorRun::PosteriorRun(PosteriorSetup setup, const PosteriorRun* previous, const Job& job)
    : setup_(std::move(setup)) {
    for (const HmmRef& model : setup_.models) {
        const bool reusable =
            previous != nullptr && models() < previous->models() && previous->inference(models()).isOf(setup_, model);
        inferences_.push_back(reusable ? previous->inferences_[models()]
                                       : std::make_shared<Inference>(infer(setup_, model, job)));
    }
    planSteps();
}

void PosteriorRun::planSteps() {
    // Chapter by chapter, and within each, model by model.
    const auto chapter =
        [&](const char* title,
            const std::function<void(const Inference&, const std::function<Phase(const char*, const char*)>&)>& plan) {
            for (int model = 0; model < models(); ++model)
                plan(inference(model), [&](const char* key, const char* step) {
                    return Phase{key, model, title, models() > 1 ? inQuotes(setup_.models[model]->name) : step};
                });
        };
    chapter(models() > 1 ? "Models" : "Model",
            [&](const Inference&, const auto& phase) { timeline_.add(phase("models", "Model")); });
    timeline_.add({"observations", 0, "Observations", "Observations"});
    chapter("Forward", [&](const Inference& each, const auto& phase) {
        if (!each.problem)
            timeline_.add(cellByCell(phase("forward", "α"), each));
        timeline_.add(phase("total", "The sum"));
        timeline_.markSolved();
    });
    if (!status())
        return;
    chapter("Belief", [&](const Inference& each, const auto& phase) {
        timeline_.add(inRows(phase("belief", "Predict, weigh, normalise"), each.frames(), stepsOfBelief));
    });
    chapter("Backward", [&](const Inference& each, const auto& phase) {
        timeline_.add(backwards(cellByCell(phase("backward", "β"), each)));
    });
    chapter("Smoothed", [&](const Inference& each, const auto& phase) {
        if (!each.hasPath())
            return;
        Phase edges = cellByCell(phase("xi", "ξ, on the edges"), each);
        // No edge leads into the first column.
        const Step skipped = each.possibleBefore[1];
        edges.steps -= skipped;
        edges.cellAt = [skipped, cellAt = edges.cellAt](Step step) { return cellAt(step + skipped); };
        edges.stepAt = [skipped, stepAt = edges.stepAt](int column, int row) { return stepAt(column, row) - skipped; };
        timeline_.add(cellByCell(phase("gamma", "γ, on the nodes"), each));
        timeline_.add(std::move(edges));
        timeline_.add(phase("states", "Most probable"));
        timeline_.markSolved();
    });
    chapter("Questions", [&](const Inference& each, const auto& phase) {
        timeline_.add(inRows(phase("question", "Four questions"),
                             each.hasPath() && each.frames() >= 3 ? conditionalQuestions : 0, 1));
    });
}

Picks PosteriorRun::picks(int model) const {
    const Inference& each = inference(model);
    const Indices& given = setup_.picked;
    const auto isState = [&](int state) { return state >= 0 && state < each.states(); };
    if (given.size() == 4 && given[0] >= 0 && given[0] + 2 < each.frames() &&
        std::all_of(given.begin() + 1, given.end(), isState))
        return {given[0], {given[1], given[2], given[3]}};
    return {0, {each.best.path[0], each.best.path[1], each.best.path[2]}};
}

int PosteriorRun::winner() const {
    return static_cast<int>(
        std::ranges::max_element(inferences_, {}, [](const auto& each) { return each->sums.logLikelihood(); }) -
        inferences_.begin());
}

Status PosteriorRun::status() const {
    for (const auto& each : inferences_)
        TRELLIS_CHECK(each->status());
    return {};
}

Affordance PosteriorRun::affordance(const View& view, const Tag& tag) const {
    if (tag.kind == "node" && view.cursor.phase == "question")
        return {.tip = "Click to ask about this node."};
    return hmmAffordance(setup_, tag);
}

Result<Change> PosteriorRun::edit(const View& view, const Gesture& gesture) const {
    const Tag& tag = gesture.tag;
    if (gesture.kind == Gesture::Kind::click && tag.kind == "node" &&
        timeline_.cursorAt(timeline_.stepOf(view.cursor)).phase == "question") {
        // A node outside the three picked frames draws them along, just far enough to take it in.
        const Picks old = picks(tag.a);
        const int frame = std::clamp(old.frame, tag.b - 2, tag.b);
        Indices picked{frame};
        for (int at = frame; at < frame + 3; ++at)
            picked.push_back(at == tag.b                             ? tag.c
                             : at >= old.frame && at < old.frame + 3 ? old.states.at(at - old.frame)
                                                                     : inference(tag.a).best.path[at]);
        return Change{withValue(setup_, "picked", picked), "pick a node"};
    }
    std::vector<const HmmTrellis*> trellises;
    std::ranges::transform(inferences_, std::back_inserter(trellises), [](const auto& each) { return each.get(); });
    return editHmm(setup_, trellises, view, gesture);
}

} // namespace trellis::posterior_lab
