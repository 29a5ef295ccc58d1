#include "core/recognize/boosting.h"

#include "core/hmm/viterbi.h"
#include "core/parallel.h"

#include <Eigen/Eigenvalues>

namespace trellis {
namespace {

constexpr int stumpBins = 32;

/// Each feature cut at its quantiles, so that a round costs one pass over the frames.
struct Binned {
    Eigen::Matrix<std::uint8_t, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor> bins;
    Matrix edges; ///< a row per feature: the top of each bin

    explicit Binned(const Matrix& frames) : bins(frames.rows(), frames.cols()), edges(frames.cols(), stumpBins) {
        for (int feature = 0; feature < frames.cols(); ++feature) {
            Vector sorted = frames.col(feature);
            std::ranges::sort(sorted);
            for (int bin = 0; bin < stumpBins; ++bin)
                edges(feature, bin) = sorted[static_cast<int>((frames.rows() - 1.0) * (bin + 1) / stumpBins)];
            const std::span tops(edges.row(feature).data(), stumpBins);
            for (int t = 0; t < frames.rows(); ++t)
                bins(t, feature) =
                    static_cast<std::uint8_t>(std::ranges::lower_bound(tops, frames(t, feature)) - tops.begin());
        }
    }
};

/// The stump that lowers the exponential loss most, given the weights, which sum to 1; and its bin.
std::pair<Stump, int> bestStump(const Binned& binned, const std::vector<char>& isOwn, const Vector& weights,
                                const Vector& trust) {
    constexpr double caution = 0.02; // a side with few frames gets a mild vote
    const double negligible = 0.02 / weights.size();
    const int features = binned.bins.cols();
    std::array<Matrix, 2> sums{Matrix::Zero(features, stumpBins), Matrix::Zero(features, stumpBins)};
    for (int t = 0; t < weights.size(); ++t) {
        Matrix& side = sums.at(isOwn[t]);
        for (int feature = 0; feature < features && weights[t] > negligible; ++feature)
            side(feature, binned.bins(t, feature)) += weights[t];
    }
    std::pair<Stump, int> best{{.gain = logZero}, 0};
    double bestMerit = logZero;
    const double allOther = sums[0].row(0).sum();
    const double allOwn = sums[1].row(0).sum();
    for (int feature = 0; feature < features; ++feature) {
        double other = 0;
        double own = 0;
        for (int bin = 0; bin + 1 < stumpBins; ++bin) {
            other += sums[0](feature, bin);
            own += sums[1](feature, bin);
            const double otherAbove = std::max(0.0, allOther - other);
            const double ownAbove = std::max(0.0, allOwn - own);
            if (const double gain = 1 - 2 * (std::sqrt(own * other) + std::sqrt(ownAbove * otherAbove));
                gain * trust[feature] > bestMerit) {
                bestMerit = gain * trust[feature];
                best = {{feature, binned.edges(feature, bin), std::log((own + caution) / (other + caution)) / 2,
                         std::log((ownAbove + caution) / (otherAbove + caution)) / 2,
                         std::min(own, other) + std::min(ownAbove, otherAbove), gain},
                        bin};
            }
        }
    }
    return best;
}

/// The share of each feature's variance that lies between the states.
Vector separationOf(const Matrix& frames, const std::vector<int>& stateOfFrame, int states) {
    const Matrix centred = frames.rowwise() - frames.colwise().mean();
    Matrix sums = Matrix::Zero(states, frames.cols());
    Vector sizes = Vector::Constant(states, 1e-9);
    for (int t = 0; t < frames.rows(); ++t) {
        sums.row(stateOfFrame[t]) += centred.row(t);
        sizes[stateOfFrame[t]] += 1;
    }
    return (sums.cwiseAbs2().transpose() * sizes.cwiseInverse()).array() /
           (centred.colwise().squaredNorm().transpose().array() + std::numeric_limits<double>::min());
}

void grow(Ensemble& ensemble, const Binned& binned, const std::vector<char>& isOwn, int rounds, const Vector& trust,
          const Job& job) {
    const int frames = sizeOf(isOwn);
    ensemble.frames = static_cast<int>(std::ranges::count(isOwn, 1));
    if (ensemble.frames == 0 || ensemble.frames == frames)
        return;
    // The state's few frames begin with as much weight as all the others.
    Vector weights = Vector::NullaryExpr(
        frames, [&](int t) { return 0.5 / (isOwn[t] != 0 ? ensemble.frames : frames - ensemble.frames); });
    for (int round = 0; round < rounds && !job.stop.stop_requested(); ++round) {
        const auto [stump, bin] = bestStump(binned, isOwn, weights, trust);
        const std::array factors{std::exp(stump.below), std::exp(-stump.below), std::exp(stump.above),
                                 std::exp(-stump.above)};
        for (int t = 0; t < frames; ++t)
            weights[t] *= factors.at((binned.bins(t, stump.feature) > bin ? 2 : 0) + isOwn[t]);
        weights /= weights.sum();
        ensemble.stumps.push_back(stump);
    }
}

} // namespace

Matrix Boosting::votes(const Matrix& frames) const {
    Matrix sums = Matrix::Zero(frames.rows(), sizeOf(ensembles));
    for (int t = 0; t < frames.rows(); ++t)
        for (int k = 0; k < sizeOf(ensembles); ++k)
            for (const Stump& stump : ensembles[k].stumps)
                sums(t, k) += frames(t, stump.feature) > stump.threshold ? stump.above : stump.below;
    return (1 + (-sums.array()).exp()).inverse();
}

Matrix Boosting::reliance(int features) const {
    Matrix shares = Matrix::Zero(sizeOf(ensembles), features);
    for (int k = 0; k < shares.rows(); ++k) {
        double left = 1;
        for (const Stump& stump : ensembles[k].stumps) {
            shares(k, stump.feature) += left * stump.gain;
            left *= 1 - stump.gain;
        }
        shares.row(k) /= std::max(1 - left, 1e-9);
    }
    return shares;
}

Examples Boosting::mapped(Examples examples, const Job& job) const {
    parallelFor(sizeOf(examples), job.threads, [&](int k) {
        examples[k].series = std::make_shared<const Series>(
            Series{(votes(examples[k].series->values).rowwise() - centre.transpose()) * projection});
    });
    return examples;
}

Boosting boostStates(const Vocabulary& vocabulary, const Examples& examples, int rounds, const Job& job) {
    const int mostAxes = std::clamp(sizeOf(vocabulary.words), 8, 40);
    Boosting boosting;
    std::vector<int> firstOfWord;
    std::vector<int> evenParts;
    for (int model = 0; model < sizeOf(vocabulary.models); ++model) {
        firstOfWord.push_back(sizeOf(boosting.ensembles));
        for (int state = 0; state < vocabulary.models[model].model->states(); ++state)
            boosting.ensembles.push_back({model, state});
    }
    for (const Example& example : examples) {
        const int word = vocabulary.find(example.label);
        const Hmm& model = *vocabulary.models[word].model;
        for (const int state : viterbi(stateGraph(model, defaultEndRule(model)).value(),
                                       FrameScores::make(model.outputs, example.series).value())
                                   .path)
            boosting.ensembleOfFrame.push_back(firstOfWord[word] + state);
        for (const int state : evenPath(example.series->frames(), model.states()))
            evenParts.push_back(firstOfWord[word] + state);
    }
    const SeriesRef all = corpusOf(examples).value().frames;
    const Binned binned(all->values);
    // Among many features some fit one state's few frames by chance, so each is trusted as far as it tells all states
    // apart.
    // Even parts serve for that, since the alignment has already fitted the noise.
    const Vector trust = separationOf(all->values, evenParts, sizeOf(boosting.ensembles));
    std::atomic<int> done = 0;
    parallelFor(sizeOf(boosting.ensembles), job.threads, [&](int k) {
        if (!job.proceed(1.0 * done++ / sizeOf(boosting.ensembles)))
            return;
        std::vector<char> isOwn(all->frames());
        std::ranges::transform(boosting.ensembleOfFrame, isOwn.begin(), [&](int each) { return each == k; });
        grow(boosting.ensembles[k], binned, isOwn, rounds, trust, job);
    });
    if (job.stop.stop_requested())
        return boosting;

    Matrix votes = boosting.votes(all->values);
    boosting.centre = votes.colwise().mean().transpose();
    votes.rowwise() -= boosting.centre.transpose();
    Eigen::MatrixXd scatter = Eigen::MatrixXd::Zero(votes.cols(), votes.cols());
    scatter.selfadjointView<Eigen::Lower>().rankUpdate(votes.transpose());
    boosting.projection = Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd>(scatter)
                              .eigenvectors()
                              .rightCols(std::min(mostAxes, votes.cols()))
                              .rowwise()
                              .reverse();
    return boosting;
}

Examples withNoise(Examples examples, int features, Random& random) {
    constexpr double memory = 0.9;
    for (Example& example : examples) {
        Series series = *example.series;
        const int first = series.dimension();
        series.values.conservativeResize(Eigen::NoChange, first + features);
        for (int k = 0; k < features; ++k) {
            double value = random.normal();
            for (double& cell : series.values.col(first + k))
                cell = value = memory * value + std::sqrt(1 - memory * memory) * random.normal();
            series.columns.push_back(fmt::format("noise {}", k + 1));
        }
        example.series = std::make_shared<const Series>(std::move(series));
    }
    return examples;
}

} // namespace trellis
