#pragma once

#include "core/job.h"
#include "core/train/counts.h"

/// The E step: sharing the frames out among the states.
namespace trellis {

struct Expectation {
    Counts counts;
    double logLikelihood = 0; ///< of all the examples: over every path if soft, and along the one path if hard
    Matrix shares;            ///< a row for each of the corpus's watched frames
};

enum class Weights { soft, hard };

/// Fails where the model does not fit the frames, or where an example has no path. The result is the same to the last
/// bit on any number of threads.
Result<Expectation> expect(const Hmm& model, EndRule rule, const Corpus& corpus, Weights weights, const Job& job = {});

/// ln P of each example over all its paths, for a model that fits the frames; −∞ where there is none.
Vector logLikelihoodsOf(const Hmm& model, EndRule rule, const Corpus& corpus);

/// As expect(), along given paths, one for each example, which the model need not allow.
Result<Expectation> expectAlong(const Hmm& model, EndRule rule, const Corpus& corpus,
                                const std::function<std::vector<int>(int example)>& pathOf, const Job& job = {});

} // namespace trellis
