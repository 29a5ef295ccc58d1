#include "ui/labs/train/picture.h"
#include "ui/labs/train/working.h"
#include "ui/lesson/parts/gaussian_figure.h"
#include "ui/lesson/parts/model_figure.h"
#include "ui/lesson/parts/series_figure.h"

#include <numbers>

namespace trellis::train_lab {
namespace {

/// Less than this much of a frame is not drawn.
constexpr double leastShare = 0.02;
/// With more frames than this, a histogram has whole bars in place of a brick for each share.
constexpr int mostBrickFrames = 700;
/// The Gaussians whose numbers fit on the line above the chart.
constexpr int mostStated = 4;

std::vector<Point> densityOf(const Outputs& outputs, int state, int feature) {
    if (const auto* gaussians = std::get_if<GaussianOutputs>(&outputs))
        return densityCurve(gaussians->mixtures[state], feature);
    const double low = std::get<UniformOutputs>(outputs).low(state, feature);
    const double high = std::get<UniformOutputs>(outputs).high(state, feature);
    return {{low, 0}, {low, 1 / (high - low)}, {high, 1 / (high - low)}, {high, 0}};
}

std::vector<Point> scaledUp(std::vector<Point> points, double factor) {
    for (Point& point : points)
        point.y *= factor;
    return points;
}

/// With room for the means that the student has placed.
Range withMeans(Range range, const Outputs& outputs, int feature) {
    const Range data = range;
    if (const auto* gaussians = std::get_if<GaussianOutputs>(&outputs))
        for (const auto& mixture : gaussians->mixtures)
            for (const Gaussian& part : mixture)
                range = {std::min(range.low, std::max(part.mean[feature], data.low - data.size())),
                         std::max(range.high, std::min(part.mean[feature], data.high + data.size()))};
    const double spare = range.size() > 0 ? range.size() / 14 : std::max(1.0, std::abs(range.low) * 1e-3);
    return {range.low - spare, range.high + spare};
}

Text levelLabel(double probability, int levels, bool narrow) {
    if (levels > (narrow ? 8 : 18))
        return {};
    return probability > 0 && probability < 5e-4 ? Text("≈0") : number(probability, levels > 8 ? 2 : 3).bold();
}

} // namespace

Matrix Picture::Bins::totals(const Matrix& shares) const {
    Matrix sums = Matrix::Zero(count, shares.cols());
    for (int cell = 0; cell < shares.rows(); ++cell)
        if (ofCell[cell] >= 0)
            sums.row(ofCell[cell]) += shares.row(cell);
    return sums;
}

Picture::Bins Picture::binsOf(int feature) const {
    const Range data = rangeOf(feature);
    const double wanted = data.size() > 0 ? data.size() / std::clamp(std::sqrt(shares_.rows()), 18.0, 40.0) : 1;
    const double decade = std::pow(10.0, std::floor(std::log10(wanted)));
    double width = decade * (wanted < 1.5 * decade ? 1 : wanted < 3.5 * decade ? 2 : wanted < 7.5 * decade ? 5 : 10);
    if (std::ranges::all_of(corpus_.watched,
                            [&](int frame) { return std::fmod(corpus_.frames->values(frame, feature), 1) == 0; }))
        width = std::max(width, 1.0);
    const double first = std::floor(data.low / width + 0.5) - 0.5;
    Bins bins{.count = std::clamp(static_cast<int>(data.high / width - first) + 1, 1, 100)};
    bins.range = {first * width, (first + bins.count) * width};
    for (int cell = 0; cell < shares_.rows(); ++cell)
        bins.ofCell.push_back(std::clamp(static_cast<int>(value(cell, feature) / width - first), 0, bins.count - 1));
    return bins;
}

Vector Picture::massOf(int index) const {
    if (index > 0)
        return moment_.training->iterations[index - 1]->expectation.shares.colwise().sum().transpose().cwiseMax(1);
    return Vector::Constant(shares_.cols(), 1.0 * shares_.rows() / shares_.cols());
}

std::vector<int> Picture::trail() const {
    const int longest = run_.plotted().size() == 2 ? 3 : 6;
    std::vector<int> indices;
    // The present model's own outline lies under it, ready to be left behind.
    for (int index = std::max(0, outputsOf_ - longest);
         index <= outputsOf_ && shares_.cols() <= stateInks && moment_.kind != Moment::Kind::start; ++index)
        indices.push_back(index);
    return indices;
}

Chart::Curve Picture::outline(std::vector<Point> points, int index, int state, int component) const {
    return {.points = std::move(points),
            .ink = inkOfState(state),
            .thin = true,
            .strength = 0.55 - 0.06 * (outputsOf_ - index),
            .part = {"outline", index, state, component}};
}

void Picture::addBricks(const Bins& bins, const Matrix& heights, bool fixedSlots, Chart& chart) const {
    const Matrix totals = bins.totals(heights);
    const Eigen::Array<bool, Eigen::Dynamic, Eigen::Dynamic> present =
        bins.totals(shares_).array() >= (fixedSlots ? -1 : 2 * leastShare);
    // Symbols have a place for each state. Along an axis, each shorter pile stands in front of the taller, and
    // narrower.
    const auto slot = [&](int bin, int state) {
        const auto taller =
            static_cast<double>((totals.row(bin).head(state).array() >= totals(bin, state)).count() +
                                (totals.row(bin).tail(totals.cols() - state).array() > totals(bin, state)).count());
        const double inset = 0.5 - 0.5 / (1 + 0.45 * taller);
        const Range within = fixedSlots
                                 ? Range{0.12 + 0.76 * state / totals.cols(), 0.12 + 0.76 * (state + 1) / totals.cols()}
                                 : Range{inset, 1 - inset};
        return Range{bins.range.low + (bin + within.low) * bins.width(),
                     bins.range.low + (bin + within.high) * bins.width()};
    };
    const bool loose = shares_.rows() <= mostBrickFrames;
    Matrix piled = Matrix::Zero(bins.count, shares_.cols());
    for (int cell = 0; cell < shares_.rows() && loose; ++cell) {
        const int bin = bins.ofCell[cell];
        for (int state = 0; state < shares_.cols() && bin >= 0; ++state) {
            if (shares_(cell, state) < leastShare || !present(bin, state))
                continue;
            const int example = corpus_.exampleOf(corpus_.watched[cell]);
            const double below = std::exchange(piled(bin, state), piled(bin, state) + heights(cell, state));
            chart.bricks.push_back({slot(bin, state),
                                    {below, piled(bin, state)},
                                    inkOfState(state),
                                    {"brick", sharing_, cell, state},
                                    StripsFigure{.number = number_}.partOf(cell, state),
                                    1.0 * (corpus_.watched[cell] - corpus_.starts[example]) / corpus_.length(example)});
        }
    }
    // What is too slight for bricks of its own still counts.
    for (int bin = 0; bin < bins.count; ++bin)
        for (int state = 0; state < shares_.cols(); ++state)
            if (present(bin, state) && totals(bin, state) > 1.01 * piled(bin, state))
                chart.bricks.push_back({slot(bin, state),
                                        {piled(bin, state), totals(bin, state)},
                                        inkOfState(state),
                                        {"bar", loose ? sharing_ : 0, bin, state}});
    std::ranges::stable_sort(chart.bricks, std::greater(), [&](const Chart::Brick& brick) {
        return std::round(100 * brick.x.size() / bins.width());
    });
}

Chart Picture::histogram(int feature) const {
    const Bins bins = binsOf(feature);
    const Vector all = bins.totals(Matrix::Ones(shares_.rows(), 1));
    const Training& own = run_.study().starts.front();
    // One scale serves every step. A peak that would flatten all else runs off the top.
    double tallest = all.maxCoeff();
    for (int state = 0; state < shares_.cols(); ++state) {
        const double peak = std::ranges::max(densityOf(own.last().model.outputs, state, feature), {}, &Point::y).y;
        tallest = std::clamp(peak * own.last().expectation.shares.col(state).sum() * bins.width(), tallest,
                             1.3 * all.maxCoeff());
    }
    Chart chart{.x = {withMeans(bins.range, own.iterations.front()->model.outputs, feature),
                      featureName(*corpus_.frames, feature, corpus_.frames->dimension())},
                .y = {.range = {0, 1.06 * tallest}, .hasTicks = false}};
    addBricks(bins, shares_, false, chart);
    for (int bin = 0; bin < bins.count && shares_.sum() == 0; ++bin)
        chart.bricks.push_back({{bins.range.low + bin * bins.width(), bins.range.low + (bin + 1) * bins.width()},
                                {0, all[bin]},
                                Ink::muted,
                                {"bin", bin}});
    if (outputsOf_ >= 0)
        addDensities(feature, bins.width(), chart);
    return chart;
}

void Picture::addDensities(int feature, double binWidth, Chart& chart) const {
    const auto curveOf = [&](int index, int state) {
        return scaledUp(densityOf(moment_.training->iterations[index]->model.outputs, state, feature),
                        massOf(index)[state] * binWidth);
    };
    for (const int index : trail())
        for (int state = 0; state < shares_.cols(); ++state)
            chart.curves.push_back(outline(curveOf(index, state), index, state, 0));
    const auto* gaussians = std::get_if<GaussianOutputs>(&moment_.training->iterations[outputsOf_]->model.outputs);
    const Vector areas = massOf(outputsOf_) * binWidth;
    for (int state = 0; state < shares_.cols(); ++state) {
        const Ink ink = inkOfState(state);
        const std::vector<Point> points = curveOf(outputsOf_, state);
        chart.curves.push_back({.points = points, .ink = ink, .part = {"density", state}});
        if (gaussians == nullptr) {
            chart.markers.push_back({points[1], ink, number(points[1].x), tagged("low", state, 0, feature)});
            chart.markers.push_back({points[2], ink, number(points[2].x), tagged("high", state, 0, feature)});
            continue;
        }
        const std::vector<Gaussian>& mixture = gaussians->mixtures[state];
        const auto stated = [&](const char* symbol, const char* kind, int k, const Text& value) {
            return (symbol + value.bold()).in(ink).tagged(whose_ == editable ? Tag() : tagged(kind, state, k, feature));
        };
        for (int k = 0; k < sizeOf(mixture); ++k) {
            const auto at = [&](double x) {
                return Point{
                    x, std::min(areas[state] * marginalDensity({mixture[k]}, feature, x), 0.8 * chart.y.range.high)};
            };
            const double mean = mixture[k].mean[feature];
            const double deviation = mixture[k].deviation(feature);
            if (mixture.size() > 1)
                chart.curves.push_back({.points = scaledUp(densityCurve({mixture[k]}, feature), areas[state]),
                                        .ink = ink,
                                        .dashed = true,
                                        .thin = true,
                                        .part = {"component", state, k}});
            chart.markers.push_back({at(mean), ink,
                                     k == 0 && shares_.cols() <= mostStated ? Text(stateLabel(state)).bold() : Text(),
                                     tagged("mean", state, k, feature)});
            Point shoulder = at(mean + deviation);
            shoulder.y = std::min(shoulder.y, 0.61 * at(mean).y);
            chart.markers.push_back(
                {.at = shoulder, .ink = ink, .tag = tagged("width", state, k, feature), .hollow = true});
            chart.legend.push_back(
                (mixture.size() > 1 ? (fixed(mixture[k].weight, 2) + ":").in(ink) : inItsInk(state).bold()) + "  " +
                stated("μ ", "mean", k, numberAmid(mean, deviation)) + "  " +
                stated("σ ", "width", k, number(deviation)));
        }
    }
    if (sizeOf(chart.legend) > mostStated - (whose_ == onlyShown ? 1 : 0))
        chart.legend.clear();
}

Chart Picture::symbols(const LookupOutputs& lookup) const {
    const int count = sizeOf(lookup.symbols);
    const int states = shares_.cols();
    Bins bins{{-0.5, count - 0.5}, count};
    for (const int frame : corpus_.watched)
        bins.ofCell.push_back(lookup.column(corpus_.frames->symbol(frame)).value_or(-1));
    double tallest = 0;
    for (const Training& training : run_.study().starts)
        for (const Iteration* end : {training.iterations.front().get(), &training.last(), &moment_.iteration()})
            tallest = std::max(tallest,
                               std::get<LookupOutputs>(end->model.outputs).values.maxCoeff<Eigen::PropagateNumbers>());
    Chart chart{.x = {.range = bins.range, .label = featureName(*corpus_.frames, 0, 1), .names = lookup.symbols},
                .y = {.range = {0, 1.25 * tallest}, .hasTicks = false}};
    addBricks(bins, shares_ * shares_.colwise().sum().cwiseMax(1e-9).cwiseInverse().asDiagonal(), true, chart);
    const auto place = [&](int column, double slot) { return column - 0.38 + 0.76 * slot / states; };
    for (int state = 0; state < states && count * states <= 300; ++state) {
        for (int column = 0; column < count; ++column) {
            const auto level = [&](int index) {
                const double value =
                    std::get<LookupOutputs>(moment_.training->iterations[index]->model.outputs).values(state, column);
                return std::vector<Point>{{place(column, state + 0.04), std::fmax(0, value)},
                                          {place(column, state + 0.96), std::fmax(0, value)}};
            };
            for (const int index : count* states <= 40 ? trail() : std::vector<int>())
                chart.curves.push_back(outline(level(index), index, state, column));
            chart.curves.push_back(
                {.points = level(outputsOf_), .ink = inkOfState(state), .part = {"level", state, column}});
            const double value = level(outputsOf_).front().y;
            chart.markers.push_back({{place(column, state + 0.5), value},
                                     inkOfState(state),
                                     levelLabel(value, count * states, whose_ == onlyShown),
                                     tagged("entry", state, column)});
        }
    }
    return chart;
}

Chart Picture::scatter(int across, int up, const Tag& chosen) const {
    const Series& frames = *corpus_.frames;
    const Outputs& first = run_.study().starts.front().iterations.front()->model.outputs;
    Chart chart{.x = {withMeans(rangeOf(across), first, across), featureName(frames, across, frames.dimension())},
                .y = {withMeans(rangeOf(up), first, up), featureName(frames, up, frames.dimension())}};
    chart.cloud.shares = shares_;
    if (whose_ != onlyShown)
        chart.cloud.tag = [](int cell) { return Tag{"frame", cell}; };
    for (int cell = 0; cell < shares_.rows(); ++cell)
        chart.cloud.points.push_back({value(cell, across), value(cell, up)});
    const auto forEach = [&](int index, const auto& take) {
        const auto& mixtures = std::get<GaussianOutputs>(moment_.training->iterations[index]->model.outputs).mixtures;
        for (int state = 0; state < sizeOf(mixtures); ++state)
            for (int k = 0; k < sizeOf(mixtures[state]); ++k)
                take(mixtures[state][k], state, k);
    };
    for (const int index : trail())
        forEach(index, [&](const Gaussian& gaussian, int state, int k) {
            chart.curves.push_back(outline(ellipseOf(gaussian, across, up), index, state, k));
        });
    if (outputsOf_ >= 0)
        forEach(outputsOf_, [&](const Gaussian& gaussian, int state, int k) {
            chart.curves.push_back(
                {.points = ellipseOf(gaussian, across, up), .ink = inkOfState(state), .part = {"ellipse", state, k}});
            chart.markers.push_back({.at = {gaussian.mean[across], gaussian.mean[up]},
                                     .ink = inkOfState(state),
                                     .tag = tagged("centre", state, k),
                                     .large = true});
            if (state != (chosen.kind == "frame" ? 0 : chosen.b) || k != chosen.c)
                return;
            const auto stated = [&](const char* kind, int feature, const Text& value) {
                return value.bold()
                    .in(inkOfState(state))
                    .tagged(whose_ == editable ? Tag() : tagged(kind, state, k, feature));
            };
            const auto mean = [&](int feature) {
                return stated("mean", feature, numberAmid(gaussian.mean[feature], gaussian.deviation(feature)));
            };
            const auto width = [&](int feature) {
                return stated("width", feature, number(gaussian.deviation(feature)));
            };
            chart.legend = {inItsInk(state).bold() + "  μ (" + mean(across) + ", " + mean(up) + ")",
                            "σ (" + width(across) + ", " + width(up) + ")"};
            if (gaussian.covariance(across, up) != 0)
                chart.legend.push_back("correlation " +
                                       stated("tilt", 0,
                                              fixed(gaussian.covariance(across, up) /
                                                        (gaussian.deviation(across) * gaussian.deviation(up)),
                                                    2)));
        });
    return chart;
}

} // namespace trellis::train_lab
