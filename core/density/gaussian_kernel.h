#pragma once

#include <vector>

namespace trellis {

/// A Gaussian in the form that scores fastest: ln(w · N(x)) = logScale − |W (x − mean)|² / 2.
struct WhitenedGaussian {
    std::vector<double> mean;
    std::vector<double> whitening; ///< W: its diagonal alone, or its lower triangle row by row
    double logScale = 0;
};

/// The frames that the kernels take at once, a multiple of every vector width.
constexpr int kernelFrames = 64;

/// Scores kernelFrames frames, laid out as `features[feature * kernelFrames + frame]`. `componentLogs` gets
/// ln(w · N(x)) in the same layout, a row per component, and `mixtureLogs` the log of their sum.
void scoreMixture(const std::vector<WhitenedGaussian>& mixture, const double* features, double* componentLogs,
                  double* mixtureLogs);

} // namespace trellis
