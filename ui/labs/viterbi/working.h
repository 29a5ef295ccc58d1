#pragma once

#include "ui/labs/viterbi/decoding.h"
#include "ui/lesson/figure.h"
#include "ui/lesson/parts/output_formula.h"

namespace trellis::viterbi_lab {

/// Puts one model's steps into formulas and sentences.
class Narrator {
public:
    Narrator(const Decoding& decoding, int model, Domain domain)
        : decoding_(decoding), model_(model), domain_(domain) {}

    [[nodiscard]] Working reachable() const;
    [[nodiscard]] Working possible() const;
    [[nodiscard]] Working transitions() const;
    /// The factor on an edge: the entry at frame 0, and the exit after the last.
    [[nodiscard]] Working edge(int frame, int from, int to) const;
    [[nodiscard]] Working output(Cell cell) const;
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
/// "S1 S1 S2", with the middle left out of a long one.
std::string pathText(std::span<const int> path, int most);
/// The names of the states visited, run together, where each is one character; otherwise nothing.
std::string spelling(const Decoding& decoding);
/// Why a decoding has no path.
std::string noPathReason(const Decoding& decoding);

} // namespace trellis::viterbi_lab
