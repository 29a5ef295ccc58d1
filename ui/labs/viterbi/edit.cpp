#include "ui/labs/viterbi/run.h"

#include "core/density/conversion.h"
#include "ui/lesson/parts/model_figure.h"
#include "ui/lesson/parts/series_figure.h"

#include <algorithm>

namespace trellis::viterbi_lab {
namespace {

/// A look-up knows only some values, so a dragged sample lands on a whole number, or on one of its symbols.
Snap snapFor(const ViterbiSetup& setup) {
    return [&setup](double value, int feature) {
        for (const HmmRef& model : setup.models) {
            const auto* lookup = std::get_if<LookupOutputs>(&model->outputs);
            const auto symbols = lookup != nullptr ? lookup->numbers() : std::nullopt;
            if (!symbols)
                continue;
            if (!lookup->isDistribution && std::ranges::all_of(*symbols, [](double x) { return x == std::round(x); }))
                return std::round(value) + 0.0;
            return std::ranges::min(*symbols, {}, [&](double x) { return std::abs(x - value); });
        }
        return snapped(value, dragStep(featureRange(setup.models, *setup.observations, feature))) + 0.0;
    };
}

Models withTablesFilled(const ViterbiRun& run) {
    Models models = run.setup().models;
    for (int index = 0; index < run.models(); ++index) {
        if (run.decoding(index).needed.empty())
            continue;
        Hmm model = *models[index];
        auto& filled = std::get<LookupOutputs>(model.outputs);
        for (const Cell cell : run.decoding(index).needed)
            ensureSymbol(filled, run.observations().symbol(cell.frame));
        const LookupOutputs given = filled;
        for (const Cell cell : run.decoding(index).needed) {
            const int column = ensureSymbol(filled, run.observations().symbol(cell.frame));
            if (std::isnan(filled.values(cell.state, column)))
                filled.values(cell.state, column) = suggestValue(given, cell.state, column);
        }
        models[index] = std::make_shared<const Hmm>(std::move(model));
    }
    return models;
}

Result<Models> withGaussians(Models models) {
    for (HmmRef& model : models) {
        if (!std::holds_alternative<LookupOutputs>(model->outputs))
            continue;
        auto outputs = convertOutputs(model->outputs, OutputKind::gaussian, {});
        TRELLIS_CHECK(outputs);
        Hmm converted = *model;
        converted.outputs = std::move(*outputs);
        model = std::make_shared<const Hmm>(std::move(converted));
    }
    return models;
}

/// Typing over a number in the trellis changes the model's number behind it, which may first need a column.
std::pair<Models, Tag> parameterBehind(const ViterbiSetup& setup, const Tag& tag) {
    Models models = setup.models;
    if (tag.kind == "edge") {
        const bool isExit = tag.b == setup.observations->frames();
        return {models, tag.b == 0 ? Tag{"start", tag.a, tag.c}
                                   : Tag{"arc", tag.a, tag.c, isExit ? models[tag.a]->states() : tag.d}};
    }
    if (tag.kind != "output" || !std::holds_alternative<LookupOutputs>(models[tag.a]->outputs))
        return {models, tag};
    Hmm model = *models[tag.a];
    const int column = ensureSymbol(std::get<LookupOutputs>(model.outputs), setup.observations->symbol(tag.b));
    models[tag.a] = std::make_shared<const Hmm>(std::move(model));
    return {models, {"entry", tag.a, tag.c, column}};
}

bool isTrellisTag(const Tag& tag) {
    return tag.kind == "node" || tag.kind == "output" || tag.kind == "edge" || tag.kind == "evidence";
}

bool choosesPath(const Timeline& timeline, const View& view, const Tag& tag) {
    return tag.kind == "node" && timeline.cursorAt(timeline.stepOf(view.cursor)).phase == "paths";
}

Indices withNodeToggled(Indices path, int frame, int state) {
    path.resize(std::max(sizeOf(path), frame + 1), -1);
    path[frame] = path[frame] == state ? -1 : state;
    while (!path.empty() && path.back() < 0)
        path.pop_back();
    return path;
}

} // namespace

Affordance ViterbiRun::affordance(const View& view, const Tag& tag) const {
    if (choosesPath(timeline_, view, tag))
        return {.tip = "Click to send your path through this node."};
    if (auto ofSeries = seriesAffordance(observations(), tag))
        return *ofSeries;
    const auto [models, parameter] = parameterBehind(setup_, tag);
    Affordance result = modelAffordance(models, parameter).value_or(Affordance());
    if (!isTrellisTag(tag))
        return result;
    return {.tip = result.typed ? "Click to see where this comes from; double-click to change it in the model."
                                : "Click to see where this comes from.",
            .typed = result.typed,
            .lights = tag.kind == "output" ? Tag{"node", tag.a, tag.b, tag.c} : Tag()};
}

Result<Change> ViterbiRun::edit(const View& view, const Gesture& gesture) const {
    const Tag& tag = gesture.tag;
    const auto change = [&](const char* key, Value value, std::string label) {
        return Change{withValue(setup_, key, std::move(value)), std::move(label)};
    };
    if (gesture.kind == Gesture::Kind::click && choosesPath(timeline_, view, tag))
        return Change{withValue(setup_, "path", withNodeToggled(ownPath(tag.a), tag.b, tag.c)), "change your path",
                      Tag()};
    if (gesture.kind == Gesture::Kind::click && isTrellisTag(tag))
        return Change{.selection = view.selection == tag ? Tag() : tag};
    if (tag.kind == "clear path")
        return change("path", Indices(), "clear your path");
    if (tag.kind == "fill table")
        return change("models", withTablesFilled(*this), "fill in the table");
    if (tag.kind == "use gaussians")
        return withGaussians(setup_.models).map([&](Models models) {
            return change("models", std::move(models), "switch to Gaussians");
        });

    const auto series = editSeries(observations(), gesture, snapFor(setup_));
    TRELLIS_CHECK(series);
    if (*series)
        return change("observations", *series, "change the observations");
    Gesture onModel = gesture;
    Models models;
    std::tie(models, onModel.tag) = parameterBehind(setup_, tag);
    return editModels(models, observations(), onModel).map([&](const std::optional<ModelEdit>& edited) {
        return edited ? change("models", edited->models, edited->label) : Change();
    });
}

} // namespace trellis::viterbi_lab
