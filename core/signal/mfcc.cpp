#include "core/signal/mfcc.h"

#include <bit>
#include <fmt/format.h>
#include <numbers>
#include <unsupported/Eigen/FFT>

namespace trellis {
namespace {

constexpr int melFilters = 26;

double melOf(double hertz) {
    return std::log1p(hertz / 700);
}

/// A row per filter: a triangle on the mel scale, tilted by 6 dB an octave as pre-emphasis would.
Eigen::MatrixXf melBank(int bins, double binHertz, double topHertz) {
    constexpr double lowestHertz = 60;
    const double step = (melOf(topHertz) - melOf(lowestHertz)) / (melFilters + 1);
    const Eigen::ArrayXd hertz = Eigen::ArrayXd::LinSpaced(bins, 0, (bins - 1) * binHertz);
    const Eigen::ArrayXd place = ((hertz / 700).log1p() - melOf(lowestHertz)) / step;
    Eigen::MatrixXf bank(melFilters, bins);
    for (int filter = 0; filter < melFilters; ++filter)
        bank.row(filter) =
            ((1 - (place - filter - 1).abs()).max(0) * (hertz / 1000).square()).cast<float>().transpose();
    return bank;
}

Matrix cosineBasis() {
    return Matrix::NullaryExpr(melFilters, cepstra, [](int filter, int k) {
        return std::sqrt(2.0 / melFilters) * std::cos(std::numbers::pi * k * (filter + 0.5) / melFilters);
    });
}

} // namespace

Series mfccOf(const Recording& recording, double topHertz) {
    constexpr double quietest = 1e-8;
    const auto window = static_cast<int>(std::lround(0.025 * recording.rate));
    const auto size = static_cast<int>(std::bit_ceil(static_cast<unsigned>(window)));
    const double hop = speechFrameSeconds * recording.rate;
    const int samples = sizeOf(recording.samples);
    const int frames = std::max(1, static_cast<int>((samples - window) / hop) + 1);
    const double binHertz = recording.rate / size;
    const int bins = std::min(size / 2, static_cast<int>(topHertz / binHertz)) + 1;
    const Eigen::MatrixXf bank = melBank(bins, binHertz, topHertz);
    const Eigen::ArrayXf hamming =
        0.54F - 0.46F * Eigen::ArrayXf::LinSpaced(window, 0, 2 * std::numbers::pi_v<float>).cos();

    Eigen::FFT<float> fft({}, Eigen::FFT<float>::HalfSpectrum);
    Eigen::ArrayXf piece(size);
    Eigen::VectorXcf spectrum(size / 2 + 1);
    Matrix energies(frames, melFilters);
    for (int frame = 0; frame < frames; ++frame) {
        const auto first = static_cast<int>(frame * hop);
        const int count = std::min(window, samples - first);
        const Eigen::Map<const Eigen::ArrayXf> sound(&recording.samples[first], count);
        piece.setZero();
        piece.head(count) = (sound - sound.mean()) * hamming.head(count);
        fft.fwd(spectrum.data(), piece.data(), size);
        energies.row(frame) = (bank * spectrum.head(bins).cwiseAbs2()).cast<double>().transpose();
    }
    const double loudest = std::max(energies.rowwise().sum().maxCoeff(), std::numeric_limits<double>::min());
    static const Matrix basis = cosineBasis();
    Series series{(energies.array() / loudest + quietest).log().matrix() * basis};
    for (int k = 0; k < cepstra; ++k)
        series.columns.push_back(fmt::format("c{}", k));
    return series;
}

std::pair<int, int> spokenFrames(const Series& cepstral) {
    constexpr int spare = 3;
    const Eigen::ArrayXd decibels = cepstral.values.col(0) * (10 / std::numbers::ln10 / std::sqrt(melFilters));
    // In a noisy room the silence is not far below the speech.
    const double least = std::clamp(decibels.minCoeff() + 3, decibels.maxCoeff() - 35, decibels.maxCoeff() - 10);
    int first = 0;
    int last = cepstral.frames() - 1;
    while (decibels[first] < least)
        ++first;
    while (decibels[last] < least)
        --last;
    first = std::max(0, first - spare);
    return {first, std::min(cepstral.frames() - 1, last + spare) - first + 1};
}

Matrix slopesOf(const Matrix& values, int reach) {
    const int last = values.rows() - 1;
    Matrix slopes = Matrix::Zero(values.rows(), values.cols());
    for (int t = 0; t <= last; ++t)
        for (int k = 1; k <= reach; ++k)
            slopes.row(t) += k * (values.row(std::min(t + k, last)) - values.row(std::max(t - k, 0)));
    return slopes / (reach * (reach + 1) * (2 * reach + 1) / 3.0);
}

} // namespace trellis
