#include "ui/labs/decode/study.h"

#include "core/formats/files.h"
#include "core/formats/grammar_file.h"
#include "core/formats/language_file.h"
#include "core/formats/series_file.h"
#include "core/parallel.h"
#include "ui/lesson/stopwatch.h"

namespace trellis::decode_lab {
namespace {

constexpr int sampledPhrases = 60;
constexpr double mostTracedTokens = 6e6;
constexpr double mostKeptScores = 3e7;

/// As the vocabulary spells them.
Sentence wordsAsKnown(std::string text, const Vocabulary& vocabulary) {
    std::ranges::replace(text, ',', ' ');
    Sentence words;
    for (const std::string_view word : wordsIn(text)) {
        const auto known = findName(vocabulary.words, word);
        words.push_back(known ? vocabulary.words[*known] : std::string(word));
    }
    return words;
}

class Worker {
public:
    Worker(const DecodeSetup& setup, const DecodeSetup* setupBefore, const Study& before, const Job& job)
        : setup_(setup), setupBefore_(setupBefore), before_(before), job_(job) {}

    Status run(const std::function<void(const Study&)>& publish) {
        const Stopwatch stopwatch;
        found.search = {setup_.weights(), setup_.pruning()};
        own_ = {.name = setup_.sound ? setup_.sound->name : "the observations",
                .series = setup_.observations,
                .sound = setup_.sound};
        TRELLIS_CHECK(setup_.train ? train() : takeModels());
        TRELLIS_CHECK(going());
        const bool sameBench = found.speakers == before_.speakers && before_.bench &&
                               setupBefore_->language == setup_.language && setupBefore_->grammar == setup_.grammar &&
                               setupBefore_->seed == setup_.seed;
        if (sameBench) {
            found.bench = before_.bench;
            found.trials = before_.trials;
            found.byBeam = before_.byBeam;
            found.byPenalty = before_.byPenalty;
        } else {
            TRELLIS_CHECK(makeBench());
        }
        TRELLIS_CHECK(decodeShown());
        found.seconds = stopwatch.seconds();
        if (job_.answerOnly && setup_.hasOwnUtterance())
            return {};
        publish(found);
        found.trials = tried(found.search);
        found.seconds = setup_.hasOwnUtterance() ? found.seconds : stopwatch.seconds();
        if (!job_.answerOnly) {
            publish(found);
            sweep();
        }
        return going();
    }

    Study found;

private:
    [[nodiscard]] Status going() const { return job_.stop.stop_requested() ? fail("", "it was stopped") : Status(); }

    Status takeModels() {
        if (setup_.models.empty() || !setup_.observations)
            return fail("", "there must be a training folder, or models and observations that are not a sound");
        if (setup_.language.source == LanguageSource::training)
            return fail("", "there are no training sentences to count; choose a file, or no language model");
        Speaker speaker;
        for (const HmmRef& model : setup_.models) {
            speaker.vocabulary.models.push_back({sizeOf(speaker.vocabulary.words), model});
            speaker.vocabulary.words.push_back(model->name);
        }
        found.speakers = before_.speakers && !before_.data && setupBefore_->models == setup_.models
                             ? before_.speakers
                             : std::make_shared<const std::vector<Speaker>>(1, speaker);
        return {};
    }

    Status train() {
        if (own_.sound && std::ranges::all_of(own_.sound->samples, [](float sample) { return sample == 0; }))
            return fail(own_.name, "is silent throughout");
        if (own_.series && setup_.train->kind == Collection::Kind::tables && setup_.train->status)
            own_.series = inColumnOrderOf(*setup_.train->takes.front().series, own_.series, "the training set");
        TRELLIS_CHECK(
            recordingsOf(setup_, setup_.featureSets(), before_.data, job_, setup_.hasOwnUtterance() ? &own_ : nullptr)
                .map([&](RecordingsRef data) { found.data = std::move(data); }));
        if (found.data == before_.data && before_.speakers &&
            setupBefore_->hasOwnUtterance() == setup_.hasOwnUtterance()) {
            found.speakers = before_.speakers;
            return {};
        }
        std::vector<Speaker> speakers;
        for (const Featured* takes : trainingSets()) {
            const Selection selection(takes->words, usualRecipe(setup_.train->kind, found.data->dimension()));
            speakers.push_back({selection.vocabulary(Selector::length, job_),
                                restModelOf(*takes, found.data->maker, selection.trainer(), job_)});
        }
        found.speakers = std::make_shared<const std::vector<Speaker>>(std::move(speakers));
        return {};
    }

    /// An utterance of the user's own is heard with all the training takes.
    [[nodiscard]] std::vector<const Featured*> trainingSets() const {
        if (!found.data || setup_.hasOwnUtterance())
            return {found.data ? &found.data->all : nullptr};
        std::vector<const Featured*> sets;
        sets.reserve(found.data->folds.size());
        for (const Fold& fold : found.data->folds)
            sets.push_back(&fold.train);
        return sets;
    }

    [[nodiscard]] std::vector<Task> heldOutTasks() const {
        std::vector<Task> tasks;
        const bool isHeldOut = !setup_.hasOwnUtterance() || found.data->folds.size() == 1;
        for (int k = 0; k < sizeOf(found.data->folds) && isHeldOut; ++k) {
            const Featured& test = found.data->folds[k].test;
            const std::vector<std::string>& words = (*found.speakers)[k].vocabulary.words;
            for (int take = 0; take < sizeOf(test.takes); ++take)
                tasks.push_back(
                    {{test.takes[take]->name, test.whole[take], spelledOut(test.sentence(take), words)}, k});
        }
        return tasks;
    }

    static std::vector<Task> sampledTasks(const Listener& listener, std::uint64_t seed) {
        Random random(seed);
        std::vector<Task> tasks;
        for (int k = 0; k < sampledPhrases; ++k)
            if (Utterance utterance = sampleUtterance(listener, random); utterance.frames) {
                utterance.name = fmt::format("sample {}", k + 1);
                tasks.push_back({std::move(utterance)});
            }
        return tasks;
    }

    /// A listener's tasks are laid end to end, so that its outputs are prepared once.
    void score(Bench& bench) const {
        double cells = 0;
        for (int k = 0; k < sizeOf(bench.listeners) && !bench.tasks.empty(); ++k) {
            const auto own = std::ranges::equal_range(bench.tasks, k, {}, &Task::listener);
            Examples all;
            std::ranges::transform(own, std::back_inserter(all),
                                   [](const Task& task) { return Example{.series = task.utterance.frames}; });
            const auto scores = corpusOf(all).and_then(
                [&](const Corpus& corpus) { return bench.listeners[k].scoresOf(corpus.frames); });
            // A sample from one model may hold a symbol that another lacks.
            if (!scores) {
                bench.tasks.clear();
                return;
            }
            for (int first = 0; Task & task : own) {
                for (const FrameScores& whole : *scores) {
                    task.scores.push_back(whole.part(first, task.utterance.frames->frames()));
                    cells += 1.0 * whole.states() * task.utterance.frames->frames();
                }
                first += task.utterance.frames->frames();
            }
        }
        if (!job_.answerOnly && cells <= mostKeptScores)
            parallelFor(sizeOf(bench.tasks), job_.threads, [&](int k) {
                bench.tasks[k].scores = {FrameScores::ofLogs(
                    logsSideBySide(bench.tasks[k].scores, 0, bench.tasks[k].utterance.frames->frames()))};
            });
    }

    Status makeBench() {
        Bench bench;
        std::vector<const Vocabulary*> vocabularies;
        for (const Speaker& speaker : *found.speakers)
            vocabularies.push_back(&speaker.vocabulary);
        auto grammars = setup_.language.grammars(trainingSets(), vocabularies);
        TRELLIS_CHECK(grammars);
        for (int k = 0; k < sizeOf(vocabularies); ++k) {
            if (setup_.hasGrammar()) {
                TRELLIS_CHECK(within(setup_.grammar->source.empty() ? "the grammar" : setup_.grammar->source,
                                     parseWordPairs(setup_.grammar->text, vocabularies[k]->words))
                                  .map([&](Matrix pairs) { bench.pairs = std::move(pairs); }));
                (*grammars)[k].grammar = wordPairs(bench.pairs);
            }
            bench.listeners.emplace_back(*vocabularies[k], (*found.speakers)[k].rest, (*grammars)[k].grammar);
        }
        bench.unknownWords = grammars->front().unknown;
        if (!found.data)
            TRELLIS_CHECK(bench.listeners.front().scoresOf(setup_.observations));
        if (!job_.answerOnly || !setup_.hasOwnUtterance())
            bench.tasks = found.data ? heldOutTasks() : sampledTasks(bench.listeners.front(), seedOf(setup_.seed));
        score(bench);
        found.bench = std::make_shared<const Bench>(std::move(bench));
        return {};
    }

    Status decodeShown() {
        const std::vector<Task>& tasks = found.bench->tasks;
        if (setup_.hasOwnUtterance()) {
            Task task{{own_.name, found.data ? found.data->maker(own_).whole : setup_.observations,
                       wordsAsKnown(std::string(textOf(setup_.said)), found.speakers->front().vocabulary)}};
            TRELLIS_CHECK(found.bench->listeners.front()
                              .scoresOf(task.utterance.frames)
                              .map([&](std::vector<FrameScores> scores) { task.scores = std::move(scores); }));
            found.shown = std::make_shared<const Task>(std::move(task));
        } else if (job_.answerOnly && wholeOr(setup_.sentence, 1) > sizeOf(tasks)) {
            return fail("--sentence", "there are only {}", counted(sizeOf(tasks), "held-out recording"));
        } else {
            found.shown = std::make_shared<const Task>(tasks[std::min(wholeOr(setup_.sentence, 1), sizeOf(tasks)) - 1]);
        }
        const auto& [weights, pruning] = found.search;
        const Network& network = found.network();
        if (1.0 * sizeOf(network.states) * found.shown->utterance.frames->frames() > mostTracedTokens) {
            found.decoded = passTokens(network, found.shown->scores, weights, pruning, job_);
            return going();
        }
        found.trace = std::make_shared<const Trace>(network, found.shown->scores, weights, pruning, job_);
        found.unpruned = pruning.width == infinity
                             ? found.trace
                             : std::make_shared<const Trace>(network, found.shown->scores, weights, Pruning(), job_);
        found.decoded = found.trace->decoded();
        return going();
    }

    /// Null if it is stopped.
    [[nodiscard]] TrialsRef tried(const Search& search) const {
        for (const auto& known : {std::vector{found.trials}, found.byBeam, found.byPenalty})
            if (const auto same =
                    std::ranges::find_if(known, [&](const TrialsRef& each) { return each && each->search == search; });
                same != known.end())
                return *same;
        const std::vector<Task>& tasks = found.bench->tasks;
        Trials trials{search, std::vector<Sentence>(tasks.size())};
        std::atomic<std::int64_t> tokens = 0;
        parallelFor(sizeOf(tasks), job_.threads, [&](int k) {
            const Network& network = found.bench->listeners[tasks[k].listener].network();
            if (!job_.proceed(1.0 * k / sizeOf(tasks)))
                return;
            const Decoded decoded = passTokens(network, tasks[k].scores, search.weights, search.pruning, {job_.stop});
            trials.heard[k] = decoded.sentence(network);
            tokens += decoded.tokens;
        });
        double frames = 0;
        for (int k = 0; k < sizeOf(tasks); ++k) {
            trials.all.append(trials.errors.emplace_back(alignWords(tasks[k].utterance.said, trials.heard[k])));
            frames += tasks[k].utterance.frames->frames();
        }
        trials.tokensInFrame = static_cast<double>(tokens) / std::max(1.0, frames);
        return going() ? std::make_shared<const Trials>(std::move(trials)) : nullptr;
    }

    void sweep() {
        constexpr int points = 9;
        const auto& [weights, pruning] = found.search;
        const Range beams = beamRange(setup_, found.network());
        const Range penalties = penaltyRange(setup_);
        std::vector<TrialsRef> byBeam;
        std::vector<TrialsRef> byPenalty;
        for (int k = 0; k <= points && !found.bench->tasks.empty(); ++k) {
            const double width =
                k == points ? infinity : std::round(beams.low * std::pow(beams.high / beams.low, k / (points - 1.0)));
            byBeam.push_back(tried({weights, {pruning.kind, width, pruning.seed}}));
            if (k < points)
                byPenalty.push_back(tried({{weights.scale, penalties.low + penalties.size() * k / (points - 1)}}));
        }
        if (going()) {
            found.byBeam = std::move(byBeam);
            found.byPenalty = std::move(byPenalty);
        }
    }

    const DecodeSetup& setup_;
    const DecodeSetup* setupBefore_;
    const Study& before_;
    const Job& job_;
    Take own_;
};

} // namespace

Range beamRange(const DecodeSetup& setup, const Network& network) {
    if (setup.pruningKind != Pruning::Kind::threshold)
        return {1, std::max(2.0, 1.0 * sizeOf(network.states))};
    return setup.train ? Range{20, 2000} : Range{1, 60};
}

Range penaltyRange(const DecodeSetup& setup) {
    return !setup.train                                    ? Range{-20, 12}
           : setup.train->kind == Collection::Kind::tables ? Range{-100, 60}
                                                           : Range{-240, 80};
}

Study study(const DecodeSetup& setup, const DecodeSetup* setupBefore, const Study& before, const Job& job,
            const std::function<void(const Study&)>& publish) {
    Worker worker(setup, setupBefore, before, job);
    const Status status = worker.run(publish);
    worker.found.status = status;
    return std::move(worker.found);
}

} // namespace trellis::decode_lab
