#pragma once

#include "ui/draw/sketch.h"

/// The inside of a chart's axes, and the marks that lie under its curves.
namespace trellis {

struct Plot {
    QRectF rect;
    Range x;
    Range y;

    [[nodiscard]] QPointF pixel(Point point) const {
        // Far enough out to be clipped away, but not so far that the rasteriser labours.
        const auto fraction = [](double value, Range range) {
            return limited((value - range.low) / range.size(), -3.0, 4.0);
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
    [[nodiscard]] double zero() const { return pixel({x.low, limited(0.0, y.low, y.high)}).y(); }
};

void addHeat(const Chart::Heat& heat, const Plot& plot, Sketch& sketch);
void addShade(const Chart::Shade& shade, const Plot& plot, Sketch& sketch);
void addLink(const Chart::Link& link, const Plot& plot, Sketch& sketch);
void addStretch(const Chart::Stretch& stretch, const Plot& plot, Sketch& sketch);
void addBricks(const std::vector<Chart::Brick>& bricks, const Plot& plot, Sketch& sketch);
void addCloud(const Chart::Cloud& cloud, const Plot& plot, Sketch& sketch);

} // namespace trellis
