#pragma once

#include "core/dtw/step_pattern.h"

#include <cstdint>

namespace trellis {

/// For x of length n and y of length m, with i and j from 0.
enum class BandShape {
    slanted,  ///< within R of the corner-to-corner line, measured along the shorter series
    diagonal, ///< |i − j| ≤ R
    widened,  ///< −R ≤ j − i ≤ R + (m − n) for n ≤ m, and the mirror image otherwise
    itakura,  ///< slopes from 1/2 to 2 from both corners; it has no radius
    varying,  ///< slanted, with R interpolated between radii spread evenly along x
};

struct Band {
    BandShape shape = BandShape::slanted;
    std::vector<double> radii; ///< only `varying` reads more than the first; none is no band

    [[nodiscard]] bool isBounded() const { return shape == BandShape::itakura || !radii.empty(); }
};

/// How far a point lies above the middle of a band, in the measure of its radius.
double offsetFromCentre(BandShape shape, double i, double j, int n, int m);

/// The cells that a band allows: an interval of j for each i. Neither end ever falls as i rises.
class Region {
public:
    Region() = default;
    Region(const Band& band, int n, int m);

    [[nodiscard]] int n() const { return static_cast<int>(low_.size()); }
    [[nodiscard]] int m() const { return m_; }
    [[nodiscard]] int low(int i) const { return low_[i]; }
    /// Included; below low(i) where the column is empty.
    [[nodiscard]] int high(int i) const { return high_[i]; }
    [[nodiscard]] bool contains(Pair cell) const {
        return cell.i >= 0 && cell.i < n() && cell.j >= low_[cell.i] && cell.j <= high_[cell.i];
    }

    [[nodiscard]] std::int64_t cells() const { return before_.back(); }
    /// The cells are numbered column by column, from the bottom.
    [[nodiscard]] Pair cellAt(std::int64_t number) const;
    [[nodiscard]] std::int64_t numberNear(Pair cell) const;

private:
    int m_ = 0;
    std::vector<int> low_;
    std::vector<int> high_;
    std::vector<std::int64_t> before_{0};
};

} // namespace trellis
