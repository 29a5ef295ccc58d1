#pragma once

#include "core/phones/embedded.h"

namespace trellis {

/// A made-up corpus with coarticulation. Each phone has a target in three features, and the voice glides from one to
/// the next without quite reaching it, so a phone sounds like its neighbours. One take in four is for testing.
struct Singing {
    Collection collection;
    std::vector<Alignment> truth; ///< of the training takes
};

/// Takes draw on the sentences, whose words are in the lexicon; with none, on any three words.
Singing singingOf(const Lexicon& lexicon, const std::vector<Sentence>& sentences, int takes, std::uint64_t seed);

} // namespace trellis
