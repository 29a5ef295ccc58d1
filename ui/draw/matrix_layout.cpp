#include "ui/draw/layouts.h"
#include "ui/draw/type.h"

namespace trellis {
namespace {

double widestOf(const std::vector<std::string>& labels, int pixels, double most) {
    double widest = 0;
    for (const std::string& label : labels)
        widest = std::max(widest, widthOf(label, pixels));
    return std::min(widest + 1, most);
}

void addNumbers(const MatrixFigure& matrix, const QRectF& grid, QSizeF cell, Sketch& sketch) {
    if (std::min(cell.width(), cell.height()) < 9)
        return;
    int pixels = std::min(sketch.type(19), static_cast<int>(0.85 * cell.height()));
    for (int row = 0; row < sizeOf(matrix.rowLabels); ++row)
        for (int column = 0; column < sizeOf(matrix.columnLabels) && pixels >= smallestType; ++column)
            if (!std::isnan(matrix.heat(row, column)))
                pixels = sizeToFit(matrix.label(row, column), cell.width() - 4, pixels);
    for (int row = 0; row < sizeOf(matrix.rowLabels); ++row) {
        for (int column = 0; column < sizeOf(matrix.columnLabels); ++column) {
            const QRectF box(grid.topLeft() + QPointF(column * cell.width(), row * cell.height()), cell);
            sketch.begin({"entry", row, column});
            if (std::isnan(matrix.heat(row, column)))
                sketch.hatch(box);
            else if (pixels >= smallestType)
                sketch.label(box.center(), matrix.label(row, column), pixels);
        }
    }
}

} // namespace

void layOut(const MatrixFigure& matrix, const QRectF& area, Sketch& sketch) {
    const int rows = sizeOf(matrix.rowLabels);
    const int columns = sizeOf(matrix.columnLabels);
    const int pixels = limited(static_cast<int>(0.9 * area.height() / (rows + 1)), smallestType, sketch.type(17));
    const double labelWidth = widestOf(matrix.rowLabels, pixels, std::max(sketch.px(90), 0.3 * area.width()));
    QRectF grid = area.adjusted(labelWidth + sketch.px(8), 1.5 * pixels, 0, 0);
    const QSizeF cell(std::min(grid.width() / columns, sketch.px(110)), std::min(grid.height() / rows, sketch.px(48)));
    grid.setSize({cell.width() * columns, cell.height() * rows});

    // A pixel for each cell, or for a sample of them where cells are smaller than pixels.
    const HeatColours colours(sketch.theme(), matrix.ink);
    QImage image(std::min(columns, 400), std::min(rows, 400), QImage::Format_RGB32);
    for (int y = 0; y < image.height(); ++y)
        for (int x = 0; x < image.width(); ++x)
            image.setPixel(x, y, colours(matrix.heat(y * rows / image.height(), x * columns / image.width())));
    sketch.begin({"matrix"});
    sketch.add(Picture{grid, image});
    sketch.add(Box{grid}, {sketch.theme().rule, 1});
    const int rowStride = labelStride(pixels, cell.height());
    for (int row = rowStride - 1; row < rows; row += rowStride)
        sketch.fitLabel({area.left(), grid.top() + (row + 0.5) * cell.height()}, matrix.rowLabels[row], pixels,
                        labelWidth, Align::left);
    const double columnLabelWidth = widestOf(matrix.columnLabels, pixels, std::max(cell.width() - 6, sketch.px(60)));
    const int columnStride = labelStride(columnLabelWidth + 4, cell.width());
    for (int column = columnStride - 1; column < columns; column += columnStride)
        sketch.fitLabel({grid.left() + (column + 0.5) * cell.width(), area.top() + 0.7 * pixels},
                        matrix.columnLabels[column], pixels, columnLabelWidth);
    addNumbers(matrix, grid, cell, sketch);
    sketch.hotspot(
        {.rect = grid, .unitsPerPixel = {0, -1 / sketch.px(220)}, .tagAt = [=, tag = matrix.tag](QPointF pixel) {
             return tag(std::min(rows - 1, static_cast<int>((pixel.y() - grid.top()) / cell.height())),
                        std::min(columns - 1, static_cast<int>((pixel.x() - grid.left()) / cell.width())));
         }});
}

} // namespace trellis
