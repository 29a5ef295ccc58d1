#include "ui/export/painted.h"

#include "ui/draw/paint.h"

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>

namespace trellis {

QImage sharpened(const Picture& picture) {
    const auto enlarged = [](int pixels, double shown) {
        return pixels * std::clamp(qRound(2 * shown / pixels), 1, 128);
    };
    return picture.image.scaled(enlarged(picture.image.width(), picture.rect.width()),
                                enlarged(picture.image.height(), picture.rect.height()));
}

QImage renderImage(const Drawing& drawing, const QRectF& crop, double scale) {
    QImage image((crop.size() * scale).toSize().expandedTo({1, 1}),
                 drawing.paper.isValid() ? QImage::Format_RGB32 : QImage::Format_ARGB32_Premultiplied);
    image.fill(drawing.paper.isValid() ? drawing.paper : Qt::transparent);
    QPainter painter(&image);
    painter.scale(scale, scale);
    painter.translate(-crop.topLeft());
    paint(drawing, painter, Medium::file);
    painter.end();
    return image;
}

QByteArray pngBytes(const QImage& image) {
    constexpr int quickCompression = 80;
    QBuffer buffer;
    image.save(&buffer, "PNG", quickCompression);
    return buffer.data();
}

QByteArray pdfBytes(const std::vector<Page>& pages, const QRectF& crop, double pointsPerPixel, const Job& job) {
    constexpr int pixelsPerInch = 96;
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setCreator("Trellis Lab");
    writer.setTitle(QString::fromStdString(pages.back().description.caption));
    writer.setResolution(pixelsPerInch);
    writer.setPageSize(QPageSize(crop.size() * pointsPerPixel, QPageSize::Point, {}, QPageSize::ExactMatch));
    writer.setPageMargins({0, 0, 0, 0});
    QPainter painter(&writer);
    painter.scale(pointsPerPixel * pixelsPerInch / 72, pointsPerPixel * pixelsPerInch / 72);
    painter.translate(-crop.topLeft());
    for (int k = 0; k < sizeOf(pages) && job.proceed(1.0 * k / sizeOf(pages)); ++k) {
        if (k > 0)
            writer.newPage();
        Drawing drawing = pages[k].drawing;
        for (Item& item : drawing.items)
            if (auto* picture = std::get_if<Picture>(&item.shape))
                picture->image = sharpened(*picture);
        if (drawing.paper.isValid())
            painter.fillRect(crop.adjusted(0, 0, 4, 4), drawing.paper);
        paint(drawing, painter, Medium::file);
    }
    painter.end();
    return buffer.data();
}

} // namespace trellis
