#include "core/density/frame_scores.h"

#include "core/lanes.h"

#include <Eigen/Cholesky>
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numbers>
#include <numeric>
#include <span>

namespace trellis {
namespace {

GaussianBank bankOf(const GaussianOutputs& outputs) {
    const int lanes = vectorLanes();
    const int dimension = outputs.mixtures.front().front().mean.size();
    GaussianBank bank{sizeOf(outputs.mixtures), dimension,
                      sizeOf(*std::ranges::max_element(outputs.mixtures, {}, &std::vector<Gaussian>::size)),
                      !outputs.fullCovariance};
    const int entries = bank.diagonal ? dimension : dimension * (dimension + 1) / 2;
    bank.numbers =
        ScoreTable(wholeVectors(bank.states) / lanes * bank.components, (1 + dimension + entries) * lanes, 0);
    for (int state = 0; state < bank.states; ++state) {
        for (int k = 0; k < bank.components; ++k) {
            Eigen::Map<Vector, 0, Eigen::InnerStride<>> numbers(bank.numbers.data(state / lanes * bank.components + k) +
                                                                    state % lanes,
                                                                1 + dimension + entries, Eigen::InnerStride<>(lanes));
            numbers[0] = logZero;
            if (k >= sizeOf(outputs.mixtures[state]))
                continue;
            const Gaussian& gaussian = outputs.mixtures[state][k];
            const Matrix whitening = whiteningOf(gaussian, outputs.fullCovariance);
            numbers[0] = std::log(gaussian.weight) - dimension * std::log(2 * std::numbers::pi) / 2;
            numbers.segment(1, dimension) = gaussian.mean;
            for (int row = 0, entry = 1 + dimension; row < dimension; ++row) {
                numbers[0] += std::log(whitening(row, row));
                for (int column = bank.diagonal ? row : 0; column <= row; ++column)
                    numbers[entry++] = whitening(row, column);
            }
        }
    }
    return bank;
}

} // namespace

Matrix whiteningOf(const Gaussian& gaussian, bool fullCovariance) {
    if (!fullCovariance)
        return gaussian.covariance.diagonal().cwiseSqrt().cwiseInverse().asDiagonal();
    return gaussian.covariance.llt().matrixL().solve(Matrix::Identity(gaussian.mean.size(), gaussian.mean.size()));
}

std::vector<double> componentLogs(const std::vector<Gaussian>& mixture, bool fullCovariance, const Vector& x) {
    GaussianOutputs apart{.fullCovariance = fullCovariance};
    for (const Gaussian& component : mixture)
        apart.mixtures.push_back({{component.mean, component.covariance}});
    std::vector<double> logs(mixture.size());
    scoreGaussians(bankOf(apart), x.data(), 1, logs.data());
    return logs;
}

Result<FrameScores> FrameScores::make(const Outputs& outputs, SeriesRef series) {
    if (series->frames() == 0)
        return fail("", "there are no observations");
    if (series->dimension() != dimensionOf(outputs))
        return fail("", "the model takes {} a frame, but the observations have {}",
                    counted(dimensionOf(outputs), "feature"), series->dimension());
    FrameScores scores;
    if (const auto* lookup = std::get_if<LookupOutputs>(&outputs)) {
        auto prepared = prepare(*lookup, *series);
        TRELLIS_CHECK(prepared);
        scores.states_ = lookup->values.rows();
        scores.source_ = std::make_shared<Source>(std::move(*prepared));
    } else if (!series->words.empty()) {
        return fail("frame 1", "“{}” is a word, but the model takes numbers", series->symbol(0));
    } else if (const auto* uniform = std::get_if<UniformOutputs>(&outputs)) {
        scores.states_ = uniform->low.rows();
        scores.source_ = std::make_shared<Source>(*uniform);
    } else {
        const auto& gaussians = std::get<GaussianOutputs>(outputs);
        scores.states_ = sizeOf(gaussians.mixtures);
        scores.source_ = std::make_shared<Source>(bankOf(gaussians));
    }
    scores.frames_ = series->frames();
    scores.series_ = std::move(series);
    return scores;
}

Result<FrameScores::Lookup> FrameScores::prepare(const LookupOutputs& outputs, const Series& series) {
    const int unknown = sizeOf(outputs.symbols);
    Matrix values = Matrix::Constant(unknown + 1, outputs.values.rows(), notGiven);
    values.topRows(unknown) = outputs.values.transpose();
    Lookup lookup{.logs = values.unaryExpr([](double value) { return std::isnan(value) ? logZero : std::log(value); }),
                  .given = !values.array().isNaN(),
                  .rowOfFrame = std::vector<int>(series.frames())};

    // Small whole numbers, the usual symbols, are remembered in an array: a search per frame would rival Viterbi
    // itself.
    std::vector<int> rowOfSmall(256, -1);
    std::map<double, int> rowOfOther;
    for (int frame = 0; frame < series.frames(); ++frame) {
        const double value = series.values(frame, 0);
        const bool small = value >= 0 && value < sizeOf(rowOfSmall) && value == static_cast<int>(value);
        int& row = small ? rowOfSmall[static_cast<int>(value)] : rowOfOther.try_emplace(value, -1).first->second;
        if (row < 0)
            row = outputs.column(series.symbol(frame)).value_or(unknown);
        if (row == unknown && outputs.isDistribution)
            return fail(fmt::format("frame {}", frame + 1), "“{}” is not among the model's symbols ({}{})",
                        series.symbol(frame), fmt::join(std::span(outputs.symbols).first(std::min(unknown, 12)), ", "),
                        unknown > 12 ? ", …" : "");
        lookup.rowOfFrame[frame] = row;
    }
    return lookup;
}

FrameScores FrameScores::ofLogs(Matrix logs) {
    FrameScores scores;
    scores.frames_ = logs.rows();
    scores.states_ = logs.cols();
    Lookup lookup{std::move(logs), decltype(Lookup::given)::Constant(scores.frames_, scores.states_, true),
                  std::vector<int>(scores.frames_)};
    std::iota(lookup.rowOfFrame.begin(), lookup.rowOfFrame.end(), 0);
    scores.source_ = std::make_shared<Source>(std::move(lookup));
    return scores;
}

FrameScores FrameScores::part(int firstFrame, int count) const {
    FrameScores result = *this;
    result.first_ += firstFrame;
    result.frames_ = count;
    return result;
}

std::span<const int> FrameScores::symbols() const {
    return std::span(std::get<Lookup>(*source_).rowOfFrame).subspan(first_, frames_);
}

void FrameScores::fill(int firstFrame, int count, double* logs) const {
    std::visit([&](const auto& source) { fillFrom(source, first_ + firstFrame, count, logs); }, *source_);
}

Vector FrameScores::column(int frame) const {
    Vector logs(states_);
    fill(frame, 1, logs.data());
    return logs;
}

bool FrameScores::isGiven(int frame, int state) const {
    const auto* lookup = std::get_if<Lookup>(source_.get());
    return lookup == nullptr || lookup->given(symbols()[frame], state);
}

bool FrameScores::allGiven() const {
    const auto* lookup = std::get_if<Lookup>(source_.get());
    if (lookup == nullptr)
        return true;
    const Eigen::Vector<bool, Eigen::Dynamic> complete = lookup->given.rowwise().all();
    return std::ranges::all_of(symbols(), [&](int row) { return complete[row]; });
}

void FrameScores::fillFrom(const Lookup& lookup, int firstFrame, int count, double* logs) const {
    const auto copyRows = [&]<int columns>() {
        using Row = Eigen::Matrix<double, 1, columns>;
        for (int k = 0; k < count; ++k)
            Row::Map(logs + static_cast<std::ptrdiff_t>(k) * states_, states_) =
                Row::Map(lookup.logs.row(lookup.rowOfFrame[firstFrame + k]).data(), states_);
    };
    // A row of a known size is copied with no loop.
    states_ == 2   ? copyRows.operator()<2>()
    : states_ == 3 ? copyRows.operator()<3>()
    : states_ == 4 ? copyRows.operator()<4>()
                   : copyRows.operator()<Eigen::Dynamic>();
}

void FrameScores::fillFrom(const UniformOutputs& uniform, int firstFrame, int count, double* logs) const {
    Eigen::Map<Matrix> result(logs, count, states_);
    for (int state = 0; state < states_; ++state) {
        const auto low = uniform.low.row(state).array();
        const auto high = uniform.high.row(state).array();
        const double logDensity = -(high - low).log().sum();
        for (int k = 0; k < count; ++k) {
            const auto x = series_->values.row(firstFrame + k).array();
            result(k, state) = (x >= low && x <= high).all() ? logDensity : logZero;
        }
    }
}

void FrameScores::fillFrom(const GaussianBank& bank, int firstFrame, int count, double* logs) const {
    scoreGaussians(bank, series_->values.data() + static_cast<std::ptrdiff_t>(firstFrame) * bank.dimension, count,
                   logs);
}

} // namespace trellis
