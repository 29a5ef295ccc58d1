#include "ui/labs/kalman/run.h"

#include "ui/lesson/parts/gaussian_figure.h"
#include "ui/lesson/parts/layout.h"
#include "ui/lesson/parts/model_figure.h"
#include "ui/lesson/working.h"

#include <numbers>

namespace trellis::kalman_lab {
namespace {

enum Stage { predicting, weighing, normalising };

Text variancesOf(const Matrix& covariance) {
    return vectorText(covariance.diagonal());
}

Text bell(const Gaussian& gaussian, Ink ink) {
    return (italic("N") + "(" + vectorText(gaussian.mean) + ", " + variancesOf(gaussian.covariance) + ")").in(ink);
}

Text rowsText(const Matrix& values) {
    if (values.rows() > 1 && values.rows() == values.cols() && values.isDiagonal(0))
        return "diag " + vectorText(values.diagonal());
    if (values.size() > 8)
        return fmt::format("{} × {}, as in the model", values.rows(), values.cols());
    std::vector<Text> rows;
    for (int row = 0; row < std::min(4, values.rows()); ++row)
        rows.push_back(vectorText(values.row(row).transpose()));
    return joined(rows, " ");
}

} // namespace

std::pair<int, int> KalmanRun::windowOf(int frame) const {
    constexpr int mostShown = 60;
    const int first = frame / mostShown * mostShown;
    return {std::max(0, std::min(first, observed().rows() - mostShown)),
            std::min(observed().rows(), first + mostShown)};
}

void KalmanRun::addBeliefs(Chart& chart, const Beliefs& beliefs, int first, int end, Ink ink) const {
    Chart::Curve line{.ink = ink, .part = {"means", static_cast<int>(ink)}};
    Chart::Curve band{
        .ink = ink, .thin = true, .strength = 0.3, .part = {"band", static_cast<int>(ink)}, .enclosed = true};
    for (int t = first; t < end; ++t) {
        const Gaussian seen = model_.seen(beliefs[t]);
        if (isPlane()) {
            line.points.push_back({seen.mean[0], seen.mean[1]});
            chart.curves.push_back({.points = ellipseOf(seen),
                                    .ink = ink,
                                    .thin = true,
                                    .strength = 0.35,
                                    .part = {"ellipse", t, static_cast<int>(ink)}});
        } else {
            line.points.push_back({t + 1.0, seen.mean[0]});
            band.points.push_back({t + 1.0, seen.mean[0] + 2 * seen.deviation(0)});
            band.points.insert(band.points.begin(), {t + 1.0, seen.mean[0] - 2 * seen.deviation(0)});
        }
    }
    chart.curves.insert(chart.curves.end(), {std::move(band), std::move(line)});
}

Chart KalmanRun::trackChart(int frame, int seenUpTo, int believedUpTo) const {
    const auto [first, end] = windowOf(frame);
    std::array<Extent, 2> extents;
    Chart chart;
    for (int t = first; t < end; ++t) {
        const Gaussian seen = model_.seen(filtered_.beliefs[t]);
        const Vector at =
            observed().row(t).transpose().array().isNaN().select(seen.mean, observed().row(t).transpose());
        for (int k = 0; k < std::min(2, at.size()); ++k)
            for (const double value :
                 {at[k], seen.mean[k] - 2 * seen.deviation(k), seen.mean[k] + 2 * seen.deviation(k)})
                extents.at(k).add(value);
        const bool isMissing = observed().row(t).hasNaN();
        if (t <= seenUpTo)
            chart.markers.push_back({.at = isPlane() ? Point{at[0], at[1]} : Point{t + 1.0, at[0]},
                                     .ink = isMissing ? Ink::muted : Ink::output,
                                     .tag = {isMissing ? "gap" : "seen", t},
                                     .hollow = isMissing,
                                     .large = t == frame});
    }
    chart.x = isPlane() ? Chart::Axis{extents[0].roomy()}
                        : Chart::Axis{.range = {first + 0.5, end + 0.5}, .label = "frame", .wholeNumbers = true};
    chart.y = {extents.at(isPlane() ? 1 : 0).roomy()};
    chart.square =
        isPlane() && chart.x.range.size() < 6 * chart.y.range.size() && chart.y.range.size() < 6 * chart.x.range.size();
    addBeliefs(chart, filtered_.beliefs, first, std::min(end, believedUpTo), Ink::best);
    return chart;
}

Figure KalmanRun::densityChart(int frame, int stage) const {
    const Gaussian prediction = model_.seen(filtered_.predictionAt(model_, frame));
    const Gaussian belief = model_.seen(filtered_.beliefs[frame]);
    const bool isMissing = observed().row(frame).hasNaN();
    struct Layer {
        Gaussian gaussian;
        Ink ink;
        const char* name;
        int stage;
    };
    std::vector<Layer> layers{{prediction, Ink::transition, "predicted", predicting},
                              {belief, Ink::best, "belief", normalising}};
    if (!isMissing)
        layers.insert(
            layers.begin() + 1,
            {{observed().row(frame).transpose(), model_.observationNoise}, Ink::output, "observed", weighing});
    if (frame > 0)
        layers.insert(layers.begin(), {model_.seen(filtered_.beliefs[frame - 1]), Ink::muted, "before", predicting});
    Chart chart;
    std::array<Extent, 2> extents;
    for (const Layer& layer : layers) {
        const Gaussian& own = layer.gaussian;
        if (own.deviation(0) <= 0)
            continue;
        for (int k = 0; k < std::min(2, own.mean.size()); ++k)
            for (const double side : {-2.7, 2.7})
                extents.at(k).add(own.mean[k] + side * own.deviation(k));
        if (!isPlane())
            extents[1].add(marginalDensity({own}, 0, own.mean[0]));
        if (layer.stage > stage)
            continue;
        chart.curves.push_back({.points = isPlane() ? ellipseOf(own) : densityCurve({own}, 0),
                                .ink = layer.ink,
                                .dashed = layer.ink == Ink::muted,
                                .part = {layer.name},
                                .enclosed = layer.stage == stage && layer.ink != Ink::muted});
        chart.legend.push_back(Text(layer.name).in(layer.ink));
    }
    if (!isPlane())
        extents[1].add(0);
    chart.x = {extents[0].roomy()};
    chart.y = {.range = extents[1].roomy(), .hasTicks = isPlane()};
    chart.square = isPlane();
    return {std::move(chart), 1, {}, "belief"};
}

Frame KalmanRun::filterPage(const View& view) const {
    constexpr std::array titles{"Predict", "Weigh", "Normalise"};
    const int t = view.cursor.column;
    const int stage = view.cursor.row;
    const Gaussian whole = filtered_.predictionAt(model_, t);
    const Gaussian prediction = model_.seen(whole);
    const Vector y = observed().row(t).transpose();
    const Conditioned after = conditioned(model_, whole, y);
    const Gaussian belief = model_.seen(after.belief);
    const Dials all = dials();
    Frame frame{
        .title = fmt::format("{} at frame {}", titles.at(stage), t + 1),
        .figure = above(
            {beside(
                 {{trackChart(t, stage > predicting ? t : t - 1, stage == normalising ? t + 1 : t), 1.3, {}, "track"},
                  densityChart(t, stage)}),
             slidersOf({all[0], all[1]}, 0.14)})};
    if (t + 1 == observed().rows() && stage == normalising)
        frame.result = equation("ln " + italic("P"), logNumber(filtered_.logLikelihood));
    const Text gain = vectorText((model_.observation * after.gain).diagonal());
    if (stage == predicting && t == 0) {
        setWorking(frame, {"the initial belief is " + bell(prediction, Ink::transition),
                           "Nothing has moved yet. A Gaussian is written with its mean and its variance."});
    } else if (stage == predicting) {
        const Matrix added = model_.seen({whole.mean, model_.processNoise}).covariance;
        setWorking(frame, {"mean " + vectorText(prediction.mean).in(Ink::transition) + ";  " +
                               equation("variance = " + variancesOf(prediction.covariance - added) + " + " +
                                            variancesOf(added).in(Ink::transition),
                                        variancesOf(prediction.covariance).bold()),
                           "The discrete filter's sum over the states before becomes an integral: the belief moves "
                           "with the model, and spreads by the process noise."});
    } else if (y.array().isNaN().all()) {
        setWorking(
            frame,
            {stage == weighing ? Text("There is no observation") : "the belief stays " + bell(belief, Ink::best),
             "With nothing to weigh by, the prediction stands, and it goes on spreading until an observation comes."});
    } else if (stage == weighing) {
        const Text spread = variancesOf(prediction.covariance).in(Ink::transition);
        setWorking(frame, {equation("gain " + italic("K") +
                                        (isPlane() ? " along each axis"
                                                   : " = " + spread + " / (" + spread + " + " +
                                                         variancesOf(model_.observationNoise).in(Ink::output) + ")"),
                                    gain.bold()),
                           "Multiply the prediction by the observation's likelihood. The narrower of the two has more "
                           "say, and the gain is the observation's share."});
    } else {
        const Text from = vectorText(prediction.mean).in(Ink::transition);
        setWorking(frame, {equation("mean = " + from + " + " + (isPlane() ? italic("K") : gain) + " × (" +
                                        vectorText(y).in(Ink::output) + " − " +
                                        (!isPlane() && prediction.mean[0] < 0 ? "(" + from + ")" : from) + ")",
                                    vectorText(belief.mean).bold()),
                           "Dividing the product by " + equation(italic("Z"), fromLog(after.logLikelihood)) +
                               " leaves a Gaussian again, with variance " + variancesOf(belief.covariance) +
                               ": narrower than either."});
    }
    return frame;
}

Frame KalmanRun::smoothPage(const View& view) const {
    const int t = observed().rows() - 1 - view.cursor.column;
    Chart chart = trackChart(t, observed().rows(), observed().rows());
    addBeliefs(chart, smoothed_, t, windowOf(t).second, Ink::rival);
    chart.legend = {Text("observed").in(Ink::output), Text("filtered").in(Ink::best), Text("smoothed").in(Ink::rival)};
    const Gaussian smoothed = model_.seen(smoothed_[t]);
    const Dials all = dials();
    return {.title = fmt::format("Smooth frame {}", t + 1),
            .figure = above({{std::move(chart), 1, {}, "track"}, slidersOf({all[0], all[1]}, 0.14)}),
            .formula = bell(model_.seen(filtered_.beliefs[t]), Ink::best) + " becomes " +
                       bell(smoothed, Ink::rival).bold().asResult(),
            .sentence = view.cursor.column == 0
                            ? "At the last frame there is no future to learn from, so the two agree."
                            : "As β does in the discrete case, the later frames correct this one. The smoother does "
                              "not lag, and it bridges a gap from both sides."};
}

Frame KalmanRun::blankPage(const View& view) const {
    constexpr int mostListed = 6;
    const int t = view.cursor.phase == "filter" ? view.cursor.column : observed().rows() - 1;
    Chart chart = trackChart(t, t, 0);
    TableFigure givens{.rows = {{{"transition", rowsText(model_.transition)}},
                                {{"process variance", rowsText(model_.processNoise)}},
                                {{"observation", rowsText(model_.observation)}},
                                {{"observation variance", rowsText(model_.observationNoise)}},
                                {{"mean before y₁", vectorText(model_.initial.mean)}},
                                {{"variance before y₁", rowsText(model_.initial.covariance)}}}};
    for (int k = 0; k <= t && t < mostListed; ++k)
        givens.rows.push_back(
            {{italic("y") + sub(std::to_string(k + 1)), vectorText(observed().row(k).transpose()).in(Ink::output)}});
    return {.title = "Where is the hand?",
            .figure = beside({{std::move(chart)}, {std::move(givens)}}),
            .formula = fmt::format("the filtered mean at frame {} = ?", t + 1),
            .sentence =
                "At each frame predict, weigh by the observation, and normalise. The first frame needs no prediction."};
}

} // namespace trellis::kalman_lab
