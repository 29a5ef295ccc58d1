#include "core/check/warp_answers.h"

namespace trellis {
namespace {

/// Past this many cells, other conventions take too long to try.
constexpr std::int64_t mostCellsToVary = 50'000'000;

std::vector<int> flattened(const std::vector<Pair>& path) {
    std::vector<int> flat;
    for (const auto [i, j] : path)
        flat.insert(flat.end(), {i, j});
    return flat;
}

Outcome outcomeOf(const std::shared_ptr<const Warp>& warp, Normalisation normalisation) {
    return {.value = distanceOf(warp->cost(), warp->table.problem().cost, divisorOf(normalisation, *warp)),
            .path = flattened(warp->path),
            .isAsGood =
                [warp](std::span<const int> flat) {
                    const Region& region = warp->table.region();
                    std::vector<Pair> path;
                    for (std::size_t k = 0; k + 1 < flat.size(); k += 2)
                        path.push_back({flat[k], flat[k + 1]});
                    return !path.empty() &&
                           std::ranges::all_of(path, [&](Pair cell) { return region.contains(cell); }) &&
                           path.back() == Pair{region.n() - 1, region.m() - 1} &&
                           costsTie(pathCost(warp->table, path), warp->cost());
                },
            .table =
                [warp](int first, int count) {
                    return warp->table.block({first, 0}, {first + count - 1, warp->table.region().m() - 1});
                }};
}

class Variants {
public:
    Variants(std::shared_ptr<const Warp> right, Normalisation normalisation)
        : right_(std::move(right)), problem_(right_->table.problem()), region_(right_->table.region()),
          normalisation_(normalisation) {}

    std::vector<Outcome> all() && {
        const Outcome right = outcomeOf(right_, normalisation_);
        if (problem_.cost == Cost::squared)
            found_.push_back({{},
                              "That is the accumulated cost; the distance is its root.",
                              right_->cost(),
                              right.path,
                              right.isAsGood});
        if (right_->path.empty())
            return found_;
        addMistakes(right);
        for (const Normalisation other :
             {Normalisation::none, Normalisation::lengths, Normalisation::firstLength, Normalisation::pathLength}) {
            const double divisor = divisorOf(other, *right_);
            const std::string remark = other == Normalisation::none ? "It is not divided at all."
                                                                    : fmt::format("It is divided by {}.", divisor);
            // Some divide before the root, and some after.
            for (const double value : {distanceOf(right_->cost(), problem_.cost, divisor),
                                       distanceOf(right_->cost(), problem_.cost) / divisor, right_->cost() / divisor})
                if (other != normalisation_)
                    found_.push_back({{"dtw-normalised"}, remark, value, right.path, right.isAsGood});
        }
        if (std::int64_t{region_.n()} * region_.m() * problem_.x->dimension() <= mostCellsToVary)
            addConventions();
        return found_;
    }

private:
    /// Both the distance and the cost under its root.
    void addTotal(const char* id, double total, Outcome outcome) {
        outcome.ids = {id};
        outcome.value = distanceOf(total, problem_.cost, divisorOf(normalisation_, *right_));
        found_.push_back(outcome);
        outcome.value = total;
        if (problem_.cost == Cost::squared)
            found_.push_back(std::move(outcome));
    }

    void addMistakes(const Outcome& right) {
        std::vector<Pair> walk{{0, 0}};
        double walked = problem_.localCost({0, 0});
        while (true) {
            std::vector<Pair> ways{walk.back() - Pair{-1, -1}, walk.back() - Pair{-1, 0}, walk.back() - Pair{0, -1}};
            std::erase_if(ways, [&](Pair cell) { return !region_.contains(cell); });
            if (ways.empty())
                break;
            walk.push_back(std::ranges::min(ways, {}, [&](Pair cell) { return problem_.localCost(cell); }));
            walked += problem_.localCost(walk.back());
        }
        addTotal("dtw-greedy", walked, {.path = flattened(walk)});

        const double first = problem_.localCost({0, 0});
        addTotal(
            "dtw-no-first-cell", right_->cost() - first,
            {.path = right.path, .isAsGood = right.isAsGood, .table = [first, rows = right.table](int from, int count) {
                 return Matrix(rows(from, count).array() - first);
             }});

        // With zeros around it, a path may begin anywhere on the first row or column: the least, over those cells, of
        // the same table filled from the far corner.
        WarpProblem backwards = problem_;
        backwards.x = std::make_shared<const Series>(Series{problem_.x->values.colwise().reverse()});
        backwards.y = std::make_shared<const Series>(Series{problem_.y->values.colwise().reverse()});
        const CostTable fromEnd(backwards);
        const Pair last{region_.n() - 1, region_.m() - 1};
        // Only the border of its table is known; the cells within are left blank.
        addTotal("dtw-zero-border",
                 std::min(fromEnd.block({last.i, 0}, last).minCoeff(), fromEnd.block({0, last.j}, last).minCoeff()),
                 {.table = [problem = problem_, region = region_](int from, int count) {
                     return Matrix(Matrix::NullaryExpr(count, region.m(), [&](int row, int j) {
                         return !region.contains({from + row, j}) ? infinity
                                : from + row == 0 || j == 0       ? problem.localCost({from + row, j})
                                                                  : notGiven;
                     }));
                 }});
    }

    void vary(const char* id, const std::string& remark, const WarpProblem& problem) {
        const auto warp = std::make_shared<const Warp>(dtw(problem));
        Outcome outcome = outcomeOf(warp, normalisation_);
        outcome.ids = {id};
        outcome.remark = remark;
        found_.push_back(outcome);
        outcome.value = warp->cost();
        if (problem.cost == Cost::squared)
            found_.push_back(std::move(outcome));
    }

    void addConventions() {
        WarpProblem other = problem_;
        for (const auto& [cost, name] :
             {std::pair{Cost::squared, "squared"}, {Cost::absolute, "absolute"}, {Cost::euclidean, "Euclidean"}}) {
            other.cost = cost;
            if (cost != problem_.cost && (problem_.x->dimension() > 1 || cost == Cost::squared ||
                                          (cost == Cost::absolute && problem_.cost == Cost::squared)))
                vary("dtw-cost", fmt::format("Its cost is {}.", name), other);
        }
        other = problem_;
        for (const StepPattern& pattern : std::span(stepPatterns()).first(2)) {
            other.pattern = &pattern;
            if (&pattern != problem_.pattern)
                vary("dtw-steps", "", other);
        }
        if (!problem_.band.isBounded())
            return;
        other = problem_;
        other.band = {};
        vary("dtw-band", "It has no band.", other);
        for (const double change :
             problem_.band.radii.size() == 1 ? std::vector{0.0, -1.0, 1.0} : std::vector<double>()) {
            for (const auto& [shape, name] : {std::pair{BandShape::slanted, "slanted"},
                                              {BandShape::diagonal, "diagonal"},
                                              {BandShape::widened, "widened"}}) {
                other.band = {shape, {problem_.band.radii.front() + change}};
                if (other.band.radii.front() >= 0 && (change != 0 || shape != problem_.band.shape))
                    vary("dtw-band", fmt::format("Its band is {}, with radius {}.", name, other.band.radii.front()),
                         other);
            }
        }
    }

    std::shared_ptr<const Warp> right_;
    const WarpProblem& problem_;
    const Region& region_;
    Normalisation normalisation_;
    std::vector<Outcome> found_;
};

} // namespace

Answers answersTo(const WarpProblem& problem, Normalisation normalisation) {
    const auto right = std::make_shared<const Warp>(dtw(problem));
    return {.subject = "the warp",
            .areLogs = false,
            .rows = problem.x->frames(),
            .columns = problem.y->frames(),
            .right = outcomeOf(right, normalisation),
            .others = [right, normalisation](int) { return Variants(right, normalisation).all(); },
            .mayBeSkipped = [right](Cell cell) { return !right->table.region().contains({cell.frame, cell.state}); }};
}

} // namespace trellis
