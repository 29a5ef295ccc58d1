#include "ui/labs/band/run.h"

#include "ui/lesson/parts/layout.h"
#include "ui/lesson/parts/warp_figure.h"
#include "ui/lesson/working.h"

#include <algorithm>

namespace trellis::band_lab {
namespace {

constexpr int mostClassesShown = 12;
constexpr int mostCurvesOfClass = 8;
constexpr int mostMarkedRadii = 120;

Text errorsOf(const Classification& result) {
    return equation(fmt::format("{} / {}", result.errors, result.nearest.size()), percent(result.errorRate()).bold());
}

Frame classesPage(const BandRun& run) {
    std::vector<std::string> labels;
    std::vector<Chart> charts;
    Range range{infinity, -infinity};
    for (const Example& example : *run.study().train) {
        const auto index = static_cast<int>(std::ranges::find(labels, example.label) - labels.begin());
        if (index == sizeOf(labels) && index < mostClassesShown) {
            labels.push_back(example.label);
            charts.emplace_back();
        }
        if (index == sizeOf(labels) || sizeOf(charts[index].curves) == mostCurvesOfClass)
            continue;
        // The first of each class is drawn last, and strongly.
        auto& curves = charts[index].curves;
        curves.insert(curves.begin(), curveOf(*example.series, curves.empty() ? inkOfX : Ink::muted));
        curves.front().thin = curves.size() > 1;
        range = {std::min(range.low, example.series->values.col(0).minCoeff()),
                 std::max(range.high, example.series->values.col(0).maxCoeff())};
    }
    const int perRow = sizeOf(labels) <= 3 ? sizeOf(labels) : std::min(4, (sizeOf(labels) + 1) / 2);
    Split rows{false,
               std::vector<Figure>((sizeOf(labels) + perRow - 1) / perRow, {Split{true, std::vector<Figure>(perRow)}})};
    for (int k = 0; k < sizeOf(labels); ++k) {
        charts[k].x = {.range = {0, 1.0 * longestOf(*run.study().train)}, .wholeNumbers = true};
        charts[k].y = {roomy(range)};
        std::get<Split>(rows.parts[k / perRow].content).parts[k % perRow] = {std::move(charts[k]), 1,
                                                                             Text("class " + labels[k]).bold()};
    }
    return {
        .title = "Labelled series",
        .figure = {std::move(rows)},
        .formula = BandRun::describe(*run.study().train),
        .sentence =
            "A new series takes the label of its nearest neighbour under DTW. How far should it be allowed to warp?"};
}

/// The errors up to `shownUpTo`, with one of them picked out.
Figure errorChart(const Study& study, int shownUpTo, std::optional<int> picked) {
    double worst = 0.05;
    for (const auto& [radius, result] : study.leftOut)
        worst = std::max(worst, result->errorRate());
    const int widest = std::max(study.widest, study.leftOut.empty() ? 0 : study.leftOut.rbegin()->first);
    Chart chart{
        {.range = {-0.02 * widest - 0.1, 1.02 * widest + 0.3}, .label = "radius R, in samples", .wholeNumbers = true},
        {roomy({0, 110 * worst})},
        {{.ink = inkOfX}}};
    for (const auto& [radius, result] : study.leftOut) {
        const Point at{1.0 * radius, 100 * result->errorRate()};
        if (radius > shownUpTo)
            break;
        chart.curves[0].points.push_back(at);
        if (widest <= mostMarkedRadii && radius != picked)
            chart.markers.push_back({at, inkOfX, {}, {"radius", radius}});
    }
    if (picked) {
        const double rate = study.leftOut.at(*picked)->errorRate();
        chart.markers.push_back({.at = {1.0 * *picked, 100 * rate},
                                 .ink = Ink::best,
                                 .label = percent(rate).bold(),
                                 .stem = true,
                                 .large = true});
    }
    return {std::move(chart), 1.9, Text("leave-one-out error on the training set, %").in(Ink::muted)};
}

Figure testTable(const BandRun& run) {
    const Study& study = run.study();
    TableFigure table{{study.tested ? "on the test set" : "left out; no test set", "error"}};
    const auto others = [&](bool unbounded) {
        for (const auto& [radius, rate] : study.otherTestErrors)
            if ((radius > 0) == unbounded && radius != study.radius)
                table.rows.push_back({{unbounded ? "no band" : "radius 0, no warping", percent(rate)}});
    };
    others(false);
    table.rows.push_back({{Text(fmt::format("radius {}", study.radius)).in(Ink::best).bold(),
                           percent(run.verdicts()->errorRate()).in(Ink::best).bold()}});
    others(true);
    return {std::move(table), 0.5};
}

Figure mistakeTable(const BandRun& run, int first) {
    if (run.mistakes().empty())
        return {Text("No series is misclassified.").in(Ink::muted)};
    TableFigure table{{"misclassified", "is", "taken for"}, {}, 3};
    for (int k = std::max(0, first - 4); k < sizeOf(run.mistakes()); ++k) {
        const Example& example = run.judged()[run.mistakes()[k]];
        const int nearest = run.verdicts()->nearest[run.mistakes()[k]].index;
        table.rows.push_back({{Text(example.name).in(k == first ? Ink::best : Ink::transition).bold(k == first),
                               example.label, nearest < 0 ? "no path" : (*run.study().train)[nearest].label},
                              {"mistake", k}});
    }
    return {std::move(table)};
}

Frame radiusPage(const BandRun& run, int index) {
    const auto& [radius, result] = *std::next(run.study().leftOut.begin(), index);
    return {.title = "Which band is best?",
            .figure = {Split{true, {errorChart(run.study(), radius, radius), {}}}},
            .formula = "error(" + italic("R") + fmt::format(" = {}) = ", radius) + errorsOf(*result),
            .sentence =
                radius == 0
                    ? "Each training series is left out in turn, and labelled by its nearest among the rest. Radius 0 "
                      "allows no warping."
                    : "A wider band forgives more differences in timing, also those that tell the classes apart."};
}

Frame choicePage(const BandRun& run) {
    const Study& study = run.study();
    Frame frame{.title = "Which band is best?"};
    if (!study.searched) {
        frame.figure = {Split{true, {errorChart(study, study.widest, {}), {}}}};
        setWorking(
            frame,
            {fmt::format("{} of {} radii done", study.leftOut.size(), study.widest + 1),
             "The widest band goes first: its costs are lower bounds that spare most of the work for the others."});
        return frame;
    }
    const bool given = !run.setup().radius.empty();
    frame.result = fmt::format("radius {}", study.radius) +
                   (study.tested ? ", test error " + percent(study.tested->errorRate()) : Text());
    frame.figure = {Split{true,
                          {errorChart(study, std::numeric_limits<int>::max(), study.radius),
                           {Split{false, {testTable(run), mistakeTable(run, -1)}}}}}};
    frame.formula = italic("R") + fmt::format(" = {}:  left out, ", study.radius) +
                    errorsOf(*study.leftOut.at(study.radius)) +
                    (study.tested ? ";  on the test set, " + errorsOf(*study.tested) : Text());
    frame.sentence =
        given ? "This radius was given, not chosen. Picking the one with the best test error would flatter it."
              : "The fewest errors win, and the narrowest band wins a tie. The test set has no say in the choice.";
    if (given)
        frame.offers = {{"Choose by leave-one-out", {"choose"}}};
    return frame;
}

Frame mistakePage(const BandRun& run, int index) {
    const Example& query = run.judged()[run.mistakes()[index]];
    const Neighbour nearest = run.verdicts()->nearest[run.mistakes()[index]];
    Frame frame{.title = fmt::format("Mistake {} of {}", index + 1, run.mistakes().size())};
    if (nearest.index < 0) {
        frame.figure = {
            Split{true, {{overlayChart(*query.series, *query.series, {}, false), 2.4}, mistakeTable(run, index)}}};
        setWorking(frame, {query.name + " has no neighbour",
                           "At this radius the band allows no path to any training series."});
        return frame;
    }
    const Example& other = (*run.study().train)[nearest.index];
    const Warp warp = dtw({.x = query.series, .y = other.series, .band = {.radii = {1.0 * run.study().radius}}});
    const Figure matches{
        matchChart(*query.series, *other.series, warp.path,
                   {query.name + ", class " + query.label, "its neighbour, " + other.name + ", class " + other.label}),
        1.25};
    const Figure overlay{overlayChart(*query.series, *other.series, warp.path, true), 1,
                         Text("the neighbour, warped onto it").in(Ink::muted)};
    frame.figure = {Split{true, {{Split{false, {matches, overlay}}, 2.4}, mistakeTable(run, index)}}};
    frame.result = "class " + query.label + " taken for " + other.label;
    setWorking(frame, {equation("distance", number(distanceOf(warp.cost(), Cost::squared)).bold()),
                       "Within the band, no training series of its own class comes as near as this one does."});
    frame.offers = {{"Open in the DTW lab", {"hand over", index}}};
    return frame;
}

} // namespace

Frame BandRun::show(const View& view) const {
    constexpr std::array features{"raw values", "changes", "z-scores"};
    const Cursor cursor = timeline_.cursorAt(timeline_.stepOf(view.cursor));
    Frame frame = cursor.phase == "classes"   ? classesPage(*this)
                  : cursor.phase == "mistake" ? mistakePage(*this, cursor.column)
                  : cursor.phase == "radius"  ? radiusPage(*this, cursor.column)
                                              : choicePage(*this);
    if (view.blank && (cursor.phase == "radius" || cursor.phase == "choice")) {
        frame = {.title = frame.title, .figure = errorChart(study_, -1, {})};
        setWorking(frame, {"error(" + italic("R") + ") = ?",
                           "Sketch the error against the radius. What goes wrong at each end?"});
    }
    if (!study_.status)
        setWorking(frame, {Text("These series cannot be compared").in(Ink::warning).bold(),
                           capitalised(study_.status.error().message()) + "."});
    frame.result = frame.result.in(Ink::best);
    frame.conventions = {
        fmt::format("{} training and {} test series", study_.train->size(), study_.test ? study_.test->size() : 0),
        Text(features.at(static_cast<int>(setup_.features))).tagged({"features"}), "nearest neighbour",
        "squared cost, unit steps", "within R of the corner-to-corner line"};
    return frame;
}

} // namespace trellis::band_lab
