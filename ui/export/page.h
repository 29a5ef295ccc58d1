#pragma once

#include "ui/draw/draw.h"
#include "ui/lesson/lab.h"
#include "ui/lesson/panels.h"

/// Views laid out for export, whatever the size of the window.
namespace trellis {

struct PageSize {
    std::string key;
    std::string label;
    QSizeF layout;
    double pointsPerPixel = 0;
};

/// The first is the default, a slide.
const std::vector<PageSize>& pageSizes();

struct ExportOptions {
    const Theme* theme = &lightTheme();
    const PageSize* size = pageSizes().data();
    Panels panels;
    bool transparent = false;
    double scale = 2;       ///< pixels of a PNG for each of the layout's
    bool forBeamer = false; ///< even a single step is a frame
    bool asSheets = false;  ///< in TeX, the pages are figures of an article
};

constexpr double smallestScale = 0.1;
constexpr double largestScale = 12;
constexpr Step mostExportedSteps = 2000;
constexpr double leastLegiblePoints = 8;

struct Shot {
    RunRef run;
    View view;
    std::string chapter; ///< in place of the step's own
};

struct Page {
    Drawing drawing;
    std::string chapter;
    Description description;
    std::string working; ///< the formula and the sentence
    bool movesSlowly = false;
};

/// The steps from `first` to `last`; fails if they are too many.
Result<std::vector<Shot>> shotsOf(const RunRef& run, View view, Step first, Step last);
/// What an animation shows unless it is told: the view's chapter (or if that is one step, the longest), by whole
/// columns where its steps are many, and then ever more sparsely.
std::vector<Shot> highlightsOf(const RunRef& run, View view);

/// Paper cannot be clicked: this drops a closing “Click …” or “Drag …”.
Text withoutInstructions(Text sentence);
/// Belongs to the window's thread, as draw() does.
Page pageOf(const Shot& shot, const ExportOptions& options);

/// What the pages cover, with a narrow margin.
QRectF cropOf(const std::vector<Page>& pages);
/// Of any line of text, leaving its scripts aside.
double smallestPoints(const Page& page, const ExportOptions& options);
/// Empty if all type is legible.
std::string typeWarning(const std::vector<Page>& pages, const ExportOptions& options);

} // namespace trellis
