#include "ui/draw/chart_marks.h"

#include "ui/draw/layouts.h"
#include "ui/draw/type.h"

namespace trellis {

/// Each pixel takes the strongest of the values under it, so that thin lines survive; of very many, a few.
void addHeat(const Chart::Heat& heat, const Plot& plot, Sketch& sketch) {
    constexpr int mostLooks = 6;
    const FloatMatrix& values = *heat.values;
    const int first = limited(static_cast<int>(plot.x.low / heat.step.x), 0, values.rows() - 1);
    const int count = limited(static_cast<int>(plot.x.high / heat.step.x) + 2, first + 1, values.rows()) - first;
    const int across = std::max(1, static_cast<int>(count / plot.rect.width()));
    const int up = std::max(1, static_cast<int>(values.cols() / plot.rect.height()));
    QImage image((count + across - 1) / across, (values.cols() + up - 1) / up, QImage::Format_RGB32);
    const std::span pixels = pixelsOf(image);
    const HeatColours colours(sketch.theme(), Ink::text, {0, 0.92});
    for (int column = 0; column < image.width(); ++column) {
        Eigen::RowVectorXf strongest = values.row(first + column * across);
        for (int k = 1; k < across && column * across + k < count; k += 1 + across / mostLooks)
            strongest = strongest.cwiseMax(values.row(first + column * across + k));
        for (int row = 0; row < image.height(); ++row) {
            const double level =
                (strongest.segment(row * up, std::min(up, values.cols() - row * up)).maxCoeff() - heat.range.low) /
                heat.range.size();
            pixels[(image.height() - 1 - row) * image.width() + column] = colours(level * std::abs(level));
        }
    }
    sketch.begin({"heat"});
    sketch.add(Picture{{plot.pixel({(first - 0.5) * heat.step.x, (image.height() * up - 0.5) * heat.step.y}),
                        plot.pixel({(first + image.width() * across - 0.5) * heat.step.x, -0.5 * heat.step.y})},
                       image});
}

void addShade(const Chart::Shade& shade, const Plot& plot, Sketch& sketch) {
    const double cell = sketch.px(3);
    QImage image(std::max(1, qRound(plot.rect.width() / cell)), std::max(1, qRound(plot.rect.height() / cell)),
                 QImage::Format_RGB32);
    const std::span pixels = pixelsOf(image);
    const HeatColours below(sketch.theme(), shade.inks[0], {0, 0.3});
    const HeatColours above(sketch.theme(), shade.inks[1], {0, 0.3});
    for (int row = 0; row < image.height(); ++row) {
        for (int column = 0; column < image.width(); ++column) {
            const double value = shade.value({plot.x.low + plot.x.size() * (column + 0.5) / image.width(),
                                              plot.y.high - plot.y.size() * (row + 0.5) / image.height()});
            pixels[row * image.width() + column] = value < 0 ? below(-value) : above(value);
        }
    }
    sketch.begin({"shade"});
    sketch.add(Picture{plot.rect.adjusted(1, 0, 0, -1), image});
}

void addLink(const Chart::Link& link, const Plot& plot, Sketch& sketch) {
    const QLineF line(plot.pixel(link.from), plot.pixel(link.to));
    sketch.begin({"link", qRound(2 * link.from.x), qRound(2 * link.to.x), link.inFocus ? 1 : 0}, link.tag);
    sketch
        .segment(line.p1(), line.p2(),
                 link.inFocus ? Style{sketch.theme()[Ink::best], sketch.px(3)}
                              : Style{sketch.theme().tint(Ink::muted, 0.8), 1})
        .grows = true;
    for (int k = 2; k <= 14 && link.tag; ++k)
        sketch.hotspot(
            {{line.pointAt(k / 16.0) - QPointF(4, line.length() / 32), QSizeF(8, line.length() / 16)}, link.tag});
}

/// A bar over the plot, with a line down each end.
void addStretch(const Chart::Stretch& stretch, const Plot& plot, Sketch& sketch) {
    const double left = plot.pixel({stretch.x.low, 0}).x();
    const double right = plot.pixel({stretch.x.high, 0}).x();
    const QRectF bar = QRectF(left, plot.rect.top() - sketch.px(22), right - left, sketch.px(20)) &
                       plot.rect.adjusted(0, -sketch.px(22), 0, 0);
    if (bar.isEmpty())
        return;
    const QColor colour = sketch.theme()[stretch.ink];
    sketch.begin(stretch.tag, stretch.tag);
    sketch.add(Box{bar, 3}, {colour, stretch.selected ? sketch.px(2) : 1, sketch.theme().tint(stretch.ink, 0.14)});
    if (widthOf(stretch.label, sketch.type(16)) < bar.width())
        sketch.label(bar.center(), stretch.label.in(stretch.ink), sketch.type(16));
    sketch.hotspot({{bar.topLeft(), QPointF(bar.right(), plot.rect.bottom())}, stretch.tag});
    for (const int end : {0, 1}) {
        const double x = end == 0 ? left : right;
        if (x < plot.rect.left() || x > plot.rect.right() || bar.width() < 16)
            continue;
        sketch.begin(stretch.ends.at(end), stretch.ends.at(end));
        sketch.segment({x, bar.bottom()}, {x, plot.rect.bottom()}, {colour, stretch.selected ? sketch.px(2) : 1});
        sketch.hotspot(plot.hotspot({x - 5, bar.top(), 10, plot.rect.bottom() - bar.top()}, stretch.ends.at(end)));
    }
}

void addBricks(const std::vector<Chart::Brick>& bricks, const Plot& plot, Sketch& sketch) {
    for (const Chart::Brick& brick : bricks) {
        QRectF box(plot.pixel({brick.x.low, std::min(brick.y.high, plot.y.high)}),
                   plot.pixel({brick.x.high, std::min(brick.y.low, plot.y.high)}));
        const double mortar = sketch.px(1);
        box.adjust(0, box.height() > 4 * mortar ? mortar : -0.3, box.width() > 3 * mortar ? -mortar : 0, 0);
        sketch.begin(brick.part);
        Item& item = sketch.add(Box{box}, {.fill = sketch.theme().fill(brick.ink)});
        if (brick.source) {
            item.source = Sketch::sharedKey(brick.source);
            item.moves = {0.2 + 0.35 * brick.order, 0.65 + 0.35 * brick.order};
        }
    }
}

void addCloud(const Chart::Cloud& cloud, const Plot& plot, Sketch& sketch) {
    const double radius = sketch.px(cloud.points.size() > 400 ? 2.2 : 3.4);
    for (int k = 0; k < sizeOf(cloud.points); ++k) {
        QColor colour = sketch.theme().tint(Ink::muted, 0.55);
        double total = 0;
        for (int state = 0; state < cloud.shares.cols(); ++state) {
            // A few distinct colours paint much faster than many.
            const double share = std::round(4 * cloud.shares(k, state));
            total += share;
            if (share > 0)
                colour = mixed(colour, sketch.theme().tint(inkOfState(state), 0.7), share / total);
        }
        const QPointF at = plot.pixel(cloud.points[k]);
        const Tag tag = cloud.tag ? cloud.tag(k) : Tag();
        sketch.begin({"point", k}, tag);
        sketch.dot(at, radius, {.fill = colour});
        sketch.hotspot(plot.hotspot({at - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius)}, tag));
    }
}

} // namespace trellis
