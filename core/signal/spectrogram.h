#pragma once

#include "core/basics.h"
#include "core/job.h"

#include <memory>
#include <string>
#include <vector>

namespace trellis {

/// A sound, mixed down to one channel.
struct Recording {
    std::string name;
    std::vector<float> samples;
    double rate = 1;  ///< samples a second
    std::string file; ///< the bytes that it was read from, which a lesson embeds

    [[nodiscard]] double seconds() const { return static_cast<double>(samples.size()) / rate; }
};

using RecordingRef = std::shared_ptr<const Recording>;

using FloatMatrix = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

/// Power in decibels: a row per frame, the first centred on time 0, and a column per frequency from 0 Hz.
struct Spectrogram {
    FloatMatrix decibels;
    double frameSeconds = 1;
    double binHertz = 1;

    [[nodiscard]] int frames() const { return decibels.rows(); }
    [[nodiscard]] int bins() const { return decibels.cols(); }
};

/// Hann windows of the power of two nearest 10 ms, 5 ms apart.
Spectrogram spectrogramOf(const Recording& recording, const Job& job = {});

} // namespace trellis
