#include "core/series.h"

#include "core/problem.h"

namespace trellis {

std::string numberSymbol(double value) {
    return fmt::format("{}", value + 0.0); // adding zero turns −0 into 0
}

std::string Series::symbol(int frame) const {
    return words.empty() ? numberSymbol(values(frame, 0)) : words[static_cast<int>(values(frame, 0))];
}

std::string Series::description() const {
    return fmt::format("{} × {}{}{}", counted(frames(), "frame"), dimension(), reading.empty() ? "" : ", ", reading);
}

Series seriesOf(const std::vector<double>& samples, std::string column) {
    Series series{.values = Eigen::Map<const Matrix>(samples.data(), sizeOf(samples), 1)};
    if (!column.empty())
        series.columns = {std::move(column)};
    return series;
}

Series deltasOf(const Series& series) {
    const int changes = series.frames() - 1;
    Series deltas{changes > 0 ? Matrix(series.values.bottomRows(changes) - series.values.topRows(changes))
                              : Matrix::Zero(1, series.dimension())};
    for (const std::string& column : series.columns)
        deltas.columns.push_back("Δ" + column);
    return deltas;
}

Series standardised(const Series& series) {
    Series scores{series.values.rowwise() - series.values.colwise().mean(), series.columns};
    for (int feature = 0; feature < series.dimension(); ++feature) {
        auto column = scores.values.col(feature);
        const bool constant = series.values.col(feature).minCoeff() == series.values.col(feature).maxCoeff();
        column *= constant ? 0 : std::sqrt(series.frames()) / column.norm();
    }
    return scores;
}

std::vector<double> runningSum(const Series& series) {
    std::vector<double> sums(series.frames() + 1, 0.0);
    for (int t = 0; t < series.frames(); ++t)
        sums[t + 1] = sums[t] + series.values(t, 0);
    return sums;
}

} // namespace trellis
