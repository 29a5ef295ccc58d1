#include "core/recognize/selection.h"

#include "core/parallel.h"

#include <numeric>

namespace trellis {
namespace {

bool areTied(const std::vector<Gaussian>& a, const std::vector<Gaussian>& b) {
    return std::ranges::equal(
        a, b, [](const Gaussian& x, const Gaussian& y) { return x.mean == y.mean && x.covariance == y.covariance; });
}

/// ln L of all the examples, each by a model that was trained without its fold. Folds are runs, as the course's are.
double heldOutSum(const WordTrainer& trainer, const Examples& examples, int states, const Job& job) {
    const int folds = std::min(selectionFolds, sizeOf(examples));
    const std::vector<int> foldOf = evenPath(sizeOf(examples), folds);
    double sum = folds > 1 ? 0 : notGiven;
    for (int fold = 0; fold < folds && folds > 1; ++fold) {
        std::array<Examples, 2> parts;
        for (int k = 0; k < sizeOf(examples); ++k)
            parts.at(foldOf[k] == fold ? 1 : 0).push_back(examples[k]);
        const Hmm model = trainer.trained(corpusOf(parts[0]).value(), states, job);
        sum += logLikelihoodsOf(model, defaultEndRule(model), corpusOf(parts[1]).value()).sum();
    }
    return sum;
}

Corpus joinedByWord(const WordExamples& sorted) {
    Examples all;
    for (const Examples& examples : sorted.examples)
        all.insert(all.end(), examples.begin(), examples.end());
    return corpusOf(all).value();
}

} // namespace

int parametersOfMixture(int dimension, int components, bool fullCovariance) {
    return components * (1 + dimension + (fullCovariance ? dimension * (dimension + 1) / 2 : dimension)) - 1;
}

ParameterCount freeParameters(const Hmm& model) {
    const auto& outputs = std::get<GaussianOutputs>(model.outputs);
    const auto freeAmong = [](const Vector& probabilities) { return (probabilities.array() > 0).count() - 1; };
    ParameterCount count{freeAmong(model.start)};
    for (int state = 0; state < model.states(); ++state) {
        const std::vector<Gaussian>& own = outputs.mixtures[state];
        count.arcs += freeAmong(model.leaving(state));
        if (std::ranges::none_of(std::span(outputs.mixtures).first(state),
                                 [&](const auto& other) { return areTied(own, other); }))
            count.outputs += parametersOfMixture(own.front().mean.size(), sizeOf(own), outputs.fullCovariance);
    }
    return count;
}

double Trial::merit(Selector selector) const {
    return selector == Selector::cv    ? heldOut
           : selector == Selector::bic ? -bic()
           : selector == Selector::dic ? dic()
                                       : notGiven;
}

int bestTrial(const std::vector<Trial>& trials, Selector selector) {
    const auto rank = [&](const Trial& trial) {
        const double merit = trial.merit(selector);
        return std::isfinite(merit) ? std::pair{merit, 0}
                                    : std::pair{logZero, -std::abs(trial.model->states() - constantStates)};
    };
    return static_cast<int>(std::ranges::max_element(trials, {}, rank) - trials.begin());
}

Selection::Selection(const Examples& all, const WordRecipe& recipe, std::uint64_t seed)
    : sorted_(all), trainer_(all, recipe, seed), all_(joinedByWord(sorted_)) {}

double Selection::meanOfOthers(int word, const Hmm& model) const {
    const Vector logs = logLikelihoodsOf(model, defaultEndRule(model), all_);
    double sum = 0;
    int words = 0;
    for (int other = 0, first = 0; other < sizeOf(sorted_.words); first += sizeOf(sorted_.examples[other++])) {
        // An example that is too short for the model says nothing of how well it tells words apart.
        const auto own = logs.segment(first, sizeOf(sorted_.examples[other])).array();
        if (const int possible = own.isFinite().count(); other != word && possible > 0) {
            sum += own.isFinite().select(own, 0).sum() * own.size() / possible;
            ++words;
        }
    }
    return words > 0 ? sum / words : 0;
}

std::vector<Trial> Selection::trials(int word, const Examples& examples, const std::vector<Selector>& selectors,
                                     const Job& job) const {
    const Corpus corpus = corpusOf(examples).value();
    const int most = std::min(mostStatesTried, trainer_.mostStates(corpus));
    const int fewest = std::min(fewestStatesTried, most);
    std::vector<Trial> found(most - fewest + 1);
    parallelFor(sizeOf(found), job.threads, [&](int k) {
        Trial& trial = found[k];
        trial.model = std::make_shared<const Hmm>(trainer_.trained(corpus, fewest + k, job));
        // Training may drive an arc to zero, but the shape had room for it.
        Hmm shape = *trial.model;
        shape.transitions.diagonal().setConstant(0.5);
        trial.parameters = freeParameters(withTopology(std::move(shape), trainer_.recipe().topology));
        trial.frames = corpus.starts.back();
        trial.folds = std::min(selectionFolds, sizeOf(examples));
        trial.logLikelihood = logLikelihoodsOf(*trial.model, defaultEndRule(*trial.model), corpus).sum();
        if (std::ranges::count(selectors, Selector::cv) > 0)
            trial.heldOut = heldOutSum(trainer_, examples, fewest + k, job) / trial.folds;
        if (std::ranges::count(selectors, Selector::dic) > 0 && !job.stop.stop_requested())
            trial.others = meanOfOthers(word, *trial.model);
    });
    return found;
}

std::pair<double, double> Selection::fitOf(int word, Topology topology, int components, const Job& job) const {
    const Examples& examples = sorted_.examples[word];
    const Corpus corpus = corpusOf(examples).value();
    // Every shape gets the same states: as many as a plain chain can have.
    const int states = trainer_.with(Topology::leftToRight, 1).statesByLength(corpus);
    const WordTrainer shaped = trainer_.with(topology, components);
    const Hmm model = shaped.trained(corpus, states, job);
    return {logLikelihoodsOf(model, defaultEndRule(model), corpus).sum() / corpus.starts.back(),
            heldOutSum(shaped, examples, states, job) / corpus.starts.back()};
}

Vocabulary Selection::vocabulary(Selector selector, const Job& job, int states) const {
    const int words = sizeOf(sorted_.words);
    // The commonest words go first, so that no thread is left with one at the end.
    std::vector<int> order(words);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, std::greater(), [&](int word) { return sorted_.examples[word].size(); });
    std::vector<std::vector<Vocabulary::Entry>> found(words);
    std::atomic<int> done = 0;
    parallelFor(words, job.threads, [&](int place) {
        const int word = order[place];
        if (!job.proceed(1.0 * done++ / words))
            return;
        const std::vector<Examples> variants = trainer_.variantsOf(sorted_.examples[word]);
        for (const Examples& examples : variants) {
            Hmm model;
            if (selector <= Selector::constant) {
                const Corpus corpus = corpusOf(examples).value();
                model = trainer_.trained(
                    corpus, selector == Selector::constant ? states : trainer_.statesByLength(corpus), job);
            } else {
                const std::vector<Trial> tried = trials(word, examples, {selector}, {.stop = job.stop, .threads = 1});
                model = *tried[bestTrial(tried, selector)].model;
            }
            model.name =
                sorted_.words[word] + (variants.size() > 1 ? fmt::format(", way {}", found[word].size() + 1) : "");
            found[word].push_back({word, std::make_shared<const Hmm>(std::move(model)),
                                   std::log(1.0 * sizeOf(examples) / sizeOf(sorted_.examples[word]))});
        }
    });
    Vocabulary vocabulary{sorted_.words};
    for (const auto& entries : found)
        vocabulary.models.insert(vocabulary.models.end(), entries.begin(), entries.end());
    return vocabulary;
}

} // namespace trellis
