#include "ui/draw/layouts.h"
#include "ui/draw/time_axis.h"
#include "ui/draw/type.h"

namespace trellis {
namespace {

constexpr int mostNodes = 1100; ///< more than this many cannot be read, or painted within a frame

double fewestColumns(int frames) {
    return std::min(4, frames);
}

TimeAxis timeAxisOf(const TimeFigure& figure, const QRectF& area, const Sketch& sketch) {
    const Viewport& viewport = sketch.viewport();
    const double all = figure.frames;
    const double width = viewport.width > 0 ? limited(viewport.width, fewestColumns(figure.frames), all) : all;
    const double first = limited(viewport.left, 0.0, all - width);
    const double left = area.left() + sketch.px(68);
    const double exit = figure.hasExitColumn ? sketch.px(48) : 0;
    const double right = std::min(area.right() - exit, left + width * sketch.px(300));
    return {figure.frames, {first, first + width}, left, right, right + exit, width < all};
}

void layOutFrameNumbers(const TimeFigure& figure, const TimeAxis& axis, QPointF leftMiddle, Sketch& sketch) {
    const int pixels = sketch.type(axis.columnWidth() > sketch.px(60) ? 20 : 16);
    sketch.begin({"t"});
    sketch.label(leftMiddle, italic(figure.name), pixels, Align::left);
    const int stride = labelStride(widthOf(grouped(axis.endFrame()), pixels) + pixels, axis.columnWidth());
    for (int count = (axis.firstFrame() / stride + 1) * stride; count <= axis.endFrame(); count += stride) {
        const Text label = Text(grouped(count)).bold(figure.currentFrame == count - 1);
        if (!axis.holds(count - 1, widthOf(label, pixels)))
            continue;
        sketch.begin({"t", count});
        sketch.label({axis.centre(count - 1), leftMiddle.y()}, label, pixels);
    }
}

/// Each track's height: trellises share what the others leave.
std::vector<double> trackHeights(const TimeFigure& figure, double room, const Sketch& sketch) {
    const auto trellises = static_cast<double>(std::ranges::count_if(
        figure.tracks, [](const auto& track) { return std::holds_alternative<TrellisTrack>(track); }));
    std::vector<double> heights;
    double fixed = 0;
    for (const TimeFigure::Track& track : figure.tracks) {
        heights.push_back(std::visit(Overloaded{[&](const SignalTrack& signal) {
                                                    return sketch.px(!signal.hasStems ? 32 : trellises > 1 ? 50 : 78);
                                                },
                                                [&](const SegmentTrack&) { return sketch.px(30); },
                                                [&](const BalanceTrack&) { return 0.22 * room; },
                                                [](const TrellisTrack&) { return 0.0; }},
                                     track));
        fixed += heights.back();
    }
    const double shrink = trellises > 0 ? std::min(1.0, 0.45 * room / fixed) : room / fixed;
    for (double& height : heights)
        height = height > 0 ? height * shrink : (room - fixed * shrink) / trellises;
    return heights;
}

StateAxis stateAxisOf(int states, const TimeAxis& time, const QRectF& area, const Sketch& sketch) {
    const double fitting = std::min(area.height() / states, sketch.px(200));
    // Rows grow with the columns as the view closes in, until they can hold a number.
    const double height = std::max(fitting, time.zoomed ? std::min(0.3 * time.columnWidth(), sketch.px(44)) : 0);
    const double shown = std::min<double>(states, area.height() / height);
    const Viewport& viewport = sketch.viewport();
    const double first =
        limited(viewport.anchorRow - viewport.anchorFraction * shown, 0.0, std::max(0.0, states - shown));
    return {states, area.top(), height, {first, first + shown}};
}

void layOutStateNames(const TrellisTrack& track, int index, const StateAxis& axis, const QRectF& area, Sketch& sketch) {
    const bool twoLines = axis.rowHeight >= sketch.px(48);
    const int pixels = limited(static_cast<int>(0.9 * axis.rowHeight), smallestType, sketch.type(twoLines ? 23 : 17));
    const int stride = labelStride(0.98 * pixels, axis.rowHeight);
    const bool grouped = std::ranges::any_of(track.rows, &TrellisTrack::Row::startsGroup);
    double lastY = -infinity;
    for (int state = axis.firstState(); state < axis.endState(); ++state) {
        const TrellisTrack::Row& row = track.rows[state];
        const double y = axis.centre(state);
        const double reach = (twoLines ? 0.95 : 0.4) * pixels;
        if ((!grouped && (state + 1) % stride != 0) || y - reach < area.top() || y + reach > area.bottom() ||
            y - lastY < 0.98 * pixels || row.label.empty())
            continue;
        lastY = y;
        sketch.begin({"state name", index, state});
        const Text name = Text(row.name).in(Ink::muted);
        if (twoLines && !row.name.empty()) {
            sketch.fitLabel({area.left(), y - 0.45 * pixels}, Text(row.label).bold(), pixels, area.width(),
                            Align::left);
            sketch.fitLabel({area.left(), y + 0.52 * pixels}, name, sketch.type(18), area.width(), Align::left);
        } else {
            sketch.fitLabel({area.left(), y}, Text(row.label).bold() + " " + name, pixels, area.width(), Align::left);
        }
    }
}

} // namespace

Style routeStyle(const Route& route, double width, const Sketch& sketch) {
    const Dash dash = route.ink == Ink::rival ? Dash::dashed : Dash::solid;
    return {.stroke = sketch.theme()[route.ink], .width = route.ink == Ink::best ? width : 0.6 * width, .dash = dash};
}

void layOutTrack(const TrellisTrack& track, int index, const TimeAxis& axis, const QRectF& area, Sketch& sketch) {
    QRectF body = area;
    if (!track.title.empty()) {
        const int pixels = limited(static_cast<int>(area.height() / 4), smallestType, sketch.type(18));
        const double middle = area.top() + 0.7 * pixels;
        sketch.begin({"track title", index});
        const QRectF title =
            sketch.fitLabel({area.left(), middle}, track.title.bold(), pixels, area.width() / 2, Align::left);
        sketch.fitLabel({std::max(title.right() + pixels, axis.left + sketch.px(12)), middle}, track.result, pixels,
                        area.width() / 2.2, Align::left);
        body.setTop(area.top() + 1.3 * pixels);
    }
    if (body.height() < 4)
        return;
    const StateAxis states = stateAxisOf(sizeOf(track.rows), axis, body, sketch);
    body.setHeight(states.rows.size() * states.rowHeight);
    sketch.zone(
        {axis.under(body), axis.columns, states.rows, static_cast<double>(axis.frames), fewestColumns(axis.frames)});
    layOutStateNames(track, index, states, {body.left(), body.top(), axis.left - body.left() - 2, body.height()},
                     sketch);
    for (int state = states.firstState() + 1; state < states.endState(); ++state) {
        if (track.rows[state].startsGroup) {
            sketch.begin({"group", index, state});
            sketch.segment({body.left(), states.y(state)}, {axis.right, states.y(state)}, {sketch.theme().rule, 1});
        }
    }
    const bool closeUp = axis.columnWidth() >= sketch.px(12) && states.rowHeight >= 8 &&
                         axis.columns.size() * states.rows.size() <= mostNodes;
    (closeUp ? layOutNodes : layOutHeat)(track, index, axis, states, body, sketch);
    sketch.setClip({});
}

void layOutTrack(const SegmentTrack& track, int index, const TimeAxis& axis, const QRectF& area, Sketch& sketch) {
    const double height = std::min(area.height() - 3, sketch.px(34));
    const int pixels = limited(static_cast<int>(0.7 * height), smallestType, sketch.type(19));
    const double y = area.center().y();
    sketch.begin({"segments", index});
    if (height >= pixels)
        sketch.fitLabel({area.left(), y}, track.name.in(Ink::muted), std::min(pixels, sketch.type(17)),
                        axis.left - area.left() - 3, Align::left);
    for (int k = 0; k < sizeOf(track.segments); ++k) {
        const SegmentTrack::Segment& segment = track.segments[k];
        const double left = std::max(axis.left, axis.x(segment.firstFrame));
        const double right = std::min(axis.right, axis.x(segment.firstFrame + segment.frames));
        if (right - left < 1)
            continue;
        const QRectF box(left + 0.5, y - height / 2, right - left - 1, height);
        sketch.begin({"segment", index, k}, segment.tag);
        sketch.add(Box{box, std::min(sketch.px(4), box.width() / 2)},
                   {sketch.theme()[segment.ink], 1, sketch.theme().tint(segment.ink, 0.15)});
        if (const int size = sizeToFit(segment.label, box.width() - 3, pixels); size >= smallestType && height >= size)
            sketch.label(box.center(), segment.label, size);
        sketch.hotspot({box, segment.tag});
    }
}

void layOut(const TimeFigure& figure, const QRectF& area, Sketch& sketch) {
    const TimeAxis axis = timeAxisOf(figure, area, sketch);
    const double header = sketch.px(26);
    if (const auto frame = figure.currentFrame;
        frame && (*frame < figure.frames ? axis.holds(*frame, 0) : axis.showsExit())) {
        const double width =
            *frame < figure.frames ? std::max(axis.columnWidth(), 2.0) : 0.75 * (axis.exitRight - axis.right);
        const QRectF band(axis.centre(*frame) - width / 2, area.top(), width, area.height());
        sketch.begin({"current frame"});
        sketch.add(Box{band & QRectF(axis.left, area.top(), axis.exitRight - axis.left, area.height()),
                       std::min(sketch.px(9), width / 2)},
                   {.fill = width > 6 ? sketch.theme().panel : sketch.theme().rule});
    }
    layOutFrameNumbers(figure, axis, {area.left(), area.top() + 0.55 * header}, sketch);
    const std::vector<double> heights = trackHeights(figure, area.height() - header, sketch);
    double top = area.top() + header;
    for (int k = 0; k < sizeOf(heights); ++k) {
        const QRectF strip(area.left(), top, area.width(), heights[k]);
        std::visit([&](const auto& track) { layOutTrack(track, k, axis, strip, sketch); }, figure.tracks[k]);
        top += heights[k];
    }
}

} // namespace trellis
