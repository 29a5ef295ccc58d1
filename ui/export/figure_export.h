#pragma once

#include "ui/draw/draw.h"

namespace trellis {

enum class FigureFormat { pdf, svg, png };

/// The format that a file's ending asks for.
Result<FigureFormat> figureFormatOf(const std::string& path);

struct ExportOptions {
    const Theme* theme = &lightTheme();
    bool title = true;
    bool caption = true;
    double scale = 2; ///< pixels of a PNG per pixel of the slide
};

constexpr double smallestScale = 0.1;
constexpr double largestScale = 12;
constexpr Step mostExportedSteps = 2000;

/// The view as it is exported: laid out for a slide, whatever the size of the window.
Drawing exportDrawing(const Run& run, const View& view, const ExportOptions& options);

Result<std::vector<Drawing>> drawEveryStep(const Run& run, View view, const ExportOptions& options);

/// Writes the figures, all cropped alike. Several make a PDF of pages, or files numbered name-001.svg and so on.
Status writeFigures(const std::vector<Drawing>& drawings, const std::string& path, const ExportOptions& options);

/// What the drawings cover, with a narrow margin.
QRectF cropOf(const std::vector<Drawing>& drawings);
QImage renderImage(const Drawing& drawing, const QRectF& crop, double scale);

/// Puts the figure on the clipboard as a bitmap and as SVG.
void copyFigure(const Drawing& drawing, double scale);

} // namespace trellis
