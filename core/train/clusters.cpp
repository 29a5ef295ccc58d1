#include "core/train/clusters.h"

namespace trellis {

int SpreadDraws::next(Random& random) {
    const int chosen = std::isinf(distances_[0]) ? random.below(points_.rows()) : random.pick(distances_);
    distances_ = distances_.cwiseMin((points_.rowwise() - points_.row(chosen)).rowwise().squaredNorm());
    return chosen;
}

Clusters clustersOf(const Matrix& points, int count, Random& random) {
    constexpr int mostRounds = 10;
    Clusters clusters{Matrix(count, points.cols()), std::vector(points.rows(), -1)};
    SpreadDraws draws(points);
    for (auto centre : clusters.centres.rowwise())
        centre = points.row(draws.next(random));
    bool moved = true;
    for (int round = 0; round < mostRounds && std::exchange(moved, false); ++round) {
        Matrix sums = Matrix::Zero(count, points.cols());
        Vector sizes = Vector::Zero(count);
        for (int k = 0; k < points.rows(); ++k) {
            int nearest = 0;
            (clusters.centres.rowwise() - points.row(k)).rowwise().squaredNorm().minCoeff(&nearest);
            moved = std::exchange(clusters.ofPoint[k], nearest) != nearest || moved;
            sums.row(nearest) += points.row(k);
            sizes[nearest] += 1;
        }
        for (int k = 0; k < count; ++k)
            if (sizes[k] > 0)
                clusters.centres.row(k) = sums.row(k) / sizes[k];
    }
    return clusters;
}

} // namespace trellis
