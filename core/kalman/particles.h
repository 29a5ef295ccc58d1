#pragma once

#include "core/kalman/kalman.h"
#include "core/random.h"

/// A belief of any shape, held as samples: move each at random, weigh each by the observation, and draw them again by
/// their weights.
namespace trellis {

/// A particle is a row.
struct ParticleWorld {
    std::function<Matrix(int count, Random&)> initial;
    std::function<void(Matrix& particles, Random&)> move;
    std::function<Vector(const Matrix& particles, int frame)> logWeights;
};

/// Shows `see` each frame's particles and their weights, which sum to 1, before they are drawn again.
void particleFilter(const ParticleWorld& world, int frames, int count, Random& random,
                    const std::function<void(const Matrix& particles, const Vector& weights)>& see);

/// The model and the observations must outlive it.
ParticleWorld worldOf(const KalmanModel& model, const Matrix& observations);

/// A synthetic case with two peaks. A hand drifts to the right; the sensor gives only its distance from the middle.
struct TwoPeaks {
    static constexpr double drift = 0.1;
    static constexpr double wander = 0.45;
    static constexpr double noise = 0.4;
    static constexpr double firstWidth = 4;

    std::vector<double> hand;
    std::vector<double> distances;

    TwoPeaks(int frames, Random& random);
    [[nodiscard]] ParticleWorld world() const;
    /// The density at these evenly spaced places, a row per frame, by summing over them all.
    [[nodiscard]] Matrix densities(const Vector& places) const;
};

} // namespace trellis
