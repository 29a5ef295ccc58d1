#pragma once

#include "core/series.h"
#include "ui/lesson/figure.h"

namespace trellis {

/// A surface to draw on, tagged {"pad"}.
inline Chart padChart() {
    return {.x = {{0, 100}}, .y = {{0, 100}}, .surface = {"pad"}, .square = true, .bare = true};
}

/// The first two features of each frame.
inline std::vector<Point> pointsOf(const Series& series) {
    std::vector<Point> points(series.frames());
    for (int t = 0; t < series.frames(); ++t)
        points[t] = {series.values(t, 0), series.values(t, 1)};
    return points;
}

/// The first `count` points of a stroke, from a ring at its start to a dot at its tip.
inline void addStroke(Chart& chart, const Series& stroke, int count) {
    std::vector<Point> points = pointsOf(stroke);
    points.resize(std::min(count, stroke.frames()));
    if (points.empty())
        return;
    chart.markers.push_back({.at = points.front(), .hollow = true});
    chart.markers.push_back({.at = points.back(), .large = true});
    chart.curves.push_back({.points = std::move(points), .part = {"stroke"}});
}

} // namespace trellis
