#include "core/recognize/listener.h"

#include "core/hmm/sampling.h"

#include <numeric>

namespace trellis {
namespace {

std::vector<HmmRef> modelsOf(const Vocabulary& vocabulary, const HmmRef& rest) {
    std::vector<HmmRef> models;
    std::ranges::transform(vocabulary.models, std::back_inserter(models), &Vocabulary::Entry::model);
    if (rest)
        models.push_back(rest);
    return models;
}

std::vector<WordModel> wordModelsOf(const Vocabulary& vocabulary, const std::vector<HmmRef>& models) {
    std::vector<WordModel> list;
    int densities = 0;
    for (const HmmRef& model : models) {
        WordModel own{model->name, restWord,
                      stateGraph(*model, model->hasExits() ? EndRule::exit : EndRule::final).value(),
                      std::vector<int>(model->states())};
        std::iota(own.densities.begin(), own.densities.end(), std::exchange(densities, densities + model->states()));
        if (list.size() < vocabulary.models.size()) {
            const Vocabulary::Entry& entry = vocabulary.models[list.size()];
            own.name = vocabulary.words[entry.word];
            own.word = entry.word;
            for (double& log : own.graph.logEntry)
                log += entry.logShare;
        }
        list.push_back(std::move(own));
    }
    return list;
}

void addGaps(const Featured& takes, Examples& gaps) {
    for (int take = 0, word = 0; take < sizeOf(takes.takes); ++take) {
        const Matrix& frames = takes.whole[take]->values;
        const auto add = [&](int first, int end) {
            if (end > first)
                gaps.push_back(
                    {.series = std::make_shared<const Series>(Series{frames.middleRows(first, end - first)})});
        };
        int done = 0;
        for (; word < sizeOf(takes.words) && takes.takeOfWord[word] == take; ++word) {
            add(done, takes.firstFrames[word]);
            done = std::max(done, takes.firstFrames[word] + takes.words[word].series->frames());
        }
        add(done, frames.rows());
    }
}

/// Some of the sounds with dead silence around them, such as an editor leaves between the words that it joins.
std::vector<Take> paddedSounds(const Featured& train) {
    constexpr int most = 40;
    std::vector<Take> padded;
    for (int k = 0; k < sizeOf(train.takes) && train.takes[k]->sound; k += sizeOf(train.takes) / most + 1) {
        Recording sound = *train.takes[k]->sound;
        const auto silence = static_cast<std::size_t>(0.15 * sound.rate);
        sound.samples.insert(sound.samples.begin(), silence, 0);
        sound.samples.resize(sound.samples.size() + silence);
        padded.push_back({.sound = std::make_shared<const Recording>(std::move(sound)), .words = {{}}});
    }
    return padded;
}

} // namespace

Listener::Listener(const Vocabulary& vocabulary, const HmmRef& rest, const Grammar& grammar)
    : models_(modelsOf(vocabulary, rest)), network_(withRests(grammar), wordModelsOf(vocabulary, models_)) {}

Result<std::vector<FrameScores>> Listener::scoresOf(const SeriesRef& frames) const {
    std::vector<FrameScores> scores;
    for (const HmmRef& model : models_)
        TRELLIS_CHECK(within(model->name, FrameScores::make(model->outputs, frames)).map([&](FrameScores own) {
            scores.push_back(std::move(own));
        }));
    return scores;
}

HmmRef restModelOf(const Featured& train, const FeatureMaker& maker, const WordTrainer& trainer, const Job& job) {
    constexpr int framesForEach = 20;
    const int mostStates = train.takes.front()->sound ? 6 : 2;
    Examples gaps;
    addGaps(train, gaps);
    addGaps(featured(paddedSounds(train), maker, job), gaps);
    if (gaps.empty())
        return nullptr;
    const Corpus corpus = corpusOf(gaps).value();
    if (corpus.starts.back() < framesForEach)
        return nullptr;
    Hmm model = trainer.with(Topology::fullyConnected, 1)
                    .trained(corpus, std::min(mostStates, corpus.starts.back() / framesForEach), job);
    // A rest may begin and end in any of its states.
    const double exit = 1.0 * corpus.examples() / (corpus.starts.back() + corpus.examples());
    model.start = (model.start.array() + 1.0 / model.states()) / 2;
    model.transitions *= 1 - exit;
    model.exit.setConstant(exit);
    model.name = "rest";
    return std::make_shared<const Hmm>(std::move(model));
}

LanguageWeights usualWeights(Collection::Kind kind, bool hasLanguageModel) {
    if (kind == Collection::Kind::signs)
        return hasLanguageModel ? LanguageWeights{17, 0} : LanguageWeights{1, -15};
    return kind == Collection::Kind::sounds ? LanguageWeights{hasLanguageModel ? 15.0 : 1, -60}
                                            : LanguageWeights{hasLanguageModel ? 4.0 : 1, -10};
}

Utterance sampleUtterance(const Listener& listener, Random& random) {
    constexpr int mostWords = 8;
    constexpr int mostFramesOfWord = 60;
    const Network& network = listener.network();
    Utterance utterance;
    Examples parts;
    for (int node = 0; sizeOf(parts) < mostWords;) {
        const auto& ways = network.ways[node];
        const int way = random.pick(Vector::NullaryExpr(sizeOf(ways) + 1, [&](int k) {
            return k < sizeOf(ways) ? std::exp(ways[k].logProbability)
                   : parts.empty()  ? 0
                                    : std::exp(network.logEnd[node]);
        }));
        if (way == sizeOf(ways))
            break;
        const Network::Copy& copy = network.copies[ways[way].copy];
        parts.push_back({.series = std::make_shared<const Series>(
                             sampleOf(*listener.models()[copy.model], random, mostFramesOfWord).series)});
        utterance.said.push_back(network.models[copy.model].name);
        node = copy.node;
    }
    if (const auto corpus = parts.empty() ? fail("", "") : corpusOf(parts))
        utterance.frames = corpus->frames;
    return utterance;
}

} // namespace trellis
