#include "core/dtw/band.h"

#include "core/basics.h"

#include <algorithm>
#include <cmath>

namespace trellis {
namespace {

double radiusAt(const Band& band, int i, int n) {
    if (band.shape != BandShape::varying || band.radii.size() == 1 || n == 1)
        return band.radii.front();
    const double position = 1.0 * i * (sizeOf(band.radii) - 1) / (n - 1);
    const int left = std::min(static_cast<int>(position), sizeOf(band.radii) - 2);
    return std::lerp(band.radii[left], band.radii[left + 1], position - left);
}

/// The least and the greatest j of a column, before rounding.
std::pair<double, double> boundsAt(const Band& band, int i, int n, int m) {
    if (!band.isBounded())
        return {0, m - 1};
    if (band.shape == BandShape::itakura)
        return {std::max(i / 2.0, m - 1 - 2.0 * (n - 1 - i)), std::min(2.0 * i, m - 1 - (n - 1 - i) / 2.0)};
    const double radius = radiusAt(band, i, n);
    if (band.shape == BandShape::diagonal)
        return {i - radius, i + radius};
    if (band.shape == BandShape::widened)
        return {i - radius - std::max(0, n - m), i + radius + std::max(0, m - n)};
    if (n == 1)
        return {0, m - 1};
    // One division of whole numbers, so that a cell exactly on the edge is inside.
    const double centre = 1.0 * i * (m - 1);
    const double reach = radius * (std::max(n, m) - 1);
    return {(centre - reach) / (n - 1), (centre + reach) / (n - 1)};
}

} // namespace

double offsetFromCentre(BandShape shape, double i, double j, int n, int m) {
    if (shape == BandShape::diagonal || shape == BandShape::widened)
        return j - i;
    return (j * (n - 1) - i * (m - 1)) / std::max({n - 1, m - 1, 1});
}

Region::Region(const Band& band, int n, int m) : m_(m), low_(n), high_(n) {
    constexpr double slack = 1e-9; // for interpolated radii
    for (int i = 0; i < n; ++i) {
        const auto [low, high] = boundsAt(band, i, n, m);
        low_[i] = static_cast<int>(std::clamp(std::ceil(low - slack), 0.0, 1.0 * m));
        high_[i] = static_cast<int>(std::clamp(std::floor(high + slack), -1.0, m - 1.0));
    }
    // A path never turns back, so it cannot use the bulges of a band that widens or narrows abruptly.
    for (int i = 1; i < n; ++i) {
        low_[i] = std::max(low_[i], low_[i - 1]);
        high_[n - 1 - i] = std::min(high_[n - 1 - i], high_[n - i]);
    }
    before_.resize(n + 1);
    for (int i = 0; i < n; ++i)
        before_[i + 1] = before_[i] + std::max(0, high_[i] - low_[i] + 1);
}

Pair Region::cellAt(std::int64_t number) const {
    const auto i = static_cast<int>(std::ranges::upper_bound(before_, number) - before_.begin()) - 1;
    return {i, low_[i] + static_cast<int>(number - before_[i])};
}

std::int64_t Region::numberNear(Pair cell) const {
    const int i = std::clamp(cell.i, 0, n() - 1);
    return std::min(before_[i] + std::max(0, cell.j - low_[i]), before_[i + 1] - 1);
}

} // namespace trellis
