#pragma once

#include "core/check/answers.h"
#include "core/dtw/dtw.h"

namespace trellis {

/// The value asked for is the distance. Where that has a root, the accumulated cost under it is right too.
Answers answersTo(const WarpProblem& problem, Normalisation normalisation);

} // namespace trellis
