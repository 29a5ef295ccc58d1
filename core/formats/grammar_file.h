#pragma once

#include "core/phones/phone_models.h"

#include <set>

namespace trellis {

/// An arc a line: a word, one that may follow it, and perhaps a weight. START and END, or <s> and </s>, stand for the
/// sentence's ends. The weights are laid out as wordPairs() takes them. Fails where no sentence can be made.
Result<Matrix> parseWordPairs(std::string_view text, const std::vector<std::string>& words);
std::string wordPairsText(const Matrix& weights, const std::vector<std::string>& words);

/// A pronunciation a line: the word, then its phones, in capitals. WORD(2) is another of WORD, as in CMUdict. With
/// `wanted`, in capitals too, other words are passed over.
Result<Lexicon> parseLexicon(std::string_view text, const std::set<std::string>& wanted = {});

/// A group a line, of states written as the phone, a full stop and a number from 1: "I.1 WE.1".
Result<Ties> parseTies(std::string_view text, const Phones& phones);
std::string tiesText(const Ties& ties);

} // namespace trellis
