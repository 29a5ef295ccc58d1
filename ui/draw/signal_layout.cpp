#include "ui/draw/time_axis.h"
#include "ui/draw/type.h"

namespace trellis {
namespace {

struct ValueAxis {
    Range range;
    double top;
    double bottom;

    [[nodiscard]] double y(double value) const {
        return limited(bottom - (value - range.low) / range.size() * (bottom - top), top - 6, bottom + 6);
    }
};

/// Too many frames for a mark each: a pale band of their extremes under a line of their means, pixel by pixel.
template <class ValueAt>
void layOutEnvelope(const ValueAt& valueAt, int endFrame, const TimeAxis& time, const ValueAxis& values,
                    Sketch& sketch) {
    const double perPoint = std::max(1.0, 2 / time.columnWidth());
    QPolygonF means;
    std::vector<QRectF> band; // one jagged polygon would take ten times as long to fill
    // The groups lie on a fixed lattice, so that the line does not shimmer as the view pans.
    for (auto group = static_cast<int>(time.firstFrame() / perPoint);; ++group) {
        const auto first = static_cast<int>(group * perPoint);
        const int end = std::min(endFrame, static_cast<int>((group + 1) * perPoint));
        if (first >= end)
            break;
        Range extremes{infinity, -infinity};
        double sum = 0;
        for (int frame = first; frame < end; ++frame) {
            const double value = valueAt(frame);
            extremes = {std::min(extremes.low, value), std::max(extremes.high, value)};
            sum += value;
        }
        const double x = limited(time.x((first + end) / 2.0), time.left, time.right);
        means.append({x, values.y(sum / (end - first))});
        const QRectF slice(QPointF(std::max(time.left, time.x(first)), values.y(extremes.high)),
                           QPointF(std::min(time.right, time.x(end)), values.y(extremes.low)));
        if (!band.empty() && band.back().top() == slice.top() && band.back().height() == slice.height())
            band.back().setRight(slice.right());
        else
            band.push_back(slice);
    }
    for (const QRectF& slice : band)
        if (slice.height() > 0)
            sketch.add(Box{slice.adjusted(0, 0, 0.5, 0)}, {.fill = sketch.theme().tint(Ink::muted, 0.16)});
    sketch.add(Line{means}, {sketch.theme()[Ink::text], 1});
}

/// The size at which every label in view fits a width, or 0.
int labelSize(const std::function<Text(int)>& labelAt, const TimeAxis& axis, double width, int pixels) {
    if (width < smallestType / 2.0)
        return 0;
    for (int frame = axis.firstFrame(); frame < axis.endFrame() && pixels >= smallestType; ++frame)
        pixels = sizeToFit(labelAt(frame), width, pixels);
    return pixels >= smallestType ? pixels : 0;
}

void layOutWords(const SignalTrack& track, int index, const TimeAxis& axis, const QRectF& area, Sketch& sketch) {
    const auto bold = [&](int frame) { return track.label(frame).bold(); };
    const int pixels =
        labelSize(bold, axis, axis.columnWidth() - 4, std::min(sketch.type(22), static_cast<int>(0.8 * area.height())));
    for (int frame = axis.firstFrame(); frame < std::min(axis.endFrame(), track.shown) && pixels > 0; ++frame) {
        sketch.begin({"sample", index, frame});
        if (axis.holds(frame, widthOf(bold(frame), pixels)))
            sketch.label({axis.centre(frame), area.center().y()}, bold(frame).tagged(track.tag(frame)), pixels);
    }
}

void layOutStems(const SignalTrack& track, int index, const TimeAxis& axis, const ValueAxis& values, Sketch& sketch) {
    const Theme& theme = sketch.theme();
    const double radius = std::min({sketch.px(6), 0.3 * axis.columnWidth(), (values.bottom - values.top) / 5});
    const double zero = values.y(limited(0.0, values.range.low, values.range.high));
    const auto bold = [&](int frame) { return track.label(frame).bold(); };
    const double height = values.bottom - values.top;
    const int pixels = labelSize(
        bold, axis,
        std::max(axis.columnWidth() / 2 - radius - 4, std::min(axis.columnWidth() - 2 * radius - 10, sketch.px(30))),
        std::min(sketch.type(22), static_cast<int>(0.5 * height) + 2));
    for (int frame = axis.firstFrame(); frame < std::min(axis.endFrame(), track.shown); ++frame) {
        if (!axis.holds(frame, 0))
            continue;
        const QPointF head(axis.centre(frame), values.y(track.value(frame)));
        const Tag tag = track.tag(frame);
        sketch.begin({"sample", index, frame}, tag);
        sketch.segment({head.x(), zero}, head, {theme[Ink::muted], std::max(1.0, radius / 2.2)});
        sketch.dot(head, radius, {.fill = theme[Ink::text]});
        const double reach = std::min(axis.columnWidth() / 2, sketch.px(16));
        QRectF grip(head.x() - reach, values.top - radius, 2 * reach, height + 2 * radius);
        const QPointF at(head.x() + radius + sketch.px(5),
                         zero + (zero - values.top < 0.8 * pixels ? 0.65 : -0.65) * pixels);
        if (pixels > 0 && at.x() + widthOf(bold(frame), pixels) <= axis.exitRight + sketch.px(20))
            grip |= sketch.label(at, bold(frame), pixels, Align::left);
        sketch.hotspot({grip, tag, {1 / axis.columnWidth(), -values.range.size() / std::max(height, sketch.px(160))}});
    }
}

void layOutBars(const BalanceTrack& track, int index, int column, double x, double width, const ValueAxis& values,
                Sketch& sketch) {
    double left = x - width * sizeOf(track.parts) / 2;
    sketch.begin({"bars", index, column}, track.tag(column));
    for (const BalanceTrack::Part& part : track.parts) {
        const QRectF bar(QPointF(left, values.y(0)), QPointF(left + width - 1, values.y(part.values[column])));
        const QColor colour = sketch.theme()[part.ink];
        // Hollow and solid, so that they differ in greyscale too.
        if (std::abs(bar.height()) > 0.01)
            sketch.add(Box{bar.normalized()},
                       {colour, 1.2, &part == &track.parts.front() ? sketch.theme().tint(part.ink, 0.2) : colour});
        left += width + 1;
    }
}

} // namespace

void layOutTrack(const SignalTrack& track, int index, const TimeAxis& axis, const QRectF& area, Sketch& sketch) {
    const int pixels = limited(static_cast<int>(0.7 * area.height()), smallestType, sketch.type(21));
    sketch.begin({"signal", index});
    sketch.fitLabel({area.left(), area.center().y()}, track.name, pixels, axis.left - area.left() - 4, Align::left);
    if (!track.hasStems) {
        layOutWords(track, index, axis, area, sketch);
        return;
    }
    const double margin = std::min(sketch.px(7), area.height() / 6);
    const ValueAxis values{sketch.scale(index, track.range), area.top() + margin, area.bottom() - margin};
    if (axis.columnWidth() < 5) {
        layOutEnvelope(track.value, std::min(axis.endFrame(), track.shown), axis, values, sketch);
        return;
    }
    const double zero = values.y(limited(0.0, values.range.low, values.range.high));
    sketch.segment({axis.left, zero}, {axis.right, zero}, {sketch.theme().rule, sketch.px(1.5)});
    layOutStems(track, index, axis, values, sketch);
}

void layOutTrack(const BalanceTrack& track, int index, const TimeAxis& axis, const QRectF& area, Sketch& sketch) {
    const Theme& theme = sketch.theme();
    const int pixels = limited(static_cast<int>(area.height() / 4), smallestType, sketch.type(17));
    const bool detailed = axis.columnWidth() >= 8;
    const int end = axis.showsExit() ? axis.frames + 1 : axis.endFrame();
    Range range{0, 0};
    for (int column = axis.firstFrame(); column < end; ++column) {
        range = {std::min(range.low, track.running[column]), std::max(range.high, track.running[column])};
        for (const auto& part : detailed ? std::span(track.parts) : std::span<const BalanceTrack::Part>())
            range = {std::min(range.low, part.values[column]), std::max(range.high, part.values[column])};
    }
    const double most = std::max({range.high, -range.low, 0.1});
    const ValueAxis values{{std::min(range.low, -most / 2), std::max(range.high, most / 2)},
                           area.top() + 0.5 * pixels + 2,
                           area.bottom() - 4};
    const double zero = values.y(0);
    sketch.begin({"balance", index});
    sketch.fitLabel({area.left(), zero - 0.8 * pixels}, track.above, pixels, axis.left - area.left() - 4, Align::left);
    sketch.fitLabel({area.left(), zero + 0.8 * pixels}, track.below, pixels, axis.left - area.left() - 4, Align::left);
    sketch.segment({area.left(), zero}, {axis.exitRight, zero}, {theme[Ink::muted], 1});
    const int shownEnd = std::min(end, track.shown);
    if (!detailed) {
        layOutEnvelope([&](int frame) { return track.running[frame]; }, std::min(shownEnd, axis.frames), axis, values,
                       sketch);
        return;
    }
    const auto pointAt = [&](int column) { return QPointF(axis.centre(column), values.y(track.running[column])); };
    const auto inView = [&](int column) { return column == axis.frames || axis.holds(column, 0); };
    const double barWidth = std::min(sketch.px(13), axis.columnWidth() / 3);
    Placer placer(area.adjusted(axis.left - area.left(), 0, sketch.px(20), 0));
    for (int column = axis.firstFrame(); column < shownEnd; ++column) {
        if (!inView(column))
            continue;
        layOutBars(track, index, column, axis.centre(column), barWidth, values, sketch);
        const double reach = std::min(axis.columnWidth(), sketch.px(60)) / 2;
        sketch.hotspot({{axis.centre(column) - reach, area.top(), 2 * reach, area.height()}, track.tag(column)});
        if (column > axis.firstFrame() && inView(column - 1)) {
            sketch.begin({"running", index, column});
            sketch.segment(pointAt(column - 1), pointAt(column), {theme[Ink::text], sketch.px(2)}).grows = true;
            placer.avoid(QLineF(pointAt(column - 1), pointAt(column)));
        }
    }
    placer.avoid(QLineF(axis.left, zero, axis.exitRight, zero));
    for (int column = axis.firstFrame(); column < shownEnd; ++column) {
        if (!inView(column))
            continue;
        sketch.begin({"total", index, column}, track.tag(column));
        sketch.dot(pointAt(column), std::min(sketch.px(4.5), barWidth), {theme.paper, 1, theme[Ink::text]});
        const Text label = logNumber(track.running[column]);
        const double aside = barWidth + 5 + widthOf(label, pixels) / 2;
        const bool changes = column == axis.firstFrame() || label != logNumber(track.running[column - 1]);
        if (changes && axis.columnWidth() > 2 * aside + barWidth)
            placer.place(
                sketch, label, pixels,
                {pointAt(column) + QPointF(aside, -0.75 * pixels), pointAt(column) + QPointF(aside, 0.8 * pixels),
                 pointAt(column) + QPointF(-aside, -0.75 * pixels), pointAt(column) + QPointF(-aside, 0.8 * pixels)});
    }
}

} // namespace trellis
