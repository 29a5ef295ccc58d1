#include "ui/editors/model_sheets.h"

#include "core/formats/files.h"
#include "core/formats/matrix_files.h"
#include "core/formats/number.h"
#include "core/hmm/editing.h"
#include "ui/lesson/parts/model_figure.h"

namespace trellis {
namespace {

constexpr int mostFeaturesWithCorrelations = 12;

std::string cellText(double value, int digits) {
    return std::isnan(value) ? "" : std::isinf(value) ? "∞" : fmt::format("{:.{}g}", value, digits);
}

std::vector<std::string> stateLabels(const Hmm& model) {
    std::vector<std::string> labels;
    labels.reserve(model.states());
    for (int state = 0; state < model.states(); ++state)
        labels.push_back(stateLabel(state));
    return labels;
}

/// Probabilities typed into one distribution, oldest first.
class Shares {
public:
    Status add(int index, double value) {
        if (value < 0 || value > 1)
            return fail("", "{} is not a probability (0 to 1)", value);
        std::erase(indices_, index);
        indices_.push_back(index);
        values_[index] = value;
        return {};
    }

    [[nodiscard]] int last() const { return indices_.back(); }

    [[nodiscard]] Vector appliedTo(Vector probabilities, int spare) const {
        for (const auto& [index, value] : values_)
            probabilities[index] = value;
        return withShare(probabilities, last(), values_.at(last()), spare,
                         std::span(indices_).first(indices_.size() - 1));
    }
    [[nodiscard]] Vector appliedTo(const Vector& probabilities) const {
        return appliedTo(probabilities, (last() + 1) % probabilities.size());
    }

private:
    std::vector<int> indices_;
    std::map<int, double> values_;
};

Result<Hmm> checked(Hmm model) {
    TRELLIS_CHECK(validate(model));
    return model;
}

Result<Hmm> applyToTransitions(Hmm model, const std::vector<CellEdit>& edits) {
    constexpr int startRow = -1;
    std::map<int, Shares> shares;
    for (const CellEdit& edit : edits) {
        if (edit.column == 0) {
            model.stateNames[edit.row] = edit.text;
            continue;
        }
        const Result<double> value = trimmed(edit.text).empty() ? 0.0 : readNumber(edit.text);
        TRELLIS_CHECK(value);
        const int to = edit.column - 2;
        if (to > model.states() && *value < 1)
            return fail("", "a visit lasts at least 1 frame");
        if (to > model.states())
            TRELLIS_CHECK(shares[edit.row].add(edit.row, 1 - 1 / *value));
        else
            TRELLIS_CHECK(to < 0 ? shares[startRow].add(edit.row, *value) : shares[edit.row].add(to, *value));
    }
    for (const auto& [row, typed] : shares) {
        if (row == startRow)
            model.start = typed.appliedTo(model.start);
        else
            model.setLeaving(row, typed.appliedTo(model.leaving(row), typed.last() == row ? row + 1 : row));
    }
    return checked(std::move(model));
}

Sheet sheetOf(const HmmRef& model, const LookupOutputs& lookup) {
    const auto apply = [model](const std::vector<CellEdit>& edits) -> Result<Hmm> {
        Hmm changed = *model;
        auto& outputs = std::get<LookupOutputs>(changed.outputs);
        std::map<int, Shares> shares;
        for (const CellEdit& edit : edits) {
            const Result<double> value = !trimmed(edit.text).empty() ? readNumber(edit.text)
                                         : outputs.isDistribution    ? 0
                                                                     : notGiven;
            TRELLIS_CHECK(value);
            if (outputs.isDistribution)
                TRELLIS_CHECK(shares[edit.row].add(edit.column, *value));
            else
                outputs.values(edit.row, edit.column) = *value;
        }
        for (const auto& [row, typed] : shares)
            outputs.values.row(row) = typed.appliedTo(outputs.values.row(row).transpose()).transpose();
        return checked(std::move(changed));
    };
    return {stateLabels(*model), lookup.symbols, 0,
            [&lookup](int row, int column, int digits) { return cellText(lookup.values(row, column), digits); }, apply};
}

std::string numbered(const char* name, int feature, int dimension) {
    return dimension == 1 ? name : fmt::format("{} {}", name, feature + 1);
}

Sheet sheetOf(const HmmRef& model, const UniformOutputs& uniform) {
    const int dimension = uniform.low.cols();
    const auto cell = [](auto& outputs, int row, int column) -> decltype(auto) {
        return (column % 2 == 0 ? outputs.low : outputs.high)(row, column / 2);
    };
    Sheet sheet{.rows = stateLabels(*model), .text = [&uniform, cell](int row, int column, int digits) {
                    return cellText(cell(uniform, row, column), digits);
                }};
    for (int column = 0; column < 2 * dimension; ++column)
        sheet.columns.push_back(numbered(column % 2 == 0 ? "low" : "high", column / 2, dimension));
    sheet.apply = [model, cell](const std::vector<CellEdit>& edits) -> Result<Hmm> {
        Hmm changed = *model;
        for (const CellEdit& edit : edits) {
            const Result<double> value = readNumber(edit.text);
            TRELLIS_CHECK(value);
            cell(std::get<UniformOutputs>(changed.outputs), edit.row, edit.column) = *value;
        }
        return checked(std::move(changed));
    };
    return sheet;
}

struct GaussianColumn {
    enum class Kind { weight, mean, deviation, correlation };
    Kind kind;
    std::string title;
    int feature = 0;
    int other = 0;

    [[nodiscard]] double of(const Gaussian& g) const {
        switch (kind) {
        case Kind::weight: return g.weight;
        case Kind::mean: return g.mean[feature];
        case Kind::deviation: return g.deviation(feature);
        default: return g.covariance(feature, other) / (g.deviation(feature) * g.deviation(other));
        }
    }
};

std::vector<GaussianColumn> gaussianColumns(const GaussianOutputs& outputs) {
    using Kind = GaussianColumn::Kind;
    const int dimension = outputs.mixtures.front().front().mean.size();
    std::vector<GaussianColumn> columns;
    if (outputs.isMixture())
        columns.push_back({Kind::weight, "weight"});
    for (int feature = 0; feature < dimension; ++feature)
        columns.push_back({Kind::mean, numbered("mean μ", feature, dimension), feature});
    for (int feature = 0; feature < dimension; ++feature)
        columns.push_back({Kind::deviation, numbered("width σ", feature, dimension), feature});
    for (int feature = 0; feature < dimension && dimension <= mostFeaturesWithCorrelations; ++feature)
        for (int other = feature + 1; other < dimension; ++other)
            columns.push_back({Kind::correlation, fmt::format("corr. {},{}", feature + 1, other + 1), feature, other});
    return columns;
}

Result<Hmm> applyToGaussians(Hmm model, const std::vector<GaussianColumn>& columns,
                             const std::vector<CellEdit>& edits) {
    using Kind = GaussianColumn::Kind;
    auto& outputs = std::get<GaussianOutputs>(model.outputs);
    std::map<int, Shares> weights;
    for (const CellEdit& edit : edits) {
        const Result<double> value = readNumber(edit.text);
        TRELLIS_CHECK(value);
        const auto [state, component] = componentOnRow(model, edit.row);
        Gaussian& g = outputs.mixtures[state][component];
        const auto& [kind, title, feature, other] = columns[edit.column];
        if (kind == Kind::deviation && *value <= 0)
            return fail("", "a width must be above 0");
        if (kind == Kind::weight)
            TRELLIS_CHECK(weights[state].add(component, *value));
        else if (kind == Kind::mean)
            g.mean[feature] = *value;
        else if (kind == Kind::deviation)
            g.setDeviation(feature, *value);
        else
            g.covariance(feature, other) = g.covariance(other, feature) =
                *value * g.deviation(feature) * g.deviation(other);
        outputs.fullCovariance = outputs.fullCovariance || (kind == Kind::correlation && *value != 0);
    }
    for (const auto& [state, typed] : weights)
        setWeights(outputs.mixtures[state], typed.appliedTo(weightsOf(outputs.mixtures[state])));
    return checked(std::move(model));
}

Sheet sheetOf(const HmmRef& model, const GaussianOutputs& outputs) {
    const std::vector<GaussianColumn> columns = gaussianColumns(outputs);
    Sheet sheet{.text =
                    [model, &outputs, columns](int row, int column, int digits) {
                        const auto [state, component] = componentOnRow(*model, row);
                        return cellText(columns[column].of(outputs.mixtures[state][component]), digits);
                    },
                .apply = [model, columns](const auto& edits) { return applyToGaussians(*model, columns, edits); }};
    for (const GaussianColumn& column : columns)
        sheet.columns.push_back(column.title);
    for (int state = 0; state < model->states(); ++state)
        for (int k = 0; k < sizeOf(outputs.mixtures[state]); ++k)
            sheet.rows.push_back(stateLabel(state) + (outputs.isMixture() ? fmt::format(".{}", k + 1) : ""));
    return sheet;
}

} // namespace

Sheet transitionSheet(const HmmRef& model) {
    Sheet sheet{.rows = stateLabels(*model), .columns = {"name", "start"}, .nameColumns = 1};
    for (const std::string& label : sheet.rows)
        sheet.columns.push_back("→" + label);
    sheet.columns.insert(sheet.columns.end(), {"exit", "frames"});
    sheet.text = [model](int row, int column, int digits) {
        const int to = column - 2;
        if (column == 0)
            return model->stateNames[row];
        if (to >= model->states())
            return cellText(to == model->states() ? model->exit[row] : model->expectedDuration(row), digits);
        return cellText(to < 0 ? model->start[row] : model->transitions(row, to), digits);
    };
    sheet.apply = [model](const auto& edits) { return applyToTransitions(*model, edits); };
    return sheet;
}

Sheet outputSheet(const HmmRef& model) {
    return std::visit([&](const auto& outputs) { return sheetOf(model, outputs); }, model->outputs);
}

Result<Hmm> pasteInto(const Sheet& sheet, const std::function<Sheet(const HmmRef&)>& sheetOf, int row, int column,
                      const std::string& text) {
    const auto block = parseBlock(text);
    if (!block && column < sheet.nameColumns)
        return sheet.apply({{row, column, std::string(trimmed(text))}});
    TRELLIS_CHECK(within("the pasted text", block));
    column = std::max(column, sheet.nameColumns);
    if (row + block->rows() > sizeOf(sheet.rows) || column + block->cols() > sizeOf(sheet.columns))
        return fail("the pasted text", "{} × {} values do not fit from row {}, column {}", block->rows(), block->cols(),
                    sheet.rows[row], sheet.columns[column]);
    std::vector<CellEdit> edits;
    for (int r = 0; r < block->rows(); ++r)
        for (int c = 0; c < block->cols(); ++c)
            edits.push_back({row + r, column + c, cellText((*block)(r, c), 17)});
    auto model = sheet.apply(edits);
    TRELLIS_CHECK(model);
    const Sheet after = sheetOf(std::make_shared<const Hmm>(*model));
    for (const CellEdit& edit : edits) {
        const double wanted = parseNumber(edit.text).value_or(0);
        if (std::abs(parseNumber(after.text(edit.row, edit.column, 17)).value_or(0) - wanted) > 1e-3 * std::abs(wanted))
            return fail("the pasted text, row " + sheet.rows[edit.row], "the probabilities do not sum to 1");
    }
    return model;
}

std::pair<int, int> componentOnRow(const Hmm& model, int row) {
    const auto* gaussians = std::get_if<GaussianOutputs>(&model.outputs);
    if (gaussians == nullptr)
        return {row, 0};
    int state = 0;
    for (; row >= sizeOf(gaussians->mixtures[state]); ++state)
        row -= sizeOf(gaussians->mixtures[state]);
    return {state, row};
}

} // namespace trellis
