#include "ui/labs/dtw/pages.h"

#include "ui/labs/dtw/working.h"
#include "ui/lesson/parts/series_figure.h"
#include "ui/lesson/parts/warp_figure.h"

#include <algorithm>

namespace trellis::dtw_lab {
namespace {

constexpr int mostPaddedDots = 60;

Text distanceLabel(double distance) {
    return std::isnan(distance) ? Text("too large") : std::isinf(distance) ? Text("no path") : number(distance, 4);
}

} // namespace

Frame seriesPage(const DtwRun& run) {
    const DtwSetup& setup = run.setup();
    Frame frame;
    frame.title = "The two series";
    Split both{.sideBySide = setup.x->dimension() > 1 || setup.y->dimension() > 1};
    for (const int index : {0, 1})
        both.parts.push_back(seriesFigure(index == 0 ? *setup.x : *setup.y, index,
                                          {.name = italic(index == 0 ? "x" : "y"),
                                           .ink = index == 0 ? inkOfX : inkOfY,
                                           .frames = std::max(setup.x->frames(), setup.y->frames())}));
    frame.figure = {std::move(both)};
    if (const Status status = run.status(); !status) {
        frame.result = Text("no answer").in(Ink::warning);
        setWorking(frame, {Text("These series cannot be warped").in(Ink::warning).bold(),
                           capitalised(status.error().message()) + "."});
        return frame;
    }
    frame.result = resultText(run);
    frame.resultIsAhead = true;
    setWorking(frame,
               {(italic("n") + " = " + grouped(setup.x->frames())).in(inkOfX) + " samples against " +
                    (italic("m") + " = " + grouped(setup.y->frames())).in(inkOfY),
                "How alike are they, if one may run faster than the other? Drag a sample, or draw across a chart."});
    return frame;
}

Frame paddedPage(const DtwRun& run, int sample, bool summed, bool blank) {
    const DtwSetup& setup = run.setup();
    Frame frame;
    const std::vector<double>& sums = run.comparisons().padded;
    const int length = sizeOf(sums);
    const int current = summed ? length - 1 : sample;
    Chart chart = overlayChart(*setup.x, *setup.y, {}, false);
    chart.y.range = {std::min(0.0, chart.y.range.low), std::max(0.0, chart.y.range.high)};
    chart.legend = legendOf();
    const auto pointOf = [&](int series, int t) {
        return t < sizeOf(chart.curves[series].points) ? chart.curves[series].points[t] : Point{t + 1.0, 0};
    };
    for (int t = 0; t <= current && !blank; t += 1 + length / 300)
        chart.links.push_back({pointOf(0, t), pointOf(1, t), {}, t == current && !summed});
    const int shorter = setup.x->frames() < setup.y->frames() ? 0 : 1;
    const int end = sizeOf(chart.curves[shorter].points);
    for (int t = end; t < length && length <= mostPaddedDots; ++t)
        chart.markers.push_back({.at = pointOf(shorter, t), .ink = chart.curves[shorter].ink, .hollow = true});
    if (end < length)
        chart.curves.push_back(
            {.points = {pointOf(shorter, end - 1), pointOf(shorter, end), pointOf(shorter, length - 1)},
             .ink = chart.curves[shorter].ink,
             .dashed = true});
    frame.title = "Sample against sample";
    frame.figure = {std::move(chart)};
    setWorking(frame, explainPadded(run, current));
    if (summed) {
        frame.result = "without warping " + distanceText(run, sums.back());
        setWorking(frame, {"distance = " + distanceText(run, sums.back()).bold(),
                           "The same shape, made faster or later, is punished at every sample: this measures "
                           "timing more than shape."});
    }
    if (blank)
        setWorking(frame, {"distance = ?", "Compare each sample with the one at the same time, and sum the costs."});
    return frame;
}

Frame warpPage(const DtwRun& run, bool warped) {
    const DtwSetup& setup = run.setup();
    Frame frame;
    frame.title = warped ? "y, warped onto x" : "Each on its own time";
    frame.result = resultText(run);
    Chart chart = overlayChart(*setup.x, *setup.y, run.warp().path, warped);
    chart.legend = legendOf();
    frame.figure = {std::move(chart)};
    frame.movesSlowly = true;
    const Text y = (italic("y") + sub("j")).in(inkOfY);
    setWorking(frame,
               warped ? Working{y + " is drawn at " + italic("i") + ", for each (" + italic("i") + ", " + italic("j") +
                                    ") of the path",
                                "Only time has changed, never a value. The gaps that are left make up the distance."}
                      : Working{y + " is drawn at " + italic("j"),
                                "Step forward to move each sample of y to the samples of x that it is matched with."});
    return frame;
}

Frame librariesPage(const DtwRun& run, bool blank) {
    const DtwSetup& setup = run.setup();
    Frame frame;
    TableFigure table{{"library", "cost", "steps", "band", "distance"}, {}, 4};
    for (int k = 0; k < sizeOf(conventions()); ++k) {
        const DtwSetup other = conventions()[k].appliedTo(setup);
        const WarpProblem problem = other.problem();
        const bool inForce = other.cost == setup.cost && other.steps == setup.steps &&
                             other.normalisation == setup.normalisation &&
                             (other.shape == setup.shape || !run.problem().band.isBounded());
        table.rows.push_back({{Text(conventions()[k].key).bold().in(inForce ? Ink::best : Ink::text),
                               costRule(other.cost), stepRule(*problem.pattern),
                               problem.band.isBounded()
                                   ? bandRule(problem)
                                   : Text(shapeNames()[static_cast<int>(other.shape)].key + ", if any").in(Ink::muted),
                               blank ? Text() : distanceLabel(run.conventionDistances()[k]).bold()},
                              {"like", k}});
    }
    frame.title = "Why is my number different?";
    frame.result = resultText(run);
    frame.figure = {Split{false,
                          {{std::move(table)},
                           {matchChart(*setup.x, *setup.y, blank ? std::span<const Pair>() : run.warp().path), 1.1}}}};
    setWorking(frame, {recurrence(*run.problem().pattern),
                       "Each row is right under its library's own defaults. Click one to work the matrix that way."});
    return frame;
}

} // namespace trellis::dtw_lab
