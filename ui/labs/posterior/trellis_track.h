#pragma once

#include "ui/labs/posterior/run.h"
#include "ui/lesson/parts/output_formula.h"

namespace trellis::posterior_lab {

enum class Quantity { alpha, beta, filtered, gamma };

/// What a trellis shows at one step.
struct Showing {
    int model = 0;
    Quantity quantity = Quantity::alpha;
    Domain domain;
    /// The nodes from `first` to `last`, column by column, have their numbers.
    Cell first;
    Cell last{std::numeric_limits<int>::max(), 0};
    std::optional<Cell> focus;
    /// Which edges are picked out and labelled: none, those into the focus, or those out of it.
    enum class Edges { none, into, outOf } edges = Edges::none;
    bool edgesShowXi = false;
};

TrellisTrack trellisTrack(const Inference& inference, const Showing& showing);

} // namespace trellis::posterior_lab
