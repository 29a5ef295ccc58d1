#include "ui/lesson/parts/gaussian_figure.h"

#include <numbers>

namespace trellis {

std::vector<Point> ellipseOf(const Gaussian& gaussian, int across, int up) {
    constexpr int sides = 48;
    const double a = gaussian.deviation(across);
    const double b = a > 0 ? gaussian.covariance(across, up) / a : 0;
    const double c = std::sqrt(std::max(0.0, gaussian.covariance(up, up) - b * b));
    std::vector<Point> points;
    for (int k = 0; k <= sides; ++k) {
        const double angle = 2 * std::numbers::pi * k / sides;
        points.push_back({gaussian.mean[across] + 2 * a * std::cos(angle),
                          gaussian.mean[up] + 2 * (b * std::cos(angle) + c * std::sin(angle))});
    }
    return points;
}

Text vectorText(const Vector& values) {
    constexpr int mostShown = 4;
    std::vector<Text> parts;
    for (const double value : values.head(std::min(mostShown, values.size())))
        parts.push_back(std::isnan(value) ? Text("?") : number(value));
    return parts.size() == 1 ? parts.front() : "(" + joined(parts, ", ") + (values.size() > mostShown ? ", …)" : ")");
}

} // namespace trellis
