#pragma once

#include <span>
#include <vector>

namespace trellis {

/// The weighted mean and covariance of some frames. Each part is measured about its own mean before it is merged, so
/// no digits are lost however far the frames lie from zero or from the model.
struct Moments {
    Moments(int dimension, bool full)
        : mean(dimension), covariance(full ? dimension * (dimension + 1) / 2 : dimension) {}
    /// The other's numbers are `stride` apart.
    void merge(double otherWeight, const double* otherMean, const double* otherCovariance, std::size_t stride);
    void merge(const Moments& other) { merge(other.weight, other.mean.data(), other.covariance.data(), 1); }
    [[nodiscard]] double variance(int feature) const {
        return covariance[covariance.size() == mean.size() ? feature : feature * (feature + 3) / 2];
    }

    double weight = 0;
    std::vector<double> mean;
    std::vector<double> covariance; ///< its diagonal alone, or its lower triangle row by row
};

/// Frames, and a column of weights for each of some Gaussians.
struct WeightedFrames {
    const double* frames = nullptr; ///< a row each
    int count = 0;
    const double* weights = nullptr; ///< a row per frame
    int stride = 0;                  ///< between those rows: a whole number of vectors
};

/// Merges the frames into each of the moments. `scratch` has room for a vector per frame and per number of one Moments.
void addMoments(const WeightedFrames& weighted, std::span<Moments> moments, double* scratch);

} // namespace trellis
