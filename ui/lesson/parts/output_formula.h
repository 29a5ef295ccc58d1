#pragma once

#include "core/hmm/model.h"
#include "core/series.h"
#include "ui/lesson/working.h"

namespace trellis {

/// Whether numbers are shown as probabilities, which multiply, or as their logs, which add.
struct Domain {
    bool logs = false;

    [[nodiscard]] Text value(double logValue) const { return logs ? logNumber(logValue) : fromLog(logValue); }
    /// " × factor", or in logs " + term" or " − term".
    [[nodiscard]] Text times(double logValue, Ink ink, const Tag& tag) const;
    /// The name of a quantity, after "ln " in logs.
    [[nodiscard]] Text name(const Text& symbol) const { return logs ? "ln " + symbol : symbol; }
};

/// b_S2(3).
Text outputSymbol(const Series& series, int frame, int state);

/// Where a state's output for a frame comes from.
Working explainOutput(const Hmm& model, const Series& series, int frame, int state, double logOutput, Domain domain);

} // namespace trellis
