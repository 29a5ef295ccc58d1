#include "ui/draw/blend.h"

#include "core/basics.h"
#include "ui/draw/theme.h"

#include <unordered_map>

namespace trellis {
namespace {

template <class T>
T between(const T& from, const T& to, double progress) {
    return from + (to - from) * progress;
}

QColor between(const QColor& from, const QColor& to, double progress) {
    return from.isValid() && to.isValid() ? mixed(from, to, progress) : to;
}

bool morph(const Box& from, Box& to, double progress) {
    to = {{between(from.rect.topLeft(), to.rect.topLeft(), progress),
           between(from.rect.size(), to.rect.size(), progress)},
          between(from.radius, to.radius, progress)};
    return true;
}

bool morph(const Line& from, Line& to, double progress) {
    if (from.points.size() != to.points.size())
        return false;
    for (int k = 0; k < to.points.size(); ++k)
        to.points[k] = between(from.points[k], to.points[k], progress);
    return true;
}

bool morph(const Glyphs& from, Glyphs& to, double progress) {
    if (from.text != to.text)
        return false;
    to.baseline = between(from.baseline, to.baseline, progress);
    return true;
}

bool morph(const Picture& /*from*/, Picture& /*to*/, double /*progress*/) {
    return true;
}

bool morph(const Item& from, Item& to, double progress) {
    const bool alike =
        from.shape.index() == to.shape.index() &&
        std::visit([&]<class Shape>(Shape& shape) { return morph(std::get<Shape>(from.shape), shape, progress); },
                   to.shape);
    if (alike)
        to.style = {between(from.style.stroke, to.style.stroke, progress),
                    between(from.style.width, to.style.width, progress),
                    between(from.style.fill, to.style.fill, progress), to.style.dash};
    return alike;
}

/// An item with a time of its own eases in and out within it.
double progressWithin(Range moves, double progress) {
    const double linear = std::clamp((progress - moves.low) / moves.size(), 0.0, 1.0);
    return moves == Range() ? progress : linear * linear * (3 - 2 * linear);
}

Item partly(Item item, double presence, Fade fade) {
    if (auto* line = std::get_if<Line>(&item.shape); line != nullptr && item.grows) {
        line->points.back() = between(line->points.front(), line->points.back(), presence);
        return item;
    }
    // The old is gone before the new is there, so two texts never share a place.
    for (QColor* colour : {&item.style.stroke, &item.style.fill})
        if (colour->isValid())
            colour->setAlphaF(colour->alphaF() * static_cast<float>(fade == Fade::cut
                                                                        ? std::round(presence)
                                                                        : std::clamp(2 * presence - 1, 0.0, 1.0)));
    return item;
}

} // namespace

Drawing blend(const Drawing& from, const Drawing& to, double progress, Fade fade) {
    std::unordered_map<std::size_t, int> earlier;
    for (int k = 0; k < sizeOf(from.items); ++k)
        earlier.emplace(from.items[k].key, k);
    std::unordered_map<std::size_t, int> later;
    for (int k = 0; k < sizeOf(to.items); ++k)
        later.emplace(to.items[k].key, k);
    std::vector<Item> items = to.items;
    std::vector<int> origin(items.size(), -1);
    std::vector<Item> flying;
    std::vector<bool> stays(from.items.size());
    for (int k = 0; k < sizeOf(items); ++k) {
        const auto match = earlier.find(items[k].key);
        const double own = progressWithin(items[k].moves, progress);
        if (match != earlier.end() && morph(from.items[match->second], items[k], own)) {
            origin[k] = match->second;
            stays[match->second] = true;
        } else if (const auto source = later.find(items[k].source); source != later.end()) {
            morph(to.items[source->second], items[k], own);
            if (own > 0 && own < 1)
                flying.push_back(items[k]);
            items[k].style = own == 1 ? items[k].style : Style();
        } else {
            items[k] = partly(std::move(items[k]), own, fade);
        }
    }
    // What leaves keeps its place in the order: just above whatever lay beneath it.
    Drawing result{.size = to.size, .paper = to.paper};
    const auto addLeavingAfter = [&](int index) {
        for (int k = index + 1; k < sizeOf(from.items) && !stays[k]; ++k) {
            const Item& item = from.items[k];
            // What flew in makes way before the next flock lands.
            const double gone = item.source != 0 ? 2 * progress : progressWithin(item.moves, progress);
            if (!std::holds_alternative<Picture>(item.shape) && (item.grows || gone < 0.5))
                result.items.push_back(partly(item, 1 - gone, fade));
        }
    };
    addLeavingAfter(-1);
    for (int k = 0; k < sizeOf(items); ++k) {
        result.items.push_back(std::move(items[k]));
        if (origin[k] >= 0)
            addLeavingAfter(origin[k]);
    }
    result.items.insert(result.items.end(), flying.begin(), flying.end());
    return result;
}

bool isLight(const Drawing& drawing) {
    // Plain boxes cost next to nothing.
    const auto plain = std::ranges::count_if(drawing.items, [](const Item& item) {
        const auto* box = std::get_if<Box>(&item.shape);
        return box != nullptr && !item.style.stroke.isValid();
    });
    return sizeOf(drawing.items) - plain + plain / 8 <= 1400;
}

Motion motionOf(bool slow) {
    return slow ? Motion{1400, QEasingCurve::InOutSine} : Motion{240, QEasingCurve::OutQuad};
}

} // namespace trellis
