#pragma once

#include "core/language/word_errors.h"
#include "ui/lesson/figure.h"

namespace trellis {

/// What was said over what was heard, with the edit that each error is.
Figure alignedWords(const WordErrors& errors, double weight);

/// "(1 S + 0 D + 2 I) / 3 = 100%".
Text errorRateText(const WordErrors& errors);

Text sentenceText(const Sentence& words);

} // namespace trellis
