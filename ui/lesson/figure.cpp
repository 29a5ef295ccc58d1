#include "ui/lesson/figure.h"

#include <algorithm>
#include <cmath>

namespace trellis {

Range roomy(Range range) {
    if (!(range.size() > 0)) {
        const double half = std::max(1.0, std::abs(range.low) * 1e-3);
        return {range.low - half, range.high + half};
    }
    const double decade = std::pow(10.0, std::floor(std::log10(range.size())));
    const double unit = decade / (range.size() < 4 * decade ? 5 : 1);
    const double spare = range.size() / 25;
    return {range.low == 0 ? 0 : std::floor((range.low - spare) / unit) * unit,
            std::ceil((range.high + spare) / unit) * unit};
}

double dragStep(Range range) {
    return std::pow(10.0, std::floor(std::log10(range.size() / 50)));
}

double snapped(double value, double step) {
    // Dividing by a whole number gives 0.3, where multiplying by 0.1 gives 0.30000000000000004.
    return step < 1 ? std::round(value / step) / std::round(1 / step) : std::round(value / step) * step;
}

} // namespace trellis
