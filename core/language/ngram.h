#pragma once

#include "core/random.h"

#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

/// P(word | history) with back-off, in natural logs: the n-gram's own probability if the model lists it, and otherwise
/// the history's back-off weight times the probability given a history that is one word shorter.
namespace trellis {

using Sentence = std::vector<std::string>;

constexpr const char* sentenceStart = "<s>";
constexpr const char* sentenceEnd = "</s>";
constexpr const char* unknownWord = "<unk>";

class NgramModel {
public:
    /// A listed n-gram: the n-gram `history`, and then `word`. Gram 0 is the empty history.
    struct Gram {
        int history = 0;
        int word = -1;
        int order = 0;
        double logProbability = logZero;
        double logBackoff = 0; ///< as a history
        int count = 0;         ///< these three only where it was estimated from text
        int followed = 0;      ///< by so many words
        int successors = 0;    ///< of so many kinds
    };

    struct Factor {
        int gram = 0;                ///< the one whose probability is used
        std::vector<int> passedOver; ///< the histories whose back-off weights multiply it
        double logProbability = logZero;
    };

    [[nodiscard]] int order() const { return order_; }
    [[nodiscard]] const std::vector<std::string>& words() const { return words_; }
    [[nodiscard]] const std::vector<Gram>& grams() const { return grams_; }
    /// −1 where there is none.
    [[nodiscard]] int wordNamed(const std::string& name) const;
    [[nodiscard]] int find(int history, int word) const;
    [[nodiscard]] std::vector<int> wordsOf(int gram) const;

    /// A history is the longest listed gram that ends the words so far, short of the model's order.
    [[nodiscard]] int startHistory() const;
    [[nodiscard]] int after(int history, int word) const;
    [[nodiscard]] Factor factor(int history, int word) const;
    /// The longest listed gram that the gram ends with, less its first word.
    [[nodiscard]] int shorter(int gram) const;

    /// Each finds or adds.
    int addWord(const std::string& name);
    int addGram(int history, int word);
    Gram& gram(int index) { return grams_[index]; }

private:
    static std::uint64_t keyOf(int history, int word) {
        return static_cast<std::uint64_t>(history) << 32U | static_cast<unsigned>(word);
    }

    int order_ = 0;
    std::vector<std::string> words_;
    std::unordered_map<std::string, int> wordByName_;
    std::vector<Gram> grams_{1};
    std::unordered_map<std::uint64_t, int> gramByKey_;
};

/// Each is P(w | h) = (c(h w) − discount) / total + weight · P(w | shorter h), ending in an even share of the words.
enum class Smoothing {
    wittenBell, ///< total = c(h) + the kinds of word seen after h, whose share is the weight
    discount,   ///< 0.75 is taken from each count
    none,
};

struct SmoothingTerms {
    double discount = 0;
    double total = 1;
    double weight = 0;
};

SmoothingTerms termsOf(const NgramModel::Gram& history, Smoothing smoothing);

/// A smoothed model leaves a share for <unk>.
NgramModel estimateNgrams(const std::vector<Sentence>& sentences, int order, Smoothing smoothing);

/// The model's word for a label: itself, in any letter case, or without a variant's digits, as GIVE for GIVE1.
class WordFinder {
public:
    explicit WordFinder(const NgramModel& model);
    /// −1 where there is none.
    int operator()(const std::string& label) const;

private:
    const NgramModel& model_;
    std::unordered_map<std::string, int> byCapitals_;
};

std::string withoutVariant(const std::string& label);

/// ONE-TWO and ONE+TWO as ONE TWO.
Sentence partsOfLabel(const std::string& label);

/// Labels that are not among the words, but whose parts all are, become those parts.
Sentence spelledOut(const Sentence& labels, const std::vector<std::string>& words);

struct SentenceScore {
    struct Term {
        std::string word;
        int history = 0;
        std::optional<NgramModel::Factor> factor; ///< none for a word that the model lacks, which is skipped
    };
    std::vector<Term> terms; ///< the last is the sentence's end
    double logProbability = 0;
    int counted = 0;
};

SentenceScore scoreSentence(const NgramModel& model, const WordFinder& finder, const Sentence& sentence);

/// e^(−ln P / words), with each sentence's end counted as a word.
double perplexityOf(std::span<const SentenceScore> scores);

/// Drawn word by word, and cut off at `most` words.
Sentence sampleSentence(const NgramModel& model, Random& random, int most);

} // namespace trellis
