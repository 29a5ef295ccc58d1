#pragma once

#include "core/dtw/dtw.h"
#include "ui/lesson/lab.h"

/// Two series and the path that matches them, as every lab shows them. x is drawn in the ink of transitions and y in
/// that of outputs. Of several features, the first is drawn.
namespace trellis {

constexpr Ink inkOfX = Ink::transition;
constexpr Ink inkOfY = Ink::output;

/// A series as a line from `firstX` on, raised by `lift`.
Chart::Curve curveOf(const Series& series, Ink ink, double firstX = 1, double lift = 0);

std::vector<Text> legendOf(const Text& xName = italic("x"), const Text& yName = italic("y"));

struct MatchOptions {
    Text xName = italic("x");
    Text yName = italic("y");
    std::optional<Pair> focus;
    /// Tags match lines {"cell", i, j} and samples {"sample", series, frame}.
    bool tagged = false;
};

/// x above y, with a line for each pair of the path.
Chart matchChart(const Series& x, const Series& y, std::span<const Pair> path, const MatchOptions& options = {});

/// y over x, either on its own time or warped onto that of x. The two charts blend into each other point by point.
Chart overlayChart(const Series& x, const Series& y, std::span<const Pair> path, bool warped);

} // namespace trellis
