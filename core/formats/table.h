#pragma once

#include "core/formats/cells.h"

#include <functional>
#include <optional>

namespace trellis {

/// Whether a cell is data rather than a name.
using ValueTest = std::function<bool(std::string_view)>;

bool isNumberCell(std::string_view cell);

/// The rectangle of data in a text, without the titles above it and without empty columns.
class Table {
public:
    static Result<Table> find(const Cells& cells, const ValueTest& isValue);

    [[nodiscard]] int rows() const;
    [[nodiscard]] int columns() const;
    [[nodiscard]] std::string_view cell(int row, int column) const;
    /// "line 3, column 2": where the cell stands in the text.
    [[nodiscard]] std::string place(int row, int column) const;
    [[nodiscard]] Result<double> number(int row, int column) const;

    /// A name per column, or none.
    [[nodiscard]] const std::vector<std::string>& header() const { return header_; }
    [[nodiscard]] int titleLines() const { return titleLines_; }

    /// Whether a column or a row counts up in ones from 0 or from 1, as an index does.
    [[nodiscard]] bool columnCounts(int column) const;
    [[nodiscard]] bool rowCountsFrom(int row, int first) const;
    /// Whether a column holds names alone.
    [[nodiscard]] bool columnNames(int column, const ValueTest& isValue) const;

    void takeHeaderFromFirstRow();
    void dropColumn(int column);
    /// Swaps rows and columns, and forgets the header.
    void transpose();

private:
    [[nodiscard]] std::pair<int, int> source(int row, int column) const;
    Status findColumns(const std::optional<Cells::Row>& header);

    const Cells* cells_ = nullptr;
    std::vector<int> rows_;
    std::vector<int> columns_;
    bool transposed_ = false;
    std::vector<std::string> header_;
    int titleLines_ = 0;
};

/// The tables that a text's readings hold: one, or two if nothing in the text says what its commas are.
Result<std::vector<Table>> tablesIn(const std::vector<Cells>& readings, const ValueTest& isValue);
Problem ambiguousCommas(const Table& withDecimalCommas);

/// Gives the table in a text to `interpret`. Of two readings it takes the one that makes sense, and never guesses.
template <class Interpret>
auto readTable(std::string_view text, const ValueTest& isValue, Interpret interpret) -> decltype(interpret(Table())) {
    const auto readings = cutIntoCells(text);
    TRELLIS_CHECK(readings);
    const auto tables = tablesIn(*readings, isValue);
    TRELLIS_CHECK(tables);
    auto first = interpret(tables->front());
    if (tables->size() == 1)
        return first;
    auto second = interpret(tables->back());
    if (first && second)
        return fail(ambiguousCommas(tables->back()));
    return second ? std::move(second) : std::move(first);
}

} // namespace trellis
