#pragma once

#include "ui/labs/viterbi/decoding.h"
#include "ui/lesson/parts/hmm_pages.h"
#include "ui/lesson/parts/hmm_words.h"

namespace trellis::viterbi_lab {

/// Puts one model's steps into formulas and sentences.
class Narrator {
public:
    Narrator(const Decoding& decoding, int model, Domain domain)
        : decoding_(decoding), model_(model), domain_(domain) {}

    [[nodiscard]] Working reachable() const;
    [[nodiscard]] Working possible() const;
    [[nodiscard]] Working transitions() const;
    [[nodiscard]] Working output(Cell cell) const { return explainNodeOutput(decoding_, cell, domain_); }
    [[nodiscard]] Working score(Cell cell) const;
    [[nodiscard]] Working ending() const;
    [[nodiscard]] Working backtrace(int frame) const;
    [[nodiscard]] Working result() const;

    /// The ways into a cell, best first.
    [[nodiscard]] TableFigure predecessors(Cell cell) const;
    /// A path's probability, factor by factor.
    [[nodiscard]] Text product(std::span<const int> path, const PathScore& score) const;

private:
    [[nodiscard]] Text delta(Cell cell) const;
    [[nodiscard]] Text maximum(std::vector<Candidate> candidates, int frame, int to) const;
    [[nodiscard]] Text whyChosen(const std::vector<Candidate>& candidates, Cell cell) const;

    const Decoding& decoding_;
    int model_;
    Domain domain_;
};

/// P*, the probability of the best path.
Text bestSymbol();
/// The names of the states visited, run together, where each is one character; otherwise nothing.
std::string spelling(const Decoding& decoding);
} // namespace trellis::viterbi_lab
