#include "core/dtw/dtw.h"

#include "core/limits.h"

#include <algorithm>
#include <utility>

namespace trellis {
namespace {

/// No move starts farther back than this in i or in j.
constexpr int longestMove = 3;

/// The part of a table that ends at a cell.
class Neighbourhood {
public:
    Neighbourhood(const CostTable& table, Pair last, int reach)
        : table_(&table), first_{std::max(0, last.i - reach), std::max(0, last.j - reach)},
          values_(table.block(first_, last)) {}

    [[nodiscard]] bool serves(Pair cell) const {
        return std::max(0, cell.i - longestMove) >= first_.i && std::max(0, cell.j - longestMove) >= first_.j;
    }

    void findCandidates(Pair cell, std::vector<WarpCandidate>& candidates) const {
        const WarpProblem& problem = table_->problem();
        candidates.clear();
        double least = infinity;
        for (const Move& move : problem.pattern->moves) {
            const Pair from = cell - move.from;
            if (from.i < 0 || from.j < 0)
                continue;
            const double before = values_(from.i - first_.i, from.j - first_.j);
            double total = before;
            for (const auto& [back, weight] : move.terms)
                total += table_->region().contains(cell - back) ? weight * problem.localCost(cell - back) : infinity;
            if (total < infinity)
                candidates.push_back({&move, before, total});
            least = std::min(least, total);
        }
        for (WarpCandidate& candidate : candidates)
            candidate.isBest = costsTie(candidate.total, least);
    }

private:
    const CostTable* table_;
    Pair first_;
    Matrix values_;
};

void traceWarp(Warp& warp) {
    const int reach = warp.table.interval() / 2 + 2 * longestMove;
    Pair cell{warp.table.region().n() - 1, warp.table.region().m() - 1};
    Neighbourhood near(warp.table, cell, reach);
    std::vector<WarpCandidate> candidates;
    while (cell != Pair()) {
        if (!near.serves(cell))
            near = Neighbourhood(warp.table, cell, reach);
        near.findCandidates(cell, candidates);
        const Move& move = *std::ranges::find(candidates, true, &WarpCandidate::isBest)->move;
        warp.tied = warp.tied || std::ranges::count(candidates, true, &WarpCandidate::isBest) > 1;
        warp.moves.push_back(sizeOf(warp.path));
        for (int term = sizeOf(move.terms) - 1; term >= 0; --term)
            warp.path.push_back(cell - move.terms[term].back);
        cell = cell - move.from;
    }
    warp.moves.push_back(sizeOf(warp.path));
    warp.path.push_back(cell);
    std::ranges::reverse(warp.path);
    std::ranges::reverse(warp.moves);
    for (int& place : warp.moves)
        place = sizeOf(warp.path) - 1 - place;
}

} // namespace

Warp dtw(WarpProblem problem, const Job& job) {
    Warp warp{CostTable(std::move(problem), job)};
    if (warp.cost() < infinity)
        traceWarp(warp);
    return warp;
}

std::vector<WarpCandidate> candidatesInto(const CostTable& table, Pair cell) {
    std::vector<WarpCandidate> candidates;
    Neighbourhood(table, cell, longestMove).findCandidates(cell, candidates);
    return candidates;
}

double pathCost(const CostTable& table, std::span<const Pair> path) {
    if (path.empty() || path.front() != Pair() ||
        !std::ranges::all_of(path, [&](Pair cell) { return table.region().contains(cell); }))
        return infinity;
    // The same cells can be cut into moves in several ways.
    std::vector<double> upTo(path.size(), infinity);
    upTo[0] = table.problem().localCost({});
    for (int end = 1; end < sizeOf(path); ++end) {
        for (const Move& move : table.problem().pattern->moves) {
            int at = end - sizeOf(move.terms);
            double total = at >= 0 && path[at] == path[end] - move.from ? upTo[at] : infinity;
            for (const auto& [back, weight] : move.terms)
                total += total < infinity && path[++at] == path[end] - back
                             ? weight * table.problem().localCost(path[at])
                             : infinity;
            upTo[end] = std::min(upTo[end], total);
        }
    }
    return upTo.back();
}

std::optional<int> leastRadius(WarpProblem problem, const Job& job) {
    const int n = problem.x->frames();
    const int m = problem.y->frames();
    if (problem.band.shape == BandShape::itakura)
        return std::nullopt;
    const auto hasPath = [&](int radius) {
        problem.band.radii = {1.0 * radius};
        return CostTable(problem, job).total() < infinity;
    };
    int failing = problem.band.shape == BandShape::diagonal ? std::abs(n - m) - 1 : -1;
    int working = failing + 1;
    for (int leap = 1;; leap *= 2) {
        if (Region({problem.band.shape, {1.0 * working}}, n, m).cells() > limits::warpCells / 10)
            return std::nullopt;
        if (hasPath(working))
            break;
        if (working >= std::max(n, m))
            return std::nullopt;
        failing = std::exchange(working, working + leap);
    }
    while (working - failing > 1) {
        const int middle = (failing + working) / 2;
        (hasPath(middle) ? working : failing) = middle;
    }
    return working;
}

std::vector<double> paddedCosts(const WarpProblem& problem) {
    const int length = std::max(problem.x->frames(), problem.y->frames());
    const auto padded = [&](const Series& series) {
        Matrix values = Matrix::Zero(length, series.dimension());
        values.topRows(series.frames()) = series.values;
        return std::make_shared<const Series>(Series{std::move(values)});
    };
    const WarpProblem level{padded(*problem.x), padded(*problem.y), problem.cost};
    std::vector<double> sums(length);
    for (int t = 0; t < length; ++t)
        sums[t] = (t == 0 ? 0 : sums[t - 1]) + level.localCost({t, t});
    return sums;
}

double divisorOf(Normalisation normalisation, const Warp& warp) {
    switch (normalisation) {
    case Normalisation::lengths: return warp.table.region().n() + warp.table.region().m();
    case Normalisation::firstLength: return warp.table.region().n();
    case Normalisation::pathLength: return std::max(1, sizeOf(warp.path));
    default: return 1;
    }
}

double distanceOf(double total, Cost cost, double divisor) {
    return cost == Cost::squared ? std::sqrt(total / divisor) : total / divisor;
}

bool costsTie(double cost, double least) {
    return cost < infinity && cost <= least * (1 + 16 * std::numeric_limits<double>::epsilon());
}

} // namespace trellis
