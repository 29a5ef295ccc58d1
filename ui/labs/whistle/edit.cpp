#include "ui/labs/whistle/run.h"

#include "core/limits.h"

#include <algorithm>

namespace trellis::whistle_lab {
namespace {

constexpr double shortestMarked = 0.06;
constexpr double timeStep = 0.005;

/// Once any whistle is edited, the setup lists them all.
WhistleSetup withSpans(WhistleSetup setup, const std::vector<TimeSpan>& spans, int selected) {
    setup.spans.clear();
    for (const TimeSpan span : spans)
        setup.spans.insert(setup.spans.end(), {snapped(span.start, 1e-6), snapped(span.end, 1e-6)});
    setup.selected = {selected};
    return setup;
}

Change editSpans(const WhistleRun& run, const Gesture& gesture) {
    const Tag& tag = gesture.tag;
    const double length = run.setup().recording->seconds();
    const auto inRecording = [&](double time) { return std::clamp(snapped(time, timeStep), 0.0, length); };
    std::vector<TimeSpan> spans;
    for (const Whistle& whistle : run.whistles())
        spans.push_back(whistle.span);
    if (tag.kind == "whistle" && gesture.kind == Gesture::Kind::remove && spans.size() > 1) {
        spans.erase(spans.begin() + tag.a);
        return {withSpans(run.setup(), spans, 0).copy(), "remove a whistle"};
    }
    if (gesture.kind != Gesture::Kind::drag)
        return {};
    int edited = tag.a;
    if (tag.kind == "whistle edge") {
        double& end = tag.b == 0 ? spans[edited].start : spans[edited].end;
        end = inRecording(end + gesture.moved.x);
    } else if (tag.kind == "sound" && !gesture.trail.empty() && sizeOf(spans) < limits::whistles) {
        const auto [start, end] = std::minmax(gesture.trail.front().x, gesture.trail.back().x);
        const auto place = std::ranges::upper_bound(spans, start, {}, &TimeSpan::start);
        edited = static_cast<int>(place - spans.begin());
        spans.insert(place, {inRecording(start), inRecording(end)});
    } else {
        return {};
    }
    if (const double seconds = spans[edited].end - spans[edited].start;
        seconds < shortestMarked || seconds > limits::whistleSeconds)
        return {};
    return {withSpans(run.setup(), spans, edited).copy(), "mark a whistle"};
}

} // namespace

Affordance WhistleRun::affordance(const View& view, const Tag& tag) const {
    using Grip = Affordance::Grip;
    if (tag.kind == "whistle")
        return {.tip = "Click to select this whistle.", .removal = whistles_.size() > 1 ? "This is no whistle" : ""};
    if (tag.kind == "whistle edge")
        return {Grip::horizontal, "Drag to trim the whistle."};
    if (tag.kind == "sound")
        return {view.viewport.width > 0 ? Grip::drawOrPan : Grip::draw,
                view.viewport.width > 0 ? "Drag to pan; with Shift, to mark a whistle."
                                        : "Drag across a whistle to mark it. Scroll to zoom."};
    if (tag.kind == "shift")
        return {Grip::vertical, "Drag the copy up or down."};
    return {.tip = tag.kind == "rival" ? "Click to compare with this one." : ""};
}

Result<Change> WhistleRun::edit(const View& /*view*/, const Gesture& gesture) const {
    const Tag& tag = gesture.tag;
    if (tag.kind == "whistle" && gesture.kind == Gesture::Kind::click)
        return tag.a == selected_ ? Change() : Change{withValue(setup_, "select", Indices{tag.a}), "select a whistle"};
    if (tag.kind == "rival")
        return Change{withValue(setup_, "select", Indices{selected_, tag.a}), "select a whistle"};
    if (tag.kind == "shift" && gesture.kind == Gesture::Kind::drag)
        return Change{
            withValue(setup_, "shift",
                      Numbers{std::clamp(snapped(transposition_.kilohertz + gesture.moved.y, 0.1), -100.0, 100.0)}),
            "shift the pitch"};
    if (tag.kind == "hand over")
        return Change{.errand = SeriesPair{fmt::format("Whistle {} against whistle {}", selected_ + 1, rival() + 1),
                                           featuresOf(selected_),
                                           featuresOf(rival()),
                                           {},
                                           Normalisation::lengths}};
    return editSpans(*this, gesture);
}

} // namespace trellis::whistle_lab
