#include "core/formats/number.h"
#include "ui/labs/train/run.h"
#include "ui/lesson/parts/model_figure.h"
#include "ui/lesson/parts/series_figure.h"

namespace trellis::train_lab {
namespace {

using Grip = Affordance::Grip;
constexpr std::array targetLabs{"viterbi", "posterior"};
constexpr std::array signs{"I", "we"};

bool isParameter(const Tag& tag) {
    return std::ranges::count(std::array<std::string_view, 9>{"tilt", "start", "arc", "entry", "mean", "width",
                                                              "centre", "low", "high"},
                              tag.kind) > 0;
}

std::vector<Offer> openOffers(int example) {
    return {{fmt::format("Open with example {} in the Viterbi lab", example + 1), {"open in", 0, example}},
            {fmt::format("Open with example {} in the posterior lab", example + 1), {"open in", 1, example}}};
}

/// The gestures of one run, each as a change to its setup.
class Editor {
public:
    Editor(const TrainRun& run, const View& view)
        : run_(run), view_(view), edited_(std::make_shared<TrainSetup>(run.setup())) {}

    /// The start as a list of one, whether it was given or made.
    [[nodiscard]] Models start() const {
        return run_.setup().model.empty() && run_.study().start ? Models{run_.study().start} : run_.setup().model;
    }
    [[nodiscard]] const Series& sample() const { return *run_.setup().sequences->front().series; }

    Result<Change> editStart(const Gesture& gesture) {
        const Tag& tag = gesture.tag;
        if (tag.kind == "centre" && gesture.kind == Gesture::Kind::drag) {
            Hmm model = *start().front();
            Vector& mean = std::get<GaussianOutputs>(model.outputs).mixtures[tag.b][tag.c].mean;
            for (const auto& [feature, by] :
                 {std::pair{run_.plotted()[0], gesture.moved.x}, {run_.plotted()[1], gesture.moved.y}})
                mean[feature] = snapped(mean[feature] + by, dragStep({0, 4 * run_.corpus().scale[feature]}));
            return startingFrom(std::move(model), "drag the mean of " + stateLabel(tag.b));
        }
        return editModels(start(), sample(), gesture).map([&](const std::optional<ModelEdit>& edit) {
            return edit ? startingFrom(*edit->models.front(), edit->label) : Change();
        });
    }

    Change startingFrom(Hmm model, std::string label) {
        edited_->model = {std::make_shared<const Hmm>(std::move(model))};
        edited_->boundaries.clear();
        return {edited_, std::move(label), {}, Cursor{"start"}};
    }

    Change forgetStart() {
        if (const Models given = std::exchange(edited_->model, {}); !given.empty()) {
            const Hmm& model = *given.front();
            edited_->states = {1.0 * model.states()};
            edited_->topology =
                model.transitions.minCoeff() > 0 && model.states() > 1 ? Topology::fullyConnected : edited_->topology;
            edited_->family = kindOf(model.outputs) == OutputKind::discrete ? Family::discrete : edited_->family;
        }
        edited_->boundaries.clear();
        return {edited_, "start from the data alone"};
    }

    /// Whichever pass they are dragged in, the boundaries become those of the start.
    Change dragBoundary(const Gesture& gesture) {
        const Tag& tag = gesture.tag;
        Boundaries boundaries = run_.boundariesAt({run_.setup().byHand() ? Moment::Kind::test : Moment::Kind::start,
                                                   run_.study().starts.data(), tag.c, tag.d});
        auto row = boundaries.row(tag.a);
        const int least = tag.b > 0 ? row[tag.b - 1] + 1 : 1;
        const int most = (tag.b + 1 < row.size() ? row[tag.b + 1] : run_.corpus().length(tag.a)) - 1;
        row[tag.b] = static_cast<int>(
            std::clamp<double>(std::round(row[tag.b] + gesture.moved.x * run_.study().frameStride), least, most));
        boundaries.array() -= 1;
        edited_->boundaries.assign(boundaries.data(), boundaries.data() + boundaries.size());
        return {edited_, "drag a boundary", {}, run_.setup().byHand() ? Cursor{"pass", 0, 1} : Cursor{"start"}};
    }

    Result<Change> typeFrame(const Gesture& gesture) {
        const int frame = run_.corpus().watched[gesture.tag.a];
        const int example = run_.corpus().exampleOf(frame);
        Examples examples = *edited_->sequences;
        const auto series = editSeries(
            *examples[example].series,
            {.kind = gesture.kind, .tag = {"sample", 0, frame - run_.corpus().starts[example]}, .text = gesture.text},
            {});
        TRELLIS_CHECK(series);
        examples[example].series = *series;
        edited_->sequences = std::make_shared<const Examples>(std::move(examples));
        return Change{edited_, "change a frame"};
    }

    [[nodiscard]] Change scrub(double updates) const {
        const auto& iterations = run_.study().starts.front().iterations;
        const auto nearest = std::ranges::min_element(
            iterations, {}, [&](const auto& each) { return std::abs(each->updates - updates); });
        const auto index = static_cast<int>(nearest - iterations.begin());
        const Cursor at = index + 1 == sizeOf(iterations) ? Cursor{"result"}
                          : run_.setup().byHand()         ? Cursor{"pass", index, 1}
                          : index == 0                    ? Cursor{"start"}
                                                          : Cursor{"train", 0, index - 1, 1};
        return {.cursor = at};
    }

    /// What has been done so far becomes what was asked for, so it is kept, saved and undone like any edit.
    Change stop() {
        const std::vector<Training>& starts = run_.study().starts;
        if (starts.front().stop == Stop::unfinished)
            edited_->iterations = {1.0 * starts.front().last().updates};
        edited_->restarts = starts.size() > 1 ? Numbers{sizeOf(starts) - 1.0} : Numbers();
        return {edited_, "stop training"};
    }

    Change plot(const Tag& tag) {
        const std::vector<int> shown = run_.plotted();
        edited_->plotted = {shown[0] + 1.0, shown[1] + 1.0};
        edited_->plotted[tag.a] = tag.b + 1;
        return {edited_, "plot another feature"};
    }

    [[nodiscard]] Errand errand(const Tag& tag) const {
        const Iteration& shown = run_.momentOf(view_).iteration();
        Hmm model = shown.model;
        model.name = tag.kind == "adopt" ? signs.at(tag.a) : model.name;
        const auto shared = std::make_shared<const Hmm>(std::move(model));
        if (tag.kind == "adopt")
            return Adoption{"i-or-we-gaussian", shared};
        if (tag.kind == "save model")
            return ModelToSave{shared};
        const Ending ending = run_.setup().byHand() ? Ending::byModel : run_.setup().ending;
        return Handover{fmt::format("Example {} after {}", tag.b + 1, counted(shown.updates, "update")),
                        targetLabs.at(tag.a),
                        {{"models", Models{shared}},
                         {"observations", (*run_.setup().sequences)[tag.b].series},
                         {"end", Choice{static_cast<int>(ending)}}}};
    }

    Result<Change> click(const Gesture& gesture) {
        const Tag& tag = gesture.tag;
        if (tag.kind == "open in" || tag.kind == "adopt" || tag.kind == "save model")
            return Change{.errand = errand(tag)};
        if (tag.kind == "stop")
            return stop();
        if (tag.kind == "plot")
            return plot(tag);
        if (tag.kind == "start number")
            return Change{.cursor = Cursor{"restart", 0, tag.a}};
        if (tag.kind == "watch")
            return startingFrom(run_.study().starts[tag.a].iterations.front()->model, "watch a restart");
        if (tag.kind == "start here")
            return startingFrom(run_.momentOf(view_).iteration().model, "start from this model");
        if (tag.kind == "frame" || isParameter(tag))
            return Change{.selection = view_.selection == tag ? Tag() : tag};
        return Change();
    }

private:
    const TrainRun& run_;
    const View& view_;
    std::shared_ptr<TrainSetup> edited_;
};

Affordance modelMenu(const TrainRun& run, const View& view) {
    const bool chosen =
        view.selection.kind == "frame" && view.selection.a >= 0 && view.selection.a < sizeOf(run.corpus().watched);
    Affordance menu{.tip = "Take the model of this step elsewhere.",
                    .offers = openOffers(chosen ? run.corpus().exampleOf(run.corpus().watched[view.selection.a]) : 0),
                    .isMenu = true};
    const Outputs& outputs = run.study().start->outputs;
    for (int k = 0; k < sizeOf(signs) && dimensionOf(outputs) == 1 && std::holds_alternative<GaussianOutputs>(outputs);
         ++k)
        menu.offers.push_back({"Adopt as " + inQuotes(signs.at(k)), {"adopt", k}});
    if (!run.setup().byHand())
        menu.offers.push_back({"Start again from here", {"start here"}});
    menu.offers.push_back({"Save as a model file…", {"save model"}});
    return menu;
}

Affordance featureMenu(const TrainRun& run) {
    constexpr int mostListed = 12;
    const Series& frames = *run.corpus().frames;
    Affordance menu{.tip = "Editors takes any two features by number.", .isMenu = true};
    for (const int axis : {0, 1})
        for (int feature = 0; feature < std::min(frames.dimension(), mostListed); ++feature)
            if (std::ranges::count(run.plotted(), feature) == 0)
                menu.offers.push_back(
                    {featureName(frames, feature, frames.dimension()).plain() + (axis == 0 ? " across" : " up"),
                     {"plot", axis, feature}});
    return menu;
}

} // namespace

Affordance TrainRun::affordance(const View& view, const Tag& tag) const {
    if (tag.kind == "centre" && tag.a == editable)
        return {Grip::free, "Drag to start this state elsewhere."};
    if (auto ofStart = modelAffordance(Editor(*this, view).start(), tag))
        return *ofStart;
    if (!study_.status)
        return {};
    if (tag.kind == "use" || tag.kind == "state")
        return modelMenu(*this, view);
    if (tag.kind == "features")
        return featureMenu(*this);
    if (tag.kind == "curve")
        return {Grip::horizontal, "Drag along the curve to go to any update."};
    if (tag.kind == "boundary")
        return {Grip::horizontal, "Drag the boundary. Training starts again from there."};
    if (tag.kind != "frame")
        return {.tip = isParameter(tag) ? "Click for the sum that made this." : ""};
    const int frame = corpus().watched[tag.a];
    Affordance can{.tip = "Click for this frame's shares; right-click for more.",
                   .offers = openOffers(corpus().exampleOf(frame))};
    if (corpus().frames->dimension() == 1)
        can.typed = corpus().frames->symbol(frame);
    return can;
}

Result<Change> TrainRun::edit(const View& view, const Gesture& gesture) const {
    Editor editor(*this, view);
    const Tag& tag = gesture.tag;
    if (tag.kind == "forget start")
        return editor.forgetStart();
    const bool ofModel =
        isParameter(tag) || tag.kind == "state" || tag.kind.starts_with("add ") || tag.kind == "move state";
    if (ofModel && tag.a == editable)
        return editor.editStart(gesture);
    if (!study_.status)
        return Change();
    if (tag.kind == "curve" && !gesture.trail.empty())
        return editor.scrub(gesture.trail.back().x);
    if (tag.kind == "boundary" && gesture.kind == Gesture::Kind::drag)
        return editor.dragBoundary(gesture);
    if (tag.kind == "frame" && gesture.kind == Gesture::Kind::type)
        return editor.typeFrame(gesture);
    return gesture.kind == Gesture::Kind::click ? editor.click(gesture) : Change();
}

} // namespace trellis::train_lab
