#pragma once

#include "core/check/verdict.h"
#include "core/problem.h"

namespace trellis {

inline bool isNpy(std::string_view bytes) {
    return bytes.starts_with("\x93NUMPY");
}

/// A .npy array of one or two dimensions.
Result<GivenTable> parseNpy(std::string_view bytes);

/// The array as a table that every reader of text takes, with each value exact.
Result<std::string> npyAsText(std::string_view bytes);

} // namespace trellis
