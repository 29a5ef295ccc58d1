#pragma once

#include "core/density/outputs.h"
#include "core/job.h"

/// x_t = A x_t−1 + N(0, Q), and y_t = H x_t + N(0, R). Frames count from 0. An observed value that is NaN is missing.
namespace trellis {

struct KalmanModel {
    Matrix transition;       ///< A
    Matrix processNoise;     ///< Q
    Matrix observation;      ///< H
    Matrix observationNoise; ///< R
    Gaussian initial;        ///< the belief about the first frame, before its observation

    [[nodiscard]] int size() const { return transition.rows(); }
    /// The belief a frame later.
    [[nodiscard]] Gaussian predicted(const Gaussian& belief) const;
    /// The belief about H x.
    [[nodiscard]] Gaussian seen(const Gaussian& belief) const;
};

/// Sizes must agree, and covariances be symmetric with no negative variance in any direction.
Status validate(const KalmanModel& model);

struct Conditioned {
    Gaussian belief;
    Matrix gain;              ///< K = P Hᵀ (H P Hᵀ + R)⁻¹, with zeros for what is missing
    double logLikelihood = 0; ///< of the observation, given those before: ln Z. NaN where it has no density
};

Conditioned conditioned(const KalmanModel& model, const Gaussian& prediction, const Vector& observed);

/// A Gaussian for each frame, in one block of memory.
class Beliefs {
public:
    Beliefs() = default;
    Beliefs(int frames, int size) : means_(frames, size), covariances_(frames, size * size) {}

    [[nodiscard]] const Matrix& means() const { return means_; }
    /// Each row by row.
    [[nodiscard]] const Matrix& covariances() const { return covariances_; }
    Gaussian operator[](int frame) const;
    void set(int frame, const Gaussian& belief);

private:
    Matrix means_;
    Matrix covariances_;
};

struct Filtered {
    Beliefs beliefs;
    double logLikelihood = 0;

    [[nodiscard]] Gaussian predictionAt(const KalmanModel& model, int frame) const {
        return frame == 0 ? model.initial : model.predicted(beliefs[frame - 1]);
    }
};

/// Fails where an observation has no spread at all, or the numbers outgrow a double.
Result<Filtered> kalmanFilter(const KalmanModel& model, const Matrix& observations, const Job& job = {});

/// The beliefs given all the observations (Rauch, Tung and Striebel).
Beliefs kalmanSmoother(const KalmanModel& model, const Filtered& filtered, const Job& job = {});

} // namespace trellis
