#include "ui/draw/layouts.h"
#include "ui/draw/type.h"

namespace trellis {
namespace {

class StripsLayout {
public:
    StripsLayout(const StripsFigure& figure, const QRectF& area, Sketch& sketch) : figure_(figure), sketch_(sketch) {
        const int longest = std::ranges::max(figure.strips, {}, &StripsFigure::Strip::cells).cells;
        pitch_ = std::min(area.height() / sizeOf(figure.strips), sketch.px(figure.strips.size() == 1 ? 120 : 64));
        namePixels_ = limited(static_cast<int>(0.85 * pitch_), smallestType, sketch.type(17));
        const double margin = figure.strips.size() > 1 ? 1.7 * namePixels_ : 0;
        origin_ = {area.left() + margin, area.center().y() - pitch_ * sizeOf(figure.strips) / 2};
        cell_ = {std::min((area.width() - margin) / longest, sketch.px(72)),
                 pitch_ - limited(pitch_ / 6, 1.0, sketch.px(10))};
        gap_ = cell_.width() > sketch.px(10) ? sketch.px(1) : -0.5;
        pixels_ = std::min(sketch.type(22), static_cast<int>(0.92 * cell_.height()));
        for (int cell = 0; cell < figure.shares.rows() && pixels_ >= smallestType; ++cell)
            pixels_ = figure.label ? sizeToFit(figure.label(cell), cell_.width() - sketch.px(3), pixels_) : 0;
    }

    void layOut() {
        const int stride = labelStride(namePixels_, pitch_);
        for (int strip = 0; strip < sizeOf(figure_.strips); ++strip) {
            const StripsFigure::Strip& row = figure_.strips[strip];
            for (int k = 0; k < row.cells; ++k)
                addCell(row.firstCell + k, box(strip, k));
            sketch_.begin({"strip", strip});
            if (figure_.strips.size() > 1 && strip % stride == 0)
                sketch_.label({origin_.x() - 0.45 * namePixels_, box(strip, 0).center().y()}, row.name.in(Ink::muted),
                              namePixels_, Align::right);
            if (pixels_ < smallestType && figure_.height)
                addLine(strip);
        }
        for (const StripsFigure::Divider& divider : figure_.dividers)
            addDivider(divider);
        for (int strip = 0; strip < sizeOf(figure_.strips); ++strip) {
            const int k = figure_.focus.value_or(-1) - figure_.strips[strip].firstCell;
            if (k < 0 || k >= figure_.strips[strip].cells)
                continue;
            sketch_.begin({"strip focus"});
            sketch_.add(Box{box(strip, k).adjusted(-1, -1, 1, 1), 2},
                        {sketch_.theme()[Ink::best], sketch_.px(pitch_ > sketch_.px(30) ? 3 : 2)});
        }
    }

private:
    [[nodiscard]] QRectF box(int strip, int k) const {
        return {origin_ + QPointF(k * cell_.width(), strip * pitch_ + (pitch_ - cell_.height()) / 2),
                QSizeF(cell_.width() - gap_, cell_.height())};
    }

    void addCell(int cell, const QRectF& area) {
        // Parts with no height are kept while they are few, so that they can grow.
        constexpr int mostParts = 2500;
        const Tag tag = figure_.tag ? figure_.tag(cell) : Tag();
        const auto shares = figure_.shares.row(cell);
        double top = area.top();
        for (int state = 0; state <= shares.size(); ++state) {
            const bool isRest = state == shares.size();
            const double height = isRest ? area.bottom() - top : shares[state] * area.height();
            if (height > 0.2 || figure_.shares.size() <= mostParts) {
                sketch_.beginShared(figure_.partOf(cell, state), height > 0.2 ? tag : Tag());
                const QColor colour = sketch_.theme().fill(isRest ? Ink::muted : inkOfState(state));
                sketch_.add(Box{{area.left(), top, area.width(), height > 0.2 ? height : 0}}, {.fill = colour})
                    .moves = {0, 0.3};
            }
            top += height;
        }
        sketch_.hotspot({area, tag});
        if (pixels_ >= smallestType) {
            sketch_.begin({"cell label", cell});
            sketch_.label(area.center(), figure_.label(cell), pixels_);
        }
    }

    void addLine(int strip) {
        const StripsFigure::Strip& row = figure_.strips[strip];
        QPolygonF points;
        for (int k = 0; k < row.cells; ++k)
            points << QPointF(box(strip, k).center().x(),
                              box(strip, k).bottom() - 1 - figure_.height(row.firstCell + k) * (cell_.height() - 2));
        sketch_.add(Line{points}, {sketch_.theme().tint(Ink::text, 0.8), 1});
    }

    void addDivider(const StripsFigure::Divider& divider) {
        const QRectF after = box(divider.strip, divider.cell - figure_.strips[divider.strip].firstCell);
        const double reach = (pitch_ - cell_.height()) / 2 - 0.5;
        const double half = sketch_.px(pitch_ > sketch_.px(30) ? 2 : 1.2);
        const QRectF bar(after.left() - gap_ / 2 - half, after.top() - reach, 2 * half, after.height() + 2 * reach);
        sketch_.begin({"divider", divider.tag.a, divider.tag.b}, divider.tag);
        sketch_.add(Box{bar, half}, {.fill = sketch_.theme()[Ink::text]}).moves = {0, 0.3};
        sketch_.hotspot({bar.adjusted(-sketch_.px(5), 0, sketch_.px(5), 0), divider.tag, {1 / cell_.width(), 0}});
    }

    const StripsFigure& figure_;
    Sketch& sketch_;
    QPointF origin_;
    QSizeF cell_;
    double pitch_ = 0;
    double gap_ = 0;
    int pixels_ = 0;
    int namePixels_ = 0;
};

} // namespace

void layOut(const StripsFigure& figure, const QRectF& area, Sketch& sketch) {
    StripsLayout(figure, area, sketch).layOut();
}

} // namespace trellis
