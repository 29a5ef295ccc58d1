#include "core/hmm/model.h"

#include "core/limits.h"

namespace trellis {
namespace {

Status checkSizes(const Hmm& model) {
    const int states = model.transitions.rows();
    if (states < 1 || states > limits::states)
        return fail("transitions", "a model has 1 to {} states, not {}", limits::states, states);
    if (model.transitions.cols() != states)
        return fail("transitions", "has {} of {}; it must be square", counted(states, "row"),
                    counted(model.transitions.cols(), "value"));
    for (const auto& [key, size] :
         {std::pair{"start", model.start.size()}, {"exit", model.exit.size()}, {"states", sizeOf(model.stateNames)}})
        if (size != states)
            return fail(key, "has {} but the transitions have {}", counted(size, "value"), counted(states, "state"));
    return {};
}

bool columnsSumToOne(const Hmm& model) {
    return ((model.transitions.colwise().sum().transpose() + model.exit).array() - 1).abs().maxCoeff() <= sumTolerance;
}

} // namespace

Vector Hmm::leaving(int state) const {
    Vector probabilities(states() + 1);
    probabilities << transitions.row(state).transpose(), exit[state];
    return probabilities;
}

void Hmm::setLeaving(int state, const Vector& probabilities) {
    transitions.row(state) = probabilities.head(states()).transpose();
    exit[state] = probabilities[states()];
}

double Hmm::expectedDuration(int state) const {
    const double stay = transitions(state, state);
    return stay >= 1 ? infinity : 1 / (1 - stay);
}

Status validate(const Hmm& model) {
    TRELLIS_CHECK(checkSizes(model));
    TRELLIS_CHECK(within("start", checkDistribution(model.start)));
    for (int state = 0; state < model.states(); ++state) {
        Status row = checkDistribution(model.leaving(state));
        if (row)
            continue;
        if (columnsSumToOne(model))
            row.error().cause += "; the columns do, so the matrix may be transposed";
        return within(fmt::format("transitions row {}{}", state + 1, model.exit[state] != 0 ? " with its exit" : ""),
                      row);
    }
    return within("emission", validate(model.outputs, model.states()));
}

} // namespace trellis
