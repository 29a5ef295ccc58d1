#include "ui/draw/layouts.h"
#include "ui/draw/type.h"

#include <numeric>

namespace trellis {
namespace {

constexpr double lineSpacing = 1.55;

std::vector<double> columnWidths(const TableFigure& table, int rows, int pixels) {
    std::vector<double> widths;
    const auto widen = [&](const std::vector<Text>& cells) {
        widths.resize(std::max(widths.size(), cells.size()));
        for (int k = 0; k < sizeOf(cells); ++k)
            widths[k] = std::max(widths[k], std::min(widthOf(cells[k], pixels), 26.0 * pixels) + 1);
    };
    widen(table.header);
    for (int row = 0; row < rows; ++row)
        widen(table.rows[row].cells);
    return widths;
}

} // namespace

void layOut(const TableFigure& table, const QRectF& area, Sketch& sketch) {
    const int headerRows = table.header.empty() ? 0 : 1;
    const int wanted = sizeOf(table.rows) + headerRows;
    int pixels = std::clamp(static_cast<int>(area.height() / (wanted * lineSpacing)), sketch.type(15), sketch.type(21));
    const int fitting = static_cast<int>(area.height() / (pixels * lineSpacing) + 0.3);
    const int rows = wanted <= fitting ? sizeOf(table.rows) : std::max(0, fitting - headerRows - 1);
    const double rowHeight = pixels * lineSpacing;
    std::vector<double> widths;
    const auto total = [&] { return std::reduce(widths.begin(), widths.end()); };
    for (;; --pixels) {
        widths = columnWidths(table, rows, pixels);
        // Long names give way before the type gets small, and numbers never do.
        const double excess = total() + 0.8 * pixels * (sizeOf(widths) - 1) - area.width();
        if (excess > 0 && pixels <= sketch.type(16) && !widths.empty()) {
            double& widest =
                *std::max_element(widths.begin(), widths.begin() + std::min(table.textColumns, sizeOf(widths)));
            widest = std::min(widest, std::max(4.0 * pixels, widest - excess - 1));
        }
        if (pixels <= smallestType || total() + 0.8 * pixels * (sizeOf(widths) - 1) <= area.width())
            break;
    }
    const double squeeze = std::min(1.0, (area.width() - 4 * (sizeOf(widths) - 1)) / total());
    const double gap = std::min(3.0 * pixels, (area.width() - total() * squeeze) / std::max(1, sizeOf(widths) - 1));
    const double right = area.left() + total() * squeeze + gap * (sizeOf(widths) - 1);
    double y = area.top() + rowHeight / 2;
    const auto addRow = [&](const std::vector<Text>& cells, Ink ink) {
        double x = area.left();
        for (int k = 0; k < sizeOf(cells); ++k) {
            const double width = widths[k] * squeeze;
            const bool isText = k < table.textColumns;
            sketch.label({isText ? x : x + width, y}, elided(cells[k].in(ink), width, pixels), pixels,
                         isText ? Align::left : Align::right);
            x += width + gap;
        }
        y += rowHeight;
    };
    if (headerRows > 0) {
        sketch.begin({"table header"});
        addRow(table.header, Ink::muted);
        sketch.segment({area.left(), y - rowHeight / 2}, {right, y - rowHeight / 2}, {sketch.theme().rule, 1});
    }
    for (int row = 0; row < rows; ++row) {
        sketch.begin({"table row", row}, table.rows[row].tag);
        sketch.hotspot({{area.left(), y - rowHeight / 2, right - area.left(), rowHeight}, table.rows[row].tag});
        addRow(table.rows[row].cells, Ink::text);
    }
    if (rows < sizeOf(table.rows)) {
        sketch.begin({"table rest"});
        sketch.label({area.left(), y}, Text(fmt::format("and {} more", sizeOf(table.rows) - rows)).in(Ink::muted),
                     pixels, Align::left);
    }
}

} // namespace trellis
