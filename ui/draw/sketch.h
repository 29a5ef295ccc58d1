#pragma once

#include "ui/draw/drawing.h"
#include "ui/draw/theme.h"
#include "ui/lesson/lab.h"

#include <unordered_map>

namespace trellis {

/// A drawing being made. Layouts give sizes for a 1280 × 720 figure and scale them with px() and type().
class Sketch {
public:
    Sketch(QSizeF size, double scale, const Theme& theme, Viewport viewport, Scales held);

    [[nodiscard]] const Theme& theme() const { return *theme_; }
    [[nodiscard]] const Viewport& viewport() const { return viewport_; }
    [[nodiscard]] double px(double size) const { return size * scale_; }
    [[nodiscard]] int type(double size) const;

    /// Says what the next items stand for. Items of the same part, in the same order, move together between steps.
    void begin(const Tag& part, Tag tag = {});
    /// The same for a part that other panels refer to, by the key of its first item.
    void beginShared(const Tag& part, Tag tag = {});
    static std::size_t sharedKey(const Tag& part);
    /// Says which panel the next parts belong to.
    void enterPanel(std::size_t panel) { panel_ = panel; }
    [[nodiscard]] std::size_t panel() const { return panel_; }
    /// The part of a motion in which the next items move.
    void setMoves(Range moves) { moves_ = moves; }
    void setClip(const QRectF& clip) { clip_ = clip; }

    Item& add(decltype(Item::shape) shape, const Style& style = {});
    void dot(QPointF centre, double radius, const Style& style);
    Item& segment(QPointF from, QPointF to, const Style& style);
    void arrowhead(QPointF tip, QPointF from, double size, const QColor& colour);
    void hatch(const QRectF& rect);
    /// One line of text, centred vertically on `at`. Tagged spans become hotspots.
    QRectF label(QPointF at, const Text& text, int pixels, Align align = Align::centre);
    /// The same, made smaller and at last cut short to fit a width.
    QRectF fitLabel(QPointF at, const Text& text, int pixels, double width, Align align = Align::centre);

    void hotspot(Hotspot spot);
    void zone(const Zone& zone) { drawing_.zones.push_back(zone); }
    /// The range for one of the panel's value axes: the one held from the last drawing, or else `wanted`.
    Range scale(int axis, Range wanted);

    Drawing finish() && { return std::move(drawing_); }

private:
    Drawing drawing_;
    double scale_;
    const Theme* theme_;
    Viewport viewport_;
    Scales held_;
    std::size_t panel_ = 0;
    std::size_t part_ = 0;
    std::size_t itemsInPart_ = 0;
    Tag partName_;
    Tag tag_;
    QRectF clip_;
    Range moves_;
};

/// The box of a label that Sketch::label() would centre on `at`.
QRectF labelBox(QPointF at, const Text& text, int pixels);

/// Finds room for labels among the things already drawn.
class Placer {
public:
    explicit Placer(const QRectF& area) : area_(area) {}

    void avoid(const QRectF& box) { boxes_.push_back(box); }
    void avoid(const QLineF& line) { lines_.push_back(line); }
    /// Draws the label at the first centre that is clear, or failing that the first that only crosses a line.
    std::optional<QRectF> place(Sketch& sketch, const Text& text, int pixels, const std::vector<QPointF>& centres);

private:
    QRectF area_;
    std::vector<QRectF> boxes_;
    std::vector<QLineF> lines_;
};

} // namespace trellis
