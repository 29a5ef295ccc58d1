#pragma once

#include "core/density/outputs.h"
#include "ui/lesson/figure.h"

namespace trellis {

/// Two features of a Gaussian, at two standard deviations.
std::vector<Point> ellipseOf(const Gaussian& gaussian, int across = 0, int up = 1);

/// "(1.2, −3)", or a lone number.
Text vectorText(const Vector& values);

} // namespace trellis
