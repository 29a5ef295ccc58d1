#include "core/formats/examples_file.h"

#include "core/formats/collection_file.h"
#include "core/formats/files.h"
#include "core/formats/json.h"
#include "core/formats/model_file.h"
#include "core/formats/number.h"
#include "core/formats/series_file.h"
#include "core/formats/table.h"
#include "core/limits.h"

#include <QDirIterator>
#include <QRegularExpression>

namespace trellis {
namespace {

/// Titles have no numbers after their first cell; pandas' header counts from 0 and, unlike data, has no decimals.
bool isHeading(Cells::Row row) {
    bool counts = row.size() > 2;
    const std::size_t first = !row.empty() && row.front() == "0" ? 0 : 1;
    for (std::size_t k = first; k < row.size(); ++k)
        counts = counts &&
                 (row[k] == std::to_string(k - first) || (!isNumberCell(row.front()) && row[k] == std::to_string(k)));
    const auto numbers =
        std::ranges::count_if(row.subspan(1), [](auto cell) { return isNumberCell(cell) || looksLikeNumber(cell); });
    return counts || 2 * numbers < sizeOf(row);
}

Result<Example> exampleOnRow(Cells::Row row, int line, bool indexed) {
    const int label = indexed ? 1 : 0;
    while (sizeOf(row) > label + 1 && isMissingValue(row.back()))
        row = row.first(row.size() - 1);
    if (sizeOf(row) < label + 2 || row[label].empty())
        return fail(fmt::format("line {}", line), "a row needs a label and then a series");
    std::vector<double> samples;
    for (int column = label + 1; column < sizeOf(row); ++column) {
        const Result<double> sample = readNumber(row[column]);
        if (!sample)
            return fail(sample.error().within(fmt::format("line {}, column {}", line, column + 1)));
        samples.push_back(*sample);
    }
    return Example{fmt::format("line {}", line), canonicalSymbol(row[label]),
                   std::make_shared<const Series>(seriesOf(samples))};
}

Result<Series> readContour(const std::string& path) {
    if (endingOf(path) != "json")
        return readSeriesFile(path);
    return parseFile(path, [](const std::string& text) {
        return parseJson(
            text, [](const JsonNode& root) { return Series{(root.isList() ? root : root["frequency"]).matrix()}; });
    });
}

std::optional<int> columnNamed(Cells::Row header, const char* pattern) {
    const QRegularExpression name(pattern, QRegularExpression::CaseInsensitiveOption);
    for (int column = 0; column < sizeOf(header); ++column)
        if (name.match(QString::fromStdString(std::string(header[column]))).hasMatch())
            return column;
    return std::nullopt;
}

/// By name, by name without its ending, and by path from the folder.
std::map<std::string, std::string> filesBelow(const QDir& folder) {
    std::map<std::string, std::string> files;
    QStringList folders = folder.entryList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Name);
    folders.prepend(".");
    for (const QString& inner : std::as_const(folders))
        for (const QFileInfo& file : QDir(folder.filePath(inner)).entryInfoList(QDir::Files, QDir::Name))
            for (const QString& key : {file.fileName(), file.completeBaseName(), inner + u'/' + file.fileName()})
                files.emplace(key.toLower().toStdString(), QDir::cleanPath(file.filePath()).toStdString());
    return files;
}

Result<Examples> readLabelTable(const std::string& path) {
    const auto text = readText(path);
    TRELLIS_CHECK(text);
    const auto readings = within(path, cutIntoCells(*text));
    TRELLIS_CHECK(readings);
    const Cells& cells = readings->front();
    const auto files = filesBelow(QFileInfo(QString::fromStdString(path)).dir());
    int fileColumn = 0;
    int labelColumn = 1;
    Examples examples;
    for (int index = 0; index < cells.rows(); ++index) {
        const Cells::Row row = cells.row(index);
        const std::string place = fmt::format("{}, line {}", path, cells.line(index));
        if (const auto labels = examples.empty() ? columnNamed(row, "^(label|class|category|type)$") : std::nullopt) {
            labelColumn = *labels;
            fileColumn = columnNamed(row, "^(file|file_?name|name|path|id)$").value_or(labelColumn == 0 ? 1 : 0);
            continue;
        }
        if (sizeOf(row) <= std::max(fileColumn, labelColumn) || row[labelColumn].empty()) {
            if (examples.empty() && !files.contains(lowerCase(row.front())))
                continue; // a title
            return fail(place, "a row needs a file's name and its label");
        }
        const auto file = files.find(lowerCase(row[fileColumn]));
        if (file == files.end())
            return fail(place, "there is no file “{}” beside this table or in a folder below it",
                        excerpt(row[fileColumn]));
        auto series = readContour(file->second);
        TRELLIS_CHECK(series);
        examples.push_back({stemOf(file->second), canonicalSymbol(row[labelColumn]),
                            std::make_shared<const Series>(std::move(*series))});
    }
    return examples;
}

Result<Examples> examplesNamedByLabel(const std::string& folder) {
    const auto collection = readCollection(folder);
    TRELLIS_CHECK(collection);
    if (collection->kind != Collection::Kind::tables)
        return fail(folder, "these are sounds or signs, and tables are needed");
    Examples examples;
    for (const Take& take : collection->takes)
        examples.push_back({take.name, take.words.front().label, take.series});
    return examples;
}

bool isLabelTable(const std::string& path) {
    return lowerCase(stemOf(path)).find("label") != std::string::npos &&
           !lowerCase(stemOf(path)).starts_with("labelled");
}

} // namespace

Result<Examples> parseExamples(std::string_view text) {
    const auto readings = cutIntoCells(text);
    TRELLIS_CHECK(readings);
    const Cells& cells = readings->front();
    Examples examples;
    bool indexed = false;
    for (int index = 0; index < cells.rows(); ++index) {
        const Cells::Row row = cells.row(index);
        if (examples.empty() && index + 1 < cells.rows() && isHeading(row)) {
            indexed = row.front().empty() && cells.row(index + 1).front() == "0";
            continue;
        }
        auto example = exampleOnRow(row, cells.line(index), indexed);
        TRELLIS_CHECK(example);
        examples.push_back(std::move(*example));
    }
    constexpr std::array summaries{"total", "sum", "mean", "average"};
    if (const Example& last = examples.back(); std::ranges::count(summaries, lowerCase(last.label)) > 0 &&
                                               std::ranges::count(examples, last.label, &Example::label) == 1)
        return fail(last.name, "“{}” looks like a summary of the rows above, not a class; remove the row", last.label);
    return examples;
}

std::optional<std::string> labelTableIn(const std::string& folder) {
    const std::vector<std::string> files = filesIn(folder);
    const auto table = std::ranges::find_if(files, isLabelTable);
    return table == files.end() ? std::nullopt : std::optional(*table);
}

Result<Examples> readExamples(const std::string& path) {
    const auto table = isFolder(path) ? labelTableIn(path) : std::optional(path);
    if (!table && looksLabelled(path))
        return examplesNamedByLabel(path);
    if (!table)
        return fail(path, "there is no table of labels here, such as labels.csv with the columns file and label");
    auto examples = isLabelTable(*table) ? readLabelTable(*table) : parseFile(*table, parseExamples);
    if (examples && examples->empty())
        return fail(*table, "there are no series");
    return examples;
}

} // namespace trellis
