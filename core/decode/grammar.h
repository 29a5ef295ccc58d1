#pragma once

#include "core/language/ngram.h"
#include "core/problem.h"

namespace trellis {

/// A pause: it is not heard as a word, and costs no penalty.
constexpr int restWord = -1;

/// Which words may follow which, as a graph. A sentence starts at node 0, and words count from 0 in some vocabulary.
struct Grammar {
    struct Arc {
        int word = 0; ///< or restWord
        int to = 0;
        double logProbability = 0;
    };
    std::vector<std::vector<Arc>> arcs; ///< out of each node
    std::vector<double> logEnd;         ///< for stopping at each node

    [[nodiscard]] int nodes() const { return sizeOf(arcs); }
};

/// One word or more, each as likely as any other.
Grammar wordLoop(int words);

/// Exactly one word.
Grammar oneWordOf(int words);

/// These words in this order.
Grammar transcriptOf(const std::vector<int>& words);

/// A node for each word, after node 0. `weights` has a row for the start and then each word, and a column for each word
/// and then the end; each row is scaled to sum to 1.
Grammar wordPairs(const Matrix& weights);

/// Lets rests come before, between and after the words.
Grammar withRests(Grammar grammar);

struct SpelledOut {
    Grammar grammar;
    std::vector<std::string> unknown; ///< they take <unk>'s probability, or without that the rarest word's
};

/// A node for each history that the vocabulary can reach. Fails where the model knows none of the words.
Result<SpelledOut> grammarOf(const NgramModel& model, const std::vector<std::string>& vocabulary);

} // namespace trellis
