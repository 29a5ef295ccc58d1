#include "ui/labs/viterbi/run.h"

#include <algorithm>
#include <numeric>

namespace trellis::viterbi_lab {
namespace {

void planTrellis(const Decoding& decoding, int model, const std::string& chapter, Timeline& timeline) {
    const auto phase = [&](Stage stage, const char* title) {
        return Phase{std::string(stageKeys.at(static_cast<int>(stage))), model, chapter, title};
    };
    if (decoding.hasTrellis) {
        timeline.add(phase(Stage::reachable, "Nodes"));
        timeline.add(phase(Stage::possible, "Nodes"));
        timeline.add(phase(Stage::transitions, "Transitions"));
        timeline.add(cellByCell(phase(Stage::outputs, "Outputs"), decoding));
        timeline.add(cellByCell(phase(Stage::scores, "Scores"), decoding));
        timeline.add(phase(Stage::exit, "Exit"));
    }
    if (const int last = decoding.frames() - 1; decoding.hasPath()) {
        Phase backtrace = phase(Stage::backtrace, "Backtrace");
        backtrace.steps = last;
        backtrace.cellAt = [last](Step step) { return std::pair{last - 1 - static_cast<int>(step), 0}; };
        backtrace.stepAt = [last](int column, int) { return Step{last} - 1 - column; };
        timeline.add(std::move(backtrace));
    }
    timeline.add(phase(Stage::result, "Best path"));
    timeline.markSolved();
}

} // namespace

std::optional<Stage> stageOf(const Cursor& cursor) {
    const auto* found = std::ranges::find(stageKeys, cursor.phase);
    return found == stageKeys.end() ? std::nullopt : std::optional(static_cast<Stage>(found - stageKeys.begin()));
}

ViterbiRun::ViterbiRun(ViterbiSetup setup, const ViterbiRun* previous, const Job& job) : setup_(std::move(setup)) {
    for (const HmmRef& model : setup_.models) {
        const int index = models();
        const Job part{job.stop,
                       [&](double done) { static_cast<void>(job.proceed((index + done) / sizeOf(setup_.models))); }};
        const bool reusable =
            previous != nullptr && index < previous->models() && previous->decoding(index).isOf(setup_, model);
        decodings_.push_back(reusable ? previous->decodings_[index]
                                      : std::make_shared<Decoding>(decode(setup_, model, part)));
        Indices& own = ownPaths_.emplace_back(setup_.ownPath);
        own.resize(std::min(sizeOf(own), observations().frames()));
        std::ranges::replace_if(own, [&](int state) { return state >= model->states(); }, -1);
    }
    rank();
    planSteps();
}

void ViterbiRun::rank() {
    ranking_.resize(decodings_.size());
    std::iota(ranking_.begin(), ranking_.end(), 0);
    const auto score = [&](int model) { return decoding(model).best.logProbability; };
    std::ranges::stable_sort(ranking_, std::greater(), score);
    if (models() < 2 || !decoding(ranking_[1]).hasPath())
        return;
    if (isDraw())
        std::sort(ranking_.begin(), ranking_.begin() + 2);
    evidence_ = evidenceFor(decoding(finalists().first).bestScore, decoding(finalists().second).bestScore);
}

bool ViterbiRun::isDraw() const {
    if (models() < 2)
        return false;
    const auto [low, high] =
        std::minmax(decoding(ranking_[0]).best.logProbability, decoding(ranking_[1]).best.logProbability);
    return tiesWith(low, high);
}

PathScore ViterbiRun::ownScore(int model) const {
    const Indices& own = ownPaths_[model];
    return scorePath(decoding(model).graph, decoding(model).scores, {own.begin(), std::ranges::find(own, -1)});
}

bool ViterbiRun::showsModelsTogether() const {
    return models() == 2 && std::ranges::all_of(setup_.models, [](const HmmRef& model) {
               return model->states() <= 4 && (model->transitions.array() > 0).count() <= 2 * model->states() + 1;
           });
}

void ViterbiRun::planSteps() {
    const auto titled = [&](int model, const char* alone) { return models() > 1 ? inQuotes(name(model)) : alone; };
    for (int model = 0; model < (showsModelsTogether() ? 1 : models()); ++model)
        timeline_.add({"models", model, models() > 1 ? "Models" : "Model",
                       showsModelsTogether() ? "Models" : titled(model, "Model")});
    for (int model = 0; model < models(); ++model)
        timeline_.add({"unrolled", model, "Unrolled", titled(model, "Unrolled")});
    timeline_.add({"observations", 0, "Observations", "Observations"});
    for (int model = 0; model < models(); ++model)
        planTrellis(decoding(model), model, titled(model, "Trellis"), timeline_);
    for (int model = 0; model < models(); ++model)
        if (decoding(model).hasTrellis && observations().frames() <= mostFramesForPaths)
            timeline_.add({"paths", model, "Paths", titled(model, "Paths")});
    if (models() > 1) {
        timeline_.add({"evidence", 0, "Compare", "Evidence", sizeOf(evidence_.running)});
        timeline_.add({"verdict", 0, "Compare", "Verdict"});
        timeline_.markSolved();
    }
}

Status ViterbiRun::status() const {
    for (const auto& decoding : decodings_)
        TRELLIS_CHECK(decoding->status());
    return {};
}

} // namespace trellis::viterbi_lab
