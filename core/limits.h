#pragma once

#include <cstdint>

/// Input past these sizes is refused before any work is done. docs/formats.md states them for users.
namespace trellis::limits {

constexpr int states = 2'000;
constexpr int models = 200;
constexpr int dimensions = 500;
constexpr int symbols = 10'000; ///< that training finds in the data
constexpr int components = 64;
constexpr int updates = 10'000;
constexpr int restarts = 100;
constexpr double trainingNumbers = 1e9; ///< in the models of every update
constexpr int slides = 1'000;
constexpr int jsonDepth = 32;
constexpr std::int64_t fileBytes = 256'000'000;
constexpr std::int64_t givenTableBytes = 600'000'000; ///< a student's whole table, to be checked
constexpr std::int64_t trellisCells = 250'000'000;    ///< states × frames over all models: 2 GB of scores
constexpr std::int64_t warpCells = 2'000'000'000;     ///< within the band; ten times as many cells × features
constexpr std::int64_t tableCells = 250'000'000;      ///< in a CSV file that is written
constexpr std::int64_t latexCells = 50'000;
constexpr int trainingSeries = 10'000;
constexpr double neighbourCells = 5e12; ///< to compare one set with another
constexpr std::int64_t audioBytes = 128'000'000;
constexpr int audioSamples = 60'000'000; ///< ten minutes at 96 kHz
constexpr int lowestRate = 4'000;
constexpr int highestRate = 1'000'000;
constexpr int whistles = 1'000;
constexpr double whistleSeconds = 20;
constexpr int recordings = 20'000; ///< in a folder
constexpr int vocabulary = 2'000;  ///< words with a model each
constexpr int ngramOrder = 9;
constexpr int proseBytes = 20'000'000;  ///< to count n-grams in
constexpr double modelSetNumbers = 2e8; ///< in the covariances of an HTK file's models
constexpr int networkArcs = 20'000'000; ///< of a grammar, spelled out for its vocabulary
constexpr double magnitude = 1e100;     ///< so that sums of squares stay finite

} // namespace trellis::limits
