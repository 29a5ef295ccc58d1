#pragma once

#include "ui/draw/drawing.h"

class QPainter;

namespace trellis {

/// The screen may move a box by half a pixel to paint it sooner; a file gets every shape exactly.
enum class Medium { screen, file };

/// Paints the items, without the paper.
void paint(const Drawing& drawing, QPainter& painter, Medium medium);

/// Paints a glow for everything that carries the tag, to go under the items.
void paintGlow(const Drawing& drawing, const Tag& tag, const QColor& colour, QPainter& painter);

/// The lengths of a dash and of its gap, in line widths.
QList<qreal> dashPattern(Dash dash);

} // namespace trellis
