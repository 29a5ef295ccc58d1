#pragma once

#include "core/check/answers.h"
#include "core/hmm/model.h"
#include "core/series.h"

namespace trellis {

enum class HmmTable { delta, alpha, beta, filtered, gamma };

struct HmmQuestion {
    HmmRef model;
    SeriesRef observations;
    EndRule endRule = EndRule::any;
    HmmTable table = HmmTable::delta;
    /// The cell whose value is asked for. With none, the value is P* for δ and otherwise P(O).
    std::optional<Cell> at;
};

/// Each wrong answer is the core's own algorithm on a misread problem, or its right table put to a wrong use. The model
/// must fit the observations.
Answers answersTo(const HmmQuestion& question);

} // namespace trellis
