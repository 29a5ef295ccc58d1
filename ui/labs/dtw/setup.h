#pragma once

#include "core/dtw/dtw.h"
#include "ui/lesson/lab.h"

namespace trellis::dtw_lab {

/// A place in stepPatterns().
enum class Steps : int {};

struct DtwSetup : Setup {
    SeriesRef x;
    SeriesRef y;
    Numbers radii;
    BandShape shape = BandShape::slanted;
    Cost cost = Cost::squared;
    Steps steps{};
    Normalisation normalisation = Normalisation::none;
    Indices ownPath; ///< the student's: i and j of each cell in turn

    [[nodiscard]] WarpProblem problem() const;

    [[nodiscard]] const Lab& lab() const override;
    [[nodiscard]] std::shared_ptr<Setup> copy() const override;
    std::vector<Field> fields() override;
    [[nodiscard]] RunRef solve(const RunRef& previous, const Job& job) const override;
};

/// What a library does unless it is told otherwise.
struct Convention {
    std::string key;
    Cost cost;
    Steps steps;
    BandShape shape;

    [[nodiscard]] DtwSetup appliedTo(DtwSetup setup) const;
};

const std::vector<Convention>& conventions();

/// In the order of their enumerations.
const std::vector<Alternative>& costNames();
const std::vector<Alternative>& shapeNames();

const Lab& lab();

} // namespace trellis::dtw_lab
