#include "ui/draw/layouts.h"
#include "ui/draw/type.h"

#include <numeric>

namespace trellis {
namespace {

constexpr double lineSpacing = 1.55;

std::vector<double> columnWidths(const TableFigure& table, int first, int rows, int pixels) {
    std::vector<double> widths;
    const auto widen = [&](const std::vector<Text>& cells) {
        widths.resize(std::max(widths.size(), cells.size()));
        for (int k = 0; k < sizeOf(cells); ++k)
            widths[k] = std::max(widths[k], std::min(widthOf(cells[k], pixels), 40.0 * pixels) + 1);
    };
    widen(table.header);
    for (int row = first; row < first + rows; ++row)
        widen(table.rows[row].cells);
    return widths;
}

void addRowBackground(const TableFigure& table, int row, QRectF box, Sketch& sketch) {
    box.adjust(-sketch.px(5), 1, sketch.px(5), -1);
    if (const TableFigure::Row& own = table.rows[row]; own.bar > 0) {
        sketch.begin({"table bar", row});
        sketch.add(Box{{box.topLeft(), QSizeF(box.width() * std::min(1.0, own.bar), box.height())}},
                   {.fill = sketch.theme().tint(own.barInk, 0.2)});
    }
    if (table.focus == row) {
        sketch.begin({"table focus"});
        sketch.add(Box{box, sketch.px(4)}, {sketch.theme()[Ink::text], sketch.px(1.5)});
    }
}

} // namespace

void layOut(const TableFigure& table, const QRectF& area, Sketch& sketch) {
    const int headerRows = table.header.empty() ? 0 : 1;
    const int wanted = std::max(1, sizeOf(table.rows) + headerRows);
    int pixels = std::min(static_cast<int>(area.height() / (wanted * lineSpacing)), sketch.type(table.large ? 30 : 21));
    // Small type is worth it only if every row then fits.
    if (pixels < sketch.type(15))
        pixels = sketch.type(table.large ? 21 : 17);
    const int fitting = static_cast<int>(area.height() / (pixels * lineSpacing) + 0.3);
    int rows = wanted <= fitting ? sizeOf(table.rows) : std::max(0, fitting - headerRows - 1);
    const double rowHeight = pixels * lineSpacing;
    // A page at a time, so that the rows keep still.
    const int first = rows > 0 ? table.focus.value_or(0) / rows * rows : 0;
    rows = std::min(rows, sizeOf(table.rows) - first);
    std::vector<double> widths;
    const auto total = [&] { return std::reduce(widths.begin(), widths.end()); };
    for (;; --pixels) {
        widths = columnWidths(table, first, rows, pixels);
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
    const double gap = std::min((table.large ? 6.0 : 3.0) * pixels,
                                (area.width() - total() * squeeze) / std::max(1, sizeOf(widths) - 1));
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
    for (int row = first; row < first + rows; ++row) {
        const QRectF box(area.left(), y - rowHeight / 2, right - area.left(), rowHeight);
        addRowBackground(table, row, box, sketch);
        sketch.begin({"table row", row}, table.rows[row].tag);
        sketch.hotspot({box, table.rows[row].tag});
        addRow(table.rows[row].cells, Ink::text);
    }
    if (const int rest = sizeOf(table.rows) - first - rows; rest > 0) {
        sketch.begin({"table rest"});
        const Tag next = table.focus ? table.rows[first + rows].tag : Tag();
        sketch.label({area.left(), y}, Text(fmt::format("and {} more", rest)).in(Ink::muted).tagged(next), pixels,
                     Align::left);
    }
}

} // namespace trellis
