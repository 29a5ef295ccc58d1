#pragma once

#include "ui/lesson/lab.h"

namespace trellis {

/// A number on a slider. Its tag is {"dial", its place in the list}.
struct Dial {
    std::string key; ///< of the field that it sets
    Text name;
    double value = 0;
    Range range;
    bool logarithmic = false;
    bool whole = false;
    bool endIsNone = false; ///< its right end empties the field, and an infinite value stands there

    /// Where a click or a drag leaves it, rounded; or what was typed over it.
    [[nodiscard]] Result<double> after(const Gesture& gesture) const;
};
using Dials = std::vector<Dial>;

Figure slidersOf(const Dials& dials, double weight);
Affordance dialAffordance(const Dial& dial);

/// Sets the dial's field, within that field's own limits.
Result<Change> turned(const Setup& setup, const Dial& dial, const Gesture& gesture);

} // namespace trellis
