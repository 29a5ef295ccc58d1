#include "core/language/ngram.h"

#include <algorithm>

namespace trellis {
namespace {

std::string inCapitals(std::string word) {
    for (char& letter : word)
        letter = letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
    return word;
}

void countSentence(NgramModel& model, const std::vector<int>& words, int order) {
    for (int first = 0; first < sizeOf(words); ++first) {
        for (int k = first, history = 0; k < std::min(first + order, sizeOf(words)); ++k) {
            const int gram = model.addGram(history, words[k]);
            // The sentence's start is given, not predicted.
            if (k > 0) {
                model.gram(history).successors += model.gram(gram).count++ == 0 ? 1 : 0;
                ++model.gram(history).followed;
            }
            history = gram;
        }
    }
}

} // namespace

int NgramModel::wordNamed(const std::string& name) const {
    const auto found = wordByName_.find(name);
    return found == wordByName_.end() ? -1 : found->second;
}

int NgramModel::find(int history, int word) const {
    const auto found = gramByKey_.find(keyOf(history, word));
    return found == gramByKey_.end() ? -1 : found->second;
}

std::vector<int> NgramModel::wordsOf(int gram) const {
    std::vector<int> words(grams_[gram].order);
    for (; gram > 0; gram = grams_[gram].history)
        words[grams_[gram].order - 1] = grams_[gram].word;
    return words;
}

int NgramModel::shorter(int gram) const {
    if (grams_[gram].order <= 1)
        return 0;
    for (int history = shorter(grams_[gram].history);; history = shorter(history))
        if (const int found = find(history, grams_[gram].word); found >= 0 || history == 0)
            return std::max(found, 0);
}

int NgramModel::startHistory() const {
    return after(0, wordNamed(sentenceStart));
}

int NgramModel::after(int history, int word) const {
    for (;; history = shorter(history))
        if (const int found = grams_[history].order + 1 < order_ ? find(history, word) : -1; found >= 0 || history == 0)
            return std::max(found, 0);
}

NgramModel::Factor NgramModel::factor(int history, int word) const {
    Factor result{.logProbability = 0};
    for (; history > 0 && find(history, word) < 0; history = shorter(history)) {
        result.passedOver.push_back(history);
        result.logProbability += grams_[history].logBackoff;
    }
    result.gram = std::max(0, find(history, word));
    result.logProbability += grams_[result.gram].logProbability;
    return result;
}

int NgramModel::addWord(const std::string& name) {
    const auto [entry, isNew] = wordByName_.try_emplace(name, sizeOf(words_));
    if (isNew)
        words_.push_back(name);
    return entry->second;
}

int NgramModel::addGram(int history, int word) {
    const auto [entry, isNew] = gramByKey_.try_emplace(keyOf(history, word), sizeOf(grams_));
    if (isNew) {
        grams_.push_back({history, word, grams_[history].order + 1});
        order_ = std::max(order_, grams_.back().order);
    }
    return entry->second;
}

SmoothingTerms termsOf(const NgramModel::Gram& history, Smoothing smoothing) {
    constexpr double discount = 0.75;
    const double seen = history.followed;
    if (smoothing == Smoothing::wittenBell)
        return {0, seen + history.successors, history.successors / (seen + history.successors)};
    return smoothing == Smoothing::discount ? SmoothingTerms{discount, seen, discount * history.successors / seen}
                                            : SmoothingTerms{0, seen, 0};
}

NgramModel estimateNgrams(const std::vector<Sentence>& sentences, int order, Smoothing smoothing) {
    NgramModel model;
    for (const Sentence& sentence : sentences) {
        std::vector words{model.addWord(sentenceStart)};
        for (const std::string& word : sentence)
            words.push_back(model.addWord(word));
        words.push_back(model.addWord(sentenceEnd));
        countSentence(model, words, order);
    }
    if (smoothing != Smoothing::none)
        model.addGram(0, model.addWord(unknownWord));

    const int start = model.wordNamed(sentenceStart);
    for (int n = 1; n <= order; ++n) {
        for (int k = 1; k < sizeOf(model.grams()); ++k) {
            NgramModel::Gram& gram = model.gram(k);
            if (gram.order != n)
                continue;
            const SmoothingTerms terms = termsOf(model.grams()[gram.history], smoothing);
            const double lower =
                n == 1 ? 1.0 / (sizeOf(model.words()) - 1) : std::exp(model.grams()[model.shorter(k)].logProbability);
            if (gram.word != start)
                gram.logProbability =
                    std::log(std::max(0.0, gram.count - terms.discount) / terms.total + terms.weight * lower);
            if (gram.followed > 0)
                gram.logBackoff = std::log(termsOf(gram, smoothing).weight);
        }
    }
    return model;
}

std::string withoutVariant(const std::string& label) {
    const std::size_t last = label.find_last_not_of("0123456789");
    return last == std::string::npos ? label : label.substr(0, last + 1);
}

Sentence partsOfLabel(const std::string& label) {
    Sentence parts(1);
    for (const char letter : label) {
        if (letter == '-' || letter == '+' || letter == ' ')
            parts.emplace_back();
        else
            parts.back() += letter;
    }
    return parts;
}

Sentence spelledOut(const Sentence& labels, const std::vector<std::string>& words) {
    const auto isKnown = [&](const std::string& word) { return std::ranges::count(words, word) > 0; };
    Sentence spelled;
    for (const std::string& label : labels) {
        const Sentence parts = partsOfLabel(label);
        std::ranges::copy(!isKnown(label) && std::ranges::all_of(parts, isKnown) ? parts : Sentence{label},
                          std::back_inserter(spelled));
    }
    return spelled;
}

WordFinder::WordFinder(const NgramModel& model) : model_(model) {
    for (int word = 0; word < sizeOf(model.words()); ++word)
        byCapitals_.emplace(inCapitals(model.words()[word]), word);
}

int WordFinder::operator()(const std::string& label) const {
    for (const std::string& name : {label, withoutVariant(label)}) {
        if (const int word = model_.wordNamed(name); word >= 0)
            return word;
        if (const auto found = byCapitals_.find(inCapitals(name)); found != byCapitals_.end())
            return found->second;
    }
    return -1;
}

SentenceScore scoreSentence(const NgramModel& model, const WordFinder& finder, const Sentence& sentence) {
    SentenceScore score;
    int history = model.startHistory();
    for (int k = 0; k <= sizeOf(sentence); ++k) {
        SentenceScore::Term& term =
            score.terms.emplace_back(SentenceScore::Term{k < sizeOf(sentence) ? sentence[k] : sentenceEnd, history});
        const int word = finder(term.word);
        if (word >= 0) {
            term.factor = model.factor(history, word);
            score.logProbability += term.factor->logProbability;
            ++score.counted;
        }
        history = model.after(history, word >= 0 ? word : finder(unknownWord));
    }
    return score;
}

double perplexityOf(std::span<const SentenceScore> scores) {
    double logProbability = 0;
    int words = 0;
    for (const SentenceScore& score : scores) {
        logProbability += score.logProbability;
        words += score.counted;
    }
    return std::exp(-logProbability / std::max(1, words));
}

Sentence sampleSentence(const NgramModel& model, Random& random, int most) {
    const std::array unsaid{model.wordNamed(sentenceStart), model.wordNamed(unknownWord)};
    Sentence sentence;
    for (int history = model.startHistory(); sizeOf(sentence) < most;) {
        const int word = random.pick(Vector::NullaryExpr(sizeOf(model.words()), [&](int each) {
            return std::ranges::count(unsaid, each) > 0 ? 0 : std::exp(model.factor(history, each).logProbability);
        }));
        if (model.words()[word] == sentenceEnd)
            break;
        sentence.push_back(model.words()[word]);
        history = model.after(history, word);
    }
    return sentence;
}

} // namespace trellis
