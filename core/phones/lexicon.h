#pragma once

#include "core/decode/grammar.h"

#include <compare>

namespace trellis {

constexpr const char* silencePhone = "SIL";

using Phones = std::vector<std::string>;

/// How words are said. A word may have several pronunciations.
struct Lexicon {
    std::vector<std::string> words;
    std::vector<std::vector<Phones>> pronunciations; ///< of each word

    /// −1 for a word that it lacks.
    [[nodiscard]] int find(const std::string& word) const;
    [[nodiscard]] std::vector<int> placesOf(const Sentence& sentence) const;
    void add(const std::string& word, Phones phones);
    /// In the order in which they first occur, with silence last.
    [[nodiscard]] Phones phones() const;
    /// Each word gets phones of its own, as many as its shortest pronunciation has: models of whole words.
    [[nodiscard]] Lexicon unshared() const;
};

enum class Context { none, left, right, wordInternal, crossWord };

/// A phone with the neighbours that its model depends on; the others are empty.
struct Unit {
    std::string phone;
    std::string left;
    std::string right;

    /// S-P+IY.
    [[nodiscard]] std::string name() const;
    auto operator<=>(const Unit&) const = default;
};

/// A word's units between the phones `before` and `after` it.
std::vector<Unit> unitsOf(const Phones& phones, const std::string& before, const std::string& after, Context context);

/// Words said without a pause, between silences, each in its first pronunciation.
std::vector<std::vector<Unit>> unitsOfSentence(const Lexicon& lexicon, const std::vector<int>& words, Context context);

/// A grammar over chains of units, each a word in one pronunciation and context, with optional silences as rests.
struct Chains {
    struct Chain {
        int word = 0;
        std::vector<Unit> units;
    };
    Grammar grammar;
    std::vector<Chain> chains;
};

/// Units that `hasModel` denies become their bare phones, so that most contexts of a word share one chain.
Chains chainsOf(const Grammar& words, const Lexicon& lexicon, Context context,
                const std::function<bool(const Unit&)>& hasModel = {});

} // namespace trellis
