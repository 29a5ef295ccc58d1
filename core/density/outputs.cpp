#include "core/density/outputs.h"

#include "core/limits.h"

#include <Eigen/Cholesky>

#include <algorithm>
#include <charconv>
#include <numbers>
#include <set>

namespace trellis {
namespace {

Status checkStateCount(int rows, int states) {
    if (rows != states)
        return fail("", "has {} but the model has {}; give a row per state", counted(rows, "row"),
                    counted(states, "state"));
    return {};
}

Status checkOutputs(const LookupOutputs& lookup, int states) {
    TRELLIS_CHECK(checkStateCount(lookup.values.rows(), states));
    if (lookup.symbols.empty() || lookup.values.cols() != sizeOf(lookup.symbols))
        return fail("", "has {} but {} in a row", counted(sizeOf(lookup.symbols), "symbol"),
                    counted(lookup.values.cols(), "value"));
    std::set<std::string> seen;
    for (const std::string& symbol : lookup.symbols)
        if (!seen.insert(symbol).second)
            return fail("symbols", "“{}” is listed twice", symbol);
    for (int state = 0; state < states; ++state) {
        const std::string place = fmt::format("row {}", state + 1);
        if (lookup.isDistribution)
            TRELLIS_CHECK(within(place, checkDistribution(lookup.values.row(state).transpose())));
        else if ((lookup.values.row(state).array() < 0).any())
            return fail(place, "an output cannot be negative");
    }
    return {};
}

Status checkOutputs(const UniformOutputs& uniform, int states) {
    TRELLIS_CHECK(checkStateCount(uniform.low.rows(), states));
    if (uniform.high.rows() != states || uniform.high.cols() != uniform.low.cols())
        return fail("", "“low” and “high” differ in size");
    for (int state = 0; state < states; ++state)
        if (!(uniform.low.row(state).array() < uniform.high.row(state).array()).all())
            return fail(fmt::format("state {}", state + 1), "“low” must be below “high”");
    return {};
}

Status checkGaussian(const Gaussian& gaussian, int dimension, bool full) {
    if (gaussian.mean.size() != dimension)
        return fail("", "the mean has {} but the first state's has {}", counted(gaussian.mean.size(), "value"),
                    dimension);
    if (gaussian.covariance.rows() != dimension || gaussian.covariance.cols() != dimension)
        return fail("", "the mean has {} but the spread has {}", counted(dimension, "feature"),
                    gaussian.covariance.rows());
    const double least = gaussian.covariance.diagonal().minCoeff();
    if (!(least > 0))
        return fail("", "a variance must be above 0, not {}", least);
    if (full && !gaussian.covariance.isApprox(gaussian.covariance.transpose(), 1e-6))
        return fail("", "the covariance matrix is not symmetric");
    if (full && gaussian.covariance.llt().info() != Eigen::Success)
        return fail("", "the covariance matrix is not positive definite");
    return {};
}

Status checkOutputs(const GaussianOutputs& outputs, int states) {
    TRELLIS_CHECK(checkStateCount(sizeOf(outputs.mixtures), states));
    for (int state = 0; state < states; ++state) {
        const auto& mixture = outputs.mixtures[state];
        const std::string place = fmt::format("state {}", state + 1);
        for (int k = 0; k < sizeOf(mixture); ++k) {
            const int dimension = outputs.mixtures.front().front().mean.size();
            TRELLIS_CHECK(within(mixture.size() > 1 ? fmt::format("{}, component {}", place, k + 1) : place,
                                 checkGaussian(mixture[k], dimension, outputs.fullCovariance)));
        }
        TRELLIS_CHECK(within(place + ", weights", checkDistribution(weightsOf(mixture))));
    }
    return {};
}

} // namespace

std::optional<int> LookupOutputs::column(const std::string& symbol) const {
    const auto found = std::ranges::find(symbols, symbol);
    return found == symbols.end() ? std::nullopt : std::optional(static_cast<int>(found - symbols.begin()));
}

std::optional<std::vector<double>> LookupOutputs::numbers() const {
    std::vector<double> result;
    for (const std::string& symbol : symbols) {
        double value = 0;
        const char* end = symbol.data() + symbol.size();
        const auto [stop, error] = std::from_chars(symbol.data(), end, value);
        if (error != std::errc{} || stop != end || !std::isfinite(value))
            return std::nullopt;
        result.push_back(value);
    }
    return result;
}

void Gaussian::setDeviation(int feature, double value) {
    const double factor = value / deviation(feature);
    covariance.row(feature) *= factor;
    covariance.col(feature) *= factor;
    covariance(feature, feature) = value * value;
}

bool GaussianOutputs::isMixture() const {
    return std::ranges::any_of(mixtures, [](const auto& mixture) { return mixture.size() > 1; });
}

OutputKind kindOf(const Outputs& outputs) {
    return std::visit(
        Overloaded{[](const LookupOutputs& o) { return o.isDistribution ? OutputKind::discrete : OutputKind::table; },
                   [](const UniformOutputs&) { return OutputKind::uniform; },
                   [](const GaussianOutputs& o) { return o.isMixture() ? OutputKind::mixture : OutputKind::gaussian; }},
        outputs);
}

int dimensionOf(const Outputs& outputs) {
    return std::visit(Overloaded{[](const LookupOutputs&) { return 1; },
                                 [](const UniformOutputs& o) { return o.low.cols(); },
                                 [](const GaussianOutputs& o) { return o.mixtures.front().front().mean.size(); }},
                      outputs);
}

Gaussian gaussian1d(double mean, double deviation) {
    return {Vector::Constant(1, mean), Matrix::Constant(1, 1, deviation * deviation)};
}

Vector weightsOf(const std::vector<Gaussian>& mixture) {
    return Vector::NullaryExpr(sizeOf(mixture), [&](int k) { return mixture[k].weight; });
}

void setWeights(std::vector<Gaussian>& mixture, const Vector& weights) {
    for (int k = 0; k < sizeOf(mixture); ++k)
        mixture[k].weight = weights[k];
}

double marginalDensity(const std::vector<Gaussian>& mixture, int feature, double x) {
    double density = 0;
    for (const Gaussian& component : mixture) {
        const double deviation = component.deviation(feature);
        const double z = (x - component.mean[feature]) / deviation;
        density += component.weight * std::exp(-z * z / 2) / (deviation * std::sqrt(2 * std::numbers::pi));
    }
    return density;
}

Status checkDistribution(const Vector& probabilities) {
    for (int i = 0; i < probabilities.size(); ++i) {
        const std::string place = fmt::format("value {}", i + 1);
        if (std::isnan(probabilities[i]))
            return fail(place, "a probability is missing");
        if (probabilities[i] < 0 || probabilities[i] > 1 + sumTolerance)
            return fail(place, "{:.6g} is not a probability (0 to 1)", probabilities[i]);
    }
    if (std::abs(probabilities.sum() - 1) > sumTolerance + 1e-12)
        return fail("", "the probabilities sum to {:.6g}, not 1", probabilities.sum());
    return {};
}

Status validate(const Outputs& outputs, int states) {
    TRELLIS_CHECK(std::visit([&](const auto& kind) { return checkOutputs(kind, states); }, outputs));
    if (const int dimension = dimensionOf(outputs); dimension < 1 || dimension > limits::dimensions)
        return fail("", "has {}; there may be 1 to {}", counted(dimension, "feature"), limits::dimensions);
    return {};
}

} // namespace trellis
