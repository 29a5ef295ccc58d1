#include "ui/draw/explore.h"

#include <QLineF>

namespace trellis {
namespace {

/// Each tag once, where the mouse would find it; of an area, the cell nearest `near`.
std::vector<Hotspot> thingsOf(const Drawing& drawing, QPointF near) {
    std::vector<Hotspot> things;
    std::map<std::tuple<std::string, int, int, int, int, int>, int> known;
    for (const Hotspot& spot : drawing.hotspots) {
        const QRectF inside = spot.rect.adjusted(2, 2, -2, -2);
        if (spot.tagAt && inside.isValid()) {
            if (const auto cell = thingAt(drawing, {limited(near.x(), inside.left(), inside.right()),
                                                    limited(near.y(), inside.top(), inside.bottom())}))
                things.push_back(*cell);
        } else if (spot.tag) {
            // The pieces of one line share a tag; the same tag far away, as in the formula, is another thing.
            const auto [entry, isNew] =
                known.try_emplace({spot.tag.kind, spot.tag.a, spot.tag.b, spot.tag.c, spot.tag.d, 0}, sizeOf(things));
            if (isNew || !things[entry->second].rect.adjusted(-70, -70, 70, 70).intersects(spot.rect)) {
                entry->second = sizeOf(things);
                things.push_back(spot);
            } else {
                things[entry->second] = spot;
            }
        }
    }
    return things;
}

bool isSameThing(const Hotspot& a, const Hotspot& b) {
    return a.tag == b.tag && a.rect.adjusted(-2, -2, 2, 2).intersects(b.rect);
}

} // namespace

std::optional<Hotspot> thingAt(const Drawing& drawing, QPointF pixel) {
    auto thing = drawing.hotspotAt(pixel);
    const auto area = std::ranges::find_if(
        drawing.hotspots, [&](const Hotspot& spot) { return spot.tagAt && spot.rect.contains(pixel); });
    if (!thing || area == drawing.hotspots.end() || area->tagAt(pixel) != thing->tag)
        return thing;
    const auto edge = [&](QPointF step) {
        QPointF at = pixel;
        while (area->rect.contains(at + step) && area->tagAt(at + step) == thing->tag)
            at += step;
        return at + step / 2;
    };
    thing->rect = QRectF(QPointF(edge({-1, 0}).x(), edge({0, -1}).y()), QPointF(edge({1, 0}).x(), edge({0, 1}).y()));
    return thing;
}

std::optional<Hotspot> thingNear(const Drawing& drawing, QPointF pixel) {
    const std::vector<Hotspot> things = thingsOf(drawing, pixel);
    const auto nearest = std::ranges::min_element(
        things, {}, [&](const Hotspot& thing) { return QLineF(thing.rect.center(), pixel).length(); });
    return nearest == things.end() ? std::nullopt : std::optional(*nearest);
}

std::optional<Hotspot> thingBeyond(const Drawing& drawing, const Hotspot& from, QPoint direction) {
    const QPointF centre = from.rect.center();
    const QPointF past =
        centre + QPointF(direction.x() * (from.rect.width() / 2 + 1.5), direction.y() * (from.rect.height() / 2 + 1.5));
    std::optional<Hotspot> best;
    double least = infinity;
    for (const Hotspot& thing : thingsOf(drawing, past)) {
        const QPointF gap = thing.rect.center() - centre;
        const double ahead = QPointF::dotProduct(gap, direction);
        // Straight ahead and of the same kind count for much, so that rows and columns are walked cell by cell.
        const double cost = (ahead + 3 * std::abs(gap.x() * direction.y() - gap.y() * direction.x())) *
                            (thing.tag.kind == from.tag.kind ? 1 : 2.5);
        if (ahead > 0.5 && !isSameThing(thing, from) && cost < least) {
            least = cost;
            best = thing;
        }
    }
    return best;
}

std::optional<Hotspot> thingAfter(const Drawing& drawing, const Hotspot& from, bool forwards) {
    std::vector<Hotspot> things = thingsOf(drawing, from.rect.center());
    std::ranges::stable_sort(things, {}, [](const Hotspot& thing) {
        return std::pair{std::round(thing.rect.center().y() / 24), thing.rect.center().x()};
    });
    const auto own = static_cast<int>(
        std::ranges::find_if(things, [&](const Hotspot& thing) { return isSameThing(thing, from); }) - things.begin());
    return things.empty() ? std::nullopt
                          : std::optional(things[(own + (forwards ? 1 : sizeOf(things) - 1)) % sizeOf(things)]);
}

QString wordsOn(const Drawing& drawing, const Hotspot& thing) {
    QStringList words;
    for (const Item& item : drawing.items)
        if (const auto* glyphs = std::get_if<Glyphs>(&item.shape);
            glyphs != nullptr && thing.rect.contains(glyphs->bounds().center()))
            words.append(QString::fromStdString(glyphs->label->text.plain()));
    words.removeDuplicates();
    return words.join(u' ');
}

} // namespace trellis
