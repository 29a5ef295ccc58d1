#include "ui/lesson/parts/warp_figure.h"

#include <algorithm>

namespace trellis {
namespace {

constexpr int mostDots = 60;
constexpr int mostLinks = 70;

Range extremesOf(const Series& series) {
    return {series.values.col(0).minCoeff(), series.values.col(0).maxCoeff()};
}

Range extremesOf(const Series& x, const Series& y) {
    return {std::min(extremesOf(x).low, extremesOf(y).low), std::max(extremesOf(x).high, extremesOf(y).high)};
}

void addDots(const Chart::Curve& curve, std::optional<int> series, Chart& chart) {
    for (int k = 0; k < sizeOf(curve.points); ++k)
        chart.markers.push_back({curve.points[k], curve.ink, {}, series ? Tag{"sample", *series, k} : Tag()});
}

} // namespace

Chart::Curve curveOf(const Series& series, Ink ink, double firstX, double lift) {
    Chart::Curve curve{.ink = ink};
    curve.points.reserve(series.frames());
    for (int frame = 0; frame < series.frames(); ++frame)
        curve.points.push_back({firstX + frame, series.values(frame, 0) + lift});
    return curve;
}

std::vector<Text> legendOf(const Text& xName, const Text& yName) {
    return {("— " + xName).in(inkOfX).bold(), ("— " + yName).in(inkOfY).bold()};
}

Chart matchChart(const Series& x, const Series& y, std::span<const Pair> path, const MatchOptions& options) {
    // The room for each is that for both, in round figures, so that dragging one sample does not move the rest.
    const Range room = roomy(extremesOf(x, y));
    const double lift = 1.3 * room.size();
    const int longest = std::max(x.frames(), y.frames());
    Chart chart{.x = {.range = {-0.02 * longest - 0.3, 1.02 * longest - 0.7}, .hasTicks = false},
                .y = {.range = {room.low, room.high + lift}, .hasTicks = false},
                .curves = {curveOf(x, inkOfX, (longest - x.frames()) / 2.0, lift),
                           curveOf(y, inkOfY, (longest - y.frames()) / 2.0)},
                .legend = legendOf(options.xName, options.yName)};
    // A far shorter series is spread out, or its shape would be lost.
    for (Chart::Curve& curve : chart.curves)
        if (const double spread = longest / (2.5 * sizeOf(curve.points)); spread > 1)
            for (Point& point : curve.points)
                point.x = (longest - 1) / 2.0 + (point.x - (longest - 1) / 2.0) * spread;
    const auto link = [&](Pair pair, bool inFocus) {
        chart.links.push_back({chart.curves[0].points[pair.i], chart.curves[1].points[pair.j],
                               options.tagged ? Tag{"cell", pair.i, pair.j} : Tag(), inFocus});
    };
    for (int k = sizeOf(path) - 1; k >= 0; k -= 1 + (sizeOf(path) - 1) / mostLinks)
        link(path[k], false);
    if (options.focus)
        link(*options.focus, true);
    for (int series = 0; series < 2 && longest <= mostDots; ++series)
        addDots(chart.curves[series], options.tagged ? std::optional(series) : std::nullopt, chart);
    return chart;
}

Chart overlayChart(const Series& x, const Series& y, std::span<const Pair> path, bool warped) {
    const int longest = std::max(x.frames(), y.frames());
    Chart chart{.x = {.range = {0.5, longest + 0.5}, .label = "sample", .wholeNumbers = true},
                .y = {roomy(extremesOf(x, y))},
                .curves = {curveOf(x, inkOfX), path.empty() ? curveOf(y, inkOfY) : Chart::Curve{.ink = inkOfY}}};
    for (const auto [i, j] : path)
        chart.curves[1].points.push_back({1.0 + (warped ? i : j), y.values(j, 0)});
    for (int series = 0; series < 2 && longest <= mostDots; ++series)
        addDots(chart.curves[series], std::nullopt, chart);
    return chart;
}

} // namespace trellis
