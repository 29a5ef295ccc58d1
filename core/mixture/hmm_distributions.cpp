#include "core/mixture/hmm_distributions.h"

#include "core/hmm/forward_backward.h"
#include "core/hmm/viterbi.h"

namespace trellis {
namespace {

constexpr int mostPaths = 100'000;

std::vector<Component> byState(const Vector& weights) {
    std::vector<Component> components;
    for (int state = 0; state < weights.size(); ++state)
        if (weights[state] > 0)
            components.push_back({{state}, weights[state]});
    return components;
}

Result<std::vector<Component>> byPath(const Hmm& model, int frames) {
    std::vector<Component> paths = byState(model.start);
    for (int frame = 1; frame < frames; ++frame) {
        std::vector<Component> longer;
        for (const Component& path : paths) {
            for (const Component& next : byState(model.transitions.row(path.states.back()).transpose())) {
                longer.push_back({path.states, path.weight * next.weight});
                longer.back().states.push_back(next.states.front());
            }
            if (sizeOf(longer) > mostPaths)
                return fail("", "there are more than {} paths to list; give fewer observations", mostPaths);
        }
        paths = std::move(longer);
    }
    return paths;
}

} // namespace

Result<std::vector<Component>> componentsOf(const Hmm& model, Distribution distribution, const SeriesRef& observations,
                                            std::vector<int>& givenPath) {
    constexpr int mostFrames = 30;
    const int frames = observations->frames();
    if (kindOf(model.outputs) != OutputKind::gaussian || dimensionOf(model.outputs) != 1)
        return fail("the model", "it must have one Gaussian in each state, over one feature");
    if (frames < 2 || frames > mostFrames)
        return fail("the observations", "there must be 2 to {}", mostFrames);
    Hmm endless = model;
    endless.exit.setZero();
    endless.start /= endless.start.sum();
    for (int state = 0; state < model.states(); ++state) {
        auto row = endless.transitions.row(state);
        row[state] += row.sum() == 0 ? 1 : 0;
        row /= row.sum();
    }
    const StateGraph graph = stateGraph(endless, EndRule::any).value();
    const auto scores = FrameScores::make(model.outputs, observations);
    TRELLIS_CHECK(scores);
    givenPath = viterbi(graph, *scores).path;
    if (givenPath.empty())
        return fail("the observations", "the model cannot produce them");
    switch (distribution) {
    case Distribution::givenLastState: return byState(endless.transitions.row(givenPath[frames - 2]).transpose());
    case Distribution::pairGivenStates: return std::vector<Component>{{{givenPath[frames - 2], givenPath.back()}}};
    case Distribution::whole: return byPath(endless, frames);
    case Distribution::givenPast: // a share too small for a double is still a component
        return byState(ForwardBackward(graph, *scores).logPredicted(frames - 1).unaryExpr([](double log) {
            return log == logZero ? 0 : std::max(std::exp(log), std::numeric_limits<double>::min());
        }));
    case Distribution::givenAllStates: return std::vector<Component>{{givenPath}};
    default:
        for (int frame = 1; frame < frames && distribution == Distribution::last; ++frame)
            endless.start = (endless.transitions.transpose() * endless.start).eval();
        return byState(endless.start);
    }
}

Gaussian gaussianOf(const Hmm& model, const Component& component) {
    const int size = sizeOf(component.states);
    Gaussian joint{Vector(size), Matrix::Zero(size, size), component.weight};
    for (int k = 0; k < size; ++k) {
        const Gaussian& own = std::get<GaussianOutputs>(model.outputs).mixtures[component.states[k]].front();
        joint.mean[k] = own.mean[0];
        joint.covariance(k, k) = own.covariance(0, 0);
    }
    return joint;
}

} // namespace trellis
