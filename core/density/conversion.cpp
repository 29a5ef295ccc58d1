#include "core/density/conversion.h"

#include "core/series.h"

#include <algorithm>
#include <charconv>
#include <numbers>

namespace trellis {
namespace {

double roundedTo(double value, int digits) {
    const std::string text = fmt::format("{:.{}g}", value, digits);
    std::from_chars(text.data(), text.data() + text.size(), value);
    return value;
}

Matrix givenOrZero(const Matrix& values) {
    return values.array().isNaN().select(0.0, values);
}

Gaussian mergeComponents(const std::vector<Gaussian>& mixture, bool fullCovariance) {
    const int dimension = mixture.front().mean.size();
    Gaussian merged{Vector::Zero(dimension), Matrix::Zero(dimension, dimension)};
    for (const Gaussian& part : mixture)
        merged.mean += part.weight * part.mean;
    for (const Gaussian& part : mixture)
        merged.covariance +=
            part.weight * (part.covariance + (part.mean - merged.mean) * (part.mean - merged.mean).transpose());
    if (!fullCovariance)
        merged.covariance = Vector(merged.covariance.diagonal()).asDiagonal();
    return merged;
}

Result<GaussianOutputs> asGaussians(const LookupOutputs& lookup) {
    const auto numbers = lookup.numbers();
    if (!numbers)
        return fail("", "the symbols are words, so they have no mean or width");
    const Eigen::Map<const Vector> x(numbers->data(), sizeOf(*numbers));
    const Matrix values = givenOrZero(lookup.values);
    GaussianOutputs result;
    for (int state = 0; state < values.rows(); ++state) {
        Vector weights = values.row(state).transpose();
        if (weights.sum() == 0)
            weights.setOnes();
        weights /= weights.sum();
        const double mean = weights.dot(x);
        const double deviation = std::sqrt(weights.dot((x.array() - mean).square().matrix()));
        // A state with one symbol has no spread to copy; half a unit covers that symbol alone.
        result.mixtures.push_back({gaussian1d(roundedTo(mean, 3), deviation > 0 ? roundedTo(deviation, 2) : 0.5)});
    }
    return result;
}

Result<GaussianOutputs> asGaussians(const UniformOutputs& uniform) {
    GaussianOutputs result;
    for (int state = 0; state < uniform.low.rows(); ++state) {
        const Vector width = (uniform.high.row(state) - uniform.low.row(state)).transpose();
        result.mixtures.push_back({{uniform.low.row(state).transpose() + width / 2,
                                    Matrix((width.array().square() / 12).matrix().asDiagonal())}});
    }
    return result;
}

Result<GaussianOutputs> asGaussians(const GaussianOutputs& gaussians) {
    return gaussians;
}

UniformOutputs asUniform(const GaussianOutputs& gaussians) {
    const int states = sizeOf(gaussians.mixtures);
    UniformOutputs result{Matrix(states, dimensionOf(gaussians)), Matrix(states, dimensionOf(gaussians))};
    for (int state = 0; state < states; ++state) {
        const Gaussian merged = mergeComponents(gaussians.mixtures[state], false);
        const Vector halfWidth = merged.covariance.diagonal().cwiseSqrt() * std::numbers::sqrt3;
        result.low.row(state) = (merged.mean - halfWidth).transpose();
        result.high.row(state) = (merged.mean + halfWidth).transpose();
    }
    return result;
}

LookupOutputs tabulate(const GaussianOutputs& gaussians, const std::vector<double>& symbols) {
    LookupOutputs table{.values = Matrix(sizeOf(gaussians.mixtures), sizeOf(symbols))};
    for (int k = 0; k < sizeOf(symbols); ++k) {
        table.symbols.push_back(numberSymbol(symbols[k]));
        for (int state = 0; state < table.values.rows(); ++state)
            table.values(state, k) = roundedTo(marginalDensity(gaussians.mixtures[state], 0, symbols[k]), 3);
    }
    return table;
}

LookupOutputs asKind(LookupOutputs lookup, OutputKind kind) {
    lookup.isDistribution = kind == OutputKind::discrete;
    if (lookup.isDistribution) {
        lookup.values = givenOrZero(lookup.values);
        for (auto row : lookup.values.rowwise()) {
            if (row.sum() == 0)
                row.setOnes();
            row /= row.sum();
        }
    }
    return lookup;
}

} // namespace

Result<Outputs> convertOutputs(const Outputs& outputs, OutputKind kind, const std::vector<double>& symbols) {
    if (kindOf(outputs) == kind)
        return outputs;
    const bool toLookup = kind == OutputKind::table || kind == OutputKind::discrete;
    if (const auto* lookup = std::get_if<LookupOutputs>(&outputs); lookup != nullptr && toLookup)
        return asKind(*lookup, kind);
    auto gaussians = std::visit([](const auto& from) { return asGaussians(from); }, outputs);
    TRELLIS_CHECK(gaussians);
    if (toLookup && dimensionOf(outputs) != 1)
        return fail("", "a look-up takes one feature, and this model has {}", dimensionOf(outputs));
    if (toLookup)
        return asKind(tabulate(*gaussians, symbols), kind);
    if (kind == OutputKind::uniform)
        return asUniform(*gaussians);
    for (auto& mixture : gaussians->mixtures) {
        if (kind == OutputKind::mixture)
            splitComponent(mixture, 0);
        else
            mixture = {mergeComponents(mixture, gaussians->fullCovariance)};
    }
    return *gaussians;
}

void splitComponent(std::vector<Gaussian>& mixture, int component) {
    const Vector offset = mixture[component].covariance.diagonal().cwiseSqrt() / 2;
    mixture[component].weight /= 2;
    Gaussian twin = mixture[component];
    mixture[component].mean -= offset;
    twin.mean += offset;
    mixture.insert(mixture.begin() + component + 1, std::move(twin));
}

void splitHeaviest(std::vector<Gaussian>& mixture) {
    splitComponent(mixture,
                   static_cast<int>(std::ranges::max_element(mixture, {}, &Gaussian::weight) - mixture.begin()));
}

void removeComponent(std::vector<Gaussian>& mixture, int component) {
    mixture.erase(mixture.begin() + component);
    const Vector weights = weightsOf(mixture).sum() > 0 ? weightsOf(mixture) : Vector::Ones(sizeOf(mixture));
    setWeights(mixture, weights / weights.sum());
}

LookupOutputs withoutSymbol(LookupOutputs lookup, int column) {
    lookup.symbols.erase(lookup.symbols.begin() + column);
    const int after = sizeOf(lookup.symbols) - column;
    lookup.values.middleCols(column, after) = lookup.values.rightCols(after).eval();
    lookup.values.conservativeResize(Eigen::NoChange, column + after);
    return asKind(lookup, kindOf(lookup));
}

int ensureSymbol(LookupOutputs& lookup, const std::string& symbol) {
    if (const auto known = lookup.column(symbol))
        return *known;
    const int count = sizeOf(lookup.symbols);
    lookup.symbols.push_back(symbol);
    int column = count;
    if (const auto numbers = lookup.numbers(); numbers && std::is_sorted(numbers->begin(), numbers->end() - 1))
        column = static_cast<int>(std::ranges::count_if(*numbers, [&](double x) { return x < numbers->back(); }));
    std::rotate(lookup.symbols.begin() + column, lookup.symbols.end() - 1, lookup.symbols.end());
    Matrix values = Matrix::Constant(lookup.values.rows(), count + 1, lookup.isDistribution ? 0 : notGiven);
    values.leftCols(column) = lookup.values.leftCols(column);
    values.rightCols(count - column) = lookup.values.rightCols(count - column);
    lookup.values = std::move(values);
    return column;
}

double suggestValue(const LookupOutputs& table, int state, int column) {
    constexpr double unlikely = 0.01;
    const auto numbers = table.numbers();
    if (!numbers)
        return unlikely;
    const std::vector<double>& x = *numbers;
    int below = -1;
    int above = -1;
    for (int k = 0; k < sizeOf(x); ++k) {
        if (std::isnan(table.values(state, k)))
            continue;
        if (x[k] < x[column] && (below < 0 || x[k] > x[below]))
            below = k;
        if (x[k] > x[column] && (above < 0 || x[k] < x[above]))
            above = k;
    }
    if (below < 0 || above < 0)
        return below == above ? unlikely : roundedTo(table.values(state, std::max(below, above)) / 10, 2);
    const double share = (x[column] - x[below]) / (x[above] - x[below]);
    return roundedTo(std::pow(table.values(state, below), 1 - share) * std::pow(table.values(state, above), share), 2);
}

} // namespace trellis
