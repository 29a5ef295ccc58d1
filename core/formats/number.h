#pragma once

#include "core/problem.h"

#include <optional>
#include <string_view>

namespace trellis {

/// A finite number as people type it: 0.5, .5, 0,5, −3, 1/3, 20%, 1e-4, 1.42 × 10^-5, 1,234.5.
std::optional<double> parseNumber(std::string_view text);

/// The same, with the reason why it is not one.
Result<double> readNumber(std::string_view text);

/// Whether text that is not a number was probably meant as one: "4O", "3..5", "NaN".
bool looksLikeNumber(std::string_view text);

/// Whether text stands for a missing value: nothing, "NaN", "NA".
bool isMissingValue(std::string_view text);

/// The start of a long text, for quoting in a message.
std::string excerpt(std::string_view text);

} // namespace trellis
