#include "ui/draw/paint.h"

#include "core/basics.h"
#include "ui/draw/type.h"

#include <QPainter>
#include <QPainterPath>

namespace trellis {
namespace {

void applyStyle(const Style& style, QPainter& painter) {
    QPen pen(Qt::NoPen);
    if (style.stroke.isValid()) {
        pen = QPen(style.stroke, style.width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin);
        if (style.dash != Dash::solid)
            pen.setDashPattern(dashPattern(style.dash));
    }
    painter.setPen(pen);
    painter.setBrush(style.fill.isValid() ? QBrush(style.fill) : QBrush());
}

void paintShape(const Box& box, const Style& style, QPainter& painter) {
    applyStyle(style, painter);
    if (box.radius > 0)
        painter.drawRoundedRect(box.rect, box.radius, box.radius);
    else
        painter.drawRect(box.rect);
}

void paintShape(const Line& line, const Style& style, QPainter& painter) {
    applyStyle(style, painter);
    if (line.cubic) {
        QPainterPath path(line.points.front());
        for (int k = 1; k + 2 < line.points.size(); k += 3)
            path.cubicTo(line.points[k], line.points[k + 1], line.points[k + 2]);
        painter.drawPath(path);
    } else if (line.closed) {
        painter.drawPolygon(line.points);
    } else {
        painter.drawPolyline(line.points);
    }
}

void paintShape(const Glyphs& glyphs, const Style& style, QPainter& painter) {
    painter.setFont(fontOf(glyphs.face));
    painter.setPen(style.fill);
    painter.drawText(glyphs.baseline, glyphs.text);
}

void paintShape(const Picture& picture, const Style& /*style*/, QPainter& painter) {
    painter.drawImage(picture.rect, picture.image);
}

} // namespace

QList<qreal> dashPattern(Dash dash) {
    return dash == Dash::dashed ? QList<qreal>{3, 3} : QList<qreal>{1, 3};
}

void paint(const Drawing& drawing, QPainter& painter) {
    painter.save();
    painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing | QPainter::LosslessImageRendering);
    QRectF clip;
    for (const Item& item : drawing.items) {
        if (item.clip != clip) {
            clip = item.clip;
            painter.setClipRect(clip, clip.isNull() ? Qt::NoClip : Qt::ReplaceClip);
        }
        std::visit([&](const auto& shape) { paintShape(shape, item.style, painter); }, item.shape);
    }
    painter.restore();
}

void paintGlow(const Drawing& drawing, const Tag& tag, const QColor& colour, QPainter& painter) {
    Drawing glow;
    for (const Item& item : drawing.items) {
        if (item.tag != tag)
            continue;
        const auto* glyphs = std::get_if<Glyphs>(&item.shape);
        glow.items.push_back(
            {glyphs != nullptr ? Box{glyphs->bounds(), 3} : item.shape,
             {colour, glyphs != nullptr ? 6 : item.style.width + 10, item.style.fill.isValid() ? colour : QColor()},
             {},
             item.clip});
    }
    paint(glow, painter);
}

} // namespace trellis
