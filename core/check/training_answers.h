#pragma once

#include "core/check/answers.h"
#include "core/train/training.h"

namespace trellis {

struct Parameter {
    std::string name; ///< "mean 2", "transition 1 2"
    int state = 0;
    double value = 0;
};

/// Every number of a model, and for a Gaussian both the variance and the standard deviation.
std::vector<Parameter> parametersOf(const Hmm& model);

/// What training comes to, rightly and by each known mistake.
struct Trained {
    std::string id; ///< empty for the first, which is right
    Hmm model;
    double logLikelihood = notGiven;
};

std::vector<Trained> waysToTrain(const Training& right, const Corpus& corpus, const Recipe& recipe);

/// The answers where one number of the trained model is asked for.
Answers answersTo(const std::vector<Trained>& ways, bool isLog, const std::function<double(const Trained&)>& valueOf);
/// The same for a table of its numbers.
Answers answersTo(const std::vector<Trained>& ways, const std::function<Matrix(const Hmm&)>& tableOf);

} // namespace trellis
