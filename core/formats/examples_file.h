#pragma once

#include "core/dtw/neighbours.h"
#include "core/problem.h"

#include <optional>

namespace trellis {

/// A series a row, label first, as in the UCR archive. Rows may differ in length, or be padded with NaN.
Result<Examples> parseExamples(std::string_view text);

/// The table of file names and labels in a folder, if it has one.
std::optional<std::string> labelTableIn(const std::string& folder);

/// Such a file; or a label table, or its folder, with a file for each series beside it or in a folder below.
Result<Examples> readExamples(const std::string& path);

} // namespace trellis
