#pragma once

#include "ui/labs/train/run.h"

namespace trellis::train_lab {

/// The figures of one moment, which must agree with each other.
class Picture {
public:
    /// `number` tells it from others in the same frame.
    Picture(const TrainRun& run, const Moment& moment, Whose whose, int number = 0);

    [[nodiscard]] Figure arcs() const;
    /// The distributions over the weighted histograms, or ellipses over a scatter.
    /// A scatter states the numbers of the Gaussian that `chosen` is about.
    [[nodiscard]] Figure outputs(const Tag& chosen = {}) const;
    [[nodiscard]] Figure strips(std::optional<int> focus) const;

    /// A row per watched frame.
    [[nodiscard]] const Matrix& shares() const { return shares_; }

private:
    /// Equal bins along the plotted feature, or a bin per symbol.
    struct Bins {
        Range range;
        int count = 1;
        std::vector<int> ofCell;

        [[nodiscard]] double width() const { return range.size() / count; }
        /// The shares summed: a row per bin.
        [[nodiscard]] Matrix totals(const Matrix& shares) const;
    };

    [[nodiscard]] double value(int cell, int feature) const {
        return corpus_.frames->values(corpus_.watched[cell], feature);
    }
    [[nodiscard]] Range rangeOf(int feature) const;
    [[nodiscard]] Tag tagged(const char* kind, int state, int component, int feature = 0) const;
    [[nodiscard]] Vector massOf(int index) const;
    /// The models whose outlines stay behind, oldest first.
    [[nodiscard]] std::vector<int> trail() const;
    [[nodiscard]] Chart::Curve outline(std::vector<Point> points, int index, int state, int component) const;
    [[nodiscard]] Bins binsOf(int feature) const;
    void addBricks(const Bins& bins, const Matrix& heights, bool fixedSlots, Chart& chart) const;
    [[nodiscard]] Chart histogram(int feature) const;
    void addDensities(int feature, double binWidth, Chart& chart) const;
    [[nodiscard]] Chart symbols(const LookupOutputs& lookup) const;
    [[nodiscard]] Chart scatter(int across, int up, const Tag& chosen) const;

    const TrainRun& run_;
    const Corpus& corpus_;
    Moment moment_;
    Whose whose_;
    int number_;
    Boundaries boundaries_;
    Matrix shares_;
    int sharing_ = -1;   ///< changes whenever the frames are shared out anew
    int outputsOf_ = -1; ///< the iteration whose outputs are drawn; by hand there are none at first
};

/// The log-likelihood against the updates, drawn strongly up to a moment.
Chart likelihoodChart(const Moment& moment);

} // namespace trellis::train_lab
