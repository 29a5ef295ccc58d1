#pragma once

#include "core/dtw/band.h"
#include "core/dtw/dtw_kernel.h"
#include "core/job.h"
#include "core/series.h"

namespace trellis {

/// Two series of one dimension, and the rules for matching them.
struct WarpProblem {
    SeriesRef x;
    SeriesRef y;
    Cost cost = Cost::squared;
    const StepPattern* pattern = &stepPatterns().front();
    Band band;

    [[nodiscard]] double localCost(Pair cell) const;
};

/// The accumulated costs D(i, j), ∞ outside the band. It keeps only a few anti-diagonals in every 64 or 16, from which
/// the same kernel redoes any block, so time and memory follow the band and not the matrix.
class CostTable {
public:
    CostTable() = default;
    explicit CostTable(WarpProblem problem, const Job& job = {});

    [[nodiscard]] const WarpProblem& problem() const { return problem_; }
    [[nodiscard]] const Region& region() const { return region_; }
    /// The diagonals from one checkpoint to the next.
    [[nodiscard]] int interval() const { return interval_; }
    /// D of the last cell.
    [[nodiscard]] double total() const { return total_; }

    /// Every `stride`th cell each way from `first` up to `last`, with a row per i.
    [[nodiscard]] Matrix block(Pair first, Pair last, int stride = 1) const;
    /// The same at once, for a block of any size: each value is that of a cell up to 32 away, along the diagonal.
    [[nodiscard]] Matrix roughBlock(Pair first, Pair last, int stride) const;

private:
    class Sweep;

    /// The cells of an anti-diagonal by their i, both included.
    struct Extent {
        int first = 0;
        int last = -1;

        [[nodiscard]] int size() const { return last - first + 1; }
    };
    struct Kept {
        Extent extent;
        std::size_t offset = 0;
    };

    void findExtents();
    void keep(const Sweep& sweep, int diagonal);

    WarpProblem problem_;
    Region region_;
    Matrix x_; ///< a row per feature, with slack
    Matrix y_; ///< the same, reversed
    int interval_ = 1;
    std::vector<Extent> extents_;
    std::vector<Kept> kept_; ///< for each checkpoint, the pattern's depth of diagonals that end at it
    std::vector<double> keptValues_;
    double total_ = infinity;
};

} // namespace trellis
