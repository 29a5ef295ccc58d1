#include "core/check/language_answers.h"

#include <numbers>

namespace trellis {
namespace {

/// The same search, where each copy's best way in is paid again at every later frame in the word.
double scorePayingEachFrame(Network network, const std::vector<FrameScores>& scores, const LanguageWeights& weights,
                            const Pruning& pruning) {
    std::vector ways(network.copies.size(), logZero);
    for (const auto& out : network.ways)
        for (const Network::Way& way : out)
            ways[way.copy] = std::max(ways[way.copy], way.logProbability);
    for (Network::Step& step : network.steps)
        step.logWeight += weights.scaled(ways[network.states[step.to].copy]);
    return passTokens(network, scores, weights, pruning).logScore;
}

} // namespace

Answers answersTo(const Network& network, const std::vector<FrameScores>& scores, const LanguageWeights& weights,
                  const Pruning& pruning) {
    const Decoded best = passTokens(network, scores, weights, pruning);
    double again = 0;
    for (const Decoded::Word& word : best.words)
        again += (word.frames - 1) * weights.scaled(word.logLanguage);
    std::vector<Outcome> wrong{{{"lm-per-frame"}, "", best.logScore + again},
                               {{"lm-per-frame"}, "", scorePayingEachFrame(network, scores, weights, pruning)}};
    for (const double logOfBase : {std::numbers::ln10, std::numbers::ln2}) {
        wrong.push_back({{"lm-log-base"},
                         "",
                         passTokens(network, scores, {weights.scale / logOfBase, weights.penalty}, pruning).logScore});
        wrong.push_back({{"lm-log-base"}, "", best.logScore + weights.scaled(best.logLanguage) * (1 / logOfBase - 1)});
    }
    wrong.push_back({{"lm-left-out"}, "", passTokens(network, scores, {0, weights.penalty}, pruning).logScore});
    if (!best.words.empty()) {
        wrong.push_back({{"lm-left-out"}, "", best.logScore - weights.scaled(best.logLanguage)});
        wrong.push_back({{"lm-no-end"},
                         "",
                         best.logScore - weights.scaled(network.logEnd[network.copies[best.words.back().copy].node])});
    }
    return answersOf("the winning token's score", true, best.logScore, std::move(wrong));
}

Answers answersToSentence(const NgramModel& model, const SentenceScore& score) {
    double unweighted = 0;
    double alone = 0;
    for (const SentenceScore::Term& term : score.terms) {
        const NgramModel::Gram* used = term.factor ? &model.grams()[term.factor->gram] : nullptr;
        unweighted += used != nullptr ? used->logProbability : 0;
        alone += used != nullptr ? model.factor(0, used->word).logProbability : 0;
    }
    const double end = score.terms.back().factor.value_or(NgramModel::Factor{.logProbability = 0}).logProbability;
    return answersOf("the sentence's probability", true, score.logProbability,
                     {{{"lm-no-end"}, "", score.logProbability - end},
                      {{"lm-no-backoff"}, "", unweighted},
                      {{"lm-no-history"}, "", alone}});
}

Answers answersToPerplexity(std::span<const SentenceScore> scores) {
    const double right = perplexityOf(scores);
    double words = 0;
    double ends = 0;
    for (const SentenceScore& score : scores) {
        words += score.counted;
        ends += score.terms.back().factor.value_or(NgramModel::Factor{.logProbability = 0}).logProbability;
    }
    const double inner = words - static_cast<double>(scores.size());
    return answersOf("the perplexity", false, right,
                     {{{"lm-no-end"}, "", std::exp((std::log(right) * words + ends) / inner)},
                      {{"lm-no-end"}, "", std::pow(right, words / inner)},
                      {{"lm-log-base"}, "", std::pow(right, 1 / std::numbers::ln10)},
                      {{"lm-log-base"}, "", std::pow(right, std::numbers::ln10)},
                      {{"lm-log-base"}, "", std::pow(right, std::numbers::ln2)},
                      {{"lm-log-base"}, "", std::pow(2, std::log10(right))}});
}

} // namespace trellis
