#include "core/formats/number.h"
#include "core/hmm/editing.h"
#include "core/limits.h"
#include "ui/lesson/parts/model_figure.h"

#include <algorithm>

namespace trellis {
namespace {

using Grip = Affordance::Grip;

/// A number of a model that can be dragged or typed over.
struct Parameter {
    std::string name;
    double value = 0;
    Grip grip = Grip::vertical;
    std::function<Result<Hmm>(double)> set;
    std::string removal;
};

Result<Hmm> validated(Hmm model) {
    TRELLIS_CHECK(validate(model));
    return model;
}

template <class Setter>
std::function<Result<Hmm>(double)> asProbability(const Setter& set) {
    return [set](double value) -> Result<Hmm> {
        if (value < 0 || value > 1)
            return fail("", "{} is not a probability (0 to 1)", value);
        return validated(set(value));
    };
}

/// A setter that changes a copy of the model's outputs in place.
template <class OutputsType, class Setter>
std::function<Result<Hmm>(double)> onOutputs(const Hmm& model, const Setter& set) {
    return [&model, set](double value) {
        Hmm changed = model;
        set(std::get<OutputsType>(changed.outputs), value);
        return validated(std::move(changed));
    };
}

Parameter entryParameter(const Hmm& model, int state, int column) {
    const auto& lookup = std::get<LookupOutputs>(model.outputs);
    return {fmt::format("the output of {} for {}", stateLabel(state), lookup.symbols[column]),
            lookup.values(state, column), Grip::vertical,
            onOutputs<LookupOutputs>(model, [=](LookupOutputs& outputs, double value) {
                if (outputs.isDistribution && value >= 0 && value <= 1)
                    outputs.values.row(state) = withShare(outputs.values.row(state).transpose(), column, value,
                                                          (column + 1) % outputs.values.cols())
                                                    .transpose();
                else
                    outputs.values(state, column) = value;
            })};
}

std::optional<Parameter> parameterOf(const Hmm& model, const Tag& tag) {
    const int state = tag.b;
    const std::string label = stateLabel(state);
    if (tag.kind == "start")
        return Parameter{"the start in " + label, model.start[state], Grip::vertical,
                         asProbability([&model, state](double p) { return withStart(model, state, p); }),
                         "Delete this entry"};
    if (tag.kind == "arc")
        return Parameter{tag.c == model.states() ? "the exit from " + label
                                                 : fmt::format("the arc {} → {}", label, stateLabel(tag.c)),
                         model.leaving(state)[tag.c], Grip::vertical,
                         asProbability([&model, tag](double p) { return withTransition(model, tag.b, tag.c, p); }),
                         "Delete this arc"};
    if (tag.kind == "entry")
        return entryParameter(model, state, tag.c);
    if (tag.kind == "mean")
        return Parameter{"the mean of " + label,
                         std::get<GaussianOutputs>(model.outputs).mixtures[state][tag.c].mean[tag.d], Grip::horizontal,
                         onOutputs<GaussianOutputs>(model, [tag](GaussianOutputs& outputs, double value) {
                             outputs.mixtures[tag.b][tag.c].mean[tag.d] = value;
                         })};
    if (tag.kind == "width")
        return Parameter{
            "the width of " + label, std::get<GaussianOutputs>(model.outputs).mixtures[state][tag.c].deviation(tag.d),
            Grip::horizontal, onOutputs<GaussianOutputs>(model, [tag](GaussianOutputs& outputs, double value) {
                outputs.mixtures[tag.b][tag.c].setDeviation(tag.d, std::max(0.0, value));
            })};
    if (tag.kind == "low" || tag.kind == "high") {
        const auto end = tag.kind == "low" ? &UniformOutputs::low : &UniformOutputs::high;
        return Parameter{fmt::format("the {} end of {}", tag.kind, label),
                         (std::get<UniformOutputs>(model.outputs).*end)(state, tag.d), Grip::horizontal,
                         onOutputs<UniformOutputs>(model, [tag, end](UniformOutputs& outputs, double value) {
                             (outputs.*end)(tag.b, tag.d) = value;
                         })};
    }
    return std::nullopt;
}

double draggedValue(const Parameter& parameter, const Gesture& gesture, Range range) {
    if (parameter.grip == Grip::vertical) {
        // A drag stops short of 0 and 1, where this arc or another would vanish from under the mouse.
        const double most = gesture.tag.kind == "entry" ? std::max(1.0, parameter.value) : 0.99;
        return std::clamp(snapped((std::isnan(parameter.value) ? 0 : parameter.value) + gesture.moved.y, 0.01), 0.01,
                          most);
    }
    const double step = dragStep(range);
    const double value = snapped(parameter.value + gesture.moved.x, step);
    return gesture.tag.kind == "width" ? std::max(value, std::min(step, parameter.value)) : value;
}

using Edited = Result<std::optional<std::pair<Hmm, std::string>>>;

Edited labelled(Result<Hmm> model, const std::string& label) {
    TRELLIS_CHECK(model);
    return std::pair{std::move(*model), label};
}

Edited editParameter(const Parameter& parameter, const Gesture& gesture, Range range) {
    switch (gesture.kind) {
    case Gesture::Kind::drag:
        return labelled(parameter.set(draggedValue(parameter, gesture, range)), "drag " + parameter.name);
    case Gesture::Kind::type:
        return labelled(readNumber(gesture.text).and_then(parameter.set), "change " + parameter.name);
    case Gesture::Kind::remove: return labelled(parameter.set(0), "delete " + parameter.name);
    default: return std::nullopt;
    }
}

/// A new arc takes a modest share, from the state's other arcs in proportion.
Edited withNewArc(const Hmm& model, int from, int to) {
    if (model.leaving(from)[to] > 0)
        return std::nullopt;
    return labelled(withTransition(model, from, to, 0.1), "add an arc");
}

Edited editState(Hmm model, const Gesture& gesture) {
    const Tag& tag = gesture.tag;
    const int state = tag.b;
    if (tag.kind == "add state" && model.states() < limits::states)
        return labelled(withStateAfter(model, state), "add a state");
    if (tag.kind == "move state")
        return labelled(withStateMoved(model, state, tag.c), "move " + stateLabel(state));
    if (tag.kind == "add arc")
        return withNewArc(model, state, tag.c);
    if (tag.kind == "add start")
        return labelled(withStart(model, state, 0.5), "add an entry");
    if (tag.kind != "state")
        return std::nullopt;
    if (gesture.kind == Gesture::Kind::link && gesture.target.kind == "state" && gesture.target.a == tag.a)
        return withNewArc(model, state, gesture.target.b);
    if (gesture.kind == Gesture::Kind::remove && model.states() > 1)
        return labelled(withoutState(model, state), "remove " + stateLabel(state));
    if (gesture.kind != Gesture::Kind::type)
        return std::nullopt;
    model.stateNames[state] = gesture.text;
    return labelled(std::move(model), "rename " + stateLabel(state));
}

Affordance stateAffordance(const Hmm& model, const Tag& tag) {
    const int state = tag.b;
    Affordance affordance{Grip::link,
                          "Drag to another state to draw an arc. Double-click to rename; right-click for more.",
                          model.stateNames[state], model.states() > 1 ? "Remove this state" : ""};
    const auto offer = [&](bool applies, const char* label, const char* kind, int target) {
        if (applies)
            affordance.offers.push_back({label, {kind, tag.a, state, target}});
    };
    offer(true, "Add a state after this one", "add state", 0);
    offer(state > 0, "Move left", "move state", state - 1);
    offer(state + 1 < model.states(), "Move right", "move state", state + 1);
    offer(model.transitions(state, state) == 0, "Add a self-loop", "add arc", state);
    offer(model.start[state] == 0, "Add an entry", "add start", 0);
    offer(model.exit[state] == 0, "Add an exit", "add arc", model.states());
    return affordance;
}

} // namespace

std::optional<Affordance> modelAffordance(const Models& models, const Tag& tag) {
    if (tag.a < 0 || tag.a >= sizeOf(models))
        return std::nullopt;
    if (tag.kind == "state")
        return stateAffordance(*models[tag.a], tag);
    const auto parameter = parameterOf(*models[tag.a], tag);
    if (!parameter)
        return std::nullopt;
    const std::string value = std::isnan(parameter->value) ? "" : fmt::format("{:.12g}", parameter->value);
    return Affordance{parameter->grip,
                      fmt::format("{}: {}. Drag {}, or double-click to type.", value.empty() ? "Not given" : value,
                                  parameter->name, parameter->grip == Grip::vertical ? "up or down" : "sideways"),
                      value, parameter->removal};
}

Result<std::optional<ModelEdit>> editModels(const Models& models, const Series& observations, const Gesture& gesture) {
    const Tag& tag = gesture.tag;
    if (tag.a < 0 || tag.a >= sizeOf(models))
        return std::nullopt;
    const Hmm& model = *models[tag.a];
    const auto parameter = parameterOf(model, tag);
    Edited edited = parameter ? editParameter(*parameter, gesture, featureRange(models, observations, tag.d))
                              : editState(model, gesture);
    TRELLIS_CHECK(edited);
    auto& changed = *edited;
    if (!changed)
        return std::nullopt;
    ModelEdit edit{models, changed->second};
    edit.models[tag.a] = std::make_shared<const Hmm>(std::move(changed->first));
    return edit;
}

} // namespace trellis
