#pragma once

#include "core/problem.h"

#include <functional>
#include <string_view>
#include <vector>

/// Lists of words, such as grammars and lexicons, as typed or as a spreadsheet saves them.
namespace trellis {

using Parts = std::vector<std::string_view>;
/// For each column, the names that it may have. A header needs the first two.
using Headings = std::vector<std::vector<std::string_view>>;
using RowTaker = std::function<Status(Parts)>;

/// Gives the words of each row. A table is read by its header, and a plain list as `cells` cells and then the rest.
Status forEachRow(std::string_view text, int cells, const Headings& headings, const RowTaker& take);

} // namespace trellis
