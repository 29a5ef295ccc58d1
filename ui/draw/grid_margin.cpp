#include "ui/draw/grid_view.h"
#include "ui/draw/type.h"

namespace trellis {

void layOutMargin(const GridFigure& grid, bool bottom, const GridView& view, const QRectF& area, Sketch& sketch) {
    const GridFigure::Margin& margin = bottom ? grid.x : grid.y;
    const Theme& theme = sketch.theme();
    const int first = bottom ? view.first.i : view.first.j;
    const int last = bottom ? view.last.i : view.last.j;
    const double pitch = bottom ? view.cell().width() : view.cell().height();
    const double numbers = sketch.px(bottom ? 22 : 40);
    int pixels = std::min(sketch.type(21), static_cast<int>(bottom ? 0.85 * numbers : 0.7 * pitch));
    for (int k = first; k <= last && pixels >= smallestType; ++k)
        pixels = sizeToFit(number(margin.value(k)).bold(), bottom ? pitch - 4 : numbers - 6, pixels);
    const bool labelled = pixels >= smallestType;
    const double gap = (labelled ? numbers : 0) + sketch.px(7);
    const double depth =
        (bottom ? area.bottom() - view.rect.bottom() : view.rect.left() - area.left()) - gap - sketch.px(5);
    const Range range = sketch.scale(bottom ? -1 : -2, margin.range);
    const auto place = [&](int k, double away) {
        return bottom ? QPointF(view.centre({k, 0}).x(), view.rect.bottom() + away)
                      : QPointF(view.rect.left() - away, view.centre({0, k}).y());
    };
    const auto pointOf = [&](int k) {
        const double share = std::clamp((margin.value(k) - range.low) / range.size(), -0.1, 1.1);
        return place(k, gap + depth * (bottom ? 1 - share : share));
    };
    const auto isWhole = [&](int k) {
        const Range shown = bottom ? view.columns : view.rows;
        return k + 0.1 >= shown.low && k + 0.9 <= shown.high;
    };
    QPolygonF curve;
    for (int k = first; k <= last; k += std::max(1, static_cast<int>(0.25 / pitch)))
        if (isWhole(k))
            curve << pointOf(k);
    sketch.begin({"margin", bottom ? 0 : 1});
    sketch.label(bottom ? QPointF(view.rect.left() - sketch.px(14), area.bottom() - sketch.px(20))
                        : QPointF(area.left() + sketch.px(14), view.rect.bottom() + sketch.px(14)),
                 margin.name.in(margin.ink), sketch.type(22));
    sketch.add(Line{curve}, {theme[margin.ink], curve.size() <= 400 ? sketch.px(2.2) : 1});
    const double rate = range.size() / std::max(depth, sketch.px(120));
    for (int k = first; k <= last; ++k) {
        const bool inFocus = grid.focus && (bottom ? grid.focus->i : grid.focus->j) == k;
        if (!isWhole(k) || (pitch < 9 && !inFocus))
            continue;
        sketch.begin({"margin sample", bottom ? 0 : 1, k}, margin.tag(k));
        const double radius = std::clamp(pitch / 7, 2.5, sketch.px(5.5));
        sketch.dot(pointOf(k), inFocus ? radius + 2.5 : radius,
                   {inFocus ? theme[Ink::text] : QColor(), 2, theme[margin.ink]});
        if (labelled)
            sketch.label(place(k, 0.55 * numbers), number(margin.value(k)).bold().in(inFocus ? Ink::text : margin.ink),
                         pixels);
        const QPointF half = bottom ? QPointF(pitch / 2, 0) : QPointF(0, pitch / 2);
        sketch.hotspot(
            {QRectF(place(k, 3) - half, place(k, gap + depth + 5) + half).normalized(), margin.tag(k), {-rate, -rate}});
    }
}

} // namespace trellis
