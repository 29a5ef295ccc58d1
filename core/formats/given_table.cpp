#include "core/formats/given_table.h"

#include "core/formats/cells.h"
#include "core/formats/files.h"
#include "core/formats/npy.h"
#include "core/formats/number.h"
#include "core/limits.h"
#include "core/parallel.h"

#include <QFile>
#include <QRegularExpression>

#include <charconv>
#include <mutex>
#include <set>

namespace trellis {
namespace {

std::optional<double> cellValue(std::string_view cell) {
    double value = 0;
    if (const auto [stop, error] = std::from_chars(cell.data(), cell.data() + cell.size(), value);
        stop == cell.data() + cell.size() && !cell.empty())
        return error == std::errc{} ? value : 0;
    const std::string word = lowerCase(trimmed(cell));
    if (word == "-∞" || word == "−∞" || word == "∞" || word == "-inf" || word == "inf")
        return word.size() == 3 ? infinity : -infinity;
    return isMissingValue(word) || word == "-" ? std::optional(notGiven) : parseNumber(cell);
}

bool isData(Cells::Row row) {
    return 2 * std::ranges::count_if(row, [](auto cell) { return !cell.empty() && cellValue(cell); }) >
               sizeOf(row) - 1 - std::ranges::count(row, "") &&
           std::ranges::any_of(row, [](auto cell) { return !cell.empty() && cellValue(cell); });
}

/// Either every value has the same decimals, or each has up to so many digits.
void notePrecision(const Cells& cells, int firstRow, GivenTable& table) {
    static const QRegularExpression form(R"(^[-−]?(\d*)[.,]?(\d*)([eE].*)?$)");
    std::set<qsizetype> decimals;
    qsizetype digits = 2;
    for (int row = firstRow; row < std::min(cells.rows(), firstRow + 60); ++row) {
        for (const std::string_view cell : cells.row(row).first(std::min<std::size_t>(cells.row(row).size(), 40))) {
            const auto parts = form.match(QString::fromStdString(std::string(cell)));
            if (parts.capturedLength(2) > 0)
                decimals.insert(parts.hasCaptured(3) ? -1 : parts.capturedLength(2));
            digits = std::max(digits,
                              QString(parts.captured(1) + parts.captured(2)).remove(QRegularExpression("^0+")).size());
        }
    }
    const bool fixed = !decimals.empty() && *decimals.begin() > 0 && *decimals.rbegin() <= 12 &&
                       (decimals.size() == 1 || *decimals.rbegin() <= 4);
    table.absoluteError = fixed ? 1.01 * std::pow(10.0, static_cast<double>(-*decimals.rbegin())) : 0;
    table.relativeError = (fixed && decimals.size() == 1) || decimals.empty()
                              ? 1e-9
                              : std::max(1e-8, std::pow(10.0, 1.0 - static_cast<double>(digits)));
}

Status readRow(Cells::Row row, int line, int skipped, std::span<double> values) {
    if (sizeOf(row) < skipped + sizeOf(values) ||
        std::ranges::any_of(row.subspan(skipped + values.size()), [](auto cell) { return !cell.empty(); }))
        return fail(fmt::format("line {}", line), "has {}, but the first row has {}",
                    counted(sizeOf(row) - skipped, "value"), values.size());
    for (int column = 0; column < sizeOf(values); ++column) {
        const auto value = cellValue(row[skipped + column]);
        if (!value)
            return fail(fmt::format("line {}, column {}", line, skipped + column + 1), "“{}” is not a number",
                        excerpt(row[skipped + column]));
        values[column] = *value;
    }
    return {};
}

/// The rows of a text too long to be cut into cells all at once.
Status readLongText(std::string_view text, int firstLine, int skipped, GivenTable& table, const Job& job) {
    std::vector<std::string_view> lines;
    for (std::size_t at = 0; at < text.size();) {
        lines.push_back(text.substr(at, text.find('\n', at) - at));
        at += lines.back().size() + 1;
    }
    std::vector<int> filled;
    for (int line = firstLine - 1; line < sizeOf(lines); ++line)
        if (!trimmed(lines[line]).empty())
            filled.push_back(line);
    const std::string_view sample = lines[filled.front()];
    const char separator = sample.find(';') != std::string_view::npos    ? ';'
                           : sample.find('\t') != std::string_view::npos ? '\t'
                           : sample.find(',') != std::string_view::npos  ? ','
                                                                         : ' ';
    table.values.resize(sizeOf(filled), table.values.cols());
    constexpr int pieces = 64;
    std::vector<Status> results(pieces);
    parallelFor(pieces, job.threads, [&](int piece) {
        std::vector<std::string_view> row;
        for (auto k = static_cast<int>(filled.size() * piece / pieces);
             k < static_cast<int>(filled.size() * (piece + 1) / pieces) && results[piece]; ++k) {
            row.clear();
            for (std::string_view rest = lines[filled[k]]; !rest.empty();) {
                const std::string_view cell = rest.substr(0, rest.find(separator));
                rest.remove_prefix(std::min(rest.size(), cell.size() + 1));
                if (separator != ' ' || !trimmed(cell).empty())
                    row.push_back(trimmed(cell));
            }
            results[piece] = readRow(row, filled[k] + 1, skipped,
                                     {table.values.row(k).data(), static_cast<std::size_t>(table.values.cols())});
        }
    });
    const auto fault = std::ranges::find_if(results, [](const Status& result) { return !result; });
    return fault == results.end() ? Status() : *fault;
}

Result<GivenTable> parseText(std::string_view text, const Job& job) {
    constexpr std::size_t headBytes = 200'000;
    const std::size_t cut = text.size() > 10 * headBytes ? text.find('\n', headBytes) : std::string_view::npos;
    const auto readings = cutIntoCells(text.substr(0, cut));
    TRELLIS_CHECK(readings);
    const Cells& cells = readings->front();
    int first = 0;
    while (first < cells.rows() && !isData(cells.row(first)))
        ++first;
    if (first == cells.rows())
        return fail("", "there are no rows of numbers");
    const Cells::Row last = cells.row(cells.rows() - 1);
    const int skipped = last.size() > 1 && !cellValue(last.front()) ? 1 : 0;
    GivenTable table{Matrix(cells.rows() - first, sizeOf(cells.row(first)) - skipped)};
    notePrecision(cells, first, table);
    if (cut != std::string_view::npos)
        return readLongText(text, cells.line(first), skipped, table, job).map([&] { return std::move(table); });
    for (int row = first; row < cells.rows(); ++row)
        TRELLIS_CHECK(readRow(cells.row(row), cells.line(row), skipped,
                              {table.values.row(row - first).data(), static_cast<std::size_t>(table.values.cols())}));
    return table;
}

} // namespace

Result<GivenTable> readGivenTable(const std::string& path, const Job& job) {
    constexpr qint64 mappedBytes = 4'000'000;
    QFile file(QString::fromStdString(path));
    if (file.size() > limits::givenTableBytes)
        return fail(path, "is larger than the limit of {} MB", limits::givenTableBytes / 1'000'000);
    // A large table is read where it lies.
    if (const uchar* start = (file.size() > mappedBytes || endingOf(path) == "npy") && file.open(QIODevice::ReadOnly)
                                 ? file.map(0, file.size())
                                 : nullptr) {
        const std::string_view bytes(reinterpret_cast<const char*>(start), file.size());
        return within(path, isNpy(bytes) ? parseNpy(bytes)
                                         : parseText(bytes.substr(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0), job));
    }
    return parseFile(path, [&](const std::string& text) { return parseText(text, job); });
}

} // namespace trellis
