#include "ui/export/figure_export.h"

#include "core/formats/files.h"
#include "ui/export/gif.h"
#include "ui/export/html.h"
#include "ui/export/painted.h"
#include "ui/export/svg.h"
#include "ui/export/tikz.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>

namespace trellis {
namespace {

QImage bitmapOf(const Page& page, const QRectF& crop, const ExportOptions& options) {
    QImage image = renderImage(page.drawing, crop, options.scale);
    const int dotsPerMetre = qRound(options.scale / options.size->pointsPerPixel * 72 / 0.0254);
    image.setDotsPerMeterX(dotsPerMetre);
    image.setDotsPerMeterY(dotsPerMetre);
    image.setText("Description", QString::fromStdString(page.description.altText));
    return image;
}

} // namespace

const std::vector<FigureFormat>& figureFormats() {
    static const std::vector<FigureFormat> formats{{"pdf", "PDF"},
                                                   {"svg", "SVG"},
                                                   {"png", "PNG"},
                                                   {"tex", "TikZ or Beamer"},
                                                   {"gif", "Animated GIF", true},
                                                   {"html", "Web page", true}};
    return formats;
}

Result<const FigureFormat*> figureFormatOf(const std::string& path) {
    const auto format = std::ranges::find(figureFormats(), endingOf(path), &FigureFormat::ending);
    if (format == figureFormats().end())
        return fail(path, "a figure's name ends in .pdf, .svg, .png, .tex, .gif or .html");
#ifndef TRELLIS_HAS_GIF
    if (format->ending == "gif")
        return fail(path, "this build writes no GIFs, since cgif and libimagequant were missing; .html animates too");
#endif
    return &*format;
}

Status writeFigures(const std::vector<Page>& pages, const std::string& path, const ExportOptions& options,
                    const Job& job) {
    const auto format = figureFormatOf(path);
    TRELLIS_CHECK(format);
    const std::string& ending = (*format)->ending;
    const QRectF crop = cropOf(pages);
    const auto write = [&](const std::string& name, const QByteArray& bytes) -> Status {
        if (job.stop.stop_requested() || bytes.isEmpty())
            return fail(name, "was not written: {}",
                        job.stop.stop_requested() ? "the export was stopped" : "the figure could not be encoded");
        return writeFile(name, {bytes.constData(), static_cast<std::size_t>(bytes.size())});
    };
    if (ending != "svg" && ending != "png")
        return write(path, ending == "pdf"   ? pdfBytes(pages, crop, options.size->pointsPerPixel, job)
                           : ending == "tex" ? tikzBytes(pages, crop, options)
                           : ending == "gif" ? gifBytes(pages, crop, *options.theme, job)
                                             : htmlBytes(pages, crop, *options.theme));
    for (int k = 0; k < sizeOf(pages); ++k) {
        std::string name = path;
        if (pages.size() > 1)
            name.insert(name.rfind('.'), fmt::format("-{:0{}}", k + 1, pages.size() > 999 ? 4 : 3));
        static_cast<void>(job.proceed(1.0 * k / sizeOf(pages)));
        TRELLIS_CHECK(write(name, ending == "svg" ? svgBytes(pages[k], crop, options.size->pointsPerPixel)
                                                  : pngBytes(bitmapOf(pages[k], crop, options))));
    }
    return {};
}

void copyFigure(const Page& page, const ExportOptions& options) {
    const std::vector pages{page};
    const QRectF crop = cropOf(pages);
    auto data = std::make_unique<QMimeData>();
    data->setImageData(bitmapOf(page, crop, options));
    data->setData("image/svg+xml", svgBytes(page, crop, options.size->pointsPerPixel));
    data->setData("application/pdf", pdfBytes(pages, crop, options.size->pointsPerPixel));
    QGuiApplication::clipboard()->setMimeData(data.release());
}

} // namespace trellis
