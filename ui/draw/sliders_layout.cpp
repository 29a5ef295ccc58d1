#include "ui/draw/layouts.h"
#include "ui/draw/type.h"

namespace trellis {

void layOut(const SlidersFigure& figure, const QRectF& area, Sketch& sketch) {
    const int count = sizeOf(figure.sliders);
    const bool inRow = area.height() < count * sketch.px(44);
    const double gap = sketch.px(28);
    const QSizeF cell = inRow ? QSizeF((area.width() - gap * (count - 1)) / count, area.height())
                              : QSizeF(area.width(), std::min(area.height() / count, sketch.px(58)));
    const double height = std::min(cell.height(), sketch.px(48));
    const int pixels = limited(static_cast<int>(0.44 * height), smallestType, sketch.type(19));
    const double radius = std::min(sketch.px(8), 0.2 * height);
    for (int k = 0; k < count; ++k) {
        const SlidersFigure::Slider& slider = figure.sliders[k];
        const QPointF corner = area.topLeft() + (inRow ? QPointF(k * (cell.width() + gap), (cell.height() - height) / 2)
                                                       : QPointF(0, k * cell.height()));
        const double y = corner.y() + height - radius - 1;
        const QLineF track(corner.x() + radius, y, corner.x() + std::min(cell.width(), sketch.px(520)) - radius, y);
        const QPointF knob = track.pointAt(limited(slider.position, 0.0, 1.0));
        sketch.begin({"slider label", k});
        sketch.fitLabel(corner + QPointF(0, 0.6 * pixels), slider.label, pixels, cell.width(), Align::left);
        sketch.begin({"slider", k}, slider.tag);
        sketch.segment(track.p1(), track.p2(), {sketch.theme().rule, sketch.px(4)});
        sketch.segment(track.p1(), knob, {sketch.theme()[Ink::muted], sketch.px(4)});
        sketch.dot(knob, radius, {sketch.theme()[Ink::text], sketch.px(2), sketch.theme().paper});
        const QPointF margin(radius + 2, radius + 2);
        for (const QRectF& part :
             {QRectF(track.p1() - margin, track.p2() + margin), QRectF(knob - margin, knob + margin)})
            sketch.hotspot({.rect = part,
                            .tag = slider.tag,
                            .unitsPerPixel = {1 / track.length(), 0},
                            .origin = {-track.x1() / track.length(), 0}});
    }
}

} // namespace trellis
