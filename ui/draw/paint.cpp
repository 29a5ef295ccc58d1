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

/// Shortcuts for the screen, where a figure has the same box and the same numbers many times over. Each returns whether
/// it has painted the shape.
class ScreenPainter {
public:
    explicit ScreenPainter(QPainter& painter) : painter_(painter), ratio_(painter.device()->devicePixelRatio()) {}

    /// Fills a plain box to the nearest pixel, and stamps a rounded one from a picture made the first time.
    bool paint(const Box& box, const Style& style) {
        constexpr double largestStamp = 40'000;
        if (box.radius == 0 && !style.stroke.isValid()) {
            const auto snap = [&](QPointF corner) { return QPointF((corner * ratio_).toPoint()) / ratio_; };
            painter_.fillRect(QRectF(snap(box.rect.topLeft()), snap(box.rect.bottomRight())), style.fill);
            return true;
        }
        if (box.radius == 0 || box.rect.width() * box.rect.height() > largestStamp)
            return false;
        const double margin = std::ceil(style.width / 2) + 1;
        const auto fine = [](double length) { return qRound(16 * length); };
        const auto rgba = [](const QColor& colour) { return colour.isValid() ? colour.rgba() : 0; };
        QImage& stamp = stamps_[{fine(box.rect.width()), fine(box.rect.height()), fine(box.radius), fine(style.width),
                                 rgba(style.stroke), rgba(style.fill), style.dash}];
        if (stamp.isNull()) {
            stamp = QImage(((box.rect.size() + QSizeF(2 * margin + 1, 2 * margin + 1)) * ratio_).toSize(),
                           QImage::Format_ARGB32_Premultiplied);
            stamp.setDevicePixelRatio(ratio_);
            stamp.fill(Qt::transparent);
            QPainter stamper(&stamp);
            stamper.setRenderHint(QPainter::Antialiasing);
            paintShape(Box{{{margin, margin}, box.rect.size()}, box.radius}, style, stamper);
        }
        painter_.drawImage(QPointF(((box.rect.topLeft() - QPointF(margin, margin)) * ratio_).toPoint()) / ratio_,
                           stamp);
        return true;
    }

    /// Shapes each text once.
    bool paint(const Glyphs& glyphs, const Style& style) {
        const Shaped& shaped = shapedText(glyphs.text, glyphs.face);
        painter_.setPen(style.fill);
        for (const QGlyphRun& run : shaped.runs)
            painter_.drawGlyphRun(glyphs.baseline - QPointF(0, shaped.ascent), run);
        return true;
    }

    /// Round ends and joins take longer to stroke than a thin line itself, and cannot be seen on it. A jagged line is
    /// quicker still as separate pieces, whose seams would show only on a smooth one.
    bool paint(const Line& line, const Style& style) {
        constexpr double jaggedPiece = 12;
        if (line.closed || line.cubic || style.dash != Dash::solid || style.width > 3 || !style.stroke.isValid())
            return false;
        painter_.setPen(QPen(style.stroke, style.width, Qt::SolidLine, Qt::FlatCap, Qt::BevelJoin));
        QList<QLineF> pieces;
        pieces.reserve(line.points.size());
        double length = 0;
        for (int k = 1; k < line.points.size(); ++k)
            length += pieces.emplace_back(line.points[k - 1], line.points[k]).length();
        if (pieces.size() == 1 || (style.width <= 2 && length > jaggedPiece * sizeOf(pieces)))
            painter_.drawLines(pieces);
        else
            painter_.drawPolyline(line.points);
        return true;
    }

    static bool paint(const Picture& /*picture*/, const Style& /*style*/) { return false; }

private:
    QPainter& painter_;
    double ratio_;
    std::map<std::tuple<int, int, int, int, QRgb, QRgb, Dash>, QImage> stamps_;
};

} // namespace

QList<qreal> dashPattern(Dash dash) {
    return dash == Dash::dashed ? QList<qreal>{3, 3} : QList<qreal>{1, 3};
}

void paint(const Drawing& drawing, QPainter& painter, Medium medium) {
    ScreenPainter screen(painter);
    painter.save();
    painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing | QPainter::LosslessImageRendering);
    QRectF clip;
    for (const Item& item : drawing.items) {
        if (!item.isVisible())
            continue;
        if (item.clip != clip) {
            clip = item.clip;
            painter.setClipRect(clip, clip.isNull() ? Qt::NoClip : Qt::ReplaceClip);
        }
        const auto paintItem = [&](const auto& shape) {
            if (medium != Medium::screen || !screen.paint(shape, item.style))
                paintShape(shape, item.style, painter);
        };
        std::visit(paintItem, item.shape);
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
    paint(glow, painter, Medium::file);
}

} // namespace trellis
