#pragma once

#include "core/density/outputs.h"
#include "core/train/corpus.h"

/// The lecture's training by hand, for states in a chain with one Gaussian each.
namespace trellis {

/// A row per example: the number of frames before each state but the first.
using Boundaries = Eigen::Matrix<int, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

/// Parts that differ by at most a frame. The longer ones come first if they are the majority, and otherwise last: with
/// three states, each but the last has round(T/3). Fails where an example has fewer frames than there are states.
Result<Boundaries> evenBoundaries(const Corpus& corpus, int states);
/// Whether each state has a frame of each example.
bool fitBoundaries(const Boundaries& boundaries, const Corpus& corpus);
std::vector<int> pathWithin(const Boundaries& boundaries, const Corpus& corpus, int example);

/// A frame beside a boundary, measured from the states on either side.
struct BoundaryTest {
    int example = 0;
    int boundary = 0;    ///< between this state and the next
    int frame = 0;       ///< within the example
    bool isLeft = true;  ///< of the boundary, as the test begins
    double fromLeft = 0; ///< standard deviations; with several features, the Mahalanobis distance
    double fromRight = 0;
    bool isLast = false; ///< the only frame of its state, which must keep it

    [[nodiscard]] bool prefersOther() const { return isLeft ? fromRight < fromLeft : fromLeft < fromRight; }
    [[nodiscard]] bool moves() const { return prefersOther() && !isLast; }
    void applyTo(Boundaries& boundaries) const { boundaries(example, boundary) += !moves() ? 0 : isLeft ? -1 : 1; }
};

/// One pass. Each boundary tests the frame to its left and, if that stays, the one to its right, and slides for as long
/// as frames change sides. The tests of the watched examples are added to `tests`.
Boundaries slid(Boundaries boundaries, const GaussianOutputs& outputs, const Corpus& corpus,
                std::vector<BoundaryTest>& tests);

} // namespace trellis
