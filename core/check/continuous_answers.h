#pragma once

#include "core/check/answers.h"
#include "core/kalman/kalman.h"
#include "core/mixture/boundary.h"

namespace trellis {

/// P(y = 1 | x).
Answers answersTo(const std::array<Gaussian, 2>& classes, const Plane& x);

/// The filtered mean, or variance, of one part of the state at one frame.
Answers answersTo(const KalmanModel& model, const Matrix& observations, int frame, int part, bool ofVariance);

/// The chance that a visit lasts so many frames.
Answers answersToDuration(double stay, int frames);

} // namespace trellis
