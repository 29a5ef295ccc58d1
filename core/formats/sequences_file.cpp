#include "core/formats/sequences_file.h"

#include "core/formats/files.h"
#include "core/formats/number.h"
#include "core/limits.h"

#include <QCollator>
#include <QRegularExpression>

#include <map>
#include <ranges>
#include <set>

namespace trellis {
namespace {

struct CellPlace {
    int row = 0;
    int column = 0;
};

bool namesSequences(std::string_view cell) {
    static const QRegularExpression name("^(sequence|seq)[ _-]?(id|no|number)?$",
                                         QRegularExpression::CaseInsensitiveOption);
    return name.match(QString::fromStdString(std::string(cell))).hasMatch();
}

/// A header's cell, as against a title's word or the name before a line's values.
std::optional<CellPlace> sequenceHeading(const Cells& cells) {
    constexpr int mostTitleLines = 20;
    for (int row = 0; row < std::min(cells.rows() - 1, mostTitleLines); ++row) {
        const Cells::Row names = cells.row(row);
        const auto found = std::ranges::find_if(names, namesSequences);
        const int width = sizeOf(cells.row(cells.rows() - 1));
        if (found != names.end() && names.size() > 1 && std::abs(sizeOf(names) - width) <= 1 &&
            std::ranges::count(names, "") + 1 < sizeOf(names) &&
            std::ranges::none_of(names, [](auto cell) { return isNumberCell(cell) && cell != "0"; }))
            return CellPlace{row, static_cast<int>(found - names.begin())};
    }
    return std::nullopt;
}

Cells::Row filledPart(Cells::Row row) {
    while (row.size() > 1 && isMissingValue(row.back()))
        row = row.first(row.size() - 1);
    return row;
}

/// The words of some cells in order of appearance; none if there is a number among them.
std::vector<std::string> vocabularyOf(const std::vector<std::string_view>& cells) {
    std::vector<std::string> words;
    std::set<std::string> seen;
    for (const std::string_view cell : cells) {
        if (isNumberCell(cell) || sizeOf(words) > limits::symbols ||
            (isNumberCell(cell.substr(0, cell.find(' '))) && isNumberCell(cell.substr(cell.rfind(' ') + 1))))
            return {};
        if (!cell.empty() && seen.insert(lowerCase(cell)).second)
            words.emplace_back(cell);
    }
    return words;
}

/// A first row whose words never recur, over words that do, is a heading.
std::vector<std::string> vocabularyOfLines(const Cells& cells) {
    // Long words of few letters, as in DNA, are spelled out.
    std::vector<std::string_view> letters;
    bool spelled = true;
    for (int row = 0; row < cells.rows() && spelled; ++row) {
        const std::string_view word = cells.row(row).front();
        spelled = cells.row(row).size() == 1 && word.size() > 2 * std::set(word.begin(), word.end()).size() &&
                  std::ranges::all_of(word, [](char c) { return c >= 'A' && c <= 'z'; });
        for (std::size_t at = 0; at < word.size() && spelled; ++at)
            letters.push_back(word.substr(at, 1));
    }
    if (spelled)
        return vocabularyOf(letters);
    std::vector<std::string_view> rest;
    for (int row = 1; row < cells.rows(); ++row)
        rest.insert(rest.end(), cells.row(row).begin(), cells.row(row).end());
    std::vector<std::string> words = vocabularyOf(rest);
    if (cells.rows() > 1 &&
        (words.empty() || (rest.size() > 2 * words.size() && std::ranges::none_of(cells.row(0), [&](auto cell) {
                               return findName(words, cell).has_value();
                           }))))
        return words;
    rest.insert(rest.begin(), cells.row(0).begin(), cells.row(0).end());
    words = vocabularyOf(rest);
    // One row with no word twice is a header with nothing under it.
    return cells.rows() == 1 && words.size() == rest.size() ? std::vector<std::string>() : words;
}

Result<Examples> groupedTable(const Cells& cells, CellPlace heading, SeriesHints hints) {
    const auto read = [&]() -> Result<std::pair<Series, Table>> {
        auto table = Table::find(cells, valueTestFor(hints));
        TRELLIS_CHECK(table);
        const auto column = std::ranges::find_if(table->header(), namesSequences);
        if (column == table->header().end())
            return fail(fmt::format("line {}", cells.line(heading.row)), "the rows of values do not match this header");
        Table features = *table;
        features.dropColumn(static_cast<int>(column - table->header().begin()));
        return seriesIn(features, hints, false).map([&](Series series) {
            return std::pair{std::move(series), *table};
        });
    };
    auto all = read();
    if (!all && hints.dimension == 0) {
        std::vector<std::string_view> last;
        for (int row = heading.row + 1; row < cells.rows(); ++row)
            last.push_back(heading.column + 1 == sizeOf(cells.row(row)) ? cells.row(row).front()
                                                                        : cells.row(row).back());
        hints.words = vocabularyOf(last);
        all = read();
    }
    TRELLIS_CHECK(all);
    const auto& [series, table] = *all;
    const auto column = static_cast<int>(std::ranges::find_if(table.header(), namesSequences) - table.header().begin());
    std::vector<std::pair<std::string_view, std::vector<int>>> groups;
    std::map<std::string_view, int> placeOf;
    for (int row = 0; row < table.rows(); ++row) {
        if (isMissingValue(table.cell(row, column)))
            return fail(table.place(row, column), "this row names no sequence");
        const auto [entry, isNew] = placeOf.try_emplace(table.cell(row, column), sizeOf(groups));
        if (isNew)
            groups.push_back({entry->first, {}});
        groups[entry->second].second.push_back(row);
    }
    Examples examples;
    for (const auto& [name, rows] : groups)
        examples.push_back({fmt::format("sequence {}", name), "",
                            std::make_shared<const Series>(Series{series.values(rows, Eigen::all), series.columns,
                                                                  series.words, series.reading})});
    return examples;
}

Status readCell(std::string_view cell, const std::vector<std::string>& words, std::vector<double>& samples) {
    if (words.empty())
        return readNumber(cell).map([&](double value) { samples.push_back(value); });
    const bool spelled = !findName(words, cell) && !cell.empty(); // as in HHTH
    for (std::size_t at = 0; at < (spelled ? cell.size() : 1); ++at) {
        const auto word = findName(words, spelled ? cell.substr(at, 1) : cell);
        if (!word)
            return fail("", "“{}” is not among the symbols ({})", excerpt(cell),
                        excerpt(fmt::format("{}", fmt::join(words, ", "))));
        samples.push_back(*word);
    }
    return {};
}

/// What stands above and before the sequences on lines.
struct Margins {
    int firstRow = 0;
    int firstColumn = 0;
    bool hasHeader = false; ///< of names, as wide as the rows
};

Margins marginsOf(const Cells& cells, const std::vector<std::string>& words) {
    const auto isData = [&](std::string_view cell) {
        std::vector<double> ignored;
        return readCell(cell, words, ignored) || (words.empty() && !cell.empty() && looksLikeNumber(cell));
    };
    const auto countsFrom = [&](Cells::Row row, int first) {
        return sizeOf(row) > first + 2 && std::ranges::all_of(std::views::iota(first, sizeOf(row)), [&](int k) {
                   return row[k] == std::to_string(k - first);
               });
    };
    Margins margins;
    for (; margins.firstRow + 1 < cells.rows(); ++margins.firstRow) {
        const Cells::Row row = filledPart(cells.row(margins.firstRow));
        const Cells::Row below = cells.row(margins.firstRow + 1);
        // pandas numbers the columns, and writes what it has padded with decimals.
        const bool numbered = (countsFrom(row, 1) && !isData(row.front())) ||
                              (countsFrom(row, 0) && row.size() == below.size() &&
                               std::ranges::any_of(below, [](auto cell) { return cell.ends_with(".0"); }));
        const auto data = std::ranges::count_if(row, isData);
        if (!numbered && (2 * data > sizeOf(row) || (data > 0 && isData(row.front()))))
            break;
        margins.firstColumn = numbered && !isData(row.front()) ? 1 : 0;
        margins.hasHeader = !numbered && row.size() > 1 && row.size() == filledPart(below).size() &&
                            row.size() == filledPart(cells.row(cells.rows() - 1)).size();
    }
    const auto rows = std::views::iota(margins.firstRow, cells.rows());
    if (std::ranges::all_of(rows,
                            [&](int row) { return cells.row(row).size() > 1 && !isData(cells.row(row).front()); }) &&
        cells.rows() - margins.firstRow > 1)
        margins.firstColumn = 1;
    return margins;
}

Result<Examples> oneSeries(std::string_view text, const SeriesHints& hints) {
    return parseSeries(text, hints).map([](Series series) {
        return Examples{{.series = std::make_shared<const Series>(std::move(series))}};
    });
}

Result<Examples> sequencesOnLines(const Cells& cells, std::string_view text, SeriesHints hints) {
    if (hints.dimension == 0)
        hints.words = vocabularyOfLines(cells);
    const Margins margins = marginsOf(cells, hints.words);
    Examples examples;
    int longest = 0;
    for (int index = margins.firstRow;
         index < cells.rows() && !margins.hasHeader && hints.dimension <= 1 && hints.columns.empty(); ++index) {
        const Cells::Row row = filledPart(cells.row(index));
        std::vector<double> samples;
        for (int column = margins.firstColumn; column < std::max(sizeOf(row), margins.firstColumn + 1); ++column)
            TRELLIS_CHECK(within(fmt::format("line {}, column {}", cells.line(index), column + 1),
                                 readCell(cells.row(index)[column], hints.words, samples)));
        Series series = seriesOf(samples);
        series.words = hints.words;
        series.reading =
            "one a line" + (margins.firstRow > 0 ? ", " + counted(margins.firstRow, "title line") + " skipped" : "");
        longest = std::max(longest, series.frames());
        examples.push_back(
            {fmt::format("line {}", cells.line(index)), "", std::make_shared<const Series>(std::move(series))});
    }
    return longest > 1 ? examples : oneSeries(text, hints);
}

} // namespace

Result<Examples> parseSequences(std::string_view text, const SeriesHints& hints) {
    const auto readings = cutIntoCells(text);
    TRELLIS_CHECK(readings);
    for (const Cells& cells : *readings)
        if (const auto heading = sequenceHeading(cells))
            return groupedTable(cells, *heading, hints);
    auto first = sequencesOnLines(readings->front(), text, hints);
    if (readings->size() == 1)
        return first;
    // What comes to one series has had its commas settled as any series has.
    if (first && !first->front().name.empty())
        return fail(
            "",
            "the commas may mark decimals or separate numbers; write decimal points, or put a space after each comma");
    return first ? first : sequencesOnLines(readings->back(), text, hints);
}

Result<Examples> readSequences(const std::string& path, const SeriesHints& hints) {
    if (isFolder(path))
        return readSequenceFiles(filesIn(path), hints).map_error([&](const Problem& problem) {
            return problem.place.empty() ? problem.within(path) : problem;
        });
    return parseFile(path, [&](const std::string& text) { return parseSequences(text, hints); });
}

bool holdsSequences(std::string_view text) {
    const auto readings = cutIntoCells(text);
    if (!readings || sequenceHeading(readings->front()))
        return readings.has_value();
    const Examples lines = parseSequences(text).value_or(Examples());
    return std::ranges::any_of(
        lines, [&](const Example& line) { return line.series->frames() != lines.front().series->frames(); });
}

std::string sequencesText(const Examples& examples) {
    std::string text;
    for (int k = 0; k < sizeOf(examples); ++k) {
        const Series& series = *examples[k].series;
        if (series.dimension() == 1) {
            text += seriesText(series) + '\n';
            continue;
        }
        const QStringList lines = QString::fromStdString(seriesText(series)).split(u'\n');
        for (int line = k == 0 ? 0 : 1; line < lines.size(); ++line)
            text += fmt::format("{}\t{}\n", line == 0 ? "sequence" : std::to_string(k + 1), lines[line].toStdString());
    }
    return std::string(trimmed(text));
}

Result<Examples> readSequenceFiles(const std::vector<std::string>& files, const SeriesHints& hints) {
    static const QRegularExpression other(
        R"((^|/)(readme|licen[sc]e|thumbs\.db|desktop\.ini)[^/]*$|\.(json|trellis|md|png|jpe?g|pdf|svg|py|ipynb)$)",
        QRegularExpression::CaseInsensitiveOption);
    QStringList paths;
    for (const std::string& path : files)
        if (!other.match(QString::fromStdString(path)).hasMatch())
            paths.append(QString::fromStdString(path));
    QCollator order(QLocale::English);
    order.setNumericMode(true);
    std::ranges::sort(paths, order);
    Examples examples;
    for (const QString& path : std::as_const(paths)) {
        const auto read = parseFile(path.toStdString(), [&](const std::string& text) {
            // A file of one frame would pass for a row of one feature.
            SeriesHints alike = hints;
            alike.dimension = examples.empty() ? hints.dimension : examples.front().series->dimension();
            auto series = oneSeries(text, alike);
            const auto cells = series || hints.dimension > 0 ? Result<std::vector<Cells>>() : cutIntoCells(text);
            const auto words =
                cells && !cells->empty() ? vocabularyOfLines(cells->front()) : std::vector<std::string>();
            return words.empty() ? series : oneSeries(text, {1, words});
        });
        TRELLIS_CHECK(read);
        const SeriesRef& series = read->front().series;
        examples.push_back(
            {path.section(u'/', -1).toStdString(), "",
             examples.empty() ? series : inColumnOrderOf(*examples.front().series, series, "the first file")});
    }
    if (examples.empty())
        return fail("", "there are no files of sequences");
    return examples;
}

} // namespace trellis
