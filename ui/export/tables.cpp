#include "ui/export/tables.h"

#include "core/formats/files.h"
#include "core/limits.h"
#include "ui/export/tex.h"

#include <QDir>
#include <QRegularExpression>
#include <fmt/compile.h>

namespace trellis {
namespace {

/// A spreadsheet would run a name that starts like a formula.
std::string csvText(const std::string& name) {
    QString text = QString::fromStdString(name);
    if (text.contains(QRegularExpression(R"(^[=+\-@\t\r])")))
        text.prepend(u'\'');
    if (text.contains(QRegularExpression(R"([",;\r\n]|^\s|\s$)")))
        text = u'"' + text.replace("\"", "\"\"") + u'"';
    return text.toStdString();
}

/// A user's name as a folder that stays inside its parent and is no other name's, even where case is ignored.
QString folderName(const std::string& name, std::map<QString, std::string>& taken) {
    const QString safe =
        QString::fromStdString(name).left(60).replace(QRegularExpression(R"([/\\:*?"<>|\x00-\x1f]|^\.|\.$)"), "_");
    QString unique = safe;
    for (int copy = 2; taken.try_emplace(unique.toLower(), name).first->second != name; ++copy)
        unique = safe + QString(" %1").arg(copy);
    return unique;
}

void writeCsv(const DataTable& table, const Sink& write) {
    constexpr std::size_t piece = 1U << 16U;
    fmt::memory_buffer buffer;
    const int columns = sizeOf(table.header);
    for (int column = 0; column < columns; ++column)
        write(csvText(table.header[column]) + (column + 1 < columns ? ',' : '\n'));
    for (int row = 0; row < table.rows; ++row) {
        const std::vector<double> values = table.row(row);
        for (int column = 0; column < columns; ++column) {
            fmt::format_to(fmt::appender(buffer), FMT_COMPILE("{}"), values[column]);
            buffer.push_back(column + 1 < columns ? ',' : '\n');
        }
        if (buffer.size() > piece || row + 1 == table.rows) {
            write({buffer.data(), buffer.size()});
            buffer.clear();
        }
    }
}

/// Wide tables are cut into blocks of columns, and long ones into blocks of rows, so that each fits a page.
void writeLatex(const DataTable& table, const Sink& write) {
    constexpr int blockColumns = 6;
    constexpr int blockRows = 40;
    QString body;
    for (int firstRow = 0; firstRow < table.rows; firstRow += blockRows) {
        for (int first = 0; first < sizeOf(table.header); first += blockColumns) {
            const int count = std::min(blockColumns, sizeOf(table.header) - first);
            body += (body.isEmpty() ? "" : "\\par\\bigskip\n") +
                    QString("\\noindent\\begin{tabular}{r|%1}\n").arg(QString(count, u'r'));
            for (const std::string& name : std::span(table.header).subspan(first, count))
                body += " & " + texWords(name);
            body += " \\\\ \\hline\n";
            for (int row = firstRow; row < std::min(table.rows, firstRow + blockRows); ++row) {
                const std::vector<double> values = table.row(row);
                body += QString::number(row + 1);
                for (const double value : std::span(values).subspan(first, count))
                    body += " & " + (std::isnan(value) ? QString() : texOf(number(value, 4)));
                body += " \\\\\n";
            }
            body += "\\end{tabular}\n";
        }
    }
    write(texFile("Compile this with pdflatex, or \\input it.",
                  "  \\documentclass{article}\n  \\usepackage[margin=2cm]{geometry}\n", body)
              .toStdString());
}

} // namespace

Status writeTables(const std::vector<DataTable>& tables, const std::string& folder, TableFormat format) {
    const std::string ending = format == TableFormat::csv ? ".csv" : ".tex";
    const std::int64_t most = format == TableFormat::csv ? limits::tableCells : limits::latexCells;
    for (const DataTable& table : tables)
        if (const auto cells = std::int64_t{table.rows} * sizeOf(table.header); cells > most)
            return fail(table.name + ending, "would have {} cells, past the limit of {}", grouped(cells),
                        grouped(most));
    std::map<QString, std::string> taken;
    for (const DataTable& table : tables) {
        const QDir target(QDir(QString::fromStdString(folder)).filePath(folderName(table.folder, taken)));
        if (!target.mkpath("."))
            return fail(target.path().toStdString(), "this folder cannot be made");
        TRELLIS_CHECK(
            writeFile(target.filePath(QString::fromStdString(table.name + ending)).toStdString(),
                      [&](const Sink& write) { (format == TableFormat::csv ? writeCsv : writeLatex)(table, write); }));
    }
    return {};
}

} // namespace trellis
