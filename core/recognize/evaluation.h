#pragma once

#include "core/decode/tokens.h"
#include "core/recognize/features.h"
#include "core/recognize/selection.h"

namespace trellis {

/// Training takes, and those that are held out from them.
struct Fold {
    std::string name;
    Featured train;
    Featured test;
};

enum class HoldOut { test, folds, speakers };

constexpr int crossValidationFolds = 5;

/// The test set; or else the training takes, dealt out in turn; or each speaker of both sets against the others.
Result<std::vector<Fold>> foldsOf(const Featured& train, const Featured& test, HoldOut holdOut);

/// Each kind's was chosen by cross-validation on training data; docs/recognition.md has the method.
WordRecipe usualRecipe(Collection::Kind kind, int dimension);

struct Recognition {
    Vocabulary vocabulary;
    Matrix scores;            ///< a row per held-out word
    std::vector<int> guesses; ///< in the vocabulary, or −1

    [[nodiscard]] std::string wordOf(int guess) const { return guess < 0 ? "" : vocabulary.words[guess]; }
    [[nodiscard]] int correct(const Examples& said, const std::vector<int>& heard) const;
};

Recognition recognise(const Fold& fold, const WordRecipe& recipe, Selector selector, int states, std::uint64_t seed,
                      const Job& job);

/// A smoothed trigram of the takes' sentences, without variants' digits.
NgramModel trigramOf(const Featured& takes);

struct Rescoring {
    std::vector<int> guesses;
    std::vector<double> logLanguage; ///< of each guess, given those before it
};

/// Each sentence's words, chosen together: the best Σ ln P(frames | word) + scale · ln P(word | history). It is token
/// passing with a word for a frame. Where the grammar allows no sentence, the words stay as they were.
Rescoring rescored(const Featured& test, const Recognition& alone, const Grammar& grammar, double scale,
                   const Job& job);

} // namespace trellis
