#pragma once

#include "ui/draw/drawing.h"

#include <QFont>
#include <QGlyphRun>

/// Measuring and fitting text. Widths are unhinted, so a layout holds at any scale and in any export.
namespace trellis {

constexpr const char* fontFamily = "Inter";
constexpr int smallestType = 10;

/// Of all these, only this one may be called off the window's thread.
const QFont& fontOf(const Face& face);
double widthOf(const QString& text, const Face& face);

struct Shaped {
    QList<QGlyphRun> runs;
    double ascent = 0; ///< from the runs' origin down to their baseline
};

/// Valid until the next call.
const Shaped& shapedText(const QString& text, const Face& face);

Face faceOf(const Span& span, int pixels);
/// How far a script sits below the baseline.
double dropOf(const Span& span, int pixels);
double widthOf(const Text& text, int pixels);

/// The largest size up to `pixels` at which the text is no wider than `width`.
int sizeToFit(const Text& text, double width, int pixels);
/// The text, cut short with an ellipsis if it is too wide.
Text elided(Text text, double width, int pixels);
/// Breaks at spaces, and elides the last line allowed.
std::vector<Text> wrapped(const Text& text, double width, int pixels, int mostLines = 100);

} // namespace trellis
