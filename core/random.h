#pragma once

#include "core/basics.h"

#include <numbers>
#include <random>

namespace trellis {

/// Seeded draws that are the same with every standard library, which the standard's distributions are not.
class Random {
public:
    explicit Random(std::uint64_t seed, std::uint64_t stream = 0) : engine_(seed + stream * 0x9E3779B97F4A7C15) {}

    /// From 0 up to, but not including, 1.
    double uniform() { return static_cast<double>(engine_() >> 11U) * 0x1p-53; }
    int below(int count) { return static_cast<int>(uniform() * count); }
    double normal() {
        const double radius = std::sqrt(-2 * std::log(1 - uniform()));
        return radius * std::cos(2 * std::numbers::pi * uniform());
    }
    /// An index, with a chance in proportion to its weight; any, if all are zero.
    int pick(const Vector& weights) {
        const int index = indexAt(weights, uniform());
        return weights[index] > 0 ? index : below(weights.size());
    }

    /// The weight that lies `share` of the way along them all, laid end to end.
    static int indexAt(const Vector& weights, double share) {
        double left = share * weights.sum();
        int last = 0;
        for (int k = 0; k < weights.size() && left >= 0; ++k) {
            last = weights[k] > 0 ? k : last;
            left -= weights[k];
        }
        return last;
    }

private:
    std::mt19937_64 engine_;
};

} // namespace trellis
