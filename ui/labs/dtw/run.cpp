#include "ui/labs/dtw/run.h"

#include "core/formats/files.h"
#include "core/limits.h"
#include "ui/lesson/stopwatch.h"

#include <algorithm>
#include <set>

namespace trellis::dtw_lab {
namespace {

/// Each comparison may take this many cells times features: a tenth of a second or so.
constexpr double comparisonBudget = 2e8;
constexpr int chartedRadii = 14;

double workOf(const WarpProblem& problem) {
    return static_cast<double>(Region(problem.band, problem.x->frames(), problem.y->frames()).cells()) *
           problem.x->dimension();
}

Status checkWarpable(const WarpProblem& problem) {
    if (problem.x->dimension() != problem.y->dimension())
        return fail("", "x reads as {}, and y as {}; they need the same number of features", problem.x->description(),
                    problem.y->description());
    if (!problem.x->words.empty() || !problem.y->words.empty())
        return fail("", "DTW takes numbers, not words");
    const std::int64_t cells = Region(problem.band, problem.x->frames(), problem.y->frames()).cells();
    const std::int64_t most = std::min(limits::warpCells, 10 * limits::warpCells / problem.x->dimension());
    if (cells > most)
        return fail("", "the matrix would have {} cells, past the limit of {}; give a narrower band", grouped(cells),
                    grouped(most));
    return {};
}

bool differOnlyInRadius(const DtwSetup& a, const DtwSetup& b) {
    return std::tie(a.x, a.y, a.shape, a.cost, a.steps, a.normalisation) ==
           std::tie(b.x, b.y, b.shape, b.cost, b.steps, b.normalisation);
}

Phase overRegion(Phase phase, const Region& region) {
    phase.steps = region.cells();
    phase.cellAt = [&region](Step step) { return std::pair{region.cellAt(step).i, region.cellAt(step).j}; };
    phase.stepAt = [&region](int i, int j) { return region.numberNear({i, j}); };
    return phase;
}

} // namespace

DtwRun::DtwRun(DtwSetup setup, const DtwRun* previous, const Job& job) : setup_(std::move(setup)) {
    const Stopwatch stopwatch;
    setup_.y = inColumnOrderOf(*setup_.x, setup_.y, "x");
    status_ = checkWarpable(setup_.problem());
    if (status_) {
        warp_ = dtw(setup_.problem(), job);
        seconds_ = stopwatch.seconds();
        if (!hasPath() && problem().band.isBounded() && !job.stop.stop_requested())
            leastRadius_ = trellis::leastRadius(problem(), {job.stop});
        const bool reusable = previous != nullptr && previous->status_ && differOnlyInRadius(previous->setup_, setup_);
        comparisons_ = reusable ? previous->comparisons_ : std::make_shared<Comparisons>(compare(job));
        compareConventions(job);
        for (int k = 0; k + 1 < sizeOf(setup_.ownPath); k += 2) {
            const Pair cell{setup_.ownPath[k], setup_.ownPath[k + 1]};
            if (std::min(cell.i, cell.j) < 0 || cell.i >= region().n() || cell.j >= region().m())
                break;
            ownPath_.push_back(cell);
        }
    }
    planSteps();
}

double DtwRun::distance(const Warp& warp) const {
    return distanceOf(warp.cost(), setup_.cost, divisorOf(setup_.normalisation, warp));
}

Comparisons DtwRun::compare(const Job& job) const {
    Comparisons result{paddedCosts(problem())};
    WarpProblem other = problem();
    other.band = {};
    if (job.answerOnly || workOf(other) > comparisonBudget)
        return result;
    result.unbounded = dtw(other, {job.stop});
    other.band.shape = setup_.shape == BandShape::itakura ? BandShape::slanted : setup_.shape;
    // Beyond the radius that holds the unbounded path, nothing changes.
    double widest = 0;
    for (const auto [i, j] : result.unbounded->path)
        widest = std::max(widest, std::abs(offsetFromCentre(other.band.shape, i, j, region().n(), region().m())));
    const int last = std::max(5, static_cast<int>(std::ceil(1.15 * widest)) + 1);
    std::set<int> radii;
    for (int k = 0; k <= chartedRadii; ++k)
        radii.insert(last <= chartedRadii
                         ? std::min(k, last)
                         : static_cast<int>(std::lround(last * std::pow(1.0 * k / chartedRadii, 1.5))));
    double spent = 0;
    for (const int radius : radii) {
        other.band.radii = {1.0 * radius};
        spent += workOf(other);
        if (spent > comparisonBudget || job.stop.stop_requested())
            break;
        result.distanceByRadius.emplace_back(radius, distance(dtw(other, {job.stop})));
    }
    return result;
}

void DtwRun::compareConventions(const Job& job) {
    for (const Convention& convention : conventions()) {
        const WarpProblem other = convention.appliedTo(setup_).problem();
        const bool affordable = !job.answerOnly && workOf(other) <= comparisonBudget / sizeOf(conventions());
        conventionDistances_.push_back(affordable ? distanceOf(CostTable(other, {job.stop}).total(), other.cost)
                                                  : notGiven);
    }
}

void DtwRun::planSteps() {
    timeline_.add({"series", 0, "Series", "The series"});
    if (!status_) {
        timeline_.markSolved();
        return;
    }
    timeline_.add({"padded", 0, "Series", "Without warping", sizeOf(comparisons_->padded)});
    timeline_.add({"euclidean", 0, "Series", "Why it fails"});
    timeline_.add(overRegion({"costs", 0, "Costs", "Local costs"}, region()));
    timeline_.add(overRegion({"accumulate", 0, "Matrix", "Accumulated costs"}, region()));
    timeline_.add({"backtrace", 0, "Matrix", "Backtrace", sizeOf(warp_.moves) - 1});
    timeline_.add({"result", 0, "Matrix", "Distance"});
    timeline_.markSolved();
    timeline_.add({"warp", 0, "Warp", "Before and after", hasPath() ? 2 : 0});
    timeline_.add({"band", 0, "Band", "Band"});
    timeline_.add({"own", 0, "Your path", "Your path"});
    timeline_.add({"conventions", 0, "Libraries", "Libraries"});
}

std::string DtwRun::noPathReason() const {
    if (leastRadius_)
        return fmt::format("the band is too narrow for any path; the least radius that has one is {}", *leastRadius_);
    if (setup_.shape == BandShape::itakura)
        return "no path keeps inside the parallelogram, whose slopes run from 1/2 to 2";
    if (problem().pattern->depth() > 2)
        return fmt::format("these steps cannot join series of {} and {} samples", region().n(), region().m());
    return "the band is too narrow for any path";
}

} // namespace trellis::dtw_lab
