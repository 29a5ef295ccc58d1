#pragma once

#include "core/check/verdict.h"
#include "core/problem.h"

namespace trellis {

/// An answer as a student types it: any number that parseNumber() takes, however small, with raised digits or a root,
/// or a product of such factors and their powers.
Result<GivenNumber> parseGivenNumber(std::string_view text);

/// A path of states or cells, counted as it was typed: "1 1 2", "S1 S1 S2", "[0, 0, 1]", "(1, 1) (2, 1)", or the
/// states' own names, which count from 1.
Result<std::vector<int>> parseGivenPath(std::string_view text, const std::vector<std::string>& names);

} // namespace trellis
