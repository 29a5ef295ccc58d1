#include "ui/draw/grid_view.h"
#include "ui/draw/layouts.h"
#include "ui/draw/type.h"

namespace trellis {
namespace {

constexpr int fewestCells = 5;
constexpr int mostNumberedCells = 1500;

GridView gridViewOf(const Region& region, QRectF rect, const Sketch& sketch) {
    const double n = region.n();
    const double m = region.m();
    const Viewport& viewport = sketch.viewport();
    const double width = viewport.width > 0 && n > fewestCells ? limited<double>(viewport.width, fewestCells, n) : n;
    // Rows close in at the pace that brings both sides to a few cells together.
    const double height = width == n || m <= fewestCells
                              ? m
                              : m * std::pow(width / n, std::log(m / fewestCells) / std::log(n / fewestCells));
    const double left = limited(viewport.left, 0.0, n - width);
    const double bottom =
        limited(viewport.anchorRow - (1 - viewport.anchorFraction) * height, 0.0, std::max(0.0, m - height));
    const double cellHeight = std::min(rect.height() / height, sketch.px(90));
    rect.setTop(rect.bottom() - cellHeight * height);
    rect.setWidth(std::min(rect.width(), std::max(1.35 * cellHeight, rect.height() / width) * width));
    const auto lastOf = [](double end, int size) {
        return std::min(size, static_cast<int>(std::ceil(end - 1e-9))) - 1;
    };
    return {rect,
            {left, left + width},
            {bottom, bottom + height},
            {static_cast<int>(left), static_cast<int>(bottom)},
            {lastOf(left + width, region.n()), lastOf(bottom + height, region.m())}};
}

class GridLayout {
public:
    GridLayout(const GridFigure& grid, const QRectF& area, Sketch& sketch)
        : grid_(grid), sketch_(sketch), theme_(sketch.theme()), area_(area),
          view_(gridViewOf(*grid.region, area.adjusted(sketch.px(92), sketch.px(3), -sketch.px(4), -sketch.px(70)),
                           sketch)),
          stride_(std::max(1, static_cast<int>(1.8 / view_.cellSide()))),
          values_(grid.values(view_.first, view_.last, stride_)), pixels_(numberSize()) {}

    void layOut() {
        sketch_.zone({view_.rect,
                      view_.columns,
                      {view_.rows.high, view_.rows.low},
                      1.0 * grid_.region->n(),
                      std::min<double>(fewestCells, grid_.region->n())});
        addCells();
        sketch_.setClip(view_.rect.adjusted(-2, -2, 2, 2));
        for (const int side : {-1, 1})
            addBandEdge(side);
        for (const GridRoute& route : grid_.routes)
            addRoute(route);
        addArrows();
        if (pixels_ > 0)
            addNumbers();
        addFocus();
        sketch_.setClip({});
        layOutMargin(grid_, true, view_, area_, sketch_);
        layOutMargin(grid_, false, view_, area_, sketch_);
    }

private:
    [[nodiscard]] double valueAt(Pair cell) const { return values_(cell.i - view_.first.i, cell.j - view_.first.j); }

    /// One size for all the numbers in view, shown yet or not; 0 if they do not fit.
    [[nodiscard]] int numberSize() const {
        if (stride_ > 1 || values_.size() > mostNumberedCells)
            return 0;
        int pixels = std::min(sketch_.type(23), static_cast<int>(0.56 * view_.cell().height()));
        for (const double value : values_.reshaped())
            if (pixels >= smallestType && std::isfinite(value))
                pixels = sizeToFit(number(value).bold(), 0.86 * view_.cell().width(), pixels);
        return pixels >= smallestType ? pixels : 0;
    }

    [[nodiscard]] QImage heatImage() const {
        const HeatColours colours(theme_, Ink::transition);
        const double top = values_.array().isFinite().select(values_, 0).maxCoeff();
        const double bottom = view_.first == Pair() ? 0 : std::min(top, values_.minCoeff());
        QImage image(values_.rows(), values_.cols(), QImage::Format_ARGB32_Premultiplied);
        image.fill(Qt::transparent);
        const std::span pixels = pixelsOf(image);
        for (int column = 0; column < values_.rows(); ++column) {
            for (int row = 0; row < values_.cols(); ++row) {
                const Pair cell{view_.first.i + column * stride_, view_.first.j + row * stride_};
                const double value = values_(column, row);
                // From afar, the root brings out the valley in which the path runs.
                const double heat = (value - bottom) / std::max(top - bottom, 1e-300);
                if (grid_.region->contains(cell))
                    pixels[(values_.cols() - 1 - row) * values_.rows() + column] =
                        colours(std::isfinite(value) && grid_.isFilled(cell) ? (pixels_ > 0 ? heat : std::sqrt(heat))
                                                                             : notGiven);
            }
        }
        return image;
    }

    void addCells() {
        sketch_.begin({"hatching"});
        if (grid_.region->cells() < std::int64_t{grid_.region->n()} * grid_.region->m())
            sketch_.hatch(view_.rect);
        sketch_.begin({"grid"});
        sketch_.setClip(view_.rect);
        sketch_.add(Picture{{view_.pixel(view_.first.i, view_.first.j + values_.cols() * stride_),
                             view_.pixel(view_.first.i + values_.rows() * stride_, view_.first.j)},
                            heatImage()});
        const Style rule{theme_.tint(Ink::muted, 0.2), 1};
        for (int i = view_.first.i + 1; i <= view_.last.i && view_.cellSide() >= 12; ++i)
            sketch_.segment({view_.pixel(i, 0).x(), view_.rect.top()}, {view_.pixel(i, 0).x(), view_.rect.bottom()},
                            rule);
        for (int j = view_.first.j + 1; j <= view_.last.j && view_.cellSide() >= 12; ++j)
            sketch_.segment({view_.rect.left(), view_.pixel(0, j).y()}, {view_.rect.right(), view_.pixel(0, j).y()},
                            rule);
        sketch_.setClip({});
        sketch_.begin({"grid frame"});
        sketch_.add(Box{view_.rect}, {theme_.rule, 1});
        sketch_.hotspot({.rect = view_.rect,
                         .tagAt = [view = view_, tagAt = grid_.tagAt](QPointF at) { return tagAt(view.cellAt(at)); }});
    }

    /// The staircase along the top (side 1) or the bottom (−1) of the band, to be dragged.
    void addBandEdge(int side) {
        if (!grid_.edgeTag)
            return;
        const Region& region = *grid_.region;
        const int step = std::max(1, static_cast<int>(5 / view_.cell().width()));
        const double grip = limited(0.22 * view_.cellSide(), 5.0, 8.0);
        QPolygonF points;
        for (int i = view_.first.i; i <= view_.last.i; i += step) {
            const int row = side > 0 ? region.high(i) + 1 : region.low(i);
            const QPointF left = view_.pixel(i, limited<double>(row, view_.rows.low - step, view_.rows.high + step));
            const QPointF right(view_.pixel(i + step, 0).x(), left.y());
            const QPointF before = points.empty() ? left : points.back();
            for (const QRectF& piece : {QRectF(before, left), QRectF(left, right)})
                sketch_.hotspot(
                    view_.hotspot(piece.normalized().adjusted(-grip, -grip, grip, grip), grid_.edgeTag(side, i)));
            points << left;
            if (step == 1)
                points << right;
        }
        sketch_.begin({"band edge", side}, grid_.edgeTag(side, 0));
        sketch_.add(Line{points}, {theme_[Ink::text], sketch_.px(2)});
    }

    void addRoute(const GridRoute& route) {
        const double width = limited(view_.cellSide() / 7, sketch_.px(2.4), sketch_.px(6));
        const Style style = routeStyle({.ink = route.ink}, route.ink == Ink::best ? width : 1.3 * width, sketch_);
        const bool byCell = view_.cellSide() >= 12;
        const QRectF near = view_.rect.adjusted(-3 * view_.cell().width(), -3 * view_.cell().height(),
                                                3 * view_.cell().width(), 3 * view_.cell().height());
        QPolygonF points;
        for (int k = route.firstShown; k < sizeOf(route.cells); ++k) {
            const QPointF at = view_.centre(route.cells[k]);
            if (!near.contains(at) ||
                (!points.empty() && (at - points.back()).manhattanLength() < 4 && k + 1 < sizeOf(route.cells)))
                continue;
            if (byCell && !points.empty()) {
                sketch_.begin(
                    {"route", static_cast<int>(route.ink), route.ink == Ink::best ? sizeOf(route.cells) - k : k});
                addLink(route.ink == Ink::best ? at : points.back(), route.ink == Ink::best ? points.back() : at,
                        style);
            }
            points << at;
        }
        sketch_.begin({"whole route", static_cast<int>(route.ink)});
        if (!byCell && points.size() > 1)
            sketch_.add(Line{points}, style);
        for (const Pair cell : route.cells.subspan(route.firstShown))
            if (pixels_ > 0 && view_.shows(cell) && (route.ink != Ink::rival || grid_.region->contains(cell)))
                addStone(cell, route.ink);
    }

    void addLink(QPointF from, QPointF to, const Style& style) { sketch_.segment(from, to, style).grows = true; }

    [[nodiscard]] QRectF stoneBox(Pair cell) const {
        const double height = std::min(0.8 * view_.cell().height(), 1.85 * pixels_);
        QRectF box(0, 0,
                   std::min(0.94 * view_.cell().width(),
                            std::max(height, widthOf(number(valueAt(cell)).bold(), pixels_) + 0.5 * pixels_)),
                   height);
        box.moveCenter(view_.centre(cell));
        return box;
    }

    /// The disc behind a number on a route.
    void addStone(Pair cell, Ink ink) {
        sketch_.begin({"stone", cell.i, cell.j, static_cast<int>(ink)}, grid_.tagAt(cell));
        const QRectF box = stoneBox(cell);
        sketch_.add(Box{box, std::min(box.width(), box.height()) / 2},
                    {theme_[ink], limited(view_.cellSide() / 22, 1.5, sketch_.px(3)),
                     ink == Ink::best ? theme_.bestWash : theme_.paper});
    }

    void addArrows() {
        if (!grid_.focus || view_.cellSide() < 12)
            return;
        for (const GridArrow& arrow : grid_.arrows) {
            sketch_.begin({"candidate", grid_.focus->i - arrow.from.i, grid_.focus->j - arrow.from.j},
                          grid_.tagAt(arrow.from));
            const double inset = sketch_.px(2);
            sketch_.add(Box{view_.box(arrow.from).adjusted(inset, inset, -inset, -inset), 0.08 * view_.cellSide()},
                        {theme_[Ink::transition], sketch_.px(arrow.wins ? 3 : 1.5), theme_.paper,
                         arrow.wins ? Dash::solid : Dash::dashed});
        }
    }

    void addNumbers() {
        const auto isOnBest = [&](Pair cell) {
            return std::ranges::any_of(grid_.routes, [&](const GridRoute& route) {
                return route.ink == Ink::best &&
                       std::ranges::binary_search(route.cells.subspan(route.firstShown), std::pair{cell.i, cell.j}, {},
                                                  [](Pair p) { return std::pair{p.i, p.j}; });
            });
        };
        const int cornerPixels =
            static_cast<int>(std::min(0.7 * pixels_, (view_.cell().height() - 1.3 * pixels_) / 2.3));
        for (int i = view_.first.i; i <= view_.last.i; ++i) {
            for (int j = std::max(view_.first.j, grid_.region->low(i));
                 j <= std::min(view_.last.j, grid_.region->high(i)); ++j) {
                const QRectF box = view_.box({i, j});
                if (!view_.rect.adjusted(-1, -1, 1, 1).contains(box))
                    continue;
                sketch_.begin({"number", i, j}, grid_.tagAt({i, j}));
                if (grid_.isFilled({i, j}))
                    sketch_.label(box.center(),
                                  number(valueAt({i, j}))
                                      .bold(isOnBest({i, j}))
                                      .in(std::isinf(valueAt({i, j})) ? Ink::muted : Ink::text),
                                  pixels_);
                sketch_.begin({"corner", i, j});
                if (grid_.corner && cornerPixels >= sketch_.type(12))
                    sketch_.fitLabel(box.topLeft() + QPointF(sketch_.px(6), 0.5 * cornerPixels + sketch_.px(5)),
                                     number(grid_.corner({i, j})), cornerPixels, box.width() - sketch_.px(12),
                                     Align::left);
            }
        }
    }

    void addFocus() {
        if (!grid_.focus || !view_.shows(*grid_.focus))
            return;
        QRectF ring({0, 0}, view_.cell().expandedTo({12, 12}));
        ring.moveCenter(view_.centre(*grid_.focus));
        sketch_.begin({"focus"});
        sketch_.add(Box{ring, 0.08 * ring.height()}, {theme_[Ink::text], sketch_.px(2.6)});
    }

    const GridFigure& grid_;
    Sketch& sketch_;
    const Theme& theme_;
    QRectF area_;
    GridView view_;
    int stride_; ///< between the cells that the heat map samples
    Matrix values_;
    int pixels_;
};

} // namespace

void layOut(const GridFigure& grid, const QRectF& area, Sketch& sketch) {
    if (area.width() > sketch.px(140) && area.height() > sketch.px(110))
        GridLayout(grid, area, sketch).layOut();
}

} // namespace trellis
