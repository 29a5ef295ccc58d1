#pragma once

#include "ui/export/page.h"

/// The formats that QPainter makes.
namespace trellis {

QImage renderImage(const Drawing& drawing, const QRectF& crop, double scale);
QByteArray pngBytes(const QImage& image);
QByteArray pdfBytes(const std::vector<Page>& pages, const QRectF& crop, double pointsPerPixel, const Job& job = {});

/// Viewers smooth a picture as they enlarge it, which would blur the cells of a heat map into each other.
QImage sharpened(const Picture& picture);

} // namespace trellis
