#include "ui/draw/layouts.h"
#include "ui/draw/time_axis.h"
#include "ui/draw/type.h"

namespace trellis {
namespace {

/// 3.25×10⁻⁴ as 3.25 over ×10⁻⁴, which keeps its size in a narrow column.
std::vector<Text> stacked(const Text& label) {
    const auto power = std::ranges::find(label.spans, "×10", &Span::text);
    if (power == label.spans.end())
        return {label};
    std::vector<Text> lines(2);
    lines[0].spans.assign(label.spans.begin(), power);
    lines[1].spans.assign(power, label.spans.end());
    return lines;
}

struct NodeShape {
    QSizeF size;
    int pixels = 0; ///< 0 for a dot with no number
    bool stacks = false;
};

NodeShape nodeShape(const TrellisTrack& track, double columnWidth, double rowHeight, const Sketch& sketch) {
    const Text& widest = track.widestLabel;
    const double room = columnWidth - std::max(sketch.px(9), (track.labelsEveryEdge ? 0.3 : 0.15) * columnWidth);
    const double padding = std::min(sketch.px(12), 0.1 * room);
    const int largest = sketch.type(23);
    const int flat = std::min(sizeToFit(widest, room - padding, largest), static_cast<int>(rowHeight / 1.62));
    int tall = std::min(largest, static_cast<int>(rowHeight / 3.9));
    double tallWidth = 0;
    for (const Text& line : stacked(widest))
        tall = sizeToFit(line, 0.9 * room - padding, tall);
    for (const Text& line : stacked(widest))
        tallWidth = std::max(tallWidth, widthOf(line, tall));
    if (flat < 0.86 * largest && tall > 1.1 * flat && tall >= smallestType)
        return {{std::min(room, tallWidth + 1.5 * padding), 2.75 * tall}, tall, true};
    if (flat >= smallestType)
        return {{std::min(room, std::max(widthOf(widest, flat) + 1.6 * padding, 3.0 * flat)),
                 std::min(2.2 * flat, 0.84 * rowHeight)},
                flat};
    const double diameter = std::min({0.45 * columnWidth, 0.62 * rowHeight, sketch.px(20)});
    return {{diameter, diameter}};
}

class NodeLayout {
public:
    NodeLayout(const TrellisTrack& track, int index, const TimeAxis& time, const StateAxis& states, const QRectF& area,
               Sketch& sketch)
        : track_(track), index_(index), time_(time), states_(states), sketch_(sketch), theme_(sketch.theme()),
          area_(time.under(area)), shape_(nodeShape(track, time.columnWidth(), states.rowHeight, sketch)),
          weight_(limited(shape_.size.height() / sketch.px(40), 0.55, 1.0) * sketch.px(1)),
          placer_(area_.adjusted(0, -sketch.px(4), time.exitRight - time.right + sketch.px(12), sketch.px(6))) {
        if (time.showsExit())
            area_.setRight(time.exitRight + sketch.px(12));
    }

    void layOut() {
        if (time_.zoomed)
            sketch_.setClip(area_);
        const int lastFrame = std::min(time_.endFrame(), time_.frames - 1);
        for (int frame = time_.firstFrame(); frame <= lastFrame; ++frame)
            for (int state = states_.firstState(); state < states_.endState(); ++state)
                for (const TrellisEdge& edge : track_.edgesInto(frame, state))
                    addEdge(edge, frame, state);
        if (time_.showsExit())
            addExits();
        for (const Route& route : track_.routes)
            addRoute(route);
        for (int frame = time_.firstFrame(); frame < time_.endFrame(); ++frame)
            for (int state = states_.firstState(); state < states_.endState(); ++state)
                addNode(frame, state);
        addFocus();
        std::ranges::stable_partition(labelled_, [](const auto& entry) { return entry.edge.inFocus; });
        for (const LabelledEdge& entry : labelled_)
            addEdgeLabel(entry);
    }

private:
    struct LabelledEdge {
        TrellisEdge edge;
        QLineF line;
        Tag part;
    };

    [[nodiscard]] QRectF box(int frame, int state) const {
        QRectF rect({0, 0}, shape_.size);
        rect.moveCenter({time_.centre(frame), states_.centre(state)});
        return rect;
    }

    /// From side to side, and towards the corners for a change of state. Dots are joined at their centres.
    [[nodiscard]] QLineF between(int frame, int from, int to) const {
        const QRectF source = box(frame - 1, from);
        const QRectF target = box(frame, to);
        if (shape_.pixels == 0)
            return {source.center(), target.center()};
        const double shift = from == to ? 0 : std::copysign(0.33 * shape_.size.height(), to - from);
        return {source.right() - 1, source.center().y() + shift, target.left() + 1, target.center().y() - shift};
    }

    [[nodiscard]] QLineF exitLine(int state) const {
        const double y = states_.centre(state);
        return {box(time_.frames - 1, state).right() - 1, y, time_.centre(time_.frames), y};
    }

    [[nodiscard]] Style edgeStyle(const TrellisEdge& edge, const QLineF& line) const {
        const bool lost = edge.kind == TrellisEdge::Kind::lost;
        const Dash dash = lost ? Dash::dotted : Dash::solid;
        if (edge.inFocus)
            return {.stroke = theme_[Ink::transition], .width = (lost ? 2.2 : 3.4) * weight_, .dash = dash};
        // Edges across many rows come in fans, which would merge into a blot.
        const bool slight = shape_.pixels == 0 || std::abs(line.dy()) > 3 * states_.rowHeight;
        if (edge.kind == TrellisEdge::Kind::kept && !slight)
            return {theme_[Ink::text], 2.2 * weight_};
        return {.stroke = theme_.tint(Ink::muted, lost ? 0.9 : 0.7), .width = slight ? 1 : 1.5 * weight_, .dash = dash};
    }

    void addLine(const TrellisEdge& edge, const QLineF& line, const Tag& part) {
        sketch_.begin(part, edge.tag);
        sketch_.segment(line.p1(), line.p2(), edgeStyle(edge, line)).grows = true;
        if (shape_.pixels == 0)
            return;
        placer_.avoid(line);
        if (!edge.label.empty())
            labelled_.push_back({edge, line, {"label " + part.kind, part.a, part.b, part.c, part.d}});
    }

    void addEdge(const TrellisEdge& edge, int frame, int state) {
        const Tag part{"edge", index_, frame, edge.from, state};
        const QRectF target = box(frame, state);
        if (frame > 0)
            addLine(edge, between(frame, edge.from, state), part);
        else
            addLine(edge,
                    {std::max(time_.left, target.left() - sketch_.px(34)), target.center().y(), target.left(),
                     target.center().y()},
                    part);
    }

    void addExits() {
        for (const TrellisEdge& edge : track_.exits) {
            const QLineF line = exitLine(edge.from);
            addLine(edge, line, {"exit", index_, edge.from});
            const bool taken = std::ranges::any_of(track_.routes, [&](const Route& route) {
                return route.leaves && route.ink == Ink::best && route.states.back() == edge.from;
            });
            const double radius = std::min(sketch_.px(9), 0.3 * states_.rowHeight);
            sketch_.dot(line.p2(), radius, {.fill = theme_[taken ? Ink::best : Ink::muted]});
            placer_.avoid(QRectF(line.p2() - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius)));
            sketch_.hotspot({QRectF(line.p2() - QPointF(12, 12), QSizeF(24, 24)), edge.tag});
            if (states_.rowHeight > sketch_.px(66))
                placer_.place(sketch_, Text("exit").in(Ink::muted), sketch_.type(17),
                              {line.p2() + QPointF(0, sketch_.px(23))});
        }
    }

    void addRoute(const Route& route) {
        const Style style = routeStyle(route, (shape_.pixels > 0 ? 6 : 5) * weight_, sketch_);
        // Routes that coincide lie side by side.
        const QPointF aside(0, (route.ink == Ink::best ? 0 : route.ink == Ink::rival ? 7 : -7) * weight_);
        const auto add = [&](int frame, const QLineF& line) {
            sketch_.begin({"route", index_, frame, static_cast<int>(route.ink)});
            const QLineF drawn = route.ink == Ink::best ? QLineF(line.p2(), line.p1()) : line.translated(aside);
            sketch_.segment(drawn.p1(), drawn.p2(), style).grows = true;
            placer_.avoid(drawn);
        };
        const int end = std::min(time_.endFrame() + 1, sizeOf(route.states));
        for (int frame = std::max(route.firstShown + 1, time_.firstFrame()); frame < end; ++frame)
            if (route.states[frame - 1] >= 0 && route.states[frame] >= 0)
                add(frame, between(frame, route.states[frame - 1], route.states[frame]));
        if (route.leaves && time_.showsExit() && !track_.exits.empty())
            add(time_.frames, exitLine(route.states.back()));
    }

    [[nodiscard]] bool isOn(Ink ink, int frame, int state) const {
        return std::ranges::any_of(track_.routes, [&](const Route& route) {
            return route.ink == ink && frame >= route.firstShown && frame < sizeOf(route.states) &&
                   route.states[frame] == state;
        });
    }

    [[nodiscard]] Style nodeStyle(const TrellisNode& node, int frame, int state) const {
        const bool isDot = shape_.pixels == 0;
        if (node.kind == TrellisNode::Kind::missing)
            return {theme_[Ink::warning], 2.5 * weight_, theme_.tint(Ink::warning, 0.1)};
        if (isOn(Ink::best, frame, state))
            return {theme_[Ink::best], 3.4 * weight_, isDot ? theme_[Ink::best] : theme_.bestWash};
        if (node.kind == TrellisNode::Kind::deadEnd)
            return {theme_.tint(Ink::muted, 0.75), isDot ? 1 : 1.5 * weight_, theme_.paper, Dash::dashed};
        if (isDot)
            return {.fill = theme_.tint(Ink::muted, 0.7)};
        return {theme_[Ink::muted], 1.7 * weight_, theme_.paper};
    }

    [[nodiscard]] double cornerRadius() const {
        return shape_.pixels > 0 ? std::min(sketch_.px(11), shape_.size.height() / 4) : shape_.size.height() / 2;
    }

    void addNode(int frame, int state) {
        const TrellisNode node = track_.node(frame, state);
        const QRectF rect = box(frame, state);
        sketch_.begin({"node", index_, frame, state}, node.tag);
        QRectF cell(0, 0, time_.columnWidth(), std::min(states_.rowHeight, 1.7 * rect.height()));
        cell.moveCenter(rect.center());
        sketch_.hotspot({cell, node.tag});
        if (node.kind == TrellisNode::Kind::unreachable) {
            sketch_.dot(rect.center(), std::min(sketch_.px(3.5), rect.height() / 6),
                        {.fill = theme_.tint(Ink::muted, 0.8)});
        } else {
            sketch_.add(Box{rect, cornerRadius()}, nodeStyle(node, frame, state));
            placer_.avoid(rect);
            addNodeLabel(node.label, rect);
        }
        if (const bool own = isOn(Ink::own, frame, state);
            own || (isOn(Ink::rival, frame, state) && !isOn(Ink::best, frame, state))) {
            sketch_.begin({"route node", index_, frame, own ? 1 : 0});
            addRing(rect, own ? Ink::own : Ink::rival);
        }
    }

    void addNodeLabel(const Text& label, const QRectF& rect) {
        if (shape_.pixels == 0 || label.empty() || (time_.zoomed && !area_.adjusted(-3, -2, 3, 2).contains(rect)))
            return;
        const double room = rect.width() - 4;
        const auto lines =
            shape_.stacks && widthOf(label, shape_.pixels) > room - 4 ? stacked(label) : std::vector{label};
        // A number is made smaller rather than cut short.
        for (int k = 0; k < sizeOf(lines); ++k)
            sketch_.label(rect.center() + QPointF(0, (k - (sizeOf(lines) - 1) / 2.0) * 1.2 * shape_.pixels), lines[k],
                          sizeToFit(lines[k], room, shape_.pixels));
    }

    void addRing(const QRectF& rect, Ink ink) {
        const double gap = std::min(5.5 * weight_, (states_.rowHeight - rect.height()) / 2 + 1);
        const QRectF ring = rect.adjusted(-gap, -gap, gap, gap);
        sketch_.add(
            Box{ring, cornerRadius() + gap},
            {.stroke = theme_[ink], .width = 2.6 * weight_, .dash = ink == Ink::rival ? Dash::dashed : Dash::solid});
        placer_.avoid(ring);
    }

    void addFocus() {
        for (int k = 0; k < sizeOf(track_.picked); ++k) {
            sketch_.begin({"picked", index_, k});
            addRing(box(track_.picked[k].first, track_.picked[k].second), Ink::own);
        }
        if (!track_.focus || !area_.intersects(box(track_.focus->first, track_.focus->second)))
            return;
        sketch_.begin({"focus", index_});
        addRing(box(track_.focus->first, track_.focus->second), Ink::transition);
    }

    void addEdgeLabel(const LabelledEdge& entry) {
        const int pixels = std::min(
            limited(static_cast<int>(states_.rowHeight / 4), sketch_.type(15), sketch_.type(20)), shape_.pixels);
        const Text label = entry.edge.label.in(Ink::transition).bold(entry.edge.inFocus).tagged(entry.edge.tag);
        const double half = widthOf(label, pixels) / 2 + 3;
        const QLineF& line = entry.line;
        std::vector<QPointF> centres;
        if (line.dy() == 0) {
            const double clear = shape_.size.height() / 2 + 0.55 * pixels + 7 * weight_;
            centres = {line.center() - QPointF(0, 0.55 * pixels + 4 * weight_),
                       line.p2() - QPointF(0, 1.15 * pixels),
                       line.center() - QPointF(0, clear),
                       line.p1() - QPointF(half - 8, clear),
                       line.center() + QPointF(0, clear),
                       line.p2() + QPointF(half - 8, clear)};
        } else {
            const double lean = 0.55 * pixels * std::abs(line.dx() / line.dy());
            // Across a wide gap edges cross in the middle, where a label would belong to either.
            for (const double along : {line.dx() > 4 * half ? 0.25 : 0.5, 0.35, 0.65, 0.25, 0.75})
                for (const double side : {1.0, -1.0})
                    centres.push_back(line.pointAt(along) + QPointF(side * (half + lean + 3), 0));
        }
        sketch_.begin(entry.part);
        if (placer_.place(sketch_, label, pixels, centres) || line.dy() != 0)
            return;
        // Between close rows the only room left is the gap between the two nodes.
        if (const int small = sizeToFit(label, line.dx() - 6, pixels); small >= smallestType)
            placer_.place(sketch_, label, small, {line.center() - QPointF(0, 0.55 * small + 3 * weight_)});
    }

    const TrellisTrack& track_;
    int index_;
    const TimeAxis& time_;
    const StateAxis& states_;
    Sketch& sketch_;
    const Theme& theme_;
    QRectF area_;
    NodeShape shape_;
    double weight_; ///< of a one-pixel line at this size of node
    Placer placer_;
    std::vector<LabelledEdge> labelled_;
};

} // namespace

void layOutNodes(const TrellisTrack& track, int index, const TimeAxis& time, const StateAxis& states,
                 const QRectF& area, Sketch& sketch) {
    NodeLayout(track, index, time, states, area, sketch).layOut();
}

} // namespace trellis
