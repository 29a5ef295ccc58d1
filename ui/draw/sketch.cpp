#include "ui/draw/sketch.h"

#include "ui/draw/type.h"

#include <QHashFunctions>
#include <QLineF>

namespace trellis {
namespace {

/// qHashMulti alone gives small neighbouring numbers the same hash too often.
std::size_t keyOf(std::size_t panel, const Tag& part) {
    const std::array numbers{part.a, part.b, part.c, part.d};
    return qHashBits(numbers.data(), sizeof(numbers), qHashBits(part.kind.data(), part.kind.size(), 0) + panel);
}

bool crosses(const QLineF& line, const QRectF& box) {
    if (std::max(line.x1(), line.x2()) < box.left() || std::min(line.x1(), line.x2()) > box.right())
        return false;
    return box.contains(line.p1()) ||
           line.intersects({box.topLeft(), box.bottomRight()}) == QLineF::BoundedIntersection ||
           line.intersects({box.topRight(), box.bottomLeft()}) == QLineF::BoundedIntersection;
}

/// Neighbouring spans in one style, joined: fewer items, and whole phrases in exports.
std::vector<Span> runsOf(const Text& text) {
    std::vector<Span> runs;
    for (const Span& span : text.spans) {
        const auto style = [](const Span& s) { return std::tie(s.ink, s.script, s.bold, s.italic, s.tag); };
        if (!runs.empty() && style(runs.back()) == style(span))
            runs.back().text += span.text;
        else
            runs.push_back(span);
    }
    return runs;
}

} // namespace

Sketch::Sketch(QSizeF size, double scale, const Theme& theme, Viewport viewport, Scales held)
    : drawing_{.size = size, .paper = theme.paper}, scale_(scale), theme_(&theme), viewport_(viewport),
      held_(std::move(held)) {}

int Sketch::type(double size) const {
    return std::max(smallestType, qRound(px(size)));
}

void Sketch::beginShared(const Tag& part, Tag tag) {
    begin(part, std::move(tag));
    part_ = keyOf(0, part);
}

std::size_t Sketch::sharedKey(const Tag& part) {
    return qHashMulti(keyOf(0, part), std::size_t{0});
}

void Sketch::begin(const Tag& part, Tag tag) {
    part_ = keyOf(panel_, part);
    partName_ = part;
    itemsInPart_ = 0;
    tag_ = std::move(tag);
}

Item& Sketch::add(decltype(Item::shape) shape, const Style& style) {
    drawing_.items.push_back({std::move(shape), style, tag_, clip_, qHashMulti(part_, itemsInPart_++)});
    drawing_.items.back().moves = moves_;
    drawing_.items.back().part = partName_;
    drawing_.items.back().style.width *= theme_->lineWeight;
    return drawing_.items.back();
}

void Sketch::dot(QPointF centre, double radius, const Style& style) {
    add(Box{{centre.x() - radius, centre.y() - radius, 2 * radius, 2 * radius}, radius}, style);
}

Item& Sketch::segment(QPointF from, QPointF to, const Style& style) {
    return add(Line{QPolygonF{from, to}}, style);
}

void Sketch::arrowhead(QPointF tip, QPointF from, double size, const QColor& colour) {
    const QPointF back = (from - tip) * (size / std::max(1e-9, QLineF(from, tip).length()));
    const QPointF side(-0.4 * back.y(), 0.4 * back.x());
    add(Line{QPolygonF{tip, tip + back + side, tip + back - side}, true}, {.fill = colour});
}

void Sketch::hatch(const QRectF& rect) {
    // The lines lie on one lattice, so that they run on from cell to cell.
    const double spacing = px(11);
    const auto first = static_cast<int>(std::ceil((rect.left() + rect.top()) / spacing));
    for (int k = first; k * spacing < rect.right() + rect.bottom(); ++k) {
        const double sum = k * spacing;
        const double left = std::max(rect.left(), sum - rect.bottom());
        const double right = std::min(rect.right(), sum - rect.top());
        segment({left, sum - left}, {right, sum - right}, {theme_->rule, 1});
    }
}

QRectF labelBox(QPointF at, const Text& text, int pixels) {
    const double width = widthOf(text, pixels);
    return {at.x() - width / 2, at.y() - 0.55 * pixels, width, 1.1 * pixels};
}

QRectF Sketch::label(QPointF at, const Text& text, int pixels, Align align) {
    QRectF box = labelBox(at, text, pixels);
    if (align != Align::centre)
        box.moveLeft(align == Align::left ? at.x() : at.x() - box.width());
    const double baseline = at.y() + 0.364 * pixels; // half the height of a capital
    double x = box.left();
    const auto whole = std::make_shared<const Label>(Label{text, {at.x(), baseline}, align, pixels});
    // A label moves as a whole or not at all.
    const std::size_t wording = std::hash<std::string>()(text.plain());
    for (const Span& span : runsOf(text)) {
        Glyphs glyphs{{x, baseline + dropOf(span, pixels)}, QString::fromStdString(span.text), faceOf(span, pixels)};
        glyphs.width = widthOf(glyphs.text, glyphs.face);
        glyphs.label = whole;
        if (span.tag)
            hotspot({QRectF(x, box.top(), glyphs.width, box.height()).adjusted(0, -2, 0, 2), span.tag});
        x += glyphs.width;
        Item& item = add(std::move(glyphs), {.fill = (*theme_)[span.ink]});
        item.tag = span.tag ? span.tag : item.tag;
        item.key += wording;
    }
    return box;
}

QRectF Sketch::fitLabel(QPointF at, const Text& text, int pixels, double width, Align align) {
    const int size = std::max({sizeToFit(text, width, pixels), smallestType, qRound(0.62 * pixels)});
    return label(at, elided(text, width, size), size, align);
}

void Sketch::hotspot(Hotspot spot) {
    if (!clip_.isNull())
        spot.rect &= clip_;
    if (spot.tag || spot.tagAt)
        drawing_.hotspots.push_back(std::move(spot));
}

Range Sketch::scale(int axis, Range wanted) {
    const std::size_t key = qHashMulti(panel_, axis);
    const auto held = held_.find(key);
    return drawing_.scales[key] = held == held_.end() ? wanted : held->second;
}

std::optional<QRectF> Placer::place(Sketch& sketch, const Text& text, int pixels, const std::vector<QPointF>& centres) {
    for (const bool mayCross : {false, true}) {
        for (const QPointF centre : centres) {
            const QRectF box = labelBox(centre, text, pixels).adjusted(-1, 0, 1, 0);
            if (!area_.contains(box) || std::ranges::any_of(boxes_, [&](const QRectF& b) { return b.intersects(box); }))
                continue;
            if (!mayCross && std::ranges::any_of(lines_, [&](const QLineF& line) { return crosses(line, box); }))
                continue;
            if (mayCross)
                sketch.add(Box{box, 3}, {.fill = sketch.theme().paper}).key += 1;
            sketch.label(centre, text, pixels);
            boxes_.push_back(box.adjusted(-2, 0, 2, 0));
            return box;
        }
    }
    return std::nullopt;
}

} // namespace trellis
