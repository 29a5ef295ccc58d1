#pragma once

#include "core/train/boundaries.h"
#include "core/train/expectation.h"
#include "core/train/update.h"

/// One loop for all three methods: share the frames out, update the model, and again.
namespace trellis {

enum class Method { baumWelch, viterbi, boundaries };

enum class Stop {
    unfinished,
    converged,  ///< the last update gained less than convergedGain a frame, or no boundary moved
    iterations, ///< as many updates as were asked for, or mostUpdates
    fell,       ///< the last update lowered the likelihood
};

constexpr double convergedGain = 1e-6;
constexpr int mostUpdates = 500;
/// Mixtures grow by a component after this many updates, or sooner if too few are asked for.
constexpr int updatesPerSplit = 4;

struct Recipe {
    Method method = Method::baumWelch;
    EndRule endRule = EndRule::exit;
    Vector floor;               ///< each feature's least standard deviation
    std::optional<int> updates; ///< exactly so many; otherwise until it stops by itself
    int components = 1;         ///< each state's heaviest Gaussian is split until it has this many
    std::optional<Prior> prior;
    double leastGain = convergedGain; ///< a frame, for it to go on by itself
};

/// A model, and how it shares the frames out.
struct Iteration : Update {
    int updates = 0;      ///< that led to it
    bool isSplit = false; ///< made from the last by splitting Gaussians rather than by an update
    Expectation expectation;
    double logLikelihood = 0;
    /// By hand: the boundaries that gave the model, and the pass that it then makes, after which the frames are
    /// counted.
    Boundaries boundaries;
    std::vector<BoundaryTest> tests;
    Boundaries boundariesAfter;
};

struct Training {
    std::vector<std::shared_ptr<const Iteration>> iterations;
    Stop stop = Stop::unfinished;
    std::shared_ptr<const Expectation> opening; ///< by hand, the counts that gave the first model

    [[nodiscard]] const Iteration& last() const { return *iterations.back(); }
    /// Before any update, and after each.
    [[nodiscard]] std::vector<double> logLikelihoods() const;
};

/// By hand, `start` gives only the shape, a chain, and the first model comes from the boundaries.
Result<Training> beginTraining(const Hmm& start, const Boundaries& boundaries, const Corpus& corpus,
                               const Recipe& recipe, const Job& job = {});

/// Goes on from the iterations so far, as far as they are wanted. A stopped job keeps the iterations that were
/// complete. `onIteration` sees each new state of the training.
Result<Training> train(const Training& begun, const Corpus& corpus, const Recipe& recipe, const Job& job = {},
                       const std::function<void(const Training&)>& onIteration = {});

/// The first set of states that no update can tell apart, since exchanging any two leaves the model as it is.
std::vector<int> twinStates(const Hmm& model);

} // namespace trellis
