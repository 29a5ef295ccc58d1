#pragma once

#include "ui/draw/drawing.h"
#include "ui/draw/theme.h"

namespace trellis {

struct Axes {
    QRectF plot;             ///< inside the axes
    std::vector<Item> items; ///< axes, grid, ticks and their labels
};

/// Has QCustomPlot lay out a pair of axes in `size`, and records what it draws. The axes' own labels are left out.
Axes recordAxes(const Chart::Axis& x, const Chart::Axis& y, QSize size, int pixels, const Theme& theme);

} // namespace trellis
