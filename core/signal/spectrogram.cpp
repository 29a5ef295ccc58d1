#include "core/signal/spectrogram.h"

#include "core/parallel.h"

#include <unsupported/Eigen/FFT>

#include <numbers>

namespace trellis {

Spectrogram spectrogramOf(const Recording& recording, const Job& job) {
    constexpr int framesInLot = 256;
    constexpr float silence = 1e-12F;
    const int window = 1 << std::max(6, static_cast<int>(std::lround(std::log2(0.01 * recording.rate))));
    const int hop = std::max(1, static_cast<int>(std::lround(0.005 * recording.rate)));
    const int samples = sizeOf(recording.samples);
    const Eigen::ArrayXf hann = Eigen::ArrayXf::LinSpaced(window, 0, std::numbers::pi_v<float>).sin().square();
    Spectrogram result{FloatMatrix(samples / hop + 1, window / 2 + 1), hop / recording.rate, recording.rate / window};
    parallelFor((result.frames() + framesInLot - 1) / framesInLot, job.threads, [&](int lot) {
        Eigen::FFT<float> fft({}, Eigen::FFT<float>::HalfSpectrum);
        Eigen::ArrayXf piece(window);
        Eigen::ArrayXcf spectrum(result.bins());
        const int end = job.stop.stop_requested() ? 0 : std::min(result.frames(), (lot + 1) * framesInLot);
        for (int frame = lot * framesInLot; frame < end; ++frame) {
            for (int k = 0, at = frame * hop - window / 2; k < window; ++k, ++at)
                piece[k] = at >= 0 && at < samples ? hann[k] * recording.samples[at] : 0;
            fft.fwd(spectrum.data(), piece.data(), window);
            result.decibels.row(frame) =
                (spectrum.abs2() + silence).log().transpose() * (10 / std::numbers::ln10_v<float>);
        }
    });
    return result;
}

} // namespace trellis
