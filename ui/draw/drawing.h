#pragma once

#include "ui/lesson/figure.h"

#include <QColor>
#include <QImage>
#include <QPolygonF>

#include <map>

/// A figure laid out: a flat list of shapes in pixels, which serves the screen, the mouse and every export.
namespace trellis {

/// As std::clamp, but in a cramped figure the limits may cross, and then the upper one holds.
template <class T>
T limited(T value, T low, T high) {
    return std::min(std::max(value, low), high);
}

enum class Dash { solid, dashed, dotted };

/// An invalid colour draws nothing.
struct Style {
    QColor stroke;
    double width = 1;
    QColor fill;
    Dash dash = Dash::solid;
};

struct Box {
    QRectF rect;
    double radius = 0;
};

struct Line {
    QPolygonF points;
    bool closed = false;
    bool cubic = false; ///< after the first point, each three are two controls and an end
};

struct Face {
    int pixels = 16;
    bool bold = false;
    bool italic = false;

    bool operator==(const Face&) const = default;
};

enum class Align { left, centre, right };

/// A whole line of text, for writers that set it again in other fonts.
struct Label {
    Text text;
    QPointF anchor; ///< on the baseline
    Align align = Align::centre;
    int pixels = 0;
};

/// Text in one face, in the style's fill colour.
struct Glyphs {
    QPointF baseline;
    QString text;
    Face face;
    double width = 0;
    std::shared_ptr<const Label> label; ///< shared by the runs of one line, which follow each other

    /// From the top of a capital to the foot of a descender.
    [[nodiscard]] QRectF bounds() const {
        return {baseline.x(), baseline.y() - 0.76 * face.pixels, width, 0.94 * face.pixels};
    }
};

/// Stretched without smoothing: a pixel is a cell.
struct Picture {
    QRectF rect;
    QImage image;
};

struct Item {
    std::variant<Box, Line, Glyphs, Picture> shape;
    Style style;
    Tag tag;
    QRectF clip;            ///< none if null
    std::size_t key = 0;    ///< the same in two drawings for an item that moves between them
    bool grows = false;     ///< a new line is drawn out from its first point rather than faded in
    std::size_t source = 0; ///< the key of the item from whose place a new one flies in
    Range moves;            ///< the part of a motion in which it does
    Tag part;               ///< what the layout calls it

    [[nodiscard]] QRectF bounds() const;
    /// A box with no area is there only to grow in a motion.
    [[nodiscard]] bool isVisible() const;
    /// Whether its clip takes anything away.
    [[nodiscard]] bool isClipped() const;
};

/// How many items the first one's label is made of; 1 if it is no text.
int runsOfFirst(std::span<const Item> items);

/// Where the mouse finds a tagged thing.
struct Hotspot {
    QRectF rect;
    Tag tag;
    QPointF unitsPerPixel{1, -1};            ///< how far a drag moves it
    std::function<Tag(QPointF pixel)> tagAt; ///< in place of `tag`, for an area with too many things to list
    QPointF origin;                          ///< the figure's coordinates at pixel (0, 0), for a drag's trail
};

/// An area that zooms and pans.
struct Zone {
    QRectF rect;
    Range columns; ///< in view, from left to right
    Range rows;    ///< in view, from top to bottom
    double allColumns = 1;
    double fewestColumns = 1;
};

/// The ranges of a drawing's value axes. Handing them back keeps the axes still under a drag.
using Scales = std::map<std::size_t, Range>;

struct Drawing {
    QSizeF size;
    QColor paper; ///< invalid if transparent
    std::vector<Item> items;
    std::vector<Hotspot> hotspots; ///< later ones lie on top
    std::vector<Zone> zones;
    Scales scales;

    /// What the items cover.
    [[nodiscard]] QRectF bounds() const;
    /// Adds the items of another drawing, moved. They are then fit only to be painted.
    void place(const Drawing& other, QPointF offset);
    [[nodiscard]] std::optional<Hotspot> hotspotAt(QPointF pixel) const;
};

} // namespace trellis
