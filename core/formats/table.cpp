#include "core/formats/table.h"

#include "core/basics.h"
#include "core/formats/number.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace trellis {
namespace {

Cells::Row withoutTrailingBlanks(Cells::Row row) {
    while (row.size() > 1 && row.back().empty())
        row = row.first(row.size() - 1);
    return row;
}

int filledCells(Cells::Row row) {
    return static_cast<int>(std::ranges::count_if(row, [](std::string_view cell) { return !cell.empty(); }));
}

/// pandas heads unnamed columns 0, 1, 2, …, after a name or a blank above its index.
bool isNumberedHeader(Cells::Row row) {
    row = withoutTrailingBlanks(row);
    if (row.size() < 2 || isNumberCell(row.front()) || looksLikeNumber(row.front()))
        return false;
    for (int k = 1; k < sizeOf(row); ++k)
        if (row[k] != std::to_string(k - 1))
            return false;
    return true;
}

/// "s, mm", "[s], [mm]" or "-, -" under the names.
bool isUnitsRow(Cells::Row row) {
    constexpr std::array units{"", "-", "s", "ms", "m", "cm", "mm", "px", "Hz", "kHz", "V", "mV", "%", "deg", "rad"};
    return std::ranges::all_of(row, [&](std::string_view cell) {
        return cell.starts_with('[') || cell.starts_with('(') || std::ranges::count(units, cell) > 0;
    });
}

/// The first row that is as full of values as the last, or any row just above it that looks like mistyped data.
int firstDataRow(const Cells& cells, const ValueTest& isValue) {
    const auto values = [&](int row) { return static_cast<int>(std::ranges::count_if(cells.row(row), isValue)); };
    const int last = cells.rows() - 1;
    if (last == 0)
        return 0;
    const int width = filledCells(cells.row(last));
    const int wanted = std::max(1, values(last));
    const auto isHeader = [&](int row) {
        const Cells::Row below = cells.row(row + 1);
        return isNumberedHeader(cells.row(row)) && !below.front().empty();
    };
    int first = 0;
    for (; first < last; ++first) {
        const int filled = filledCells(cells.row(first));
        if (!isHeader(first) && (values(first) == filled || (filled == width && values(first) >= wanted)))
            break;
    }
    for (; first > 0 && !isHeader(first - 1); --first) {
        const Cells::Row above = cells.row(first - 1);
        const auto nearly =
            std::ranges::count_if(above, [&](auto cell) { return isValue(cell) || looksLikeNumber(cell); });
        // Between a lone name and its column, "about 3.1" is no second header.
        if (first > 1 && nearly > 0 && cells.row(first - 2).size() == 1 && cells.row(first).size() == 1)
            continue;
        const int filled = filledCells(above);
        if (2 * nearly < filled + (filled == filledCells(cells.row(first)) ? 0 : 1))
            break;
    }
    return first;
}

} // namespace

bool isNumberCell(std::string_view cell) {
    return parseNumber(cell).has_value();
}

Result<Table> Table::find(const Cells& cells, const ValueTest& isValue) {
    Table table;
    table.cells_ = &cells;
    const int first = firstDataRow(cells, isValue);
    table.rows_.resize(cells.rows() - first);
    std::iota(table.rows_.begin(), table.rows_.end(), first);
    const bool hasUnits =
        first > 1 && isUnitsRow(cells.row(first - 1)) && cells.row(first - 2).size() == cells.row(first - 1).size();
    const int header = first - (hasUnits ? 2 : 1);
    TRELLIS_CHECK(table.findColumns(header >= 0 ? std::optional(cells.row(header)) : std::nullopt));
    table.titleLines_ = table.header_.empty() ? first : header;
    return table;
}

Status Table::findColumns(const std::optional<Cells::Row>& header) {
    const int firstWidth = sizeOf(cells_->row(rows_.front()));
    const int width = sizeOf(withoutTrailingBlanks(cells_->row(rows_.front())));
    int widest = width;
    for (const int row : rows_) {
        const int own = sizeOf(withoutTrailingBlanks(cells_->row(row)));
        // A blank at the end of a row is a missing cell, which is named when it is read.
        if (own > firstWidth || sizeOf(cells_->row(row)) < width)
            return fail(fmt::format("line {}", cells_->line(row)), "has {} but line {} has {}{}", counted(own, "value"),
                        cells_->line(rows_.front()), width,
                        isNumberCell(cells_->row(row).front())
                            ? ""
                            : fmt::format("; it starts with “{}”", excerpt(cells_->row(row).front())));
        widest = std::max(widest, own);
    }
    // A column with a name and no values is missing data, and must not pass for no column at all.
    if (header && sizeOf(*header) == firstWidth)
        widest = std::max(widest, sizeOf(withoutTrailingBlanks(*header)));
    columns_.resize(widest);
    std::iota(columns_.begin(), columns_.end(), 0);
    if (header) {
        const Cells::Row names = withoutTrailingBlanks(*header);
        const bool lacksIndexName = sizeOf(names) == widest - 1 && rows() > 1 && columnCounts(0);
        const bool isTitle = widest > 2 && filledCells(names) == 1;
        if (!isTitle && (sizeOf(names) == widest || lacksIndexName)) {
            header_.assign(widest - names.size(), "");
            header_.insert(header_.end(), names.begin(), names.end());
        }
    }
    const auto isBlank = [&](int column) {
        return (header_.empty() || header_[column].empty()) &&
               std::ranges::all_of(rows_, [&](int row) { return cell(row - rows_.front(), column).empty(); });
    };
    while (columns() > 1 && isBlank(0))
        dropColumn(0);
    return {};
}

int Table::rows() const {
    return sizeOf(transposed_ ? columns_ : rows_);
}

int Table::columns() const {
    return sizeOf(transposed_ ? rows_ : columns_);
}

std::pair<int, int> Table::source(int row, int column) const {
    return transposed_ ? std::pair{rows_[column], columns_[row]} : std::pair{rows_[row], columns_[column]};
}

std::string_view Table::cell(int row, int column) const {
    const auto [sourceRow, sourceColumn] = source(row, column);
    const Cells::Row cells = cells_->row(sourceRow);
    return sourceColumn < sizeOf(cells) ? cells[sourceColumn] : std::string_view();
}

std::string Table::place(int row, int column) const {
    const auto [sourceRow, sourceColumn] = source(row, column);
    return fmt::format("line {}, column {}", cells_->line(sourceRow), sourceColumn + 1);
}

Result<double> Table::number(int row, int column) const {
    const Result<double> value = readNumber(cell(row, column));
    return value ? value : within(place(row, column), value);
}

bool Table::columnCounts(int column) const {
    const int first = cell(0, column) == "1" ? 1 : 0;
    for (int row = 0; row < rows(); ++row)
        if (cell(row, column) != std::to_string(first + row))
            return false;
    return true;
}

bool Table::rowCountsFrom(int row, int first) const {
    for (int column = 0; column < columns(); ++column)
        if (cell(row, column) != std::to_string(first + column))
            return false;
    return true;
}

bool Table::columnNames(int column, const ValueTest& isValue) const {
    for (int row = 0; row < rows(); ++row)
        if (const std::string_view name = cell(row, column); name.empty() || isValue(name) || looksLikeNumber(name))
            return false;
    return true;
}

void Table::takeHeaderFromFirstRow() {
    titleLines_ += header_.empty() ? 0 : 1;
    header_.clear();
    for (int column = 0; column < columns(); ++column)
        header_.emplace_back(cell(0, column));
    auto& rows = transposed_ ? columns_ : rows_;
    rows.erase(rows.begin());
}

void Table::dropColumn(int column) {
    auto& columns = transposed_ ? rows_ : columns_;
    columns.erase(columns.begin() + column);
    if (!header_.empty())
        header_.erase(header_.begin() + column);
}

void Table::transpose() {
    transposed_ = !transposed_;
    header_.clear();
}

Result<std::vector<Table>> tablesIn(const std::vector<Cells>& readings, const ValueTest& isValue) {
    std::vector<Table> tables;
    std::optional<Problem> problem;
    for (const Cells& cells : readings) {
        auto table = Table::find(cells, isValue);
        if (table && !table->header().empty())
            return std::vector{std::move(*table)}; // a header of the right width settles the question
        if (table)
            tables.push_back(std::move(*table));
        else
            problem = table.error();
    }
    if (tables.empty() && problem)
        return fail(*problem);
    return tables;
}

Problem ambiguousCommas(const Table& withDecimalCommas) {
    for (int row = 0; row < withDecimalCommas.rows(); ++row)
        for (int column = 0; column < withDecimalCommas.columns(); ++column)
            if (const std::string_view cell = withDecimalCommas.cell(row, column); cell.find(',') != std::string::npos)
                return {withDecimalCommas.place(row, column),
                        fmt::format("“{}” may be one number with a decimal comma or two numbers; write a decimal "
                                    "point, put a space after the comma, or add a header",
                                    excerpt(cell))};
    return {"", "the commas may mark decimals or separate numbers; write decimal points or add a header"};
}

} // namespace trellis
