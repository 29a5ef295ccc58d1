#include "core/hmm/editing.h"

#include <algorithm>
#include <numeric>

namespace trellis {
namespace {

/// Takes the binary dust off a computed probability, so that 1 − 0.7 is saved and shown as 0.3.
double withoutDust(double probability) {
    const double rounded = std::round(probability * 1e12) / 1e12;
    return std::abs(rounded - probability) < 1e-13 * probability ? rounded : probability;
}

Outputs outputsInOrder(Outputs outputs, const std::vector<int>& order) {
    const auto pick = [&](Matrix& rows) { rows = rows(order, Eigen::all).eval(); };
    std::visit(Overloaded{[&](LookupOutputs& lookup) { pick(lookup.values); },
                          [&](UniformOutputs& uniform) {
                              pick(uniform.low);
                              pick(uniform.high);
                          },
                          [&](GaussianOutputs& gaussians) {
                              const auto before = std::exchange(gaussians.mixtures, {});
                              for (const int state : order)
                                  gaussians.mixtures.push_back(before[state]);
                          }},
               outputs);
    return outputs;
}

std::vector<int> presentOrder(const Hmm& model) {
    std::vector<int> order(model.states());
    std::iota(order.begin(), order.end(), 0);
    return order;
}

/// Where a state leads in a topology; `states` stands for the exit.
std::vector<int> successors(Topology topology, int state, int states, bool exits) {
    std::vector<int> targets;
    const int last = states - 1;
    for (int to = 0; to < states; ++to) {
        const bool skip = topology == Topology::skips && to == state + 2;
        const bool back = topology == Topology::loop && state == last && to == 0;
        if (to != state && (to == state + 1 || skip || back || topology == Topology::fullyConnected))
            targets.push_back(to);
    }
    if (exits && state == last)
        targets.push_back(states);
    return targets;
}

} // namespace

Hmm inOrder(const Hmm& model, const std::vector<int>& order) {
    Hmm result{.name = model.name,
               .start = model.start(order),
               .transitions = model.transitions(order, order),
               .exit = model.exit(order),
               .outputs = outputsInOrder(model.outputs, order)};
    for (const int state : order)
        result.stateNames.push_back(model.stateNames[state]);
    return result;
}

Vector withShare(Vector probabilities, int index, double value, int spare, std::span<const int> kept) {
    probabilities[index] = value;
    for (;; kept = kept.subspan(1)) {
        Vector free = probabilities;
        free[index] = 0;
        for (const int held : kept)
            free[held] = 0;
        const Vector fixed = probabilities - free;
        const double left = 1 - fixed.sum();
        if (free.sum() > 0 && left > -1e-12)
            return (fixed + free * (left < 1e-12 ? 0 : left / free.sum())).unaryExpr(&withoutDust);
        if (!kept.empty() && free.sum() == 0 && std::abs(left) <= sumTolerance)
            return probabilities;
        if (kept.empty()) {
            probabilities[spare] += withoutDust(left);
            return probabilities;
        }
    }
}

Hmm withTransition(Hmm model, int from, int to, double probability) {
    const int spare = to == from ? from + 1 : from;
    model.setLeaving(from, withShare(model.leaving(from), to, probability, spare));
    return model;
}

Hmm withStart(Hmm model, int state, double probability) {
    model.start = withShare(model.start, state, probability, (state + 1) % model.states());
    return model;
}

Hmm withStateAfter(const Hmm& model, int state) {
    std::vector<int> order = presentOrder(model);
    const int added = state + 1;
    order.insert(order.begin() + added, state);
    Hmm result = inOrder(model, order);
    const double stay = model.transitions(state, state);
    result.stateNames[added].clear();
    result.start[added] = 0;
    result.transitions.col(added).setZero();
    result.transitions(added, state) = 0;
    result.transitions(added, added) = stay;
    result.setLeaving(state, Vector::Zero(result.states() + 1));
    result.transitions(state, state) = stay < 1 ? stay : 0.5;
    result.transitions(state, added) = withoutDust(1 - result.transitions(state, state));
    return result;
}

Hmm withoutState(const Hmm& model, int state) {
    Hmm bypassed = model;
    Vector onward = model.leaving(state);
    onward[state] = 0;
    for (int from = 0; from < model.states(); ++from) {
        Vector row = model.leaving(from);
        const double into = std::exchange(row[state], 0);
        if (onward.sum() > 0)
            row += onward * (into / onward.sum());
        else
            row[from] += into;
        bypassed.setLeaving(from, row.unaryExpr(&withoutDust));
    }
    Vector entered = onward.head(model.states());
    if (entered.sum() == 0)
        entered[state == 0 ? 1 : 0] = 1;
    bypassed.start = (model.start + entered * (model.start[state] / entered.sum())).unaryExpr(&withoutDust);
    std::vector<int> order = presentOrder(model);
    order.erase(order.begin() + state);
    return inOrder(bypassed, order);
}

Hmm withStateMoved(const Hmm& model, int state, int position) {
    std::vector<int> order = presentOrder(model);
    order.erase(order.begin() + state);
    order.insert(order.begin() + position, state);
    return inOrder(model, order);
}

Hmm withTopology(Hmm model, Topology topology) {
    const int states = model.states();
    const bool exits = model.hasExits();
    for (int state = 0; state < states; ++state) {
        const std::vector<int> targets = successors(topology, state, states, exits);
        const double before = model.transitions(state, state);
        const double stay = before < 1 ? before : 0.8;
        Vector row = Vector::Zero(states + 1);
        row[state] = targets.empty() ? 1 : stay;
        for (const int to : targets)
            row[to] = withoutDust((1 - stay) / sizeOf(targets));
        model.setLeaving(state, row);
    }
    model.start = topology == Topology::fullyConnected ? Vector(Vector::Constant(states, 1.0 / states))
                                                       : Vector(Vector::Unit(states, 0));
    return model;
}

Series typicalSeries(const Hmm& model) {
    Series series{.reading = "synthetic: typical of each state in turn"};
    Matrix typical(model.states(), dimensionOf(model.outputs));
    for (int state = 0; state < model.states(); ++state)
        std::visit(
            Overloaded{
                [&](const LookupOutputs& lookup) {
                    int likeliest = 0;
                    lookup.values.row(state).array().isNaN().select(0.0, lookup.values.row(state)).maxCoeff(&likeliest);
                    const auto numbers = lookup.numbers();
                    typical(state, 0) = numbers ? (*numbers)[likeliest] : likeliest;
                    if (!numbers)
                        series.words = lookup.symbols;
                },
                [&](const UniformOutputs& uniform) {
                    typical.row(state) = (uniform.low.row(state) + uniform.high.row(state)) / 2;
                },
                [&](const GaussianOutputs& gaussians) {
                    typical.row(state) = gaussians.mixtures[state].front().mean.transpose();
                }},
            model.outputs);
    std::vector<int> visits;
    for (int state = 0; state < model.states(); ++state)
        visits.insert(visits.end(), model.transitions(state, state) > 0 ? 2 : 1, state);
    series.values = typical(visits, Eigen::all);
    return series;
}

} // namespace trellis
