#include "core/recognize/word_models.h"

#include "core/parallel.h"
#include "core/train/clusters.h"
#include "core/train/start.h"

#include <map>

namespace trellis {
namespace {

/// Each variant needs so many examples.
constexpr int leastOfVariant = 3;

int statesFor(double meanFrames, const WordRecipe& recipe) {
    constexpr int mostByLength = 40;
    return std::clamp(static_cast<int>(std::lround(meanFrames / recipe.framesPerState)), 1, mostByLength);
}

/// The covariance of frames about the mean of their state, over all words cut evenly.
Matrix pooledCovariance(const WordExamples& sorted, const WordRecipe& recipe) {
    const int dimension = sorted.examples.front().front().series->dimension();
    Matrix scatter = Matrix::Zero(dimension, dimension);
    double freedom = 0;
    for (const Examples& examples : sorted.examples) {
        const Corpus corpus = corpusOf(examples).value();
        const int states = statesFor(1.0 * corpus.starts.back() / corpus.examples(), recipe);
        std::vector<int> path;
        for (int k = 0; k < corpus.examples(); ++k)
            std::ranges::copy(evenPath(corpus.length(k), states), std::back_inserter(path));
        Matrix frames = corpus.frames->values;
        Matrix sums = Matrix::Zero(states, dimension);
        Vector sizes = Vector::Zero(states);
        for (int t = 0; t < frames.rows(); ++t) {
            sums.row(path[t]) += frames.row(t);
            sizes[path[t]] += 1;
        }
        for (int t = 0; t < frames.rows(); ++t)
            frames.row(t) -= sums.row(path[t]) / sizes[path[t]];
        if (recipe.fullCovariance)
            scatter += frames.transpose() * frames;
        else
            scatter.diagonal() += frames.colwise().squaredNorm().transpose();
        freedom += (sizes.array() - 1).max(0).sum();
    }
    return scatter / std::max(1.0, freedom);
}

} // namespace

WordRecipe WordRecipe::course() {
    return {.topology = Topology::fullyConnected,
            .framesPerState = 4,
            .fullCovariance = false,
            .pooling = 0,
            .ridge = 0,
            .updates = std::nullopt};
}

WordExamples::WordExamples(const Examples& all) {
    std::map<std::string, Examples> byWord;
    for (const Example& example : all)
        byWord[example.label].push_back(example);
    for (auto& [word, own] : byWord) {
        std::vector<int> lengths(own.size());
        std::ranges::transform(own, lengths.begin(), [](const Example& each) { return each.series->frames(); });
        std::ranges::sort(lengths);
        std::erase_if(own, [&](const Example& each) {
            const bool isStub = 6 * each.series->frames() < lengths[(lengths.size() - 1) / 2];
            if (isStub)
                stubs.push_back(each.name);
            return isStub;
        });
        words.push_back(word);
        examples.push_back(std::move(own));
    }
}

std::vector<int> evenPath(int frames, int states) {
    std::vector<int> path(frames);
    for (int t = 0; t < frames; ++t)
        path[t] = static_cast<int>((t + 0.5) * states / frames);
    return path;
}

WordTrainer::WordTrainer(const Examples& all, const WordRecipe& recipe, std::uint64_t seed)
    : recipe_(recipe), seed_(seed) {
    constexpr double hmmlearnScatter = 0.01;
    const Vector scale = corpusOf(all).value().scale;
    floor_ = scale * 1e-4;
    prior_.ridge = recipe.ridge * scale.cwiseAbs2();
    prior_.frames = recipe.pooling;
    prior_.arcs = recipe.pooling > 0 ? 0.5 : 0;
    prior_.scatter = recipe.pooling > 0 ? Matrix(recipe.pooling * pooledCovariance(WordExamples(all), recipe))
                                        : Matrix(hmmlearnScatter * Matrix::Identity(scale.size(), scale.size()));
}

WordTrainer WordTrainer::with(Topology topology, int components) const {
    WordTrainer other = *this;
    other.recipe_.topology = topology;
    other.recipe_.components = components;
    return other;
}

int WordTrainer::mostStates(const Corpus& corpus) const {
    const int passable = recipe_.topology == Topology::fullyConnected ? corpus.starts.back()
                         : recipe_.topology == Topology::skips        ? 2 * corpus.shortest() - 1
                                                                      : corpus.shortest();
    return std::min(passable, corpus.starts.back());
}

int WordTrainer::statesByLength(const Corpus& corpus) const {
    return std::min(mostStates(corpus), statesFor(1.0 * corpus.starts.back() / corpus.examples(), recipe_));
}

Hmm WordTrainer::trained(const Corpus& corpus, int states, const Job& job) const {
    const Job alone{.stop = job.stop, .threads = 1};
    const Hmm flat = flatStart(corpus, std::min(states, mostStates(corpus)), recipe_.topology,
                               recipe_.fullCovariance ? Family::full : Family::diagonal, floor_)
                         .value();
    Hmm start;
    if (recipe_.topology == Topology::fullyConnected) {
        Random random(seed_);
        start = clusteredStart(flat, corpus, random);
    } else {
        const Counts even =
            expectAlong(flat, EndRule::any, corpus, [&](int k) { return evenPath(corpus.length(k), flat.states()); },
                        {.threads = 1})
                .value()
                .counts;
        start = withOutputsUpdated(flat, withPrior(even, flat, prior_), floor_).model;
    }
    const Recipe recipe{.endRule = defaultEndRule(start),
                        .floor = floor_,
                        .updates = recipe_.updates,
                        .components = recipe_.components,
                        .prior = prior_,
                        .leastGain = 0.01 / corpus.starts.back()};
    const auto training = beginTraining(start, {}, corpus, recipe, alone).and_then([&](const Training& begun) {
        return train(begun, corpus, recipe, alone);
    });
    Hmm model = training ? training->last().model : start;
    for (auto& mixture : std::get<GaussianOutputs>(model.outputs).mixtures)
        for (Gaussian& gaussian : mixture)
            gaussian.covariance *= recipe_.narrowing;
    return model;
}

std::vector<Examples> WordTrainer::variantsOf(const Examples& examples) const {
    constexpr int landmarks = 5;
    if (recipe_.variants == 1 || sizeOf(examples) < recipe_.variants * leastOfVariant)
        return {examples};
    const int dimension = floor_.size();
    Matrix outlines(sizeOf(examples), landmarks * dimension);
    for (int k = 0; k < sizeOf(examples); ++k) {
        const Matrix& frames = examples[k].series->values;
        const std::vector<int> places = evenPath(landmarks, frames.rows());
        for (int mark = 0; mark < landmarks; ++mark)
            outlines.row(k).segment(mark * dimension, dimension) =
                frames.row(places[mark]).cwiseQuotient(floor_.transpose());
    }
    Random random(seed_);
    const Clusters clusters = clustersOf(outlines, recipe_.variants, random);
    std::vector<Examples> groups(recipe_.variants);
    for (int k = 0; k < sizeOf(examples); ++k)
        groups[clusters.ofPoint[k]].push_back(examples[k]);
    return std::ranges::any_of(groups, [](const Examples& group) { return sizeOf(group) < leastOfVariant; })
               ? std::vector(1, examples)
               : groups;
}

int Vocabulary::find(const std::string& word) const {
    const auto found = std::ranges::lower_bound(words, word);
    return found != words.end() && *found == word ? static_cast<int>(found - words.begin()) : -1;
}

const HmmRef& Vocabulary::firstModel(int word) const {
    return std::ranges::find(models, word, &Entry::word)->model;
}

Matrix wordScores(const Vocabulary& vocabulary, const Corpus& examples, const Job& job) {
    Matrix scores = Matrix::Constant(examples.examples(), sizeOf(vocabulary.words), logZero);
    parallelFor(scores.cols(), job.threads, [&](int word) {
        for (const Vocabulary::Entry& entry :
             std::ranges::equal_range(vocabulary.models, word, {}, &Vocabulary::Entry::word)) {
            if (job.stop.stop_requested())
                return;
            const Vector own =
                logLikelihoodsOf(*entry.model, defaultEndRule(*entry.model), examples).array() + entry.logShare;
            scores.col(word) = scores.col(word).binaryExpr(own, [](double a, double b) { return logAdd(a, b); });
        }
    });
    return scores;
}

std::vector<int> bestWords(const Matrix& scores) {
    std::vector<int> best(scores.rows());
    for (int k = 0; k < scores.rows(); ++k)
        if (scores.row(k).maxCoeff(&best[k]) == logZero)
            best[k] = -1;
    return best;
}

} // namespace trellis
