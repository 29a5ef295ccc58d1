#pragma once

#include "ui/lesson/figure.h"

#include <fmt/format.h>

/// Short ways to put figures together.
namespace trellis {

inline Figure beside(std::vector<Figure> parts, double weight = 1) {
    return {Split{true, std::move(parts)}, weight};
}

inline Figure above(std::vector<Figure> parts, double weight = 1) {
    return {Split{false, std::move(parts)}, weight};
}

inline Figure large(TableFigure table, double weight = 1) {
    table.large = true;
    return {std::move(table), weight};
}

inline Text quiet(const Text& text) {
    return text.in(Ink::muted);
}

/// Bold, and in the colour of the best path, if it is the best.
inline Text marked(const Text& text, bool isBest = true) {
    return isBest ? text.in(Ink::best).bold() : text;
}

inline Text percent(double share) {
    return number(100 * share) + "%";
}

/// "134 of 178".
inline std::string outOf(int count, int total) {
    return fmt::format("{} of {}", count, total);
}

/// The least range that holds the finite values that it is given.
struct Extent {
    Range range{infinity, -infinity};

    void add(double value) {
        if (std::isfinite(value))
            range = {std::min(range.low, value), std::max(range.high, value)};
    }
    [[nodiscard]] Range roomy() const { return trellis::roomy(range.low <= range.high ? range : Range()); }
};

} // namespace trellis
