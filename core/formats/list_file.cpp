#include "core/formats/list_file.h"

#include "core/basics.h"
#include "core/formats/cells.h"
#include "core/formats/files.h"
#include "core/formats/language_file.h"

#include <QRegularExpression>

namespace trellis {
namespace {

/// A line that a spreadsheet saved has commas or semicolons after its first `cells` and perhaps at its end, and may
/// quote its cells. CMUdict has words that begin with those marks.
Parts withoutSeparators(const Parts& parts, int cells) {
    constexpr std::string_view separators = ",;";
    Parts pieces;
    for (std::string_view part : parts) {
        part = part.substr(0, part.find_last_not_of(separators) + 1);
        for (std::size_t at = 0; sizeOf(pieces) <= cells && !part.empty(); part.remove_prefix(at + 1)) {
            at = part.find_first_of(separators, pieces.empty() ? 1 : 0);
            if (at == std::string_view::npos || (at > 0 && sizeOf(pieces) == cells))
                break;
            if (at > 0)
                pieces.push_back(part.substr(0, at));
        }
        if (!part.empty())
            pieces.push_back(part);
    }
    if (!pieces.empty() && pieces.front().starts_with('"') && pieces.front().ends_with('"')) {
        for (std::string_view& piece : pieces) {
            piece = piece.substr(0, piece.find_last_not_of('"') + 1);
            piece.remove_prefix(piece.starts_with('"') ? 1 : 0);
        }
        std::erase(pieces, "");
    }
    return pieces;
}

/// Where the columns stand, if the row is their header.
std::vector<int> headedColumns(Cells::Row row, const Headings& headings) {
    std::vector<int> columns;
    for (const auto& names : headings) {
        const auto cell = std::ranges::find_if(
            row, [&](std::string_view each) { return std::ranges::count(names, lowerCase(each)) > 0; });
        if (cell != row.end())
            columns.push_back(static_cast<int>(cell - row.begin()));
        else if (columns.size() < 2)
            return {};
        else if (const int next = std::ranges::max(columns) + 1; next < sizeOf(row))
            columns.push_back(next);
    }
    // A sentence that mentions the names is no header.
    const bool isSentence =
        !columns.empty() && row.size() > columns.size() && std::string_view(row[0].end(), row[1].begin()) == " ";
    return isSentence ? std::vector<int>() : columns;
}

Status takeRow(Cells::Row row, const std::vector<int>& columns, int lastColumn, const RowTaker& take) {
    if (columns[0] >= sizeOf(row) || wordsIn(row[columns[0]]).size() != 1)
        return fail("", "expected one word in column {}", columns[0] + 1);
    Parts parts;
    for (const int column : columns)
        for (int cell = column; cell < sizeOf(row) && (cell == column || column == lastColumn); ++cell)
            std::ranges::copy(wordsIn(row[cell]), std::back_inserter(parts));
    return take(std::move(parts));
}

} // namespace

Status forEachRow(std::string_view text, int cells, const Headings& headings, const RowTaker& take) {
    constexpr int mostTitles = 5;
    static const QRegularExpression comment(R"((*ANYCRLF)^[ \t]*(?:#|;;;|sep=).*$)",
                                            QRegularExpression::MultilineOption |
                                                QRegularExpression::CaseInsensitiveOption);
    const std::string tidy = QString::fromUtf8(QByteArrayView(text))
                                 .normalized(QString::NormalizationForm_C)
                                 .replace(QChar::Nbsp, u' ')
                                 .remove(comment)
                                 .toStdString();
    for (const Cells& table : cutIntoCells(tidy).value_or(std::vector<Cells>()))
        for (int header = 0; header < std::min(table.rows(), mostTitles + 1); ++header) {
            const std::vector<int> columns = headedColumns(table.row(header), headings);
            if (columns.empty())
                continue;
            for (int row = header + 1; row < table.rows(); ++row)
                TRELLIS_CHECK(within(fmt::format("line {}", table.line(row)),
                                     takeRow(table.row(row), columns, sizeOf(table.row(header)) - 1, take)));
            return {};
        }
    return forEachLine(tidy, [&](const Parts& line) {
        Parts parts = withoutSeparators(line, cells);
        return parts.empty() ? Status() : take(std::move(parts));
    });
}

} // namespace trellis
