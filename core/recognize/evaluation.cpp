#include "core/recognize/evaluation.h"

#include "core/limits.h"
#include "core/parallel.h"

#include <set>

namespace trellis {
namespace {

Featured bothOf(Featured first, const Featured& second) {
    for (const int take : second.takeOfWord)
        first.takeOfWord.push_back(sizeOf(first.takes) + take);
    const auto append = [](auto& list, const auto& more) { list.insert(list.end(), more.begin(), more.end()); };
    append(first.takes, second.takes);
    append(first.whole, second.whole);
    append(first.words, second.words);
    append(first.firstFrames, second.firstFrames);
    return first;
}

Fold foldWithout(std::string name, const Featured& all, const std::function<bool(int)>& isHeldOut) {
    return {std::move(name), all.only(std::not_fn(isHeldOut)), all.only(isHeldOut)};
}

} // namespace

Result<std::vector<Fold>> foldsOf(const Featured& train, const Featured& test, HoldOut holdOut) {
    if (const int words = sizeOf(WordExamples(train.words).words); words > limits::vocabulary)
        return fail("", "there are {} different labels, past the limit of {}", words, limits::vocabulary);
    std::vector<Fold> folds;
    if (holdOut == HoldOut::test && !test.takes.empty())
        return std::vector<Fold>{{"the test set", train, test}};
    if (holdOut == HoldOut::speakers) {
        const Featured all = bothOf(train, test);
        std::set<std::string> speakers;
        for (const Take* take : all.takes)
            speakers.insert(take->speaker);
        if (speakers.size() < 2)
            return fail("", "there is only one speaker; a file's name gives its own as LABEL_SPEAKER_anything");
        for (const std::string& speaker : speakers)
            folds.push_back(foldWithout(speaker, all, [&](int take) { return all.takes[take]->speaker == speaker; }));
        return folds;
    }
    const int count = std::min(crossValidationFolds, sizeOf(train.takes));
    if (count < 2)
        return fail("", "with one recording and no test set there is nothing to recognise");
    for (int k = 0; k < count; ++k)
        folds.push_back(foldWithout(fmt::format("fold {}", k + 1), train, [&](int take) { return take % count == k; }));
    return folds;
}

WordRecipe usualRecipe(Collection::Kind kind, int dimension) {
    constexpr int mostForFullCovariance = 50;
    if (kind == Collection::Kind::sounds)
        return {
            .framesPerState = 4, .components = 4, .fullCovariance = false, .pooling = 30, .ridge = 0.01, .updates = 12};
    if (kind == Collection::Kind::signs)
        return {.variants = 2, .narrowing = 0.55};
    return {.framesPerState = 3, .fullCovariance = dimension <= mostForFullCovariance};
}

int Recognition::correct(const Examples& said, const std::vector<int>& heard) const {
    int count = 0;
    for (int k = 0; k < sizeOf(heard); ++k)
        count += wordOf(heard[k]) == said[k].label ? 1 : 0;
    return count;
}

Recognition recognise(const Fold& fold, const WordRecipe& recipe, Selector selector, int states, std::uint64_t seed,
                      const Job& job) {
    Recognition result{Selection(fold.train.words, recipe, seed).vocabulary(selector, job, states)};
    result.scores = wordScores(result.vocabulary, corpusOf(fold.test.words).value(), job);
    result.guesses = bestWords(result.scores);
    return result;
}

NgramModel trigramOf(const Featured& takes) {
    std::vector<Sentence> sentences(takes.takes.size());
    for (int k = 0; k < sizeOf(takes.words); ++k)
        sentences[takes.takeOfWord[k]].push_back(withoutVariant(takes.words[k].label));
    return estimateNgrams(sentences, 3, Smoothing::wittenBell);
}

Rescoring rescored(const Featured& test, const Recognition& alone, const Grammar& grammar, double scale,
                   const Job& job) {
    std::vector<WordModel> oneFrameEach;
    oneFrameEach.reserve(alone.scores.cols());
    for (int word = 0; word < alone.scores.cols(); ++word)
        oneFrameEach.push_back({alone.vocabulary.words[word], word, {{0}, {{}}, {0}}, {word}});
    const Network network(grammar, std::move(oneFrameEach));
    Rescoring result{alone.guesses, std::vector(alone.guesses.size(), logZero)};
    parallelFor(sizeOf(test.takes), job.threads, [&](int take) {
        const auto own = std::ranges::equal_range(test.takeOfWord, take);
        const auto first = static_cast<int>(own.begin() - test.takeOfWord.begin());
        const Decoded best = passTokens(network, {FrameScores::ofLogs(alone.scores.middleRows(first, sizeOf(own)))},
                                        {scale}, {}, {job.stop});
        for (const Decoded::Word& word : best.words) {
            result.guesses[first + word.firstFrame] = network.modelOf(word.copy).word;
            result.logLanguage[first + word.firstFrame] = word.logLanguage;
        }
    });
    return result;
}

} // namespace trellis
