#include "ui/labs/kalman/run.h"

#include "ui/lesson/parts/layout.h"
#include "ui/lesson/parts/model_figure.h"

namespace trellis::kalman_lab {
namespace {

Figure swarmChart(const PeaksStudy& peaks, int frame) {
    constexpr int mostShown = 40;
    Chart chart{.x = {.range = {0.5, PeaksStudy::frames + 0.5}, .label = "frame", .wholeNumbers = true},
                .y = {{-PeaksStudy::reach, PeaksStudy::reach}},
                .curves = {{.dashed = true}},
                .legend = {"the true hand, dashed"}};
    for (int t = 0; t <= frame; ++t) {
        chart.curves[0].points.push_back({t + 1.0, peaks.world.hand[t]});
        const int shown = std::min(mostShown, peaks.weights[t].size());
        for (int k = 0; k < shown; ++k)
            if (const double place = peaks.particles[t][Random::indexAt(peaks.weights[t], (k + 0.5) / shown)];
                std::abs(place) < PeaksStudy::reach)
                chart.cloud.points.push_back({t + 0.75 + 0.5 * k / shown, place});
    }
    chart.cloud.shares = Matrix::Ones(sizeOf(chart.cloud.points), 1);
    return {std::move(chart), 1.2, {}, "track"};
}

} // namespace

Frame KalmanRun::convergencePage(const View& view) const {
    Chart chart{{.range = {-0.3, sizeOf(particleCounts) - 0.7}, .label = "particles"}, {}, {{.ink = Ink::transition}}};
    Extent height{{0, 0.1}};
    for (int k = 0; k < sizeOf(particleCounts); ++k) {
        chart.x.names.push_back(grouped(particleCounts.at(k)));
        height.add(particleErrors_[k]);
        if (view.blank || !std::isfinite(particleErrors_[k]))
            continue;
        chart.curves[0].points.push_back({1.0 * k, particleErrors_[k]});
        chart.markers.push_back({chart.curves[0].points.back(), Ink::transition, number(particleErrors_[k], 2)});
    }
    chart.y.range = height.roomy();
    return {.title = "Particles find the same answer",
            .figure = {std::move(chart), 1,
                       quiet("how far their mean lies from the Kalman filter's, in its standard deviations")},
            .formula = "the error falls as 1 / √particles",
            .sentence = "Move each sample at random, weigh it by the observation, and draw again. On Gaussians that is "
                        "a dear way to an exact answer."};
}

Frame KalmanRun::peaksPage(const View& view) const {
    constexpr int bins = 45;
    const PeaksStudy& peaks = *peaks_;
    const int t = view.cursor.column;
    const double width = 2 * PeaksStudy::reach / bins;
    const Vector exact = peaks.exact.row(t).transpose();
    const Vector shares = exact / exact.sum();
    const double mean = shares.dot(peaks.places);
    Chart chart{.x = {{-PeaksStudy::reach, PeaksStudy::reach}, "where the hand is"},
                .y = {.range = {0, 1.3}, .hasTicks = false},
                .legend = {Text("particles").in(inkOfState(0)), "exact", Text("one Gaussian").in(Ink::warning)}};
    Vector heights = Vector::Zero(bins);
    for (int k = 0; k < peaks.weights[t].size(); ++k)
        heights[std::clamp(static_cast<int>((peaks.particles[t][k] + PeaksStudy::reach) / width), 0, bins - 1)] +=
            peaks.weights[t][k] / width;
    if (!view.blank) {
        for (int bin = 0; bin < bins; ++bin)
            chart.bricks.push_back({{bin * width - PeaksStudy::reach, (bin + 1) * width - PeaksStudy::reach},
                                    {0, heights[bin]},
                                    inkOfState(0),
                                    {"bar", bin}});
        chart.curves = {
            {},
            {.points = densityCurve(
                 {gaussian1d(mean, std::sqrt(shares.dot((peaks.places.array() - mean).square().matrix())))}, 0),
             .ink = Ink::warning,
             .dashed = true}};
        for (int k = 0; k < exact.size(); ++k)
            chart.curves[0].points.push_back({peaks.places[k], exact[k]});
    }
    const double left = (peaks.particles[t].array() < 0).select(peaks.weights[t], 0).sum();
    const double exactLeft = (peaks.places.array() < 0).select(shares, 0).sum();
    return {.title = "Why is anything but a Gaussian hard?",
            .figure = above({beside({swarmChart(peaks, view.blank ? -1 : t), {std::move(chart), 1, {}, "belief"}}),
                             slidersOf({dials()[2]}, 0.14)}),
            .formula = "distance " + number(peaks.world.distances[t]).in(Ink::output) + ";  " +
                       equation("the particles' weight left of 0", fixed(left, 2).bold()) + ";  the exact filter has " +
                       fixed(exactLeft, 2).asResult(),
            .sentence = std::min(exactLeft, 1 - exactLeft) > 0.05
                            ? "Either side would give this distance. A mean and a variance cannot say so: one Gaussian "
                              "puts its peak where the hand is not."
                            : "The drift has told the sides apart for now. With too few particles the right peak may "
                              "already have died out."};
}

} // namespace trellis::kalman_lab
