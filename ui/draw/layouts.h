#pragma once

#include "ui/draw/sketch.h"

/// A layout for each kind of figure. Each keeps inside its area.
namespace trellis {

void layOut(const TimeFigure& figure, const QRectF& area, Sketch& sketch);
void layOut(const GraphFigure& figure, const QRectF& area, Sketch& sketch);
void layOut(const Chart& chart, const QRectF& area, Sketch& sketch);
void layOut(const TableFigure& table, const QRectF& area, Sketch& sketch);
void layOut(const MatrixFigure& matrix, const QRectF& area, Sketch& sketch);

/// Colours for heat from 0 to 1, pale enough to read text on; NaN is the paper.
class HeatColours {
public:
    HeatColours(const Theme& theme, Ink ink);
    QRgb operator()(double heat) const;

private:
    std::array<QRgb, 256> colours_{};
    QRgb paper_;
};

/// The round number of columns between labels that are `labelWidth` wide.
int labelStride(double labelWidth, double columnWidth);

} // namespace trellis
