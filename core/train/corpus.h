#pragma once

#include "core/problem.h"
#include "core/series.h"

namespace trellis {

/// Examples laid end to end, so that a model's outputs are prepared once for all. No path runs from one to the next.
struct Corpus {
    SeriesRef frames;
    std::vector<std::string> names;
    std::vector<int> starts; ///< of each example, and then the end of the last
    /// Each feature's standard deviation; for a constant one, its magnitude or else 1. Floors are shares of it.
    Vector scale;
    std::vector<int> watched; ///< the frames whose shares training keeps, in order

    [[nodiscard]] int examples() const { return sizeOf(names); }
    [[nodiscard]] int length(int example) const { return starts[example + 1] - starts[example]; }
    [[nodiscard]] int shortest() const;
    [[nodiscard]] int longest() const;
    [[nodiscard]] int exampleOf(int frame) const;
    /// "example 2 (line 3)".
    [[nodiscard]] std::string place(int example) const;
    /// "3 sequences of 5 to 16 frames × 1, 35 frames in all".
    [[nodiscard]] std::string description() const;
};

/// Fails where the examples differ in their features.
Result<Corpus> corpusOf(const Examples& examples);

} // namespace trellis
