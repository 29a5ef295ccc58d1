#include "core/mixture/fit.h"

#include "core/random.h"
#include "core/train/start.h"
#include "core/train/training.h"

namespace trellis {
namespace {

Hmm oneStateOf(Mixture mixture) {
    return {"mixture",       {""},
            Vector::Ones(1), Matrix::Ones(1, 1),
            Vector::Zero(1), GaussianOutputs{{std::move(mixture)}, true}};
}

Corpus pointsCorpus(const SeriesRef& points) {
    return corpusOf({{.series = points}}).value();
}

const Mixture& mixtureIn(const Hmm& model) {
    return std::get<GaussianOutputs>(model.outputs).mixtures.front();
}

} // namespace

Matrix weightedLogs(const Mixture& mixture, const SeriesRef& points) {
    GaussianOutputs apart{.fullCovariance = true};
    for (const Gaussian& component : mixture)
        apart.mixtures.push_back({component});
    Matrix logs(points->frames(), sizeOf(mixture));
    FrameScores::make(apart, points).value().fill(0, logs.rows(), logs.data());
    return logs;
}

Matrix responsibilitiesOf(const Mixture& mixture, const SeriesRef& points) {
    const Matrix logs = weightedLogs(mixture, points);
    const Matrix shares = (logs.colwise() - logs.rowwise().maxCoeff()).array().exp();
    return shares.array().colwise() / shares.rowwise().sum().array();
}

Mixture spreadStart(const SeriesRef& points, int components, std::uint64_t seed) {
    Random random(seed);
    Mixture mixture = mixtureIn(randomStart(oneStateOf(Mixture(components)), pointsCorpus(points), random));
    for (Gaussian& component : mixture)
        component.covariance /= 4;
    return mixture;
}

MixtureFit fitMixture(const SeriesRef& points, Mixture start, const Job& job, std::optional<int> updates) {
    constexpr double leastGain = 1e-5;
    const Corpus corpus = pointsCorpus(points);
    const Recipe recipe{
        .endRule = EndRule::any, .floor = mixtureFloor * corpus.scale, .updates = updates, .leastGain = leastGain};
    const Job alone{.stop = job.stop, .threads = 1};
    const auto training =
        beginTraining(oneStateOf(start), {}, corpus, recipe, alone).and_then([&](const Training& begun) {
            return train(begun, corpus, recipe, alone);
        });
    if (!training)
        return {{std::move(start)}, {logZero}};
    MixtureFit fit{.isFloored = !training->last().floored.empty(), .isConverged = training->stop == Stop::converged};
    for (const auto& iteration : training->iterations) {
        fit.mixtures.push_back(mixtureIn(iteration->model));
        fit.meanLogs.push_back(iteration->logLikelihood / points->frames());
    }
    return fit;
}

std::pair<double, double> crossValidated(const SeriesRef& points, int components, std::uint64_t seed, const Job& job) {
    constexpr int folds = 3;
    // Files are often sorted, so the folds are dealt from a shuffle.
    std::vector<int> order(points->frames());
    Random random(seed);
    for (int k = 0; k < sizeOf(order); ++k)
        order[k] = std::exchange(order[random.below(k + 1)], k);
    constexpr int mostPoints = 9000;
    order.resize(std::min(mostPoints, sizeOf(order)));
    std::pair<double, double> sums;
    for (int fold = 0; fold < folds; ++fold) {
        std::array<std::vector<int>, 2> rows;
        for (int k = 0; k < sizeOf(order); ++k)
            rows.at(k % folds == fold ? 1 : 0).push_back(order[k]);
        const auto part = [&](int which) {
            return std::make_shared<const Series>(Series{points->values(rows.at(which), Eigen::all)});
        };
        const MixtureFit fit = fitMixture(part(0), spreadStart(part(0), components, seed), job);
        sums.first += fit.meanLogs.back() / folds;
        sums.second +=
            logLikelihoodsOf(oneStateOf(fit.mixtures.back()), EndRule::any, pointsCorpus(part(1)))[0] / sizeOf(order);
    }
    return sums;
}

} // namespace trellis
