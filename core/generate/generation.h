#pragma once

#include "core/hmm/sampling.h"
#include "core/job.h"

namespace trellis {

/// A signal of straight pieces through these points. The times are whole frames, and rise.
struct Knots {
    std::vector<double> times;
    std::vector<double> levels;

    [[nodiscard]] int pieces() const { return sizeOf(times) - 1; }
    [[nodiscard]] double frames(int piece) const { return times[piece + 1] - times[piece]; }
    [[nodiscard]] double at(double time) const;
};

Status validate(const Knots& knots);

/// A state for each piece, uniform over its levels, which stays with probability 1 − 1/frames.
Hmm boxcarOf(const Knots& knots);

/// P(a visit lasts exactly so many frames) = stay^(frames − 1) · (1 − stay).
inline double durationChance(double stay, int frames) {
    return std::pow(stay, frames - 1) * (1 - stay);
}

/// The lengths of the visits to each state, in samples drawn until there are enough. A visit that a sample's end cut
/// short is left out.
std::vector<std::vector<int>> durationsOf(const Hmm& model, Random& random, const Job& job = {});

/// The signal as a person might make it: a little faster or slower, larger or smaller, and with a tremor. Each frame
/// has the value and its change from the frame before.
Series performed(const Knots& knots, Random& random);

/// The likeliest values c, where frame t has Gaussians over c_t and over c_t − c_t−1, in that order, with no
/// correlation. The first frame has no change. It solves a tridiagonal system.
Vector smoothTrajectory(const std::vector<Gaussian>& frames);

/// Each state of a chain for its mean duration.
std::vector<int> typicalPath(const Hmm& chain);

} // namespace trellis
