#include "ui/draw/axes.h"
#include "ui/draw/chart_marks.h"
#include "ui/draw/layouts.h"
#include "ui/draw/type.h"

#include <QLineF>

namespace trellis {
namespace {

/// The lowest and highest point of each pixel column: the same picture, at a cost that the window's width bounds.
QPolygonF reduced(const QPolygonF& points) {
    QPolygonF kept;
    for (auto first = points.begin(); first != points.end();) {
        const auto end =
            std::find_if(first, points.end(), [&](QPointF p) { return std::floor(p.x()) != std::floor(first->x()); });
        const auto [low, high] = std::minmax_element(first, end, [](QPointF a, QPointF b) { return a.y() < b.y(); });
        kept << *std::min(low, high) << *std::max(low, high);
        first = end;
    }
    return kept;
}

void addCurve(const Chart::Curve& curve, const Plot& plot, Placer& placer, Sketch& sketch) {
    QPolygonF points;
    points.reserve(sizeOf(curve.points));
    for (const Point point : curve.points)
        points << plot.pixel(point);
    if (points.empty())
        return;
    if (curve.enclosed) {
        QColor wash = sketch.theme()[curve.ink];
        wash.setAlphaF(0.13F);
        sketch.add(Line{points, true}, {.fill = wash});
    }
    const bool dense = !curve.enclosed && static_cast<double>(points.size()) > std::max(300.0, plot.rect.width() / 2);
    if (dense)
        points = reduced(points);
    if (curve.filled)
        sketch.add(Line{points + QPolygonF{{points.back().x(), plot.zero()}, {points.front().x(), plot.zero()}}, true},
                   {.fill = sketch.theme().tint(curve.ink, 0.13)});
    // A dense line wider than a pixel takes seconds to stroke.
    sketch.add(Line{points},
               {.stroke = sketch.theme().tint(curve.ink, curve.thin && curve.ink == Ink::muted ? 0.45 : curve.strength),
                .width = dense ? 1 : sketch.px(curve.thin ? 1.3 : 2.4),
                .dash = curve.dashed ? Dash::dashed : Dash::solid});
    for (int k = 1; k < points.size() && !dense && !curve.thin; ++k)
        placer.avoid(QLineF(points[k - 1], points[k]));
}

constexpr double narrowestZoom = 0.2;

Range zoomedRange(Range all, const Viewport& viewport) {
    const double width = viewport.width > 0 ? std::min(std::max(viewport.width, narrowestZoom), all.high) : all.high;
    const double left = limited(viewport.left, 0.0, all.high - width);
    return {left, left + width};
}

void makeSquare(Range& x, Range& y, QSizeF size) {
    const double unit = std::max(x.size() / size.width(), y.size() / size.height());
    const auto widened = [&](Range range, double pixels) {
        const double more = (unit * pixels - range.size()) / 2;
        return Range{range.low - more, range.high + more};
    };
    x = widened(x, size.width());
    y = widened(y, size.height());
}

Plot addAxes(const Chart& chart, QRectF area, Sketch& sketch) {
    if (!chart.stretches.empty() || chart.zooms)
        area.setTop(area.top() + sketch.px(16));
    if (!chart.legend.empty()) {
        sketch.begin({"legend"});
        sketch.fitLabel({area.right(), area.top() + sketch.px(10)}, joined(chart.legend, "      "), sketch.type(19),
                        area.width(), Align::right);
        area.setTop(area.top() + sketch.px(22));
    }
    const int pixels = sketch.type(area.width() < sketch.px(300) ? 14 : 16);
    const int labelPixels = sketch.type(19);
    Chart::Axis x = chart.x;
    Chart::Axis y = chart.y;
    x.range = chart.zooms ? zoomedRange(x.range, sketch.viewport()) : sketch.scale(-1, x.range);
    y.range = sketch.scale(-2, y.range);
    sketch.begin({"axes"});
    if (chart.bare) {
        if (chart.square)
            makeSquare(x.range, y.range, area.size());
        sketch.add(Box{area, sketch.px(6)}, {sketch.theme().rule, sketch.px(chart.surface ? 2.5 : 1)});
        return {area, x.range, y.range};
    }
    if (!y.label.empty()) {
        sketch.fitLabel({area.left(), area.center().y() - pixels}, y.label, labelPixels, sketch.px(44), Align::left);
        area.setLeft(area.left() + sketch.px(46));
    }
    if (!x.label.empty()) {
        sketch.fitLabel({area.center().x(), area.bottom() - 0.6 * pixels}, x.label.in(Ink::muted), pixels,
                        area.width());
        area.setBottom(area.bottom() - 1.15 * pixels);
    }
    if (chart.square)
        makeSquare(x.range, y.range, (area.size() - QSizeF(4.1, 2.2) * pixels).expandedTo({1, 1}));
    Axes axes = recordAxes(x, y, area.size().toSize(), pixels, sketch.theme());
    for (Item& item : axes.items) {
        if (auto* tick = std::get_if<Glyphs>(&item.shape)) {
            tick->baseline += area.topLeft();
            tick->label = std::make_shared<const Label>(
                Label{tick->text.toStdString(), tick->baseline + QPointF(tick->width / 2, 0), Align::centre, pixels});
        } else {
            std::get<Line>(item.shape).points.translate(area.topLeft());
        }
        sketch.add(item.shape, item.style);
    }
    return {axes.plot.translated(area.topLeft()), x.range, y.range};
}

} // namespace

void layOut(const Chart& chart, const QRectF& area, Sketch& sketch) {
    const Theme& theme = sketch.theme();
    const Plot plot = addAxes(chart, area, sketch);
    Placer placer(QRectF(QPointF(plot.rect.left() - 4, (chart.legend.empty() ? area.top() - 2 : plot.rect.top() - 4)),
                         QPointF(area.right(), plot.rect.bottom() - 1)));
    sketch.hotspot(plot.hotspot(plot.rect, chart.surface));
    if (chart.zooms)
        sketch.zone({plot.rect, plot.x, {0, 1}, chart.x.range.high, narrowestZoom});
    sketch.setClip(plot.rect);
    if (chart.heat)
        addHeat(*chart.heat, plot, sketch);
    if (chart.shade)
        addShade(*chart.shade, plot, sketch);
    sketch.setClip({});
    addBricks(chart.bricks, plot, sketch);
    addCloud(chart.cloud, plot, sketch);
    for (const Chart::Stretch& stretch : chart.stretches)
        addStretch(stretch, plot, sketch);
    for (const Chart::Link& link : chart.links)
        addLink(link, plot, sketch);
    sketch.setClip(plot.rect.adjusted(0, -3, 0, 2));
    for (int k = 0; k < sizeOf(chart.curves); ++k) {
        sketch.begin(chart.curves[k].part ? chart.curves[k].part : Tag{"curve", k});
        addCurve(chart.curves[k], plot, placer, sketch);
    }
    sketch.setClip({});
    const double usual = limited(0.4 * plot.rect.width() / (sizeOf(chart.markers) + 1), 2.0, sketch.px(6));
    const auto radiusOf = [&](const Chart::Marker& marker) { return marker.large ? sketch.px(8) : usual; };
    const auto pixelOf = [&](const Chart::Marker& marker) {
        const QPointF at = plot.pixel(marker.at);
        return QPointF(limited(at.x(), plot.rect.left(), plot.rect.right()),
                       limited(at.y(), plot.rect.top(), std::max(plot.rect.top(), plot.rect.bottom())));
    };
    for (int k = 0; k < sizeOf(chart.markers); ++k) {
        const Chart::Marker& marker = chart.markers[k];
        const QPointF at = pixelOf(marker);
        const double radius = radiusOf(marker);
        const QColor colour = theme[marker.ink];
        sketch.begin({"marker", k}, marker.tag);
        if (marker.stem) {
            sketch.segment({at.x(), plot.zero()}, at, {colour, std::max(1.0, radius / 2.5)});
            placer.avoid(QLineF({at.x(), plot.zero()}, at));
        }
        sketch.dot(at, marker.hollow ? radius - 1 : radius,
                   marker.hollow ? Style{colour, radius / 3, theme.paper} : Style{.fill = colour});
        const QRectF box(at - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius));
        placer.avoid(box);
        sketch.hotspot(plot.hotspot(box.adjusted(-radius, -radius, radius, radius), marker.tag));
    }
    const int pixels = sketch.type(area.width() < sketch.px(300) ? 15 : 19);
    for (int k = 0; k < sizeOf(chart.markers); ++k) {
        const Chart::Marker& marker = chart.markers[k];
        if (marker.label.empty())
            continue;
        const QPointF at = pixelOf(marker);
        const double radius = radiusOf(marker);
        const QPointF up(0, (marker.stem && at.y() > plot.zero() ? 1 : -1) * (radius + 0.62 * pixels));
        const QPointF right(radius + 4 + widthOf(marker.label, pixels) / 2, 0);
        sketch.begin({"marker label", k}, marker.tag);
        const auto box = placer.place(sketch, marker.label.in(marker.ink), pixels,
                                      {at + up, at + right, at + right + 0.6 * up, at - right, at - right + 0.6 * up,
                                       at - up, at + 2 * right + 0.2 * up, at + 2.4 * up});
        if (box)
            sketch.hotspot(plot.hotspot(*box, marker.tag));
    }
}

} // namespace trellis
