#include "ui/draw/layouts.h"
#include "ui/draw/type.h"

#include <QLineF>

#include <numbers>

namespace trellis {
namespace {

using Link = GraphFigure::Link;
constexpr int outside = GraphFigure::outside;

/// Angles run anticlockwise from the right, in degrees.
QPointF towards(double degrees, double length) {
    const double radians = degrees * std::numbers::pi / 180;
    return {length * std::cos(radians), -length * std::sin(radians)};
}

QPointF onCubic(const QPolygonF& p, double t) {
    const double s = 1 - t;
    return s * s * s * p[0] + 3 * s * s * t * p[1] + 3 * s * t * t * p[2] + t * t * t * p[3];
}

QPolygonF straight(QPointF from, QPointF to) {
    return QPolygonF{from, from + (to - from) / 3, to - (to - from) / 3, to};
}

/// In a single row, self-loops and skips go above and arcs back go below.
class GraphLayout {
public:
    GraphLayout(const GraphFigure& figure, const QRectF& area, Sketch& sketch)
        : figure_(figure), area_(area), sketch_(sketch), cellWidth_(area.width() / figure.columns),
          placer_(area.adjusted(-sketch.px(12), 0, sketch.px(12), 0)) {
        // Heights above and below the row of centres, in radii.
        double above = 1.1;
        double below = 1.1;
        for (const Link& link : figure.links) {
            if (link.from == link.to)
                above = std::max(above, 2.9);
            if (const double depth = archDepth(link); depth != 0)
                (depth > 0 ? above : below) = std::max(depth > 0 ? above : below, std::abs(depth) + 1);
            if ((link.to == outside && !isLast(link.from)) || (link.from == outside && link.to > 0 && figure.rows == 1))
                below = std::max(below, 2.1);
        }
        const double height = figure.rows > 1 ? 3.4 * figure.rows : above + below;
        radius_ = std::min({sketch.px(44), cellWidth_ / 4.9 * (figure.rows > 1 ? 1.4 : 1), area.height() / height});
        rowHeight_ = std::min(area.height() / figure.rows, 5 * radius_);
        firstRow_ = figure.rows > 1 ? area.center().y() - rowHeight_ * (figure.rows - 1) / 2
                                    : area.bottom() - below * radius_ - (area.height() - height * radius_) / 3;
        pixels_ = limited(qRound(0.56 * radius_), smallestType + 3, sketch.type(22));
    }

    void layOut() {
        for (const Link& link : figure_.links)
            addLink(link);
        for (int k = 0; k < sizeOf(figure_.vertices); ++k)
            addVertex(k);
        for (const Link& link : figure_.links)
            addLinkLabel(link);
    }

private:
    [[nodiscard]] QPointF centre(int vertex) const {
        const GraphFigure::Vertex& v = figure_.vertices[vertex];
        return {area_.left() + (v.column + 0.5) * cellWidth_, firstRow_ + v.row * rowHeight_};
    }

    [[nodiscard]] bool isLast(int vertex) const { return figure_.vertices[vertex].column == figure_.columns - 1; }

    [[nodiscard]] int columnsCrossed(const Link& link) const {
        return link.from == outside || link.to == outside
                   ? 0
                   : figure_.vertices[link.to].column - figure_.vertices[link.from].column;
    }

    /// How far an arc that passes other states rises, or if negative sinks, in radii.
    [[nodiscard]] double archDepth(const Link& link) const {
        const int crossed = columnsCrossed(link);
        if (std::abs(crossed) < 2)
            return 0;
        return crossed > 0 ? 2.1 + 0.75 * crossed : -1.2 + 0.75 * crossed;
    }

    [[nodiscard]] bool hasReverse(const Link& link) const {
        return std::ranges::any_of(figure_.links,
                                   [&](const Link& o) { return o.from == link.to && o.to == link.from; });
    }

    [[nodiscard]] QPolygonF curveOf(const Link& link) const {
        const double r = radius_;
        const double stub = std::min(cellWidth_ / 2, 2.6 * r);
        if (link.from == outside) {
            const double angle = figure_.vertices[link.to].column == 0 ? 180 : 255;
            return straight(centre(link.to) + towards(angle, angle == 180 ? stub : 2 * r),
                            centre(link.to) + towards(angle, r));
        }
        const QPointF from = centre(link.from);
        if (link.to == outside) {
            const double angle = isLast(link.from) ? 0 : -75;
            return straight(from + towards(angle, r), from + towards(angle, angle == 0 ? stub : 2 * r));
        }
        const QPointF to = centre(link.to);
        if (link.from == link.to)
            return QPolygonF{from + towards(115, r), from + towards(112, 2.65 * r), from + towards(68, 2.65 * r),
                             from + towards(65, r)};
        if (const double depth = archDepth(link); depth != 0) {
            const QPointF start = from + towards(depth > 0 ? 42 : 222, r);
            const QPointF end = to + towards(depth > 0 ? 138 : 318, r);
            const double y = start.y() + (from.y() - depth * r - start.y()) / 0.75;
            const double inward = 0.2 * (end.x() - start.x());
            return QPolygonF{start, {start.x() + inward, y}, {end.x() - inward, y}, end};
        }
        const double angle = QLineF(from, to).angle();
        const double bend = hasReverse(link) ? 16 : 0;
        const QPointF start = from + towards(angle + bend, r);
        const QPointF end = to + towards(angle + 180 - bend, r);
        const double reach = QLineF(start, end).length() / 3;
        return QPolygonF{start, start + towards(angle + bend, reach), end + towards(angle + 180 - bend, reach), end};
    }

    void addLink(const Link& link) {
        QPolygonF curve = curveOf(link);
        const double size = limited(radius_ / sketch_.px(38), 0.6, 1.0);
        const double width = sketch_.px(1.4 + 2.6 * link.weight) * size;
        const double head = sketch_.px(8) * size + 1.7 * width;
        const QColor colour = sketch_.theme()[link.ink];
        const QPointF tip = curve[3];
        const QPointF behind = link.from == link.to ? onCubic(curve, 0.86) : curve[2];
        // The line stops inside the arrowhead, so that its round end does not blunt the tip.
        curve[3] = QLineF(tip, behind).pointAt(0.8 * head / QLineF(tip, behind).length());
        sketch_.begin({"link", link.from, link.to}, link.tag);
        sketch_.add(Line{curve, false, true}, {colour, width});
        sketch_.arrowhead(tip, behind, head, colour);
        constexpr int pieces = 16;
        for (int k = 0; k < pieces; ++k) {
            const QLineF piece(onCubic(curve, 1.0 * k / pieces), onCubic(curve, (k + 1.0) / pieces));
            placer_.avoid(piece);
            sketch_.hotspot({QRectF(piece.p1(), piece.p2()).normalized().adjusted(-5, -5, 5, 5), link.tag, dragRate()});
        }
    }

    [[nodiscard]] QPointF dragRate() const { return {0, -1 / sketch_.px(220)}; }

    void addVertex(int index) {
        const GraphFigure::Vertex& vertex = figure_.vertices[index];
        const Theme& theme = sketch_.theme();
        const QPointF at = centre(index);
        const QRectF box(at - QPointF(radius_, radius_), QSizeF(2 * radius_, 2 * radius_));
        sketch_.begin({"vertex", index}, vertex.tag);
        sketch_.dot(at, radius_,
                    {theme[vertex.ink], sketch_.px(2),
                     vertex.ink != Ink::text ? theme.fill(vertex.ink)
                     : vertex.shaded         ? theme.tint(Ink::output, 0.14)
                                             : theme.paper});
        const bool named = !vertex.name.empty() && radius_ >= 20;
        sketch_.fitLabel(at - QPointF(0, named ? 0.26 * radius_ : 0), vertex.label.bold(),
                         std::max(smallestType, qRound((named ? 0.56 : 0.64) * radius_)), 1.7 * radius_);
        if (named)
            sketch_.fitLabel(at + QPointF(0, 0.34 * radius_),
                             vertex.name.in(vertex.ink == Ink::text ? Ink::muted : Ink::text),
                             std::max(smallestType, qRound(0.46 * radius_)), 1.6 * radius_);
        sketch_.hotspot({box, vertex.tag});
        placer_.avoid(box.adjusted(0, 0.2 * radius_, 0, -0.2 * radius_));
        placer_.avoid(box.adjusted(0.25 * radius_, 0, -0.25 * radius_, 0));
    }

    void addLinkLabel(const Link& link) {
        if (link.label.empty())
            return;
        const QPolygonF curve = curveOf(link);
        const Text label = link.label.in(link.ink).bold();
        const QPointF up(0, -0.55 * pixels_ - sketch_.px(5));
        const QPointF right(widthOf(label, pixels_) / 2 + sketch_.px(9), 0);
        const bool under = columnsCrossed(link) < 0;
        std::vector<QPointF> centres;
        // An entry or exit below its state is labelled at its free end.
        if (curve[0].y() != curve[3].y() && (link.from == outside || link.to == outside)) {
            const QPointF end = onCubic(curve, link.from == outside ? 0.2 : 0.8);
            centres = {link.from == outside ? end - right : end + right,
                       link.from == outside ? end + right : end - right};
        }
        // Arcs between rows cross in the middle, where a label could be either one's.
        const bool slants = link.from != outside && link.to != outside &&
                            figure_.vertices[link.from].row != figure_.vertices[link.to].row;
        for (const double along : {slants ? 0.24 : 0.5, 0.38, 0.62, 0.25, 0.75, 0.05, 0.95})
            for (const QPointF offset : {under ? -up : up, right, -right, under ? up : -up})
                centres.push_back(onCubic(curve, along) + offset);
        // A long number at the edge of the figure must rise clear of its state.
        if (link.from == outside || link.to == outside)
            centres.push_back(onCubic(curve, link.from == outside ? 0.6 : 0.4) + 2.6 * up);
        sketch_.begin({"link label", link.from, link.to}, link.tag);
        if (const auto box = placer_.place(sketch_, label, pixels_, centres))
            sketch_.hotspot({box->adjusted(-4, -4, 4, 4), link.tag, dragRate()});
    }

    const GraphFigure& figure_;
    QRectF area_;
    Sketch& sketch_;
    double cellWidth_;
    Placer placer_;
    double radius_ = 0;
    double rowHeight_ = 0;
    double firstRow_ = 0;
    int pixels_ = 0;
};

} // namespace

void layOut(const GraphFigure& figure, const QRectF& area, Sketch& sketch) {
    GraphLayout(figure, area, sketch).layOut();
}

} // namespace trellis
