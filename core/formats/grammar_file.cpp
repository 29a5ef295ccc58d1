#include "core/formats/grammar_file.h"

#include "core/formats/files.h"
#include "core/formats/language_file.h"
#include "core/formats/list_file.h"
#include "core/formats/number.h"
#include "core/formats/series_file.h"
#include "core/limits.h"

namespace trellis {
namespace {

bool reachesEnd(const Matrix& weights) {
    const int words = weights.rows() - 1;
    std::vector nodes{0};
    for (std::size_t k = 0; k < nodes.size(); ++k) {
        if (k > 0 && weights(nodes[k], words) > 0)
            return true;
        for (int word = 0; word < words; ++word)
            if (weights(nodes[k], word) > 0 && std::ranges::count(nodes, word + 1) == 0)
                nodes.push_back(word + 1);
    }
    return false;
}

/// A name with spaces in it is written with underscores.
std::string asOneWord(std::string name) {
    std::ranges::replace(name, ' ', '_');
    return name;
}

} // namespace

Result<Matrix> parseWordPairs(std::string_view text, const std::vector<std::string>& words) {
    std::vector<std::string> names(words.size());
    std::ranges::transform(words, names.begin(), asOneWord);
    const auto placeOf = [&](std::string_view name, bool isSource) -> Result<int> {
        if (const auto word = findName(names, name))
            return *word + (isSource ? 1 : 0);
        if (findName(isSource ? Sentence{"START", sentenceStart} : Sentence{"END", sentenceEnd}, name))
            return isSource ? 0 : sizeOf(words);
        return fail("", "there is no model of “{}”", excerpt(name));
    };
    Matrix weights = Matrix::Zero(sizeOf(words) + 1, sizeOf(words) + 1);
    // A word may itself be called FROM, and then no row is a header.
    const Headings headings =
        findName(names, "from") ? Headings() : Headings{{"from"}, {"to"}, {"weight", "count", "probability"}};
    const Status read = forEachRow(text, 2, headings, [&](Parts parts) -> Status {
        std::erase_if(parts, [](std::string_view part) { return part == "->" || part == "→"; });
        if (parts.size() < 2 || parts.size() > 3)
            return fail("", "expected a word, one that may follow it, and perhaps a weight");
        const auto from = placeOf(parts[0], true);
        const auto to = placeOf(parts[1], false);
        const auto weight = parts.size() == 3 ? readNumber(parts[2]) : 1;
        TRELLIS_CHECK(from);
        TRELLIS_CHECK(to);
        TRELLIS_CHECK(weight);
        if (*weight < 0)
            return fail("", "a weight is a count or a probability, and cannot be negative");
        weights(*from, *to) += *weight;
        return {};
    });
    TRELLIS_CHECK(read);
    if (!reachesEnd(weights))
        return fail("", "{}",
                    weights.isZero(0) ? "it is empty: it has no arcs" : "no sentence leads from START to END");
    return weights;
}

std::string wordPairsText(const Matrix& weights, const std::vector<std::string>& words) {
    std::string text;
    for (int from = 0; from < weights.rows(); ++from)
        for (int to = 0; to < weights.cols(); ++to)
            if (weights(from, to) > 0)
                text += fmt::format("{} {} {:.6g}\n", from == 0 ? sentenceStart : asOneWord(words[from - 1]),
                                    to == sizeOf(words) ? sentenceEnd : asOneWord(words[to]), weights(from, to));
    return text;
}

Result<Lexicon> parseLexicon(std::string_view text, const std::set<std::string>& wanted) {
    Lexicon lexicon;
    const std::string capitals = upperCase(text);
    const Headings headings{{"word"}, {"phones", "phonemes", "pronunciation"}};
    const Status read = forEachRow(capitals, 1, headings, [&](Parts parts) -> Status {
        const std::string word(parts.front().substr(0, parts.front().find_first_of("(:", 1)));
        if (!wanted.empty() && !wanted.contains(word))
            return {};
        // HTK may give the word's printed form in brackets, and it or Kaldi a probability.
        while (parts.size() > 2 &&
               (parts[1].starts_with('[') || (parts[1].find('.') != std::string_view::npos && parseNumber(parts[1]))))
            parts.erase(parts.begin() + 1);
        const auto isComment = [](std::string_view part) { return part.starts_with('#'); };
        const Phones phones(parts.begin() + 1, std::find_if(parts.begin() + 1, parts.end(), isComment));
        if (phones.empty())
            return fail("", "“{}” has no phones after it", excerpt(word));
        lexicon.add(word, phones);
        return sizeOf(lexicon.words) > limits::vocabulary ? fail("", "there are more than {} words", limits::vocabulary)
                                                          : Status();
    });
    TRELLIS_CHECK(read);
    return lexicon;
}

Result<Ties> parseTies(std::string_view text, const Phones& phones) {
    Ties ties;
    const Status read = forEachLine(text, [&](const Parts& parts) -> Status {
        ties.emplace_back();
        for (const std::string_view part : parts) {
            const std::size_t stop = part.rfind('.');
            const auto phone = findName(phones, part.substr(0, stop));
            if (!phone || stop != part.size() - 2 || part.back() < '1' || part.back() > '0' + statesOfPhone)
                return fail("", "“{}” is not a phone, a full stop and a state from 1 to {}, such as {}.1",
                            excerpt(part), statesOfPhone, phones.front());
            ties.back().push_back({phones[*phone], part.back() - '1'});
        }
        return {};
    });
    TRELLIS_CHECK(read);
    return ties;
}

std::string tiesText(const Ties& ties) {
    std::string text;
    for (const auto& group : ties)
        for (const PhoneState& member : std::span(group).first(group.size() > 1 ? group.size() : 0))
            text += fmt::format("{}.{}{}", member.phone, member.state + 1, &member == &group.back() ? '\n' : ' ');
    return text;
}

} // namespace trellis
