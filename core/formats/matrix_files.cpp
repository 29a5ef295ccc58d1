#include "core/formats/matrix_files.h"

#include "core/formats/files.h"
#include "core/formats/model_file.h"
#include "core/formats/number.h"
#include "core/formats/table.h"
#include "core/limits.h"

#include <QRegularExpression>

namespace trellis {
namespace {

struct NamedMatrix {
    Matrix values;
    std::vector<std::string> rowNames;
    std::vector<std::string> columnNames;
};

std::vector<std::string> takeRowNames(Table& table) {
    std::vector<std::string> names;
    if (table.columns() < 2)
        return names;
    if (table.columnNames(0, isNumberCell))
        for (int row = 0; row < table.rows(); ++row)
            names.emplace_back(table.cell(row, 0));
    // Probabilities never count up to 2, so three rows tell an index from them even with no header.
    const bool isIndex =
        table.columnCounts(0) && (table.rows() > 2 || (!table.header().empty() && table.header()[0].empty()));
    if (isIndex || !names.empty())
        table.dropColumn(0);
    return names;
}

Result<Matrix> numbersOf(const Table& table, bool allowBlanks) {
    Matrix values(table.rows(), table.columns());
    for (int row = 0; row < table.rows(); ++row) {
        for (int column = 0; column < table.columns(); ++column) {
            const Result<double> value =
                allowBlanks && isMissingValue(table.cell(row, column)) ? notGiven : table.number(row, column);
            TRELLIS_CHECK(value);
            values(row, column) = *value;
        }
    }
    return values;
}

/// `wantedRows` says, for a table, how many rows it should have; one more is a header of column numbers.
Result<NamedMatrix> probabilitiesOf(Table table, const std::function<int(const Table&)>& wantedRows) {
    NamedMatrix matrix{.rowNames = takeRowNames(table)};
    if (table.rows() == wantedRows(table) + 1 && (table.rowCountsFrom(0, 0) || table.rowCountsFrom(0, 1))) {
        table.takeHeaderFromFirstRow();
        if (!matrix.rowNames.empty())
            matrix.rowNames.erase(matrix.rowNames.begin());
    }
    const auto values = numbersOf(table, false);
    TRELLIS_CHECK(values);
    for (int row = 0; row < table.rows(); ++row)
        for (int column = 0; column < table.columns(); ++column)
            if (const double value = (*values)(row, column); value < 0 || value > 1 + sumTolerance)
                return fail(table.place(row, column), "{} is not a probability (0 to 1)", value);
    matrix.values = *values;
    matrix.columnNames = table.header();
    return matrix;
}

Result<NamedMatrix> transitionsOf(const Table& table) {
    auto matrix = probabilitiesOf(table, &Table::columns);
    if (matrix && matrix->values.rows() != matrix->values.cols())
        return fail("", "has {} of {}; a transition matrix is square", counted(matrix->values.rows(), "row"),
                    counted(matrix->values.cols(), "value"));
    return matrix;
}

Result<NamedMatrix> startOf(const Table& table, int states) {
    auto matrix = probabilitiesOf(table, [&](const Table& t) { return t.columns() == 1 ? states : 1; });
    TRELLIS_CHECK(matrix);
    if (matrix->values.size() != states || std::min(matrix->values.rows(), matrix->values.cols()) != 1)
        return fail("", "has {} × {} values, but the transitions have {}", matrix->values.rows(), matrix->values.cols(),
                    counted(states, "state"));
    TRELLIS_CHECK(checkDistribution(matrix->values.reshaped()));
    return matrix;
}

Result<NamedMatrix> emissionsOf(const Table& table, int states) {
    auto matrix = probabilitiesOf(table, [&](const Table&) { return states; });
    TRELLIS_CHECK(matrix);
    if (matrix->values.rows() != states)
        return fail("", "has {}, but the transitions have {}; give a row per state{}",
                    counted(matrix->values.rows(), "row"), counted(states, "state"),
                    matrix->values.cols() == states ? " (this one may be transposed)" : "");
    for (int state = 0; state < states; ++state)
        TRELLIS_CHECK(
            within(fmt::format("row {}", state + 1), checkDistribution(matrix->values.row(state).transpose())));
    return matrix;
}

template <class Interpret>
Result<NamedMatrix> readMatrix(const std::string& path, Interpret interpret) {
    return parseFile(path, [&](const std::string& text) { return readTable(text, isNumberCell, interpret); });
}

std::vector<std::string> stateNamesOf(const NamedMatrix& transitions) {
    const int states = transitions.values.rows();
    if (!transitions.rowNames.empty())
        return transitions.rowNames;
    if (!transitions.columnNames.empty() && !isNumberCell(transitions.columnNames.front()))
        return transitions.columnNames;
    std::vector<std::string> names(states);
    constexpr std::string_view alphabet = "abcdefghijklmnopqrstuvwxyz ";
    if (states == sizeOf(alphabet) || states == sizeOf(alphabet) - 1)
        for (int state = 0; state < states; ++state)
            names[state] = alphabet[state];
    return names;
}

/// Reads the observations and names the symbols to fit them.
Result<Series> observationsFor(LookupOutputs& outputs, const NamedMatrix& emissions, const std::string& argument,
                               const std::vector<std::string>& columns) {
    for (const std::string& name : emissions.columnNames)
        outputs.symbols.push_back(canonicalSymbol(name));
    SeriesHints hints = SeriesHints::of(outputs);
    hints.columns = columns;
    auto series = readSeriesArgument(argument, hints);
    if (!series && !hints.words.empty()) {
        // The header only describes the columns ("P(0)", "P(1)"), and the observations number them.
        hints.words.clear();
        auto numbered = readSeriesArgument(argument, hints);
        if (!numbered)
            return series;
        series = std::move(numbered);
        outputs.symbols.clear();
    }
    TRELLIS_CHECK(series);
    const int count = outputs.values.cols();
    if (outputs.symbols.empty() || outputs.symbols.front() == "0") {
        const int first = series->values.minCoeff() >= 1 && series->values.maxCoeff() == count ? 1 : 0;
        outputs.symbols.clear();
        for (int k = 0; k < count; ++k)
            outputs.symbols.push_back(std::to_string(first + k));
        series->reading += fmt::format("{}symbols from {}", series->reading.empty() ? "" : ", ", first);
    }
    return series;
}

} // namespace

MatrixFiles MatrixFiles::among(const std::vector<std::string>& paths) {
    MatrixFiles files;
    const std::array roles{std::pair{&files.start, "start|init|prior|^pi$"}, std::pair{&files.transitions, "trans|^a$"},
                           std::pair{&files.emissions, "emis|emit|(output|obs).*(prob|matrix)|^b$"},
                           std::pair{&files.observations, "obs|seq|data|^o$"}};
    const QRegularExpression textEnding("^(|txt|csv|tsv|dat)$");
    for (const std::string& path : paths) {
        if (!textEnding.match(QString::fromStdString(endingOf(path))).hasMatch())
            continue;
        for (const auto& [file, pattern] : roles) {
            if (QRegularExpression(pattern).match(QString::fromStdString(lowerCase(stemOf(path)))).hasMatch()) {
                if (file->empty())
                    *file = path;
                break;
            }
        }
    }
    return files;
}

Result<ModelWithData> readMatrixFiles(const MatrixFiles& files, const std::vector<std::string>& columns) {
    const auto transitions = readMatrix(files.transitions, transitionsOf);
    TRELLIS_CHECK(transitions);
    const int states = transitions->values.rows();
    const auto start = readMatrix(files.start, [&](const Table& table) { return startOf(table, states); });
    TRELLIS_CHECK(start);
    const auto emissions = readMatrix(files.emissions, [&](const Table& table) { return emissionsOf(table, states); });
    TRELLIS_CHECK(emissions);
    LookupOutputs outputs{.values = emissions->values};
    auto observations = observationsFor(outputs, *emissions, files.observations, columns);
    TRELLIS_CHECK(observations);
    Hmm model{.name = "model",
              .stateNames = stateNamesOf(*transitions),
              .start = start->values.reshaped(),
              .transitions = transitions->values,
              .exit = Vector::Zero(states),
              .outputs = std::move(outputs)};
    if (const Status valid = validate(model); !valid)
        return fail(
            valid.error().within(valid.error().place.starts_with("emission") ? files.emissions : files.transitions));
    return ModelWithData{std::move(model), std::move(*observations)};
}

Result<Matrix> parseBlock(std::string_view text) {
    return readTable(text, isNumberCell, [](Table table) {
        if (table.columns() > 1 && table.columnNames(0, isNumberCell))
            table.dropColumn(0);
        return numbersOf(table, true);
    });
}

} // namespace trellis
