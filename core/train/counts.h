#pragma once

#include "core/density/moments_kernel.h"
#include "core/hmm/model.h"
#include "core/hmm/smoother.h"
#include "core/train/corpus.h"

namespace trellis {

/// What an update needs to know of the frames, each weighted by its share in a state.
struct Counts {
    Counts() = default;
    /// Nothing yet, for a model of this shape.
    explicit Counts(const Hmm& model);
    void merge(const Counts& other);
    [[nodiscard]] const Moments& gaussian(int state, int component) const { return gaussians[component][state]; }
    /// Each frame in a state has come by an arc, or is a first one.
    [[nodiscard]] double frames(int state) const { return starts[state] + arcs.col(state).sum(); }

    Vector starts;
    Vector ends;

    Matrix arcs;                                 ///< from row to column
    Matrix symbols;                              ///< a row per symbol
    std::vector<std::vector<Moments>> gaussians; ///< per component, then per state
    Matrix low;                                  ///< the least value with any share, for uniform outputs
    Matrix high;
};

/// Adds frames to counts. Hard and soft training differ only in the shares that they bring.
class Tally {
public:
    /// The shares of the corpus's watched frames are written to the rows of `watched`.
    Tally(const Hmm& model, const FrameScores& scores, const Corpus& corpus, Matrix& watched);

    /// Frames of one example, with rows that are whole vectors apart. Their arcs are left to the caller.
    void add(int example, int firstFrame, const Smoother::Shares& shares);
    /// A whole example, with its arcs.
    void addPath(int example, std::span<const int> path);

    Counts counts;

private:
    void addGaussians(int firstFrame, const Smoother::Shares& shares);

    void addRanges(int firstFrame, const Smoother::Shares& shares);

    const FrameScores& scores_;
    const Corpus& corpus_;
    Matrix& watched_;
    std::vector<double> scratch_;
    std::vector<double> parts_;
};

} // namespace trellis
