#pragma once

#include "core/density/outputs.h"

#include <memory>

namespace trellis {

/// A hidden Markov model as its user typed it: plain probabilities, never renormalised. States count from 0.
struct Hmm {
    std::string name;
    std::vector<std::string> stateNames; ///< one per state; an unnamed state's is empty
    Vector start;
    Matrix transitions; ///< from row to column
    Vector exit;        ///< all zero in a model with no exits
    Outputs outputs;

    [[nodiscard]] int states() const { return start.size(); }
    [[nodiscard]] bool hasExits() const { return (exit.array() > 0).any(); }

    /// A state's ways out, which sum to 1: its row of transitions, then its exit.
    [[nodiscard]] Vector leaving(int state) const;
    void setLeaving(int state, const Vector& probabilities);

    /// The mean number of frames in a visit, 1 / (1 − a_ss); infinite in a state that is never left.
    [[nodiscard]] double expectedDuration(int state) const;
};

using HmmRef = std::shared_ptr<const Hmm>;

/// How a path may end.
enum class EndRule {
    exit,  ///< through an exit, whose probability multiplies its score
    final, ///< in a state that has an exit (with no exits, the last state), at no cost
    any,   ///< anywhere, at no cost
};

inline EndRule defaultEndRule(const Hmm& model) {
    return model.hasExits() ? EndRule::exit : EndRule::any;
}

Status validate(const Hmm& model);

} // namespace trellis
