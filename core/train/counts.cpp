#include "core/train/counts.h"

#include <algorithm>

namespace trellis {
Counts::Counts(const Hmm& model)
    : starts(Vector::Zero(model.states())), ends(starts), arcs(Matrix::Zero(model.states(), model.states())) {
    const int dimension = dimensionOf(model.outputs);
    std::visit(Overloaded{[&](const LookupOutputs& lookup) { symbols.setZero(lookup.values.cols(), model.states()); },
                          [&](const UniformOutputs&) {
                              low.setConstant(model.states(), dimension, infinity);
                              high = -low;
                          },
                          [&](const GaussianOutputs& outputs) {
                              gaussians.assign(
                                  std::ranges::max_element(outputs.mixtures, {}, &std::vector<Gaussian>::size)->size(),
                                  std::vector(model.states(), Moments(dimension, outputs.fullCovariance)));
                          }},
               model.outputs);
}

void Counts::merge(const Counts& other) {
    starts += other.starts;
    ends += other.ends;

    arcs += other.arcs;
    symbols += other.symbols;
    low = low.cwiseMin(other.low);
    high = high.cwiseMax(other.high);
    for (int k = 0; k < sizeOf(gaussians); ++k)
        for (int state = 0; state < starts.size(); ++state)
            gaussians[k][state].merge(other.gaussians[k][state]);
}

Tally::Tally(const Hmm& model, const FrameScores& scores, const Corpus& corpus, Matrix& watched)
    : counts(model), scores_(scores), corpus_(corpus), watched_(watched) {}

void Tally::add(int example, int firstFrame, const Smoother::Shares& shares) {
    const int end = firstFrame + shares.rows();
    if (firstFrame == corpus_.starts[example])
        counts.starts += shares.row(0).transpose();
    if (end == corpus_.starts[example + 1])
        counts.ends += shares.row(shares.rows() - 1).transpose();
    for (auto at = std::ranges::lower_bound(corpus_.watched, firstFrame); at != corpus_.watched.end() && *at < end;
         ++at)
        watched_.row(static_cast<int>(at - corpus_.watched.begin())) = shares.row(*at - firstFrame);

    if (!scores_.isLookup()) {
        if (counts.gaussians.empty())
            addRanges(firstFrame, shares);

        else
            addGaussians(firstFrame, shares);
        return;
    }
    const std::span<const int> symbols = scores_.symbols().subspan(firstFrame);
    for (int k = 0; k < shares.rows(); ++k)
        if (symbols[k] < counts.symbols.rows())
            counts.symbols.row(symbols[k]) += shares.row(k);
}

void Tally::addGaussians(int firstFrame, const Smoother::Shares& shares) {
    const Moments& shape = counts.gaussian(0, 0);
    const double* frames = corpus_.frames->values.row(firstFrame).data();
    const std::size_t cells = shares.rows() * shares.outerStride();
    scratch_.resize(
        std::max(scratch_.size(), (shares.rows() + 1 + shape.mean.size() + shape.covariance.size()) * vectorLanes()));
    if (counts.gaussians.size() > 1) {
        parts_.resize(std::max(parts_.size(), cells * counts.gaussians.size()));
        divideAmongComponents(scores_.gaussians(), frames, shares.rows(), shares.data(), parts_.data());
    }
    for (std::size_t k = 0; k < counts.gaussians.size(); ++k)
        addMoments({frames, shares.rows(), parts_.empty() ? shares.data() : &parts_[k * cells], shares.outerStride()},
                   counts.gaussians[k], scratch_.data());
}

void Tally::addRanges(int firstFrame, const Smoother::Shares& shares) {
    for (int k = 0; k < shares.rows(); ++k) {
        for (int state = 0; state < shares.cols(); ++state) {
            if (shares(k, state) == 0)
                continue;
            counts.low.row(state) = counts.low.row(state).cwiseMin(corpus_.frames->values.row(firstFrame + k));
            counts.high.row(state) = counts.high.row(state).cwiseMax(corpus_.frames->values.row(firstFrame + k));
        }
    }
}

void Tally::addPath(int example, std::span<const int> path) {
    const int states = counts.starts.size();
    Matrix shares(kernelFrames, wholeVectors(states));
    for (int done = 0; done < sizeOf(path); done += kernelFrames) {
        const int count = std::min(kernelFrames, sizeOf(path) - done);
        shares.setZero();
        for (int k = 0; k < count; ++k)
            shares(k, path[done + k]) = 1;
        add(example, corpus_.starts[example] + done,
            Smoother::Shares(shares.data(), count, states, Eigen::OuterStride<>(shares.cols())));
    }
    for (int frame = 1; frame < sizeOf(path); ++frame)
        counts.arcs(path[frame - 1], path[frame]) += 1;
}

} // namespace trellis
