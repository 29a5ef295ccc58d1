#pragma once

#include <cstdint>

/// Input past these sizes is refused before any work is done. docs/formats.md states them for users.
namespace trellis::limits {

constexpr int states = 2'000;
constexpr int models = 200;
constexpr int dimensions = 500;
constexpr int jsonDepth = 32;
constexpr std::int64_t fileBytes = 256'000'000;
constexpr std::int64_t trellisCells = 250'000'000; ///< states × frames over all models: 2 GB of scores
constexpr double magnitude = 1e100;                ///< so that sums of squares stay finite

} // namespace trellis::limits
