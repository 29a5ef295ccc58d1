#include "ui/labs/mixture/run.h"

#include "ui/lesson/parts/gaussian_figure.h"
#include "ui/lesson/parts/layout.h"
#include "ui/lesson/parts/model_figure.h"
#include "ui/lesson/working.h"

namespace trellis::mixture_lab {
namespace {

constexpr int mostDrawnPoints = 5000;
constexpr int mostDraggedPoints = 600;

/// Each bar divided among the components, and the whole scaled as a density. Returns the greatest height.
double addHistogram(Chart& chart, const Series& points, const Matrix& shares) {
    const int bins = std::clamp(static_cast<int>(3 * std::sqrt(points.frames())), 12, 60);
    const double width = chart.x.range.size() / bins;
    Matrix heights = Matrix::Zero(bins, std::max(1, shares.cols()));
    for (int k = 0; k < points.frames(); ++k) {
        auto bar =
            heights.row(std::clamp(static_cast<int>((points.values(k, 0) - chart.x.range.low) / width), 0, bins - 1));
        if (shares.size() > 0)
            bar += shares.row(k);
        else
            bar[0] += 1;
    }
    heights /= points.frames() * width;
    for (int bin = 0; bin < bins; ++bin)
        for (int k = 0; k < heights.cols(); ++k)
            if (const double base = heights.row(bin).head(k).sum(), left = chart.x.range.low + bin * width;
                heights(bin, k) > 0.003 * heights.maxCoeff())
                chart.bricks.push_back({{left, left + width},
                                        {base, base + heights(bin, k)},
                                        shares.size() > 0 ? inkOfState(k) : Ink::muted,
                                        {"bar", bin, k}});
    return heights.rowwise().sum().maxCoeff();
}

Figure componentTable(const Mixture& mixture) {
    TableFigure table{{"", "weight", "mean", "width"}};
    for (int k = 0; k < sizeOf(mixture); ++k)
        table.rows.push_back({{Text(std::to_string(k + 1)).in(inkOfState(k)).bold(), number(mixture[k].weight, 2),
                               vectorText(mixture[k].mean), vectorText(mixture[k].covariance.diagonal().cwiseSqrt())}});
    return {std::move(table), 0.8};
}

const char* howItEnded(const MixtureFit& fit) {
    return fit.isFloored
               ? "A Gaussian has shrunk onto a few points, and only the floor on its width keeps the likelihood finite."
           : fit.isConverged ? "No update gains any more. More Gaussians would fit these points better still; see "
                               "whether they fit new ones."
                             : "It was still climbing when the updates ran out.";
}

Working refitOf(const Gaussian& first, int points) {
    const double size = first.weight * points;
    return {equation(Text("μ").in(inkOfState(0)) + sub("1") + " = Σ γ " + italic("x") +
                         " / Σ γ = " + vectorText(first.mean * size) + " / " + number(size),
                     vectorText(first.mean).bold()),
            "Each Gaussian takes the mean and the covariance of the points, weighted by its shares, and its weight is "
            "their sum over all the points."};
}

/// Of the most divided point, which shows it best.
Working sharingOf(const Mixture& mixture, const SeriesRef& points) {
    int point = 0;
    const Matrix divided = responsibilitiesOf(mixture, points);
    (divided.col(0).array() - 0.6).abs().minCoeff(&point);
    const Vector x = points->values.row(point).transpose();
    const Matrix logs = weightedLogs(mixture, std::make_shared<const Series>(Series{x.transpose()}));
    std::vector<Text> terms(std::min(4, logs.cols()));
    for (int k = 0; k < sizeOf(terms); ++k)
        terms[k] = fromLog(logs(0, k)).in(inkOfState(k));
    return {equation("γ" + sub("1") + " at " + vectorText(x) + " = " + terms.front() + " / (" + joined(terms, " + ") +
                         (logs.cols() > 4 ? " + …)" : ")"),
                     number(divided(point, 0)).bold()),
            "A point is shared among the Gaussians in proportion to each one's weight times its density there."};
}

} // namespace

Figure FitChapter::plot(const Mixture& mixture, const Matrix& shares, bool isStart) const {
    Chart chart{.x = {ranges_[0]}, .y = {ranges_[1]}, .surface = {"plane"}};
    chart.square =
        dimension() == 2 && ranges_[0].size() < 4 * ranges_[1].size() && ranges_[1].size() < 4 * ranges_[0].size();
    chart.y.hasTicks = dimension() == 2;
    if (!setup_.points)
        return {std::move(chart), 2};
    const Series& points = *setup_.points;
    const std::vector<std::string>& names = points.columns;
    chart.x.label = names.size() == 1 ? names[0] : "";
    if (dimension() == 1) {
        constexpr int fewPoints = 40;
        const double bars = addHistogram(chart, points, shares);
        chart.curves.push_back({.points = densityCurve(mixture, 0), .part = {"sum"}});
        // Bars of a few points are wider than the Gaussians on them. A collapsed one may still leave the chart.
        double peak = 0;
        for (const Point& point : chart.curves.back().points)
            peak = std::max(peak, points.frames() > fewPoints ? 0 : point.y);
        chart.y = {.range = {0, 1.25 * std::clamp(peak, bars, 3 * bars)}, .hasTicks = false};
        for (int k = 0; k < points.frames() && points.frames() <= fewPoints; ++k)
            chart.markers.push_back({.at = {points.values(k, 0), 0}, .tag = {"point", k}});
    } else {
        const int stride = (points.frames() - 1) / mostDrawnPoints + 1;
        for (int k = 0; k < points.frames(); k += stride)
            chart.cloud.points.push_back({points.values(k, 0), points.values(k, 1)});
        if (shares.size() > 0)
            chart.cloud.shares = shares(Eigen::seq(0, Eigen::last, stride), Eigen::all);
        if (points.frames() <= mostDraggedPoints)
            chart.cloud.tag = [](int k) { return Tag{"point", k}; };
    }
    for (int k = 0; k < sizeOf(mixture); ++k) {
        const Gaussian& own = mixture[k];
        chart.curves.push_back({.points = dimension() == 1 ? densityCurve({own}, 0) : ellipseOf(own),
                                .ink = inkOfState(k),
                                .dashed = dimension() == 1,
                                .part = {"component", k}});
        chart.markers.push_back(
            {.at = {own.mean[0], dimension() == 1 ? marginalDensity({own}, 0, own.mean[0]) : own.mean[1]},
             .ink = inkOfState(k),
             .label = Text(std::to_string(k + 1)).bold(),
             .tag = isStart ? Tag{"start", k} : Tag(),
             .hollow = isStart,
             .large = true});
    }
    return {std::move(chart), 2, names.size() == 2 ? quiet(names[1] + " against " + names[0]) : Text(), "points"};
}

Frame FitChapter::emPage(const View& view) const {
    if (!setup_.points)
        return {.title = "Fit Gaussians to points",
                .figure = beside({plot({}, {}, false), slidersOf({dial()}, 1)}),
                .formula = "Click in some points",
                .sentence = "Or drop a file of them on the window: one or two columns, and a row for each point.",
                .offers = {{dimension() == 1 ? "In the plane" : "On a line", {"clear", 3 - dimension()}}}};
    const Cursor& at = view.cursor;
    const bool isE = at.phase == "em" && at.row == 0;
    const int shown = at.phase == "start" ? 0 : at.phase == "fit" ? updates() : at.column + at.row;
    const Mixture& mixture = fit_->mixtures[view.blank ? 0 : shown];
    const Matrix shares = at.phase == "start" || view.blank
                              ? Matrix()
                              : responsibilitiesOf(fit_->mixtures[at.phase == "em" ? at.column : shown], setup_.points);
    Chart climb{{.range = {0, std::max(4.0, updates() + 0.5)}, .label = "updates", .wholeNumbers = true},
                {roomy({fit_->meanLogs.front(), fit_->meanLogs.back()})},
                {{.ink = Ink::best}}};
    for (int k = 0; k <= shown && std::isfinite(fit_->meanLogs[k]); ++k)
        climb.curves[0].points.push_back({1.0 * k, fit_->meanLogs[k]});
    const Figure side = climb.curves[0].points.empty() ? Figure() : Figure{std::move(climb), 1, quiet("ln L a point")};
    Frame frame{.title = at.phase == "start" ? "A start"
                         : at.phase == "fit" ? "The fit"
                                             : fmt::format("Update {}: {}", at.column + 1,
                                                           isE ? "share the points out" : "refit each Gaussian"),
                .figure = beside({plot(mixture, shares, shown == 0),
                                  above({slidersOf({dial()}, 0.32), componentTable(mixture), side})}),
                .movesSlowly = at.phase == "em" && at.column < 4};
    if (at.phase != "em") {
        setWorking(
            frame,
            {equation("ln " + italic("L") + " a point", logNumber(fit_->meanLogs[shown]).bold()),
             at.phase == "start"
                 ? "Drag a ring to start from elsewhere, or click to add a point. EM climbs only the nearest hill."
                 : howItEnded(*fit_)});
        frame.offers = {{"Another start", {"anew"}}, {"Clear", {"clear", dimension()}}};
        if (at.phase == "fit" && sizeOf(mixture) == 2 && dimension() == 2)
            frame.offers.push_back({"Its boundary", {"two classes"}});
        return frame;
    }
    setWorking(frame, isE ? sharingOf(mixture, setup_.points) : refitOf(mixture.front(), setup_.points->frames()));
    return frame;
}

Frame FitChapter::heldOutPage(const View& view) const {
    if (!scores_)
        return {.title = "How many Gaussians?",
                .figure = {quiet("Fitting…")},
                .formula = "Three folds for each number",
                .sentence = "The other chapters can be looked at meanwhile."};
    const Scores& scores = *scores_;
    const int shown = view.cursor.column;
    const auto best =
        static_cast<int>(std::ranges::max_element(scores, {}, &std::pair<double, double>::second) - scores.begin());
    const bool isLast = shown + 1 == sizeOf(scores) && !view.blank;
    Chart chart{.x = {.range = {0.5, sizeOf(scores) + 0.5}, .label = "Gaussians", .wholeNumbers = true},
                .curves = {{.ink = Ink::output, .dashed = true}, {.ink = Ink::best}},
                .legend = {Text("fitted points").in(Ink::output), Text("held-out points").in(Ink::best)}};
    Extent extent;
    for (int k = 0; k < sizeOf(scores); ++k) {
        extent.add(scores[k].first);
        // One collapsed Gaussian can put a score so low that it would flatten the rest.
        extent.add(std::max(scores[k].second, scores[best].second - 2));
        if (k > shown)
            continue;
        chart.curves[0].points.push_back({k + 1.0, scores[k].first});
        if (view.blank)
            continue;
        chart.curves[1].points.push_back({k + 1.0, scores[k].second});
        chart.markers.push_back({.at = chart.curves[1].points.back(),
                                 .ink = Ink::best,
                                 .label = isLast && k == best ? Text("best").bold() : Text(),
                                 .tag = {"size", k + 1},
                                 .large = isLast && k == best});
    }
    chart.y.range = extent.roomy();
    return {.title = "How many Gaussians?",
            .result = isLast ? counted(best + 1, "Gaussian") : "",
            .figure = {std::move(chart), 1, quiet("ln L a point, over three folds")},
            .formula =
                equation("held out, with " + counted(shown + 1, "Gaussian"), logNumber(scores[shown].second).bold()),
            .sentence = "Each further Gaussian fits its own points better. Past some number it fits their accidents, "
                        "and new points fare worse."};
}

} // namespace trellis::mixture_lab
