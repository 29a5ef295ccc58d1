#include "core/decode/grammar.h"

#include "core/limits.h"

namespace trellis {
namespace {

double logOfRarest(const NgramModel& model) {
    constexpr double never = -200; // ARPA writes 10^−99 for what cannot happen
    double rarest = 0;
    for (const NgramModel::Gram& gram : model.grams())
        if (gram.order == 1 && gram.logProbability > never)
            rarest = std::min(rarest, gram.logProbability);
    return rarest;
}

} // namespace

Grammar oneWordOf(int words) {
    Grammar grammar{{{}, {}}, {logZero, 0}};
    for (int word = 0; word < words; ++word)
        grammar.arcs[0].push_back({word, 1, -std::log(words)});
    return grammar;
}

Grammar wordLoop(int words) {
    Grammar grammar = oneWordOf(words);
    grammar.arcs[1] = grammar.arcs[0];
    return grammar;
}

Grammar transcriptOf(const std::vector<int>& words) {
    Grammar grammar{std::vector<std::vector<Grammar::Arc>>(words.size() + 1), std::vector(words.size() + 1, logZero)};
    for (int k = 0; k < sizeOf(words); ++k)
        grammar.arcs[k].push_back({words[k], k + 1});
    grammar.logEnd.back() = 0;
    return grammar;
}

Grammar wordPairs(const Matrix& weights) {
    const int words = weights.rows() - 1;
    Grammar grammar{std::vector<std::vector<Grammar::Arc>>(words + 1), std::vector(words + 1, logZero)};
    for (int node = 0; node <= words; ++node) {
        const auto logShare = [&](int column) { return std::log(weights(node, column) / weights.row(node).sum()); };
        for (int word = 0; word < words; ++word)
            if (weights(node, word) > 0)
                grammar.arcs[node].push_back({word, word + 1, logShare(word)});
        if (weights(node, words) > 0)
            grammar.logEnd[node] = logShare(words);
    }
    return grammar;
}

Grammar withRests(Grammar grammar) {
    for (int node = 0; node < grammar.nodes(); ++node)
        grammar.arcs[node].push_back({restWord, node});
    return grammar;
}

Result<SpelledOut> grammarOf(const NgramModel& model, const std::vector<std::string>& vocabulary) {
    const WordFinder finder(model);
    SpelledOut result;
    std::vector<int> words;
    for (const std::string& label : vocabulary) {
        words.push_back(finder(label) < 0 ? finder(unknownWord) : finder(label));
        if (finder(label) < 0)
            result.unknown.push_back(label);
    }
    if (result.unknown.size() == vocabulary.size())
        return fail("", "it knows none of the words, such as “{}”", vocabulary.front());

    const double logRarest = logOfRarest(model);
    const int end = model.wordNamed(sentenceEnd);
    std::vector histories{model.startHistory()};
    // The start keeps a node of its own, at which no sentence can end.
    std::unordered_map<int, int> nodeOf;
    for (int node = 0; node < sizeOf(histories); ++node) {
        if (1.0 * sizeOf(histories) * sizeOf(words) > limits::networkArcs)
            return fail("", "spelled out for these words, it is past the limit of {} arcs; use a lower order",
                        limits::networkArcs);
        const int history = histories[node];
        auto& arcs = result.grammar.arcs.emplace_back();
        for (int word = 0; word < sizeOf(words); ++word) {
            const double logProbability =
                words[word] < 0 ? logRarest : model.factor(history, words[word]).logProbability;
            if (logProbability == logZero)
                continue;
            const auto [next, isNew] = nodeOf.try_emplace(model.after(history, words[word]), sizeOf(histories));
            if (isNew)
                histories.push_back(next->first);
            arcs.push_back({word, next->second, logProbability});
        }
        result.grammar.logEnd.push_back(node == 0 ? logZero : end < 0 ? 0 : model.factor(history, end).logProbability);
    }
    return result;
}

} // namespace trellis
