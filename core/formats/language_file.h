#pragma once

#include "core/language/ngram.h"
#include "core/problem.h"

#include <functional>

namespace trellis {

bool isArpa(std::string_view text);

/// ARPA's logs are to base 10, and −99 stands for the log of zero.
Result<NgramModel> parseArpa(std::string_view text);
std::string arpaText(const NgramModel& model);

/// The words of a text, split at white space alone.
std::vector<std::string_view> wordsIn(std::string_view text);

/// Gives `take` the words of each line that has some and is no # comment, and puts the line in any problem.
Status forEachLine(std::string_view text,
                   const std::function<Status(const std::vector<std::string_view>& words)>& take);

/// Prose, in capitals and without punctuation. A sentence ends with a line, or with . ! or ? other than in Mr. or Dr.
std::vector<Sentence> sentencesIn(std::string_view text);

/// Whether a file begins with sentences, as against numbers or a few symbols.
bool isProse(const std::string& path);

/// An ARPA model, or else a smoothed trigram of the text's sentences.
Result<NgramModel> parseLanguageModel(std::string_view text);

} // namespace trellis
