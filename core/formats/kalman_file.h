#pragma once

#include "core/kalman/kalman.h"

namespace trellis {

/// The Kalman model of docs/formats.md. A number stands for a 1 × 1 matrix, and a list of variances for a diagonal one.
Result<KalmanModel> parseKalmanModel(std::string_view text);

bool isKalmanFile(const std::string& path);

} // namespace trellis
