#pragma once

#include "ui/draw/drawing.h"

class QPainter;

namespace trellis {

/// Paints the items, without the paper. It serves the screen, PNG and PDF.
void paint(const Drawing& drawing, QPainter& painter);

/// Paints a glow for everything that carries the tag, to go under the items.
void paintGlow(const Drawing& drawing, const Tag& tag, const QColor& colour, QPainter& painter);

/// The lengths of a dash and of its gap, in line widths.
QList<qreal> dashPattern(Dash dash);

} // namespace trellis
