#pragma once

#include "ui/draw/sketch.h"

/// A layout for each kind of figure. Each keeps inside its area.
namespace trellis {

void layOut(const TimeFigure& figure, const QRectF& area, Sketch& sketch);
void layOut(const GraphFigure& figure, const QRectF& area, Sketch& sketch);
void layOut(const Chart& chart, const QRectF& area, Sketch& sketch);
void layOut(const TableFigure& table, const QRectF& area, Sketch& sketch);
void layOut(const MatrixFigure& matrix, const QRectF& area, Sketch& sketch);

void layOut(const GridFigure& grid, const QRectF& area, Sketch& sketch);
void layOut(const SlidersFigure& figure, const QRectF& area, Sketch& sketch);
void layOut(const StripsFigure& figure, const QRectF& area, Sketch& sketch);

/// Routes differ in dashes as well as in colour.
Style routeStyle(const Route& route, double width, const Sketch& sketch);

/// Row by row, from the top.
std::span<QRgb> pixelsOf(QImage& image);

/// Colours for heat from 0 to 1, by default pale enough to read text on; NaN is the paper.
class HeatColours {
public:
    HeatColours(const Theme& theme, Ink ink, Range strength = {0.04, 0.54});
    QRgb operator()(double heat) const;

private:
    std::array<QRgb, 256> colours_{};
    QRgb paper_;
};

/// The round number of columns between labels that are `labelWidth` wide.
int labelStride(double labelWidth, double columnWidth);

} // namespace trellis
