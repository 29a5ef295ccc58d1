#pragma once

#include "core/dtw/cost_table.h"

#include <optional>
#include <span>

/// D(0, 0) = c(0, 0), and D(i, j) is the least that a move of the step pattern gives, within the band.
namespace trellis {

struct Warp {
    CostTable table;
    std::vector<Pair> path; ///< every cell paid for, from (0, 0); empty where there is no path
    std::vector<int> moves; ///< the place in `path` at which each move ends, and first 0
    bool tied = false;      ///< another path costs the same

    [[nodiscard]] double cost() const { return table.total(); }
};

Warp dtw(WarpProblem problem, const Job& job = {});

/// What one move would make of a cell.
struct WarpCandidate {
    const Move* move = nullptr;
    double before = 0; ///< D where it starts
    double total = 0;
    bool isBest = false; ///< several are, in a tie; the first of them is chosen
};

/// The moves that reach a cell at a finite cost, in the pattern's order.
std::vector<WarpCandidate> candidatesInto(const CostTable& table, Pair cell);

/// The cost of a path from (0, 0) so far, or ∞ if it leaves the band or is not made of the pattern's moves.
double pathCost(const CostTable& table, std::span<const Pair> path);

/// The least whole radius at which the problem's shape of band has a path, unless finding it would take too long.
std::optional<int> leastRadius(WarpProblem problem, const Job& job = {});

/// The local costs of matching sample t with sample t, summed up to each t, with zeros after the shorter series.
std::vector<double> paddedCosts(const WarpProblem& problem);

/// What the cost is divided by.
enum class Normalisation { none, lengths, firstLength, pathLength };

double divisorOf(Normalisation normalisation, const Warp& warp);
/// The cost over its divisor, and the root of that if the costs are squares.
double distanceOf(double total, Cost cost, double divisor = 1);

/// Whether two costs differ by no more than rounding.
bool costsTie(double cost, double least);

} // namespace trellis
