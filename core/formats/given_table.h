#pragma once

#include "core/check/verdict.h"
#include "core/job.h"
#include "core/problem.h"

namespace trellis {

/// A table from a student's own program, as text or NumPy's .npy. It may hold infinities and blanks, and titles, a
/// header and names at the start of its rows are passed over. Its precision is what its digits, or its type, allow.
Result<GivenTable> readGivenTable(const std::string& path, const Job& job = {});

} // namespace trellis
