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

bool Item::isClipped() const {
    return !clip.isNull() && !clip.adjusted(-1, -1, 1, 1).contains(Item{shape, style}.bounds());
}

int runsOfFirst(std::span<const Item> items) {
    const auto labelOf = [](const Item& item) {
        const auto* glyphs = std::get_if<Glyphs>(&item.shape);
        return glyphs != nullptr ? glyphs->label.get() : nullptr;
    };
    const Label* first = labelOf(items.front());
    return first == nullptr ? 1
                            : static_cast<int>(std::ranges::find_if(
                                                   items, [&](const Item& item) { return labelOf(item) != first; }) -
                                               items.begin());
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

void Drawing::place(const Drawing& other, QPointF offset) {
    for (Item item : other.items) {
        std::visit(Overloaded{[&](Line& line) { line.points.translate(offset); },
                              [&](Glyphs& glyphs) { glyphs.baseline += offset; },
                              [&](auto& framed) { framed.rect.translate(offset); }},
                   item.shape);
        if (!item.clip.isNull())
            item.clip.translate(offset);
        items.push_back(std::move(item));
    }
}

} // namespace trellis
