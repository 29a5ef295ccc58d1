#pragma once

#include "ui/export/page.h"

namespace trellis {

/// Plain SVG 1.1 with text as text: no style sheet, no translucency and no filter, which slide programs ignore.
QByteArray svgBytes(const Page& page, const QRectF& crop, double pointsPerPixel);

/// The parts of such a file: the attributes of its root, and the elements within, each complete in itself.
QString svgAttributes(const QRectF& crop);
/// With `smoothed`, its reader will smooth pictures, which are therefore enlarged first.
QStringList svgElements(const Drawing& drawing, bool smoothed);

/// Any text, made safe within an element or a quoted attribute of XML or HTML.
QString xmlText(const QString& text);

} // namespace trellis
