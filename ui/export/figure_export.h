#pragma once

#include "ui/export/page.h"

namespace trellis {

struct FigureFormat {
    std::string ending;
    std::string label;
    bool plays = false; ///< it is made of many steps unless it is told otherwise
};

const std::vector<FigureFormat>& figureFormats();
/// The format that a file's ending asks for.
Result<const FigureFormat*> figureFormatOf(const std::string& path);

/// Writes the pages, all cropped alike, on any thread. Several make one PDF, Beamer, GIF or HTML file, or SVG and
/// PNG files numbered name-001.svg and so on.
Status writeFigures(const std::vector<Page>& pages, const std::string& path, const ExportOptions& options,
                    const Job& job = {});

/// Puts the figure on the clipboard as a bitmap, as SVG and as PDF.
void copyFigure(const Page& page, const ExportOptions& options);

} // namespace trellis
