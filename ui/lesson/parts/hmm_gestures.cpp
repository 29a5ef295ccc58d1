#include "core/density/conversion.h"
#include "ui/lesson/parts/hmm_trellis.h"
#include "ui/lesson/parts/model_figure.h"
#include "ui/lesson/parts/series_figure.h"

#include <algorithm>

namespace trellis {
namespace {

/// A look-up knows only some values, so a dragged sample lands on a whole number, or on one of its symbols.
Snap snapFor(const HmmSetup& setup) {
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

Models withTablesFilled(Models models, const std::vector<const HmmTrellis*>& trellises) {
    for (int index = 0; index < sizeOf(models); ++index) {
        if (trellises[index]->needed.empty())
            continue;
        Hmm model = *models[index];
        auto& filled = std::get<LookupOutputs>(model.outputs);
        for (const Cell cell : trellises[index]->needed)
            ensureSymbol(filled, trellises[index]->observations->symbol(cell.frame));
        const LookupOutputs given = filled;
        for (const Cell cell : trellises[index]->needed) {
            const int column = ensureSymbol(filled, trellises[index]->observations->symbol(cell.frame));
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
std::pair<Models, Tag> parameterBehind(const HmmSetup& setup, const Tag& tag) {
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
    return tag.kind == "node" || tag.kind == "output" || tag.kind == "edge";
}

} // namespace

Affordance hmmAffordance(const HmmSetup& setup, const Tag& tag) {
    if (auto ofSeries = seriesAffordance(*setup.observations, tag))
        return *ofSeries;
    const auto [models, parameter] = parameterBehind(setup, tag);
    Affordance result = modelAffordance(models, parameter).value_or(Affordance());
    if (!isTrellisTag(tag))
        return result;
    return {.tip = result.typed ? "Click to see where this comes from; double-click to change it in the model."
                                : "Click to see where this comes from.",
            .typed = result.typed,
            .lights = tag.kind == "output" ? Tag{"node", tag.a, tag.b, tag.c} : Tag()};
}

Result<Change> editHmm(const HmmSetup& setup, const std::vector<const HmmTrellis*>& trellises, const View& view,
                       const Gesture& gesture) {
    const Tag& tag = gesture.tag;
    const auto change = [&](const char* key, Value value, std::string label) {
        return Change{withValue(setup, key, std::move(value)), std::move(label)};
    };
    if (gesture.kind == Gesture::Kind::click && isTrellisTag(tag))
        return Change{.selection = view.selection == tag ? Tag() : tag};
    if (tag.kind == "fill table")
        return change("models", withTablesFilled(setup.models, trellises), "fill in the table");
    if (tag.kind == "use gaussians")
        return withGaussians(setup.models).map([&](Models models) {
            return change("models", std::move(models), "switch to Gaussians");
        });

    const auto series = editSeries(*setup.observations, gesture, snapFor(setup));
    TRELLIS_CHECK(series);
    if (*series)
        return change("observations", *series, "change the observations");
    Gesture onModel = gesture;
    Models models;
    std::tie(models, onModel.tag) = parameterBehind(setup, tag);
    return editModels(models, *setup.observations, onModel).map([&](const std::optional<ModelEdit>& edited) {
        return edited ? change("models", edited->models, edited->label) : Change();
    });
}

} // namespace trellis
