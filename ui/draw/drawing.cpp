#include "ui/draw/drawing.h"

#include "core/basics.h"

#include <ranges>

namespace trellis {

QRectF Item::bounds() const {
    const double edge = style.stroke.isValid() ? style.width / 2 : 0;
    const QRectF whole = std::visit(Overloaded{[](const Line& line) { return line.points.boundingRect(); },
                                               [](const Glyphs& glyphs) { return glyphs.bounds(); },
                                               [](const auto& framed) { return framed.rect; }},
                                    shape)
                             .adjusted(-edge, -edge, edge, edge);
    return clip.isNull() ? whole : whole & clip;
}

bool Item::isVisible() const {
    const auto* box = std::get_if<Box>(&shape);
    if (box != nullptr && !style.stroke.isValid())
        return style.fill.isValid() && box->rect.width() != 0 && box->rect.height() != 0;
    return true;
}

QRectF Drawing::bounds() const {
    QRectF all;
    for (const Item& item : items)
        all |= item.bounds();
    return all;
}

std::optional<Hotspot> Drawing::hotspotAt(QPointF pixel) const {
    for (const Hotspot& spot : std::views::reverse(hotspots)) {
        if (!spot.rect.contains(pixel))
            continue;
        if (!spot.tagAt)
            return spot;
        if (const Tag tag = spot.tagAt(pixel))
            return Hotspot{{pixel, QSizeF(1, 1)}, tag, spot.unitsPerPixel};
    }
    return std::nullopt;
}

} // namespace trellis
