#pragma once

#include "core/recognize/word_models.h"

/// Choosing each word's number of states.
namespace trellis {

enum class Selector { length, constant, cv, bic, dic };

constexpr int fewestStatesTried = 2;
constexpr int mostStatesTried = 10;
constexpr int constantStates = 3;
constexpr int selectionFolds = 3;

struct ParameterCount {
    int starts = 0;
    int arcs = 0;
    int outputs = 0;

    [[nodiscard]] int total() const { return starts + arcs + outputs; }
};

/// The free numbers of one state's mixture: means, covariances and weights.
int parametersOfMixture(int dimension, int components, bool fullCovariance);

/// The free numbers of a Gaussian model: each set of probabilities that are not zero has one fewer than its members,
/// and states with the same outputs are tied and count once. Fully connected and diagonal, that is m² + 2mf − 1.
ParameterCount freeParameters(const Hmm& model);

/// One size of model for one word. What was not asked for is NaN.
struct Trial {
    HmmRef model;
    ParameterCount parameters; ///< of its shape, which training may thin out
    int frames = 0;
    int folds = 0;
    double logLikelihood = 0;
    double heldOut = notGiven; ///< the mean over the folds of ln L of the fold's examples, trained without them
    double others = notGiven;  ///< the mean ln L of the other words that it can produce

    [[nodiscard]] double penalty() const { return parameters.total() * std::log(frames); }
    [[nodiscard]] double bic() const { return -2 * logLikelihood + penalty(); }
    [[nodiscard]] double dic() const { return logLikelihood - others; }
    /// The higher the better.
    [[nodiscard]] double merit(Selector selector) const;
};

/// The words of a training set, ready for trials.
class Selection {
public:
    Selection(const Examples& all, const WordRecipe& recipe, std::uint64_t seed = 1);

    [[nodiscard]] const WordExamples& sorted() const { return sorted_; }
    [[nodiscard]] const WordTrainer& trainer() const { return trainer_; }

    /// 2 to 10 states, as far as the examples allow, with the terms that these selectors need.
    [[nodiscard]] std::vector<Trial> trials(int word, const Examples& examples, const std::vector<Selector>& selectors,
                                            const Job& job) const;
    /// ln L of the examples, and of each when it is held out, a frame: for comparing shapes. The second is NaN for one
    /// example.
    [[nodiscard]] std::pair<double, double> fitOf(int word, Topology topology, int components, const Job& job) const;

    /// Every word gets a model. `states` is the constant selector's.
    [[nodiscard]] Vocabulary vocabulary(Selector selector, const Job& job = {}, int states = constantStates) const;

private:
    [[nodiscard]] double meanOfOthers(int word, const Hmm& model) const;

    WordExamples sorted_;
    WordTrainer trainer_;
    Corpus all_; ///< word by word
};

/// The place of the best trial, the smallest of equals. Where none can be judged, as with one example to
/// cross-validate, it is the nearest to the constant.
int bestTrial(const std::vector<Trial>& trials, Selector selector);

} // namespace trellis
