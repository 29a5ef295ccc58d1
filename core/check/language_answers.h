#pragma once

#include "core/check/answers.h"
#include "core/decode/tokens.h"

namespace trellis {

/// The winning token's score. The network must outlive them.
Answers answersTo(const Network& network, const std::vector<FrameScores>& scores, const LanguageWeights& weights,
                  const Pruning& pruning);

/// A sentence's probability, and its perplexity.
Answers answersToSentence(const NgramModel& model, const SentenceScore& score);
Answers answersToPerplexity(std::span<const SentenceScore> scores);

} // namespace trellis
