#pragma once

#include "core/basics.h"

#include <memory>
#include <string>
#include <vector>

namespace trellis {

/// A sequence of observations: a row per frame, a column per feature.
struct Series {
    Matrix values;
    std::vector<std::string> columns; ///< a name per feature, or none
    std::vector<std::string> words;   ///< where the frames are words, `values` holds indices into these
    std::string reading;              ///< what a reader found beyond the numbers: "header dy"

    [[nodiscard]] int frames() const { return values.rows(); }
    [[nodiscard]] int dimension() const { return values.cols(); }

    /// The frame as a look-up table would name it.
    [[nodiscard]] std::string symbol(int frame) const;
    /// "7 frames × 1, header dy".
    [[nodiscard]] std::string description() const;
};

using SeriesRef = std::shared_ptr<const Series>;

struct Example {
    std::string name;
    std::string label;
    SeriesRef series;
};
using Examples = std::vector<Example>;

/// The one spelling of a number that serves as a symbol, so that 3, 3.0 and +3 are the same.
std::string numberSymbol(double value);

Series seriesOf(const std::vector<double>& samples, std::string column = {});

/// Each frame less the one before; a single frame gives one of zeros.
Series deltasOf(const Series& series);
/// Each feature less its mean, over its population standard deviation; a constant one becomes zeros.
Series standardised(const Series& series);

/// y(0) = 0 and y(t) = y(t − 1) + Δy(t) of the first feature: one value more than there are frames.
std::vector<double> runningSum(const Series& series);

} // namespace trellis
