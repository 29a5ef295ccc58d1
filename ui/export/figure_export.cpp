#include "ui/export/figure_export.h"

#include "core/formats/files.h"
#include "ui/draw/paint.h"
#include "ui/export/svg.h"

#include <QBuffer>
#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>
#include <QPainter>
#include <QPdfWriter>

namespace trellis {
namespace {

constexpr int pixelsPerInch = 96;

/// Viewers smooth a picture as they enlarge it, which would blur the cells of a heat map into each other.
Drawing withSharpPictures(Drawing drawing) {
    for (Item& item : drawing.items) {
        if (auto* picture = std::get_if<Picture>(&item.shape)) {
            const auto enlarged = [](int pixels, double shown) {
                return pixels * std::clamp(qRound(2 * shown / pixels), 1, 128);
            };
            picture->image = picture->image.scaled(enlarged(picture->image.width(), picture->rect.width()),
                                                   enlarged(picture->image.height(), picture->rect.height()));
        }
    }
    return drawing;
}

QByteArray pdfBytes(const std::vector<Drawing>& pages, const QRectF& crop) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setCreator("Trellis Lab");
    writer.setResolution(pixelsPerInch);
    writer.setPageSize(QPageSize(crop.size() * 72 / pixelsPerInch, QPageSize::Point, {}, QPageSize::ExactMatch));
    writer.setPageMargins({0, 0, 0, 0});
    QPainter painter(&writer);
    painter.translate(-crop.topLeft());
    for (const Drawing& page : pages) {
        if (&page != &pages.front())
            writer.newPage();
        painter.fillRect(crop, page.paper);
        paint(withSharpPictures(page), painter, Medium::file);
    }
    painter.end();
    return buffer.data();
}

std::string_view asView(const QByteArray& bytes) {
    return {bytes.constData(), static_cast<std::size_t>(bytes.size())};
}

} // namespace

Result<FigureFormat> figureFormatOf(const std::string& path) {
    static const std::map<std::string, FigureFormat> formats{
        {"pdf", FigureFormat::pdf}, {"svg", FigureFormat::svg}, {"png", FigureFormat::png}};
    if (const auto format = formats.find(endingOf(path)); format != formats.end())
        return format->second;
    return fail(path, "a figure's name ends in .pdf, .svg or .png");
}

Drawing exportDrawing(const Run& run, const View& view, const ExportOptions& options) {
    return draw(run.show(view), slideSize, *options.theme,
                {.viewport = view.viewport, .title = options.title, .caption = options.caption});
}

Result<std::vector<Drawing>> drawEveryStep(const Run& run, View view, const ExportOptions& options) {
    const Timeline& timeline = run.timeline();
    if (timeline.steps() > mostExportedSteps)
        return fail("", "there are {} steps, and at most {} can be exported at once; choose one",
                    grouped(timeline.steps()), grouped(mostExportedSteps));
    view.selection = {};
    std::vector<Drawing> drawings;
    for (Step step = 0; step < timeline.steps(); ++step) {
        view.cursor = timeline.cursorAt(step);
        drawings.push_back(exportDrawing(run, view, options));
    }
    return drawings;
}

QRectF cropOf(const std::vector<Drawing>& drawings) {
    constexpr int margin = 8;
    QRectF all;
    for (const Drawing& drawing : drawings)
        all |= drawing.bounds();
    QRect crop = all.toAlignedRect().adjusted(-margin, -margin, margin, margin);
    // PDF pages are whole points, and four pixels are three.
    crop.setSize({(crop.width() + 3) / 4 * 4, (crop.height() + 3) / 4 * 4});
    return crop;
}

QImage renderImage(const Drawing& drawing, const QRectF& crop, double scale) {
    QImage image((crop.size() * scale).toSize().expandedTo({1, 1}), QImage::Format_RGB32);
    image.fill(drawing.paper);
    QPainter painter(&image);
    painter.scale(scale, scale);
    painter.translate(-crop.topLeft());
    paint(drawing, painter, Medium::file);
    painter.end();
    const int dotsPerMetre = qRound(scale * pixelsPerInch / 0.0254);
    image.setDotsPerMeterX(dotsPerMetre);
    image.setDotsPerMeterY(dotsPerMetre);
    return image;
}

Status writeFigures(const std::vector<Drawing>& drawings, const std::string& path, const ExportOptions& options) {
    const auto format = figureFormatOf(path);
    TRELLIS_CHECK(format);
    const QRectF crop = cropOf(drawings);
    if (*format == FigureFormat::pdf)
        return writeFile(path, asView(pdfBytes(drawings, crop)));
    for (int k = 0; k < sizeOf(drawings); ++k) {
        std::string name = path;
        if (drawings.size() > 1)
            name.insert(name.rfind('.'), fmt::format("-{:0{}}", k + 1, drawings.size() > 999 ? 4 : 3));
        const QByteArray bytes = *format == FigureFormat::svg ? svgBytes(withSharpPictures(drawings[k]), crop)
                                                              : pngBytes(renderImage(drawings[k], crop, options.scale));
        TRELLIS_CHECK(writeFile(name, asView(bytes)));
    }
    return {};
}

void copyFigure(const Drawing& drawing, double scale) {
    const QRectF crop = cropOf({drawing});
    auto data = std::make_unique<QMimeData>();
    data->setImageData(renderImage(drawing, crop, scale));
    data->setData("image/svg+xml", svgBytes(withSharpPictures(drawing), crop));
    QGuiApplication::clipboard()->setMimeData(data.release());
}

} // namespace trellis
