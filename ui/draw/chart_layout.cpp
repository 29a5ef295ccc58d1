#include "ui/draw/axes.h"
#include "ui/draw/layouts.h"
#include "ui/draw/type.h"

#include <QLineF>

namespace trellis {
namespace {

struct Plot {
    QRectF rect;
    Range x;
    Range y;

    [[nodiscard]] QPointF pixel(Point point) const {
        // Far enough out to be clipped away, but not so far that the rasteriser labours.
        const auto fraction = [](double value, Range range) {
            return std::clamp((value - range.low) / range.size(), -3.0, 4.0);
        };
        return {rect.left() + fraction(point.x, x) * rect.width(),
                rect.bottom() - fraction(point.y, y) * rect.height()};
    }
    [[nodiscard]] Hotspot hotspot(const QRectF& area, Tag tag) const {
        const QPointF units(x.size() / rect.width(), -y.size() / rect.height());
        return {.rect = area,
                .tag = std::move(tag),
                .unitsPerPixel = units,
                .origin = {x.low - rect.left() * units.x(), y.low - rect.bottom() * units.y()}};
    }
    [[nodiscard]] double zero() const { return pixel({x.low, std::clamp(0.0, y.low, y.high)}).y(); }
};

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
    const bool dense = static_cast<double>(points.size()) > std::max(300.0, plot.rect.width() / 2);
    if (dense)
        points = reduced(points);
    if (curve.filled)
        sketch.add(Line{points + QPolygonF{{points.back().x(), plot.zero()}, {points.front().x(), plot.zero()}}, true},
                   {.fill = sketch.theme().tint(curve.ink, 0.13)});
    // A dense line wider than a pixel takes seconds to stroke.
    sketch.add(Line{points},
               {.stroke = sketch.theme().tint(curve.ink, curve.thin && curve.ink == Ink::muted ? 0.45 : 1),
                .width = dense ? 1 : sketch.px(curve.thin ? 1.3 : 2.4),
                .dash = curve.dashed ? Dash::dashed : Dash::solid});
    for (int k = 1; k < points.size() && !dense && !curve.thin; ++k)
        placer.avoid(QLineF(points[k - 1], points[k]));
}

constexpr double narrowestZoom = 0.2;

Range zoomedRange(Range all, const Viewport& viewport) {
    const double width = viewport.width > 0 ? std::min(std::max(viewport.width, narrowestZoom), all.high) : all.high;
    const double left = std::clamp(viewport.left, 0.0, all.high - width);
    return {left, left + width};
}

/// Each pixel takes the strongest of the values under it, so that thin lines survive; of very many, a few.
void addHeat(const Chart::Heat& heat, const Plot& plot, Sketch& sketch) {
    constexpr int mostLooks = 6;
    const FloatMatrix& values = *heat.values;
    const int first = std::clamp(static_cast<int>(plot.x.low / heat.step.x), 0, values.rows() - 1);
    const int count = std::clamp(static_cast<int>(plot.x.high / heat.step.x) + 2, first + 1, values.rows()) - first;
    const int across = std::max(1, static_cast<int>(count / plot.rect.width()));
    const int up = std::max(1, static_cast<int>(values.cols() / plot.rect.height()));
    QImage image((count + across - 1) / across, (values.cols() + up - 1) / up, QImage::Format_RGB32);
    const std::span pixels = pixelsOf(image);
    const HeatColours colours(sketch.theme(), Ink::text, {0, 0.92});
    for (int column = 0; column < image.width(); ++column) {
        Eigen::RowVectorXf strongest = values.row(first + column * across);
        for (int k = 1; k < across && column * across + k < count; k += 1 + across / mostLooks)
            strongest = strongest.cwiseMax(values.row(first + column * across + k));
        for (int row = 0; row < image.height(); ++row) {
            const double level =
                (strongest.segment(row * up, std::min(up, values.cols() - row * up)).maxCoeff() - heat.range.low) /
                heat.range.size();
            pixels[(image.height() - 1 - row) * image.width() + column] = colours(level * std::abs(level));
        }
    }
    sketch.begin({"heat"});
    sketch.add(Picture{{plot.pixel({(first - 0.5) * heat.step.x, (image.height() * up - 0.5) * heat.step.y}),
                        plot.pixel({(first + image.width() * across - 0.5) * heat.step.x, -0.5 * heat.step.y})},
                       image});
}

void addLink(const Chart::Link& link, const Plot& plot, Sketch& sketch) {
    const QLineF line(plot.pixel(link.from), plot.pixel(link.to));
    sketch.begin({"link", qRound(2 * link.from.x), qRound(2 * link.to.x), link.inFocus ? 1 : 0}, link.tag);
    sketch
        .segment(line.p1(), line.p2(),
                 link.inFocus ? Style{sketch.theme()[Ink::best], sketch.px(3)}
                              : Style{sketch.theme().tint(Ink::muted, 0.8), 1})
        .grows = true;
    for (int k = 2; k <= 14 && link.tag; ++k)
        sketch.hotspot(
            {{line.pointAt(k / 16.0) - QPointF(4, line.length() / 32), QSizeF(8, line.length() / 16)}, link.tag});
}

/// A bar over the plot, with a line down each end.
void addStretch(const Chart::Stretch& stretch, const Plot& plot, Sketch& sketch) {
    const double left = plot.pixel({stretch.x.low, 0}).x();
    const double right = plot.pixel({stretch.x.high, 0}).x();
    const QRectF bar = QRectF(left, plot.rect.top() - sketch.px(22), right - left, sketch.px(20)) &
                       plot.rect.adjusted(0, -sketch.px(22), 0, 0);
    if (bar.isEmpty())
        return;
    const QColor colour = sketch.theme()[stretch.ink];
    sketch.begin(stretch.tag, stretch.tag);
    sketch.add(Box{bar, 3}, {colour, stretch.selected ? sketch.px(2) : 1, sketch.theme().tint(stretch.ink, 0.14)});
    if (widthOf(stretch.label, sketch.type(16)) < bar.width())
        sketch.label(bar.center(), stretch.label.in(stretch.ink), sketch.type(16));
    sketch.hotspot({{bar.topLeft(), QPointF(bar.right(), plot.rect.bottom())}, stretch.tag});
    for (const int end : {0, 1}) {
        const double x = end == 0 ? left : right;
        if (x < plot.rect.left() || x > plot.rect.right() || bar.width() < 16)
            continue;
        sketch.begin(stretch.ends.at(end), stretch.ends.at(end));
        sketch.segment({x, bar.bottom()}, {x, plot.rect.bottom()}, {colour, stretch.selected ? sketch.px(2) : 1});
        sketch.hotspot(plot.hotspot({x - 5, bar.top(), 10, plot.rect.bottom() - bar.top()}, stretch.ends.at(end)));
    }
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
    if (!y.label.empty()) {
        sketch.fitLabel({area.left(), area.center().y() - pixels}, y.label, labelPixels, sketch.px(44), Align::left);
        area.setLeft(area.left() + sketch.px(46));
    }
    if (!x.label.empty()) {
        sketch.fitLabel({area.center().x(), area.bottom() - 0.6 * pixels}, x.label.in(Ink::muted), pixels,
                        area.width());
        area.setBottom(area.bottom() - 1.15 * pixels);
    }
    Axes axes = recordAxes(x, y, area.size().toSize(), pixels, sketch.theme());
    for (Item& item : axes.items) {
        if (auto* line = std::get_if<Line>(&item.shape))
            line->points.translate(area.topLeft());
        else
            std::get<Glyphs>(item.shape).baseline += area.topLeft();
        sketch.add(item.shape, item.style);
    }
    return {axes.plot.translated(area.topLeft()), x.range, y.range};
}

} // namespace

void layOut(const Chart& chart, const QRectF& area, Sketch& sketch) {
    const Theme& theme = sketch.theme();
    const Plot plot = addAxes(chart, area, sketch);
    Placer placer(QRectF(QPointF(plot.rect.left() - 4, area.top() - 2), QPointF(area.right(), plot.rect.bottom() - 1)));
    sketch.hotspot(plot.hotspot(plot.rect, chart.surface));
    if (chart.zooms)
        sketch.zone({plot.rect, plot.x, {0, 1}, chart.x.range.high, narrowestZoom});
    sketch.setClip(plot.rect);
    if (chart.heat)
        addHeat(*chart.heat, plot, sketch);
    sketch.setClip({});
    for (const Chart::Stretch& stretch : chart.stretches)
        addStretch(stretch, plot, sketch);
    for (const Chart::Link& link : chart.links)
        addLink(link, plot, sketch);
    sketch.setClip(plot.rect.adjusted(0, -3, 0, 2));
    for (int k = 0; k < sizeOf(chart.curves); ++k) {
        sketch.begin({"curve", k});
        addCurve(chart.curves[k], plot, placer, sketch);
    }
    sketch.setClip({});
    const double usual = std::clamp(0.4 * plot.rect.width() / (sizeOf(chart.markers) + 1), 2.0, sketch.px(6));
    const auto radiusOf = [&](const Chart::Marker& marker) { return marker.large ? sketch.px(8) : usual; };
    const auto pixelOf = [&](const Chart::Marker& marker) {
        const QPointF at = plot.pixel(marker.at);
        return QPointF(std::clamp(at.x(), plot.rect.left(), plot.rect.right()),
                       std::clamp(at.y(), plot.rect.top(), std::max(plot.rect.top(), plot.rect.bottom())));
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
