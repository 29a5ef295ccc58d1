#include "ui/shell/look.h"

#include "core/formats/files.h"
#include "ui/draw/theme.h"
#include "ui/draw/type.h"

#include <QApplication>
#include <QPainter>
#include <QStyle>

namespace trellis {

void applyLook() {
    const Theme& theme = lightTheme();
    QApplication::setOrganizationName("trellislab");
    QApplication::setApplicationName("trellislab");
    QApplication::setApplicationDisplayName("Trellis Lab");
    QApplication::setStyle("Fusion");
    QFont font(fontFamily);
    font.setPixelSize(13);
    QApplication::setFont(font);
    QPalette colours(theme.paper, theme.panel);
    colours.setColor(QPalette::Base, theme.paper);
    colours.setColor(QPalette::Highlight, theme[Ink::transition]);
    colours.setColor(QPalette::HighlightedText, theme.paper);
    colours.setColor(QPalette::Mid, theme.rule);
    colours.setColor(QPalette::Link, theme[Ink::transition]);
    for (const auto role : {QPalette::Text, QPalette::WindowText, QPalette::ButtonText}) {
        colours.setColor(role, theme[Ink::text]);
        colours.setColor(QPalette::Disabled, role, theme.tint(Ink::muted, 0.6));
    }
    QApplication::setPalette(colours);
    qApp->setStyleSheet(QString::fromStdString(readText(":/resources/window.qss").value_or("")));
    QApplication::setWindowIcon(QIcon(":/resources/trellislab.svg"));
}

QIcon iconOf(Icon icon) {
    constexpr int grid = 16;
    constexpr int sharpness = 4;
    QPixmap pixmap(grid * sharpness, grid * sharpness);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.scale(sharpness, sharpness);
    if (icon == Icon::first || icon == Icon::back)
        painter.setTransform(QTransform(-1, 0, 0, 1, grid, 0), true);
    const QColor ink = lightTheme()[Ink::text];
    painter.setPen(QPen(ink, 1.8, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    switch (icon) {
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
    painter.end();
    return pixmap;
}

} // namespace trellis
