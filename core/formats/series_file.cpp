#include "core/formats/series_file.h"

#include "core/formats/files.h"
#include "core/formats/number.h"
#include "core/formats/table.h"
#include "core/limits.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>

namespace trellis {
namespace {

bool isIndexName(const std::string& name) {
    static const QRegularExpression index(
        R"(^(|unnamed: 0|index|(t|time|timestamp|frame)(\s*[(\[].*|[ _](s|ms|sec|no|id))?)$)",
        QRegularExpression::CaseInsensitiveOption);
    return index.match(QString::fromStdString(name)).hasMatch();
}

/// The word's letters in another order, or with one of them wrong.
bool isSlipFor(std::string_view text, std::string_view word) {
    if (text.size() != word.size() || word.size() < 3)
        return false;
    return std::ranges::is_permutation(text, word) ||
           std::transform_reduce(text.begin(), text.end(), word.begin(), 0, std::plus(), std::not_equal_to()) == 1;
}

/// Turns a table into a series, and keeps a note of each choice that it makes on the way.
class SeriesReader {
public:
    SeriesReader(Table table, const SeriesHints& hints, bool mayTranspose)
        : table_(std::move(table)), hints_(hints), isValue_(valueTestFor(hints)), mayTranspose_(mayTranspose) {}

    Result<Series> read() {
        TRELLIS_CHECK(findHeader());
        if (table_.titleLines() > 0)
            notes_.push_back(counted(table_.titleLines(), "title line") + " skipped");
        if (hints_.columns.empty()) {
            dropIndices();
            if (table_.header().size() == 1 && isIndexName(table_.header().front()))
                return fail("", "the only column of values is “{}”, which counts frames; there is no feature",
                            table_.header().front());
            orient();
            for (int column = 0; column < table_.columns(); ++column)
                features_.push_back(column);
        }
        TRELLIS_CHECK(pickColumns());
        auto series = values();
        TRELLIS_CHECK(series);
        TRELLIS_CHECK(checkDimension(*series));
        return series;
    }

private:
    Status findHeader() {
        if (!table_.header().empty())
            return {};
        if (table_.columns() > 1 && table_.columnNames(0, isValue_) && isValue_(table_.cell(0, 1)) &&
            (hints_.words.empty() || table_.cell(0, 0).ends_with(':'))) {
            table_.transpose();
            table_.takeHeaderFromFirstRow();
        } else if (table_.rows() > 1 && table_.rowCountsFrom(0, 0)) {
            return findNumberedHeader();
        }
        return {};
    }

    /// A single column under pandas' header looks like one that starts at 0. Only pandas writes 3.0 but also 0.
    Status findNumberedHeader() {
        bool allPointed = true;
        bool anyWhole = false;
        for (int row = 1; row < table_.rows(); ++row) {
            const std::string_view cell = table_.cell(row, 0);
            allPointed = allPointed && cell.find_first_of(".,eE") != std::string_view::npos;
            anyWhole = anyWhole || cell.ends_with(".0");
        }
        if (table_.columns() == 2 && table_.columnCounts(0))
            return {};
        if (table_.columns() > 1 || (allPointed && anyWhole))
            table_.takeHeaderFromFirstRow();
        else if (allPointed)
            return fail(table_.place(0, 0), "this 0 may be the first value or pandas' header; write it as 0.0, or "
                                            "replace it with a name");
        return {};
    }

    /// A named column of text with no value in it.
    [[nodiscard]] bool isRemarks(int column) const {
        bool anyText = false;
        for (int row = 0; row < table_.rows(); ++row) {
            const std::string_view cell = table_.cell(row, column);
            if (isValue_(cell) || looksLikeNumber(cell))
                return false;
            anyText = anyText || !cell.empty();
        }
        return anyText && table_.rows() > 1;
    }

    void dropIndices() {
        for (int column = sizeOf(table_.header()) - 1; column >= 0 && table_.columns() > 1; --column) {
            if (const std::string name = table_.header()[column];
                (isIndexName(name) && (column == 0 || !name.empty())) || isRemarks(column)) {
                notes_.push_back(name.empty() ? "index skipped" : fmt::format("column {} skipped", name));
                table_.dropColumn(column);
            }
        }
        const bool oneTooMany = hints_.dimension == 0 ? table_.columns() > 1 : table_.columns() == hints_.dimension + 1;
        // Beside words, a column that counts is an index whatever its name.
        if ((table_.header().empty() || !hints_.words.empty()) && oneTooMany && table_.rows() > 2 &&
            table_.columnCounts(0)) {
            notes_.emplace_back("index skipped");
            table_.dropColumn(0);
        }
    }

    void orient() {
        if (!mayTranspose_ || table_.columns() == hints_.dimension)
            return;
        // Two or three names are those of features, as x and y are; more are those of frames.
        const bool namesFeatures = hints_.dimension == 0 && !table_.header().empty() && table_.columns() <= 3 &&
                                   table_.header().front() != "0";
        const bool oneRow = table_.rows() == 1 && hints_.dimension <= 1 && !namesFeatures;
        if (!oneRow && (table_.rows() != hints_.dimension || !table_.header().empty()))
            return;
        if (table_.columns() > 1 || !oneRow)
            table_.transpose();
        if (!oneRow)
            notes_.emplace_back("a column per frame");
    }

    Status pickColumns() {
        for (const std::string& wanted : hints_.columns) {
            std::optional<int> column = findName(table_.header(), wanted);
            if (const double number = parseNumber(wanted).value_or(0);
                !column && number >= 1 && number <= table_.columns() && number == std::floor(number))
                column = static_cast<int>(number) - 1;
            if (!column && table_.header().empty())
                return fail("", "there is no column “{}”: with no header, they are 1 to {}", wanted, table_.columns());
            if (!column)
                return fail("", "there is no column “{}” among {}", wanted, fmt::join(table_.header(), ", "));
            features_.push_back(*column);
        }
        return {};
    }

    [[nodiscard]] Result<double> value(int row, int column) const {
        if (hints_.allowsGaps && isMissingValue(table_.cell(row, column)))
            return notGiven;
        if (hints_.words.empty())
            return table_.number(row, column);
        if (const auto word = findName(hints_.words, table_.cell(row, column)))
            return *word;
        return fail(table_.place(row, column), "“{}” is not among the model's symbols ({})",
                    excerpt(table_.cell(row, column)), excerpt(fmt::format("{}", fmt::join(hints_.words, ", "))));
    }

    Result<Series> values() {
        Series series{.values = Matrix(table_.rows(), sizeOf(features_)), .words = hints_.words};
        for (int row = 0; row < table_.rows(); ++row) {
            for (int k = 0; k < sizeOf(features_); ++k) {
                const Result<double> number = value(row, features_[k]);
                TRELLIS_CHECK(number);
                series.values(row, k) = *number;
            }
        }
        if (!table_.header().empty()) {
            for (const int column : features_) {
                const std::string& name = table_.header()[column];
                series.columns.push_back(name.ends_with(':') ? name.substr(0, name.size() - 1) : name);
            }
            notes_.insert(notes_.begin(), "header " + excerpt(fmt::format("{}", fmt::join(series.columns, " "))));
            if (table_.header().front() == "0")
                series.columns.clear();
        }
        series.reading = fmt::format("{}", fmt::join(notes_, ", "));
        return series;
    }

    [[nodiscard]] Status checkDimension(const Series& series) const {
        if (hints_.dimension > 0 && series.dimension() != hints_.dimension)
            return fail("", "reads as {}, but the model takes {} a frame{}", series.description(),
                        counted(hints_.dimension, "feature"),
                        series.dimension() > hints_.dimension ? "; choose with --columns, or delete the others" : "");
        if (series.dimension() > limits::dimensions)
            return fail("", "reads as {}, past the limit of {} features", series.description(), limits::dimensions);
        return {};
    }

    Table table_;
    const SeriesHints& hints_;
    ValueTest isValue_;
    bool mayTranspose_;
    std::vector<int> features_;
    std::vector<std::string> notes_;
};

/// "HHTH" as "H H T H", where every symbol is one letter and the text has nothing else.
std::optional<std::string> spacedLetters(std::string_view text, const std::vector<std::string>& words) {
    if (words.empty() || std::ranges::any_of(words, [](const std::string& word) { return word.size() != 1; }))
        return std::nullopt;
    std::string spaced;
    for (const char letter : text) {
        if (trimmed({&letter, 1}).empty())
            continue;
        if (!findName(words, {&letter, 1}))
            return std::nullopt;
        spaced += {letter, ' '};
    }
    return spaced;
}

} // namespace

std::optional<int> findName(const std::vector<std::string>& names, std::string_view name) {
    auto found = std::ranges::find(names, name);
    if (found == names.end())
        found = std::ranges::find(names, lowerCase(name), lowerCase);
    return found == names.end() ? std::nullopt : std::optional(static_cast<int>(found - names.begin()));
}

std::string spelledAsIn(std::vector<std::string>& known, const std::string& label) {
    const auto found = findName(known, label);
    if (found && (known[*found] == label || QString::fromStdString(label).size() > 1))
        return known[*found];
    return known.emplace_back(label);
}

SeriesHints SeriesHints::of(const Outputs& outputs) {
    SeriesHints hints{.dimension = dimensionOf(outputs)};
    if (const auto* lookup = std::get_if<LookupOutputs>(&outputs); lookup != nullptr && !lookup->numbers())
        hints.words = lookup->symbols;
    return hints;
}

ValueTest valueTestFor(const SeriesHints& hints) {
    if (hints.allowsGaps)
        return [](std::string_view cell) { return isNumberCell(cell) || (!cell.empty() && isMissingValue(cell)); };
    // A mistyped symbol counts as data, so that it is refused rather than taken for a header.
    return hints.words.empty() ? ValueTest(isNumberCell) : [&](std::string_view cell) {
        return findName(hints.words, cell) || isNumberCell(cell) ||
               std::ranges::any_of(hints.words, [&](const std::string& word) { return isSlipFor(cell, word); });
    };
}

Result<Series> seriesIn(const Table& table, const SeriesHints& hints, bool mayTranspose) {
    return SeriesReader(table, hints, mayTranspose).read();
}

Result<Series> parseSeries(std::string_view text, const SeriesHints& hints) {
    const auto spaced = spacedLetters(text, hints.words);
    return readTable(spaced ? *spaced : text, valueTestFor(hints),
                     [&](const Table& table) { return seriesIn(table, hints, true); });
}

Result<Series> readSeriesFile(const std::string& path, const SeriesHints& hints) {
    return parseFile(path, [&](const std::string& text) { return parseSeries(text, hints); });
}

Result<Series> readSeriesArgument(const std::string& argument, const SeriesHints& hints) {
    static const QRegularExpression fileName(R"(\.[A-Za-z]{2,5}$|^[^\s,]*[A-Za-z][^\s,]*/|^[.~]*/)");
    const QString text = QString::fromStdString(argument);
    if (QFileInfo::exists(text) || fileName.match(text).hasMatch())
        return readSeriesFile(argument, hints);
    return within(fmt::format("“{}”", excerpt(argument)), parseSeries(argument, hints));
}

std::string seriesText(const Series& series) {
    std::string text;
    if (series.dimension() > 1) {
        // With no header, a first frame of 0 1 2 would be read as one.
        for (int k = 0; k < series.dimension(); ++k)
            text += (series.columns.empty() ? fmt::format("x{}", k + 1) : series.columns[k]) +
                    (k + 1 < series.dimension() ? '\t' : '\n');
    }
    for (int frame = 0; frame < series.frames(); ++frame) {
        if (series.dimension() > 1)
            text += fmt::format("{}\n", fmt::join(series.values.row(frame), "\t"));
        else if (const std::string symbol = series.symbol(frame); symbol.find(' ') != std::string::npos)
            text += '"' + symbol + "\" ";
        else
            text += symbol + ' ';
    }
    return std::string(trimmed(text));
}

SeriesRef inColumnOrderOf(const Series& x, const SeriesRef& y, std::string_view xName) {
    const auto names = [](const Series& series) {
        std::vector<std::string> lower;
        std::ranges::transform(series.columns, std::back_inserter(lower), lowerCase);
        return lower;
    };
    const std::vector<std::string> wanted = names(x);
    const std::vector<std::string> given = names(*y);
    if (wanted == given || !std::ranges::is_permutation(wanted, given) ||
        std::set(given.begin(), given.end()).size() < given.size())
        return y;
    Series ordered{
        y->values, x.columns, y->words,
        fmt::format("{}{}columns put in the order of {}", y->reading, y->reading.empty() ? "" : ", ", xName)};
    for (int k = 0; k < sizeOf(wanted); ++k)
        ordered.values.col(k) = y->values.col(static_cast<int>(std::ranges::find(given, wanted[k]) - given.begin()));
    return std::make_shared<const Series>(std::move(ordered));
}

} // namespace trellis
