#pragma once

#include "core/check/verdict.h"
#include "core/job.h"
#include "core/problem.h"

namespace trellis {

/// Finds a table's first wrong cell and its likely cause. The table may be transposed, have an index, or for DTW a
/// border; it may hold probabilities or logs to any usual base, as they are or scaled frame by frame. Fails where its
/// size fits the problem in no way.
Result<Verdict> judgeTable(const Answers& answers, const GivenTable& given, const Job& job = {});

} // namespace trellis
