#pragma once

#include "ui/labs/dtw/setup.h"

/// Besides those of series, the lab's tags are {"cell", i, j}, {"side sample", 1, j} for y in the margin,
/// {"band edge", side, i}, {"radius", radius} and {"like", convention}.
namespace trellis::dtw_lab {

/// The same pair under other rules. What would take too long is left out. None of it depends on the radius, so it is
/// kept while the band is dragged.
struct Comparisons {
    std::vector<double> padded; ///< the running sum of the costs without warping
    std::optional<Warp> unbounded;
    std::vector<std::pair<int, double>> distanceByRadius;
};

class DtwRun : public Run {
public:
    DtwRun(DtwSetup setup, const DtwRun* previous, const Job& job);

    [[nodiscard]] const DtwSetup& setup() const { return setup_; }
    [[nodiscard]] const Warp& warp() const { return warp_; }
    [[nodiscard]] const Region& region() const { return warp_.table.region(); }
    [[nodiscard]] const WarpProblem& problem() const { return warp_.table.problem(); }
    [[nodiscard]] bool hasPath() const { return !warp_.path.empty(); }
    [[nodiscard]] double distance(const Warp& warp) const;
    [[nodiscard]] const Comparisons& comparisons() const { return *comparisons_; }
    /// For each of conventions(), with the setup's radius; NaN where it would take too long.
    [[nodiscard]] const std::vector<double>& conventionDistances() const { return conventionDistances_; }
    [[nodiscard]] const std::vector<Pair>& ownPath() const { return ownPath_; }
    [[nodiscard]] std::string noPathReason() const;
    [[nodiscard]] std::optional<int> leastRadius() const { return leastRadius_; }

    [[nodiscard]] const Timeline& timeline() const override { return timeline_; }
    [[nodiscard]] Frame show(const View& view) const override;
    [[nodiscard]] Affordance affordance(const View& view, const Tag& tag) const override;
    [[nodiscard]] Result<Change> edit(const View& view, const Gesture& gesture) const override;
    [[nodiscard]] Status status() const override { return status_; }
    [[nodiscard]] std::string summary() const override;
    [[nodiscard]] Json report() const override;
    [[nodiscard]] std::vector<DataTable> tables() const override;
    [[nodiscard]] Status forEachSubject(const Claim& claim, const SubjectVisitor& visit) const override;

private:
    [[nodiscard]] Comparisons compare(const Job& job) const;
    void compareConventions(const Job& job);
    void planSteps();

    DtwSetup setup_;
    Status status_;
    Warp warp_;
    double seconds_ = 0;
    std::optional<int> leastRadius_;
    std::shared_ptr<const Comparisons> comparisons_;
    std::vector<double> conventionDistances_;
    std::vector<Pair> ownPath_;
    Timeline timeline_;
};

} // namespace trellis::dtw_lab
