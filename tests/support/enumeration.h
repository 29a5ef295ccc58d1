#pragma once

#include "core/hmm/model.h"
#include "core/series.h"

/// The textbook formulas, sharing no code with the kernels.
namespace trellis::test {

double plainProbability(const Hmm& model, const Series& series, EndRule rule, const std::vector<int>& path);
std::vector<std::vector<int>> everyPath(int states, int frames);

} // namespace trellis::test
