#include "ui/labs/dtw/working.h"

#include "ui/lesson/parts/warp_figure.h"

#include <algorithm>
#include <numeric>

namespace trellis::dtw_lab {
namespace {

constexpr int mostSummedTerms = 24;

Tag cellTag(Pair cell) {
    return {"cell", cell.i, cell.j};
}

std::string cellName(Pair cell) {
    return fmt::format("({}, {})", cell.i + 1, cell.j + 1);
}

Text valueOf(const char* letter, Pair cell) {
    return (italic(letter) + cellName(cell)).tagged(cellTag(cell));
}

Text weighted(double weight, const Text& term) {
    return weight == 1 ? term : number(weight) + " × " + term;
}

/// "(3 − 5)²", for the first features of two frames.
Text differenceOf(Cost cost, const Vector& x, const Vector& y) {
    constexpr int mostFeatures = 3;
    const bool squares = cost == Cost::squared || (cost == Cost::euclidean && x.size() > 1);
    std::vector<Text> terms;
    for (int k = 0; k < std::min(x.size(), mostFeatures); ++k) {
        const Text gap =
            number(x[k]).in(inkOfX) + " − " + (y[k] < 0 ? "(" + number(y[k]) + ")" : number(y[k])).in(inkOfY);
        terms.push_back(squares ? "(" + gap + ")" + super("2") : "|" + gap + "|");
    }
    if (x.size() > mostFeatures)
        terms.emplace_back("…");
    return cost == Cost::euclidean && squares ? "√[" + joined(terms, " + ") + "]" : joined(terms, " + ");
}

Text differenceAt(const WarpProblem& problem, Pair cell) {
    return differenceOf(problem.cost, problem.x->values.row(cell.i).transpose(),
                        problem.y->values.row(cell.j).transpose());
}

bool hasUnitSteps(const StepPattern& pattern) {
    return !pattern.passesCells() &&
           std::ranges::all_of(pattern.moves, [](const Move& move) { return move.terms.back().weight == 1; });
}

Text minimumOf(const WarpProblem& problem, Pair cell, const std::vector<WarpCandidate>& candidates) {
    std::vector<Text> terms;
    for (const WarpCandidate& candidate : candidates) {
        Text term = number(candidate.before).tagged(cellTag(cell - candidate.move->from));
        for (const auto& [back, weight] : candidate.move->terms)
            if (!hasUnitSteps(*problem.pattern))
                term += " + " + weighted(weight, number(problem.localCost(cell - back)).tagged(cellTag(cell - back)));
        terms.push_back(term.bold(candidate.isBest && candidates.size() > 1));
    }
    return terms.size() == 1 ? terms.front() : "min( " + joined(terms, ",  ") + " )";
}

std::string wayIn(const Move& move) {
    if (move.from == Pair{1, 1})
        return "diagonally, as both series move on";
    if (move.from == Pair{1, 0})
        return "from the left, as y waits for x";
    if (move.from == Pair{0, 1})
        return "from below, as x waits for y";
    return fmt::format("by {} in x and {} in y", counted(move.from.i, "sample"), move.from.j);
}

/// The local costs along a path, where each counts once and there are few; otherwise nothing.
Text summedCosts(const WarpProblem& problem, std::span<const Pair> path) {
    std::vector<Text> terms;
    for (const Pair cell :
         hasUnitSteps(*problem.pattern) && sizeOf(path) <= mostSummedTerms ? path : std::span<const Pair>())
        terms.push_back(number(problem.localCost(cell)).tagged(cellTag(cell)));
    return joined(terms, " + ");
}

Text shifted(const char* index, int back) {
    return back == 0 ? italic(index) : italic(index) + "−" + std::to_string(back);
}

Text fraction(int above, int below) {
    const int common = std::gcd(above, below);
    return above == below    ? ""
           : below == common ? fmt::format("{}·", above / common)
                             : fmt::format("{}/{}·", above / common, below / common);
}

} // namespace

Working explainLocalCost(const WarpProblem& problem, Pair cell) {
    return {valueOf("c", cell) + " = " + equation(differenceAt(problem, cell), number(problem.localCost(cell)).bold()),
            "A cell matches one sample of each series: here " +
                (italic("x") + sub(std::to_string(cell.i + 1))).in(inkOfX) + " with " +
                (italic("y") + sub(std::to_string(cell.j + 1))).in(inkOfY) + ". Its cost says how badly they fit."};
}

Working explainAccumulated(const DtwRun& run, Pair cell) {
    const WarpProblem& problem = run.problem();
    const Text total = number(run.warp().table.block(cell, cell)(0, 0));
    if (!run.region().contains(cell))
        return {equation(valueOf("D", cell), total), "This cell lies outside the band, so it is never computed."};
    if (cell == Pair())
        return {valueOf("D", cell) + " = " + equation(differenceAt(problem, cell), total),
                "D is the least cost of any path from the corner to a cell. Every path starts by matching the first "
                "samples."};
    const auto candidates = candidatesInto(run.warp().table, cell);
    if (candidates.empty())
        return {equation(valueOf("D", cell), total), "No allowed step leads here from a cell that a path can reach."};
    const Text minimum = minimumOf(problem, cell, candidates);
    const Move& best = *std::ranges::find(candidates, true, &WarpCandidate::isBest)->move;
    const bool tied = std::ranges::count(candidates, true, &WarpCandidate::isBest) > 1;
    return {
        valueOf("D", cell) + " = " +
            equation(hasUnitSteps(*problem.pattern) ? differenceAt(problem, cell) + " + " + minimum : minimum, total),
        candidates.size() == 1 ? "The only way here is " + wayIn(best) + "."
        : tied                 ? "A tie. The way that is kept comes " + wayIn(best) + "."
                               : "The cheapest way here comes " + wayIn(best) + "."};
}

Working explainBacktrace(const DtwRun& run, Pair cell, Pair from) {
    const auto candidates = candidatesInto(run.warp().table, cell);
    const bool tied = std::ranges::count(candidates, true, &WarpCandidate::isBest) > 1;
    return {"before " + cellName(cell) + ":  the winner of " + minimumOf(run.problem(), cell, candidates) + "  is  " +
                Text(cellName(from)).asResult().in(Ink::best).bold().tagged(cellTag(from)),
            tied ? "Several ways tie here, so another path is as good. The diagonal is preferred, then the way from "
                   "the left."
                 : "The path goes back the way that each cell's cost came. Every cell on it adds a match line."};
}

Text distanceText(const DtwRun& run, double total, double divisor) {
    const bool root = run.setup().cost == Cost::squared;
    Text value = number(distanceOf(total, run.setup().cost, divisor));
    if (std::isinf(total) || (!root && divisor == 1))
        return value;
    const Text inner = divisor == 1 ? number(total) : number(total) + " / " + number(divisor, 9);
    return equation(!root ? inner : inner.spans.size() == 1 ? "√" + inner : "√(" + inner + ")", value);
}

Working explainDistance(const DtwRun& run) {
    const Pair last{run.region().n() - 1, run.region().m() - 1};
    if (!run.hasPath())
        return {valueOf("D", last) + " = ∞: there is no path", capitalised(run.noPathReason()) + "."};
    const Text sum = summedCosts(run.problem(), run.warp().path);
    const Text total = number(run.warp().cost()).bold();
    return {sum.empty() ? equation(valueOf("D", last), total) : valueOf("D", last) + " = " + equation(sum, total),
            "The last cell holds the cost of the best path, so the distance is " +
                distanceText(run, run.warp().cost(), divisorOf(run.setup().normalisation, run.warp()))
                    .in(Ink::best)
                    .bold() +
                "." + (run.warp().tied ? " Other paths tie with it." : "")};
}

Working explainOwnPath(const DtwRun& run) {
    const std::vector<Pair>& path = run.ownPath();
    const Text yours = Text("yours").in(Ink::own).bold();
    if (path.empty())
        return {yours + ":  no cells yet",
                "Click cells, from the lower left corner to the upper right. A far cell is joined by a straight line."};
    const double total = pathCost(run.warp().table, path);
    const Text sum = summedCosts(run.problem(), path);
    if (std::isinf(total))
        return {yours + ":  not allowed",
                std::ranges::all_of(path, [&](Pair cell) { return run.region().contains(cell); })
                    ? "These cells are not made of the allowed steps, or not yet. Click on, or click a cell of your "
                      "path to go back."
                    : "The path leaves the band. Click a cell of your path to go back to it."};
    Working working{yours + ":  " + (sum.empty() ? number(total).bold() : equation(sum, number(total).bold()))};
    const double least = run.warp().table.block(path.back(), path.back())(0, 0);
    const bool complete = path.back() == Pair{run.region().n() - 1, run.region().m() - 1};
    working.sentence = (complete ? Text("It is complete, and ") : "So far, to " + cellName(path.back()) + ", it is ") +
                       (costsTie(total, least) ? Text("as cheap as any path.")
                                               : Text("dearer than the best, which costs ") + number(least) + ".");
    return working;
}

Working explainPadded(const DtwRun& run, int sample) {
    const auto frameOf = [&](const Series& series) -> Vector {
        return sample < series.frames() ? Vector(series.values.row(sample).transpose())
                                        : Vector::Zero(series.dimension());
    };
    const std::vector<double>& sums = run.comparisons().padded;
    const Text term = differenceOf(run.setup().cost, frameOf(*run.setup().x), frameOf(*run.setup().y));
    return {"sum = " +
                equation(sample == 0 ? term : number(sums[sample - 1]) + " + " + term, number(sums[sample]).bold()),
            sample < std::min(run.region().n(), run.region().m())
                ? fmt::format("Without warping, sample {0} is compared with sample {0}, whatever each is doing.",
                              sample + 1)
                : "The shorter series has ended, so it is padded with zeros."};
}

Text recurrence(const StepPattern& pattern) {
    const auto at = [](const char* letter, Pair back) {
        return italic(letter) + "(" + shifted("i", back.i) + ", " + shifted("j", back.j) + ")";
    };
    std::vector<Text> terms;
    for (const Move& move : pattern.moves) {
        terms.push_back(at("D", move.from));
        for (const auto& [back, weight] : move.terms)
            if (!hasUnitSteps(pattern))
                terms.back() += " + " + (weight == 1 ? Text() : number(weight, 2)) + at("c", back);
    }
    return at("D", {}) + " = " + (hasUnitSteps(pattern) ? at("c", {}) + " + " : Text()) + "min( " +
           joined(terms, ",  ") + " )";
}

Text bandRule(const WarpProblem& problem) {
    const Band& band = problem.band;
    const int n = problem.x->frames();
    const int m = problem.y->frames();
    const Text i = italic("i");
    const Text j = italic("j");
    if (!band.isBounded())
        return "no band";
    if (band.shape == BandShape::itakura)
        return "½ ≤ (" + j + "−1)/(" + i + "−1) ≤ 2 and ½ ≤ (" + std::to_string(m) + "−" + j + ")/(" +
               std::to_string(n) + "−" + i + ") ≤ 2";
    const bool varies = band.shape == BandShape::varying && band.radii.size() > 1;
    const Text radius = varies ? "R(" + i + fmt::format(") = {}", fmt::join(band.radii, ", "))
                               : Text(fmt::format("{:.0f}", band.radii.front()));
    if (band.shape == BandShape::diagonal || n == m)
        return "|" + i + " − " + j + "| ≤ " + radius;
    if (band.shape == BandShape::widened)
        return number(-band.radii.front() - std::max(0, n - m), 10) + " ≤ " + j + " − " + i + " ≤ " +
               number(band.radii.front() + std::max(0, m - n), 10);
    return "|(" + (n > m ? j : i) + "−1) − " + fraction(std::min(n, m) - 1, std::max(n, m) - 1) + "(" +
           (n > m ? i : j) + "−1)| ≤ " + radius;
}

std::string costRule(Cost cost) {
    return cost == Cost::squared    ? "squared cost, final root"
           : cost == Cost::absolute ? "absolute cost"
                                    : "Euclidean cost";
}

std::string stepRule(const StepPattern& pattern) {
    if (pattern.passesCells())
        return "s" + std::string(pattern.label.substr(1));
    return &pattern == &stepPatterns().front() ? "unit steps" : fmt::format("{} steps", pattern.key);
}

} // namespace trellis::dtw_lab
