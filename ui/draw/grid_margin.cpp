#include "ui/draw/grid_view.h"
#include "ui/draw/type.h"

namespace trellis {
namespace {

/// One side of a grid, as places along it and distances away from it.
struct Side {
    const GridView& view;
    bool bottom;
    int first;
    int last;
    Range shown;
    double pitch; ///< from one sample to the next
    double room;  ///< away from the grid

    [[nodiscard]] QPointF place(int k, double away) const {
        return bottom ? QPointF(view.centre({k, 0}).x(), view.rect.bottom() + away)
                      : QPointF(view.rect.left() - away, view.centre({0, k}).y());
    }
    [[nodiscard]] bool showsWhole(int k) const { return k + 0.1 >= shown.low && k + 0.9 <= shown.high; }
};

Side sideOf(const GridView& view, bool bottom, const QRectF& area) {
    if (bottom)
        return {view,
                true,
                view.first.i,
                view.last.i,
                view.columns,
                view.cell().width(),
                area.bottom() - view.rect.bottom()};
    return {view, false, view.first.j, view.last.j, view.rows, view.cell().height(), view.rect.left() - area.left()};
}

/// The size of the samples' numbers in a strip this deep; 0 if they do not fit.
int sampleNumberSize(const GridFigure::Margin& margin, const Side& side, double strip, const Sketch& sketch) {
    int pixels = std::min(sketch.type(21), static_cast<int>(side.bottom ? 0.85 * strip : 0.7 * side.pitch));
    for (int k = side.first; k <= side.last && pixels >= smallestType; ++k)
        pixels = sizeToFit(number(margin.value(k)).bold(), side.bottom ? side.pitch - 4 : strip - 6, pixels);
    return pixels >= smallestType ? pixels : 0;
}

} // namespace

void layOutMargin(const GridFigure& grid, bool bottom, const GridView& view, const QRectF& area, Sketch& sketch) {
    const GridFigure::Margin& margin = bottom ? grid.x : grid.y;
    const Theme& theme = sketch.theme();
    const Side side = sideOf(view, bottom, area);
    const double strip = sketch.px(bottom ? 22 : 40);
    const int pixels = sampleNumberSize(margin, side, strip, sketch);
    const double gap = (pixels > 0 ? strip : 0) + sketch.px(7);
    const double depth = side.room - gap - sketch.px(5);
    const Range range = sketch.scale(static_cast<int>(bottom), margin.range);
    const auto pointOf = [&](int k) {
        const double share = limited((margin.value(k) - range.low) / range.size(), -0.1, 1.1);
        return side.place(k, gap + depth * (bottom ? 1 - share : share));
    };
    QPolygonF curve;
    for (int k = side.first; k <= side.last; k += std::max(1, static_cast<int>(0.25 / side.pitch)))
        if (side.showsWhole(k))
            curve << pointOf(k);
    sketch.begin({"margin", static_cast<int>(bottom)});
    sketch.label(bottom ? QPointF(view.rect.left() - sketch.px(14), area.bottom() - sketch.px(20))
                        : QPointF(area.left() + sketch.px(14), view.rect.bottom() + sketch.px(14)),
                 margin.name.in(margin.ink), sketch.type(22));
    sketch.add(Line{curve}, {theme[margin.ink], curve.size() <= 400 ? sketch.px(2.2) : 1});

    const int focus = grid.focus ? (bottom ? grid.focus->i : grid.focus->j) : -1;
    const double rate = range.size() / std::max(depth, sketch.px(120));
    const double radius = limited(side.pitch / 7, 2.5, sketch.px(5.5));
    const QPointF half = (side.place(1, 0) - side.place(0, 0)) / 2;
    for (int k = side.first; k <= side.last; ++k) {
        if (!side.showsWhole(k) || (side.pitch < 9 && k != focus))
            continue;
        const Ink ink = k == focus ? Ink::text : margin.ink;
        sketch.begin({"margin sample", static_cast<int>(bottom), k}, margin.tag(k));
        sketch.dot(pointOf(k), k == focus ? radius + 2 : radius - 1, {theme[ink], 2, theme[margin.ink]});
        if (pixels > 0)
            sketch.label(side.place(k, 0.55 * strip), number(margin.value(k)).bold().in(ink), pixels);
        sketch.hotspot({QRectF(side.place(k, 3) - half, side.place(k, side.room) + half).normalized(),
                        margin.tag(k),
                        {-rate, -rate}});
    }
}

} // namespace trellis
