#pragma once

#include "core/signal/spectrogram.h"

/// Finds whistles in a spectrogram and follows their pitch.
namespace trellis {

struct TimeSpan {
    double start = 0; ///< seconds
    double end = 0;

    bool operator==(const TimeSpan&) const = default;
};

/// A spectrogram with all but its tones taken out.
struct Tones {
    Spectrogram prominence;   ///< decibels above the nearby frequencies of the same frame, which a click raises alike
    std::vector<float> level; ///< each frame's median power above that of a quiet frame, in decibels
    int lowestBin = 0;        ///< below it lies the noise of water and boats
};

Tones tonesOf(const Spectrogram& spectrogram, const Job& job = {});

/// Stretches of tone, joined across short silences and across bursts of clicks that drown them.
std::vector<TimeSpan> findWhistles(const Tones& tones);

constexpr double contourSeconds = 0.02;

/// The fundamental in kHz, a value for each contourSeconds: the smoothest track along which a frequency and its
/// harmonics stand out most. Where clicks hide it, the track runs straight from one side to the other.
std::vector<double> traceContour(const Tones& tones, TimeSpan span);

} // namespace trellis
