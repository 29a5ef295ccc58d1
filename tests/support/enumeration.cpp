#include "tests/support/enumeration.h"

#include <Eigen/LU>

#include <numbers>
#include <utility>

namespace trellis::test {
namespace {

double plainOutput(const Outputs& outputs, int state, const Vector& x) {
    if (const auto* lookup = std::get_if<LookupOutputs>(&outputs))
        return lookup->values(state, static_cast<int>(x[0]));
    if (const auto* box = std::get_if<UniformOutputs>(&outputs)) {
        double density = 1;
        for (int k = 0; k < x.size(); ++k)
            density *= x[k] < box->low(state, k) || x[k] > box->high(state, k)
                           ? 0
                           : 1 / (box->high(state, k) - box->low(state, k));
        return density;
    }
    double density = 0;
    for (const Gaussian& g : std::get<GaussianOutputs>(outputs).mixtures[state])
        density += g.weight * std::exp(-(x - g.mean).dot(g.covariance.inverse() * (x - g.mean)) / 2) /
                   std::sqrt(std::pow(2 * std::numbers::pi, x.size()) * g.covariance.determinant());
    return density;
}

} // namespace

double plainProbability(const Hmm& model, const Series& series, EndRule rule, const std::vector<int>& path) {
    double p = 1;
    for (int t = 0; t < series.frames(); ++t)
        p *= (t == 0 ? model.start[path[0]] : model.transitions(path[t - 1], path[t])) *
             plainOutput(model.outputs, path[t], series.values.row(t).transpose());
    const int last = path.back();
    const bool isFinal = model.hasExits() ? model.exit[last] > 0 : last == model.states() - 1;
    return p * (rule == EndRule::exit ? model.exit[last] : rule == EndRule::any || isFinal ? 1 : 0);
}

std::vector<std::vector<int>> everyPath(int states, int frames) {
    std::vector<std::vector<int>> paths{{}};
    for (int t = 0; t < frames; ++t)
        for (const auto& shorter : std::exchange(paths, {}))
            for (int state = 0; state < states; ++state)
                paths.emplace_back(shorter).push_back(state);
    return paths;
}

} // namespace trellis::test
