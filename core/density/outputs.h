#pragma once

#include "core/basics.h"
#include "core/problem.h"

#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace trellis {

/// How far from 1 a set of probabilities may sum and still be used as typed (.33 .33 .33).
constexpr double sumTolerance = 0.011;

/// The value of a table's entry that is not given.
constexpr double notGiven = std::numeric_limits<double>::quiet_NaN();

/// A value per state (row) and symbol (column).
struct LookupOutputs {
    std::vector<std::string> symbols; ///< numbers are spelled by numberSymbol()
    Matrix values;
    bool isDistribution = true; ///< otherwise a table as in the lecture: any sum, and entries may be notGiven

    [[nodiscard]] std::optional<int> column(const std::string& symbol) const;
    /// The symbols as numbers, if they all are.
    [[nodiscard]] std::optional<std::vector<double>> numbers() const;
};

/// A constant density on the closed box from `low` to `high`; a row per state.
struct UniformOutputs {
    Matrix low;
    Matrix high;
};

struct Gaussian {
    Vector mean;
    Matrix covariance;
    double weight = 1; ///< its share of its mixture

    [[nodiscard]] double deviation(int feature) const { return std::sqrt(covariance(feature, feature)); }
    /// Changes one feature's standard deviation and keeps its correlations.
    void setDeviation(int feature, double value);
};

/// A mixture per state; a plain Gaussian is a mixture of one.
struct GaussianOutputs {
    std::vector<std::vector<Gaussian>> mixtures;
    bool fullCovariance = false; ///< otherwise every covariance is diagonal

    [[nodiscard]] bool isMixture() const;
};

using Outputs = std::variant<LookupOutputs, UniformOutputs, GaussianOutputs>;

enum class OutputKind { table, discrete, uniform, gaussian, mixture };

OutputKind kindOf(const Outputs& outputs);
int dimensionOf(const Outputs& outputs);

Gaussian gaussian1d(double mean, double deviation);

Vector weightsOf(const std::vector<Gaussian>& mixture);
void setWeights(std::vector<Gaussian>& mixture, const Vector& weights);

/// The density of one feature of a mixture, with the others integrated out.
double marginalDensity(const std::vector<Gaussian>& mixture, int feature, double x);

/// Checks that the values are probabilities that sum to 1, within sumTolerance.
Status checkDistribution(const Vector& probabilities);
Status validate(const Outputs& outputs, int states);

} // namespace trellis
