#pragma once

#include "ui/draw/drawing.h"

namespace trellis {

/// Plain SVG 1.1, with text as text.
QByteArray svgBytes(const Drawing& drawing, const QRectF& crop);

QByteArray pngBytes(const QImage& image);

} // namespace trellis
