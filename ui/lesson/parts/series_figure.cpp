#include "ui/lesson/parts/series_figure.h"

#include "core/formats/number.h"

#include <algorithm>

namespace trellis {
namespace {

constexpr int mostHandles = 60;
constexpr int mostFeatures = 4;
constexpr int sampleDigits = 5;

/// A running sum starts at frame 0.
Chart::Axis timeAxis(int frames, bool labelled, bool summed) {
    return {.range = {!summed                 ? 0.5
                      : frames <= mostHandles ? -0.3
                                              : 0,
                      frames + 0.5},
            .label = labelled ? "frame t" : "",
            .wholeNumbers = true};
}

Chart featureChart(const Series& series, int index, int feature, const SeriesLook& look, bool last) {
    const Text name = look.name.empty()         ? featureName(series, feature, series.dimension())
                      : series.dimension() == 1 ? look.name
                                                : look.name + sub(std::to_string(feature + 1));
    Chart chart{.x = timeAxis(std::max(series.frames(), look.frames), last, look.summed),
                .y = {valueRange(series, feature), name.in(look.ink)},
                .surface = series.words.empty() ? Tag{"sketch", index, 0, feature} : Tag()};
    const double margin = chart.y.range.size() / 6; // for the labels
    chart.y.range = {chart.y.range.low - (chart.y.range.low < 0 ? margin : 0), chart.y.range.high + margin};
    if (!series.words.empty())
        chart.y = {.range = {-0.5, sizeOf(series.words) - 0.5}, .names = series.words};
    if (series.frames() > mostHandles)
        chart.curves.push_back({.ink = look.ink});
    for (int frame = 0; frame < series.frames(); ++frame) {
        const Point at{frame + 1.0, series.values(frame, feature)};
        if (series.frames() > mostHandles)
            chart.curves.back().points.push_back(at);
        else
            chart.markers.push_back({at,
                                     look.ink,
                                     series.words.empty() ? number(at.y, sampleDigits).bold() : Text(),
                                     {"sample", index, frame, feature},
                                     series.words.empty()});
    }
    return chart;
}

Chart heightChart(const Series& series, int index) {
    const std::vector<double> heights = runningSum(series);
    const std::string name = series.columns.empty() ? "" : series.columns.front();
    const std::string delta = name.starts_with("Δ") ? "Δ" : "d";
    const bool isDelta = name.starts_with(delta) && name.size() == delta.size() + 1;
    Range range = roomy({std::ranges::min(heights), std::ranges::max(heights)});
    range.high += range.size() / 8;
    Chart chart{timeAxis(series.frames(), true, true),
                {range, isDelta ? name.substr(delta.size()) : "sum"},
                {{.ink = Ink::muted}}};
    for (int t = 0; t < sizeOf(heights); ++t) {
        chart.curves.back().points.push_back({1.0 * t, heights[t]});
        if (t > 0 && series.frames() <= mostHandles)
            chart.markers.push_back(
                {{1.0 * t, heights[t]}, Ink::text, number(heights[t], sampleDigits), {"height", index, t - 1}});
    }
    return chart;
}

Result<double> typedValue(const Series& series, const std::string& text) {
    if (series.words.empty())
        return readNumber(text);
    return parseSeries(text, {.dimension = 1, .words = series.words}).map([](const Series& typed) {
        return typed.values(0, 0);
    });
}

/// Each frame that the stroke has passed takes the height at which it last did.
Series drawnOver(Series series, int feature, const std::vector<Point>& trail, const Snap& snap) {
    std::vector<double> heights(series.frames(), notGiven);
    for (int k = 1; k < sizeOf(trail); ++k) {
        const Point from = trail[k - 1];
        const Point to = trail[k];
        const auto frameAt = [&](double x) {
            return static_cast<int>(std::clamp(std::round(x), 0.0, series.frames() + 1.0)) - 1;
        };
        for (int frame = std::max(0, frameAt(std::min(from.x, to.x)));
             frame <= std::min(series.frames() - 1, frameAt(std::max(from.x, to.x))); ++frame) {
            const double along = from.x == to.x ? 1 : (frame + 1 - from.x) / (to.x - from.x);
            if (std::isnan(heights[frame]) || along >= 0)
                heights[frame] = std::lerp(from.y, to.y, std::clamp(along, 0.0, 1.0));
        }
    }
    for (int frame = 0; frame < series.frames(); ++frame)
        if (!std::isnan(heights[frame]))
            series.values(frame, feature) = snap(heights[frame], feature);
    return series;
}

Series withFrames(Series series, int frame, int copies) {
    std::vector<int> order;
    for (int t = 0; t < series.frames(); ++t)
        order.insert(order.end(), t == frame ? copies : 1, t);
    series.values = series.values(order, Eigen::all).eval();
    return series;
}

} // namespace

Text featureName(const Series& series, int feature, int dimension) {
    if (sizeOf(series.columns) == dimension)
        return series.columns[feature];
    return dimension == 1 ? italic("o") : italic("o") + sub(std::to_string(feature + 1));
}

Text frameText(const Series& series, int frame) {
    if (!series.words.empty())
        return series.symbol(frame);
    std::vector<Text> values;
    for (int feature = 0; feature < std::min(series.dimension(), mostFeatures); ++feature)
        values.push_back(number(series.values(frame, feature), sampleDigits));
    if (series.dimension() > mostFeatures)
        values.emplace_back("…");
    return series.dimension() == 1 ? values.front() : "(" + joined(values, ", ") + ")";
}

Range valueRange(const Series& series, int feature) {
    Range range{series.values.col(feature).minCoeff(), series.values.col(feature).maxCoeff()};
    if (std::min(std::abs(range.low), std::abs(range.high)) <= 2 * range.size())
        range = {std::min(range.low, 0.0), std::max(range.high, 0.0)};
    return roomy(range);
}

SignalTrack signalTrack(const Series& series, int index, int feature) {
    return {featureName(series, feature, series.dimension()),
            [&series, feature](int frame) { return series.values(frame, feature); },
            [&series, feature](int frame) {
                return series.words.empty() ? number(series.values(frame, feature), sampleDigits)
                                            : series.symbol(frame);
            },
            [index, feature](int frame) { return Tag{"sample", index, frame, feature}; },
            valueRange(series, feature),
            series.words.empty()};
}

Figure seriesFigure(const Series& series, int index, const SeriesLook& look) {
    Split stack;
    const int shown = std::min(series.dimension(), mostFeatures);
    for (int feature = 0; feature < shown; ++feature)
        stack.parts.push_back({featureChart(series, index, feature, look, !look.summed && feature + 1 == shown)});
    if (look.summed)
        stack.parts.push_back({heightChart(series, index), 1.1});
    return {std::move(stack)};
}

std::optional<Affordance> seriesAffordance(const Series& series, const Tag& tag) {
    if (tag.kind == "height")
        return Affordance{Affordance::Grip::vertical, "Drag the height: the changes before and after it follow."};
    if (tag.kind == "sketch")
        return Affordance{Affordance::Grip::draw, "Drag across the chart to draw the series."};
    if (tag.kind != "sample")
        return std::nullopt;
    const bool isWord = !series.words.empty();
    return Affordance{isWord ? Affordance::Grip::none : Affordance::Grip::vertical,
                      isWord ? "Double-click to type another."
                             : "Drag up or down, or double-click to type; right-click for more.",
                      isWord ? series.symbol(tag.b) : numberSymbol(series.values(tag.b, tag.c)),
                      series.frames() > 1 ? "Delete this frame" : "",
                      {{"Repeat this frame", {"repeat frame", tag.a, tag.b}}}};
}

Result<SeriesRef> editSeries(const Series& series, const Gesture& gesture, const Snap& snap) {
    using Kind = Gesture::Kind;
    const Tag& tag = gesture.tag;
    const auto share = [](Series edited) { return std::make_shared<const Series>(std::move(edited)); };
    if (tag.kind == "repeat frame")
        return share(withFrames(series, tag.b, 2));
    if (tag.kind == "sketch" && gesture.kind == Kind::drag)
        return share(drawnOver(series, tag.c, gesture.trail, snap));
    if (tag.kind != "sample" && tag.kind != "height")
        return nullptr;
    if (gesture.kind == Kind::remove && series.frames() > 1)
        return share(withFrames(series, tag.b, 0));
    if (gesture.kind != Kind::drag && gesture.kind != Kind::type)
        return nullptr;
    const double before = series.values(tag.b, tag.c);
    const Result<double> value =
        gesture.kind == Kind::type ? typedValue(series, gesture.text) : snap(before + gesture.moved.y, tag.c);
    TRELLIS_CHECK(value);
    Series edited = series;
    edited.values(tag.b, tag.c) = *value;
    if (tag.kind == "height" && tag.b + 1 < series.frames())
        edited.values(tag.b + 1, 0) =
            snapped(series.values(tag.b + 1, 0) - (*value - before), dragStep(valueRange(series, 0)) * 1e-9);
    return share(std::move(edited));
}

} // namespace trellis
