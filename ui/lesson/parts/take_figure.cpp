#include "ui/lesson/parts/take_figure.h"

#include "core/hmm/viterbi.h"
#include "core/signal/mfcc.h"
#include "ui/lesson/parts/hmm_pages.h"
#include "ui/lesson/parts/layout.h"

#include <numbers>

namespace trellis {

Figure signerFigure(const Series& positions, int firstFrame, int frame) {
    const auto at = [&](int t, int point) {
        return Point{positions.values(t, 2 * point), -positions.values(t, 2 * point + 1)};
    };
    const Point nose = at(frame, 2);
    const Point home{positions.values.col(4).mean(), -positions.values.col(5).mean()};
    // The body is drawn to the size of the hands' furthest reach.
    double size = 1;
    for (int t = 0; t < positions.frames(); ++t)
        for (const int hand : {0, 1})
            size = std::max(size, std::hypot(at(t, hand).x - home.x, at(t, hand).y - home.y));
    const auto body = [&](double x, double y) { return Point{home.x + x * size, home.y + y * size}; };
    Chart chart{.x = {{body(-0.62, 0).x, body(0.62, 0).x}},
                .y = {{body(0, -1.08).y, body(0, 0.3).y}},
                .square = true,
                .bare = true};
    Chart::Curve head{.ink = Ink::muted, .thin = true, .enclosed = true};
    for (int k = 0; k <= 24; ++k)
        head.points.push_back({nose.x + 0.125 * size * std::cos(k * std::numbers::pi / 12),
                               nose.y + size * (0.02 + 0.16 * std::sin(k * std::numbers::pi / 12))});
    chart.curves = {{.points = {body(-0.22, -1.05), body(-0.3, -0.28), body(-0.07, -0.19), body(0.07, -0.19),
                                body(0.3, -0.28), body(0.22, -1.05)},
                     .ink = Ink::muted,
                     .thin = true,
                     .enclosed = true},
                    head};
    chart.markers.push_back({nose, Ink::muted});
    for (const int hand : {0, 1}) {
        Chart::Curve trail{.ink = inkOfState(hand), .strength = 0.6};
        for (int t = firstFrame; t <= frame; ++t)
            trail.points.push_back(at(t, hand));
        chart.curves.push_back(
            {.points = {body(hand == 0 ? -0.3 : 0.3, -0.28), at(frame, hand)}, .ink = Ink::muted, .thin = true});
        chart.curves.push_back(std::move(trail));
        chart.markers.push_back(
            {.at = at(frame, hand), .ink = inkOfState(hand), .label = hand == 0 ? "right" : "left", .large = true});
    }
    return {std::move(chart), 1, {}, "signer"};
}

Figure soundFigure(const Recording& sound, int frame) {
    constexpr int columns = 400;
    const int samples = sizeOf(sound.samples);
    const int step = samples / columns + 1;
    Chart::Curve wave{.ink = Ink::muted};
    Extent extent;
    for (int first = 0; first < samples; first += step) {
        const auto [low, high] =
            std::ranges::minmax(std::span(sound.samples).subspan(first, std::min(step, samples - first)));
        wave.points.insert(wave.points.end(), {{first / sound.rate, low}, {first / sound.rate, high}});
        extent.add(low);
        extent.add(high);
    }
    const double start = frame * speechFrameSeconds;
    return {Chart{.x = {{0, sound.seconds()}, "seconds"},
                  .y = {.range = extent.roomy(), .hasTicks = false},
                  .curves = {wave},
                  .bricks = {{{start, start + 2.5 * speechFrameSeconds}, extent.roomy(), Ink::best, {"window"}}}},
            1,
            {},
            "sound"};
}

TrellisTrack bestPathTrack(const HmmRef& model, const SeriesRef& frames, Ink ink) {
    const auto best = std::make_shared<const Viterbi>(
        viterbi(stateGraph(*model, defaultEndRule(*model)).value(), FrameScores::make(model->outputs, frames).value()));
    const auto deltas = std::make_shared<Matrix>(frames->frames(), model->states());
    for (int t = 0; t < deltas->rows(); ++t)
        std::ranges::copy(best->logDelta.row(t), deltas->row(t).begin());
    const double widest = deltas->array().isFinite().select(deltas->array().abs(), 0).maxCoeff();
    return {.title = Text(model->name).in(ink),
            .result = best->path.empty() ? Text("no path") : "best path " + logNumber(best->logProbability),
            .rows = stateRows(*model),
            .node =
                [deltas, best](int t, int state) {
                    return (*deltas)(t, state) == logZero ? TrellisNode{TrellisNode::Kind::unreachable}
                                                          : TrellisNode{.label = fixed((*deltas)(t, state), 0)};
                },
            .edgesInto = [](int, int) { return std::vector<TrellisEdge>(); },
            .heat =
                [deltas](int t, std::span<double> heat) {
                    const double top = deltas->row(t).maxCoeff();
                    std::ranges::transform(deltas->row(t), heat.begin(), [&](double log) {
                        return log == logZero ? notGiven : 1 / (1 + (top - log) / 30);
                    });
                },
            .tagAt = [](int, int) { return Tag(); },
            .routes = {{best->path}},
            .widestLabel = fixed(-widest, 0)};
}

} // namespace trellis
