#pragma once

#include <string_view>
#include <vector>

namespace trellis {

/// A sample of x matched with a sample of y; both count from 0.
struct Pair {
    int i = 0;
    int j = 0;

    bool operator==(const Pair&) const = default;
    Pair operator-(Pair back) const { return {i - back.i, j - back.j}; }
};

/// One way into cell (i, j): D(i, j) = D((i, j) − from) + Σ weight · c((i, j) − back).
struct Move {
    struct Term {
        Pair back;
        double weight = 1;
    };

    Pair from;
    std::vector<Term> terms; ///< in the order of the path, so the last is the cell itself
};

/// The data that runs, prints and draws the recurrence. D(0, 0) = c(0, 0) in all of them.
struct StepPattern {
    std::string_view key; ///< as in R's dtw, in lower case
    std::string_view label;
    std::vector<Move> moves; ///< of moves that tie, the first is taken

    /// The most anti-diagonals that a move crosses.
    [[nodiscard]] int depth() const;
    /// Whether a move pays for any cell but its last.
    [[nodiscard]] bool passesCells() const;
};

/// The first is the lecture's.
const std::vector<StepPattern>& stepPatterns();

} // namespace trellis
