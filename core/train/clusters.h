#pragma once

#include "core/random.h"

#include <utility>
#include <vector>

namespace trellis {

/// Draws rows that lie apart, as k-means++ does: a row's chance grows with its squared distance from those so far.
class SpreadDraws {
public:
    explicit SpreadDraws(Matrix points)
        : points_(std::move(points)), distances_(Vector::Constant(points_.rows(), infinity)) {}
    int next(Random& random);

private:
    Matrix points_;
    Vector distances_;
};

struct Clusters {
    Matrix centres; ///< a row each
    std::vector<int> ofPoint;
};

/// k-means of the rows.
Clusters clustersOf(const Matrix& points, int count, Random& random);

} // namespace trellis
