#include "ui/shell/look.h"

#include <QIconEngine>
#include <QPainter>

namespace trellis {
namespace {

class DrawnIcon : public QIconEngine {
public:
    explicit DrawnIcon(Icon icon) : icon_(icon) {}

    [[nodiscard]] QIconEngine* clone() const override { return new DrawnIcon(icon_); }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        QPixmap pixmap(size);
        pixmap.fill(Qt::transparent);
        QPainter painter(&pixmap);
        paint(&painter, pixmap.rect(), mode, state);
        return pixmap;
    }

    void paint(QPainter* into, const QRect& rect, QIcon::Mode /*mode*/, QIcon::State /*state*/) override {
        constexpr double grid = 16;
        QPainter& painter = *into;
        painter.save();
        painter.setRenderHint(QPainter::Antialiasing);
        painter.translate(rect.topLeft());
        painter.scale(rect.width() / grid, rect.height() / grid);
        if (icon_ == Icon::first || icon_ == Icon::back)
            painter.setTransform(QTransform(-1, 0, 0, 1, grid, 0), true);
        const QColor ink = Look::get().theme()[Ink::text];
        painter.setPen(QPen(ink, 1.8, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        switch (icon_) {
        case Icon::play:
            painter.setBrush(ink);
            painter.drawPolygon(QPolygonF{{4, 2.5}, {13, 8}, {4, 13.5}});
            break;
        case Icon::pause:
            painter.fillRect(QRectF(3.5, 2, 3, 12), ink);
            painter.fillRect(QRectF(9.5, 2, 3, 12), ink);
            break;
        case Icon::close: painter.drawLines(QList<QLineF>{{4, 4, 12, 12}, {4, 12, 12, 4}}); break;
        case Icon::back:
        case Icon::forward: painter.drawPolyline(QPolygonF{{6, 3}, {11, 8}, {6, 13}}); break;
        default:
            painter.drawPolyline(QPolygonF{{3.5, 3}, {8.5, 8}, {3.5, 13}});
            painter.drawLine(QLineF(12.5, 3, 12.5, 13));
        }
        painter.restore();
    }

private:
    Icon icon_;
};

} // namespace

QIcon iconOf(Icon icon) {
    return QIcon(new DrawnIcon(icon));
}

} // namespace trellis
