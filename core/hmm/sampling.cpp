#include "core/hmm/sampling.h"

#include <Eigen/Cholesky>

namespace trellis {
namespace {

Vector drawOutput(const Outputs& outputs, int state, Random& random) {
    return std::visit(
        Overloaded{[&](const LookupOutputs& lookup) -> Vector {
                       const int symbol = random.pick(
                           lookup.values.row(state).array().isNaN().select(0, lookup.values.row(state)).transpose());
                       const auto numbers = lookup.numbers();
                       return Vector::Constant(1, numbers ? (*numbers)[symbol] : symbol);
                   },
                   [&](const UniformOutputs& box) -> Vector {
                       return Vector::NullaryExpr(box.low.cols(), [&](int k) {
                           return std::lerp(box.low(state, k), box.high(state, k), random.uniform());
                       });
                   },
                   [&](const GaussianOutputs& gaussians) {
                       const Gaussian& chosen =
                           gaussians.mixtures[state][random.pick(weightsOf(gaussians.mixtures[state]))];
                       return drawGaussian(chosen.mean, chosen.covariance, random);
                   }},
        outputs);
}

} // namespace

Matrix rootOf(const Matrix& covariance) {
    const Eigen::LDLT<Matrix> parts(covariance);
    return parts.transpositionsP().transpose() *
           (Matrix(parts.matrixL()) * parts.vectorD().cwiseMax(0).cwiseSqrt().asDiagonal());
}

Vector drawGaussian(const Vector& mean, const Matrix& covariance, Random& random) {
    Vector normal(mean.size());
    for (double& value : normal)
        value = random.normal();
    return mean + rootOf(covariance) * normal;
}

Sample sampleOf(const Hmm& model, Random& random, int mostFrames) {
    Sample sample;
    std::vector<double> values;
    while (sizeOf(sample.path) < mostFrames) {
        const int state = Random::indexAt(sample.path.empty() ? model.start : model.leaving(sample.path.back()),
                                          sample.draws.emplace_back(random.uniform()));
        if (state == model.states())
            break;
        sample.path.push_back(state);
        std::ranges::copy(drawOutput(model.outputs, state, random), std::back_inserter(values));
    }
    sample.series.values = Eigen::Map<const Matrix>(values.data(), sizeOf(sample.path), dimensionOf(model.outputs));
    if (const auto* lookup = std::get_if<LookupOutputs>(&model.outputs); lookup != nullptr && !lookup->numbers())
        sample.series.words = lookup->symbols;
    return sample;
}

} // namespace trellis
