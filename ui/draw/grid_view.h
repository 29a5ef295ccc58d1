#pragma once

#include "ui/draw/sketch.h"

namespace trellis {

/// Where a grid's cells lie. Cell (i, j) covers the columns from i to i + 1, and the rows from j to j + 1 upwards.
struct GridView {
    QRectF rect;
    Range columns;
    Range rows;
    Pair first;
    Pair last;

    [[nodiscard]] QSizeF cell() const { return {rect.width() / columns.size(), rect.height() / rows.size()}; }
    [[nodiscard]] double cellSide() const { return std::min(cell().width(), cell().height()); }
    [[nodiscard]] QPointF pixel(double column, double row) const {
        return {rect.left() + (column - columns.low) * cell().width(),
                rect.bottom() - (row - rows.low) * cell().height()};
    }
    [[nodiscard]] QPointF centre(Pair at) const { return pixel(at.i + 0.5, at.j + 0.5); }
    [[nodiscard]] QRectF box(Pair at) const { return {pixel(at.i, at.j + 1), cell()}; }
    [[nodiscard]] bool shows(Pair at) const {
        return at.i >= first.i && at.i <= last.i && at.j >= first.j && at.j <= last.j;
    }
    [[nodiscard]] Pair cellAt(QPointF at) const {
        return {limited(static_cast<int>(columns.low + (at.x() - rect.left()) / cell().width()), first.i, last.i),
                limited(static_cast<int>(rows.low + (rect.bottom() - at.y()) / cell().height()), first.j, last.j)};
    }
    /// Drags are measured in cells, with each cell's centre at its indices.
    [[nodiscard]] Hotspot hotspot(const QRectF& area, Tag tag) const {
        const QPointF units(1 / cell().width(), -1 / cell().height());
        const QPointF zero = centre({0, 0});
        return {.rect = area,
                .tag = std::move(tag),
                .unitsPerPixel = units,
                .origin = {-zero.x() * units.x(), -zero.y() * units.y()}};
    }
};

/// x along the bottom, or y up the left side with its values growing leftwards.
void layOutMargin(const GridFigure& grid, bool bottom, const GridView& view, const QRectF& area, Sketch& sketch);

} // namespace trellis
