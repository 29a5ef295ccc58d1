#pragma once

#include "ui/labs/posterior/run.h"
#include "ui/lesson/parts/hmm_words.h"

namespace trellis::posterior_lab {

/// Puts one model's steps into formulas and sentences. Sums are always shown as plain numbers: logs do not add up.
class Narrator {
public:
    Narrator(const Inference& inference, int model) : of_(inference), sums_(inference.sums), model_(model) {}

    [[nodiscard]] Working alpha(Cell cell) const;
    [[nodiscard]] Working total() const;
    /// Stage 0 predicts, 1 weighs and 2 normalises; the formula follows one state.
    [[nodiscard]] Working belief(Cell cell, int stage) const;
    [[nodiscard]] Working beta(Cell cell) const;
    [[nodiscard]] Working gamma(Cell cell) const;
    /// For the edge that arrives at `frame`.
    [[nodiscard]] Working xi(int frame, int from, int to) const;
    [[nodiscard]] Working states() const;
    [[nodiscard]] Working question(int which, const Picks& picks) const;

private:
    [[nodiscard]] Text node(double logValue, Cell cell) const;
    [[nodiscard]] Text arc(int frame, int from, int to) const;
    [[nodiscard]] Text output(Cell cell) const;
    /// The sum over the arcs into a cell, of values in the column before.
    [[nodiscard]] Text sumInto(Cell cell, const Vector& logBefore) const;

    const Inference& of_;
    const ForwardBackward& sums_;
    int model_;
};

/// P(O).
Text likelihoodSymbol();

} // namespace trellis::posterior_lab
