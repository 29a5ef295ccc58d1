#include "ui/labs/context/study.h"

#include "core/formats/files.h"
#include "core/formats/grammar_file.h"
#include "core/formats/language_file.h"
#include "core/parallel.h"
#include "ui/lesson/stopwatch.h"

namespace trellis::context_lab {
namespace {

constexpr int sungTakes = 160;

std::string placeOf(const PassageRef& passage, const char* usual) {
    return passage && !passage->source.empty() ? passage->source : usual;
}

/// A label that the lexicon lacks may be a variant, or several words joined by hyphens.
Sentence inLexicon(const Sentence& labels, const Lexicon& lexicon) {
    Sentence words(labels.size());
    std::ranges::transform(labels, words.begin(), [&](const std::string& label) {
        return lexicon.find(upperCase(label)) >= 0 ? upperCase(label) : upperCase(withoutVariant(label));
    });
    return spelledOut(words, lexicon.words);
}

Status checkKnown(const Sentence& words, const Lexicon& lexicon) {
    const auto unknown = std::ranges::find_if(words, [&](const std::string& word) { return lexicon.find(word) < 0; });
    return unknown == words.end() ? Status() : fail("", "the lexicon lacks “{}”", *unknown);
}

/// Of a large lexicon, only the words in use are kept.
Result<Lexicon> lexiconFor(const ContextSetup& setup) {
    std::set<std::string> wanted;
    Lexicon ofLabels;
    for (const Take& take : setup.train ? std::span(setup.train->takes) : std::span<const Take>()) {
        for (const Take::Word& word : take.words) {
            const std::string label = upperCase(word.label);
            ofLabels.add(label, {label});
            wanted.insert({label, withoutVariant(label)});
            std::ranges::copy(partsOfLabel(label), std::inserter(wanted, wanted.end()));
        }
    }
    if (trimmed(textOf(setup.lexicon)).empty() && setup.train)
        return ofLabels;
    constexpr int fewLines = 50;
    if (!setup.train && std::ranges::count(textOf(setup.lexicon), '\n') > fewLines)
        for (const Sentence& sentence : sentencesIn(textOf(setup.sentences)))
            wanted.insert(sentence.begin(), sentence.end());
    if (!wanted.empty())
        for (const Sentence& sentence : sentencesIn(textOf(setup.say)))
            wanted.insert(sentence.begin(), sentence.end());
    auto lexicon = within(placeOf(setup.lexicon, "the lexicon"), parseLexicon(textOf(setup.lexicon), wanted));
    return lexicon && lexicon->words.empty() && !setup.train ? fail("", "give a lexicon or a training folder")
                                                             : lexicon;
}

Result<std::shared_ptr<const Singing>> sing(const ContextSetup& setup, const Lexicon& lexicon) {
    const std::vector<Sentence> sentences = sentencesIn(textOf(setup.sentences));
    for (int k = 0; k < sizeOf(sentences); ++k)
        TRELLIS_CHECK(within(fmt::format("{}, sentence {}", placeOf(setup.sentences, "the sentences to sing"), k + 1),
                             checkKnown(sentences[k], lexicon)));
    return std::make_shared<const Singing>(
        singingOf(lexicon, sentences, wholeOr(setup.takes, sungTakes), seedOf(setup.seed)));
}

std::vector<Utterance> utterancesOf(const Featured& takes, const Lexicon& lexicon) {
    std::vector<Utterance> list(takes.takes.size());
    for (int k = 0; k < sizeOf(list); ++k)
        list[k] = {takes.takes[k]->name, takes.whole[k], inLexicon(takes.sentence(k), lexicon)};
    return list;
}

std::vector<Coverage> coverageOf(const Lexicon& lexicon, const std::vector<Utterance>& train) {
    std::vector<Coverage> all;
    const double phones = sizeOf(lexicon.phones());
    for (const Context context :
         {Context::none, Context::left, Context::right, Context::wordInternal, Context::crossWord}) {
        std::map<Unit, int> counts;
        for (const Utterance& utterance : train)
            for (const auto& units : unitsOfSentence(lexicon, lexicon.placesOf(utterance.said), context))
                for (const Unit& unit : units)
                    ++counts[unit];
        Coverage& own = all.emplace_back(Coverage{(phones - 1) * std::pow(phones, context == Context::none    ? 0
                                                                                  : context <= Context::right ? 1
                                                                                                              : 2)});
        for (const auto& [unit, count] : counts)
            own.occurrences.push_back(count);
        std::ranges::sort(own.occurrences, std::greater());
    }
    return all;
}

bool isIsolated(const std::vector<Utterance>& train) {
    return std::ranges::all_of(train, [](const Utterance& utterance) { return utterance.said.size() == 1; });
}

/// Decodes the held-out utterances.
class Examiner {
public:
    Examiner(const ContextSetup& setup, const Trained& trained, const Job& job)
        : trained_(trained), job_(job),
          mixtures_(wholeOr(setup.mixtures, trained.data->train->kind == Collection::Kind::sounds ? 8 : 1)) {}

    [[nodiscard]] PhoneModels finished(const EmbeddedTrainer& trainer, PhoneModels models) const {
        return trainer.withMixtures(std::move(models), mixtures_, job_);
    }

    [[nodiscard]] Measured measure(Measured row, const Lexicon& lexicon, const PhoneModels& models,
                                   bool withGrammar = false) const {
        const int words = sizeOf(lexicon.words);
        Grammar grammar = isIsolated(trained_.train) ? oneWordOf(words) : wordLoop(words);
        if (withGrammar) {
            std::vector<Sentence> sentences(trained_.train.size());
            std::ranges::transform(trained_.train, sentences.begin(), &Utterance::said);
            grammar = grammarOf(estimateNgrams(sentences, 2, Smoothing::wittenBell), lexicon.words).value().grammar;
        }
        const Network network = networkOf(
            chainsOf(grammar, lexicon, models.context, [&](const Unit& unit) { return models.units.contains(unit); }),
            lexicon, models);
        // A frame's log grows with its features, and the other terms must keep up.
        const double features = trained_.data->dimension();
        const LanguageWeights weights{withGrammar ? features : 1, withGrammar ? 0 : -1.5 * features};
        std::vector<Sentence> heard(trained_.test.size());
        parallelFor(sizeOf(heard), job_.threads, [&](int k) {
            heard[k] = passTokens(network, {FrameScores::make(models.densities, trained_.test[k].frames).value()},
                                  weights, {.width = 15 * features}, {job_.stop})
                           .sentence(network);
        });
        for (int k = 0; k < sizeOf(heard); ++k)
            row.errors.append(alignWords(trained_.test[k].said, heard[k]));
        row.states = sizeOf(models.densitiesInUse());
        row.parameters = models.parameters();
        return row;
    }

private:
    const Trained& trained_;
    const Job& job_;
    int mixtures_;
};

PhoneModels fromFlatStart(const EmbeddedTrainer& trainer, const Ties& ties, const Job& job) {
    PhoneModels models = trainer.flatStart(ties);
    for (int k = 0; k <= flatUpdates; ++k)
        trainer.update(models, job);
    return models;
}

Status readInputs(Trained& trained, const ContextSetup& setup, const Job& job) {
    for (const CollectionRef& collection : {setup.train, setup.test})
        TRELLIS_CHECK(collection ? collection->status : Status());
    const auto lexicon = lexiconFor(setup);
    TRELLIS_CHECK(lexicon);
    ContextSetup sourced = setup;
    if (!setup.train) {
        TRELLIS_CHECK(sing(setup, *lexicon).map([&](auto singing) { trained.singing = std::move(singing); }));
        sourced = {};
        sourced.train = CollectionRef(trained.singing, &trained.singing->collection);
    }
    TRELLIS_CHECK(recordingsOf(sourced, sourced.featureSets(), nullptr, job).map([&](RecordingsRef data) {
        trained.data = std::move(data);
    }));
    trained.train = utterancesOf(trained.data->folds.front().train, *lexicon);
    trained.test = utterancesOf(trained.data->folds.front().test, *lexicon);
    for (const Utterance& utterance : trained.train)
        TRELLIS_CHECK(within(utterance.name, checkKnown(utterance.said, *lexicon)));
    TRELLIS_CHECK(
        within(placeOf(setup.ties, "the ties"), parseTies(textOf(setup.ties), lexicon->phones())).map([&](Ties ties) {
            trained.ties = std::move(ties);
        }));
    return EmbeddedTrainer::make(*lexicon, trained.train).map([&](EmbeddedTrainer trainer) {
        trained.trainer = std::move(trainer);
    });
}

Status trainAll(Trained& trained, const ContextSetup& setup, const Job& job) {
    TRELLIS_CHECK(readInputs(trained, setup, job));
    const EmbeddedTrainer& trainer = trained.trainer;
    const Lexicon& lexicon = trainer.lexicon();
    const auto goOn = [&](double done) { return job.proceed(done) ? Status() : fail("", "it was stopped"); };
    trained.monophones = trainer.flatStart(trained.ties);
    while (trainer.align(trained.monophones, trained.train[trained.shown]).words.empty())
        ++trained.shown;
    for (int k = 0; k <= flatUpdates; ++k) {
        trained.alignments.push_back(trainer.align(trained.monophones, trained.train[trained.shown]));
        trained.logLikelihoods.push_back(trainer.update(trained.monophones, job));
        TRELLIS_CHECK(goOn(0.02 * k));
    }
    trained.coverage = coverageOf(lexicon, trained.train);
    const Examiner examiner(setup, trained, job);
    const bool hasPhones =
        std::ranges::any_of(lexicon.pronunciations, [](const auto& ways) { return ways.front().size() > 1; });
    if (hasPhones) {
        const EmbeddedTrainer whole = EmbeddedTrainer::make(lexicon.unshared(), trained.train).value();
        trained.rows.push_back(examiner.measure({"whole words"}, whole.lexicon(),
                                                examiner.finished(whole, fromFlatStart(whole, {}, job))));
    }
    TRELLIS_CHECK(goOn(0.4));
    if (!trained.ties.empty())
        trained.rows.push_back(examiner.measure({hasPhones ? "phones" : "whole words"}, lexicon,
                                                examiner.finished(trainer, fromFlatStart(trainer, {}, job))));
    trained.rows.push_back(examiner.measure({!trained.ties.empty() ? "tied by hand"
                                             : hasPhones           ? "phones"
                                                                   : "whole words"},
                                            lexicon, examiner.finished(trainer, trained.monophones)));
    TRELLIS_CHECK(goOn(0.6));
    trained.inContext = trained.monophones;
    if (setup.context != Context::none) {
        trained.inContext = trainer.inContext(trained.monophones, setup.context, job);
        trained.merges = mergesOf(trained.inContext, trainer.ridge());
        trained.rows.push_back(examiner.measure({"in context", "half the errors"}, lexicon,
                                                examiner.finished(trainer, trained.inContext)));
    }
    return goOn(0.8);
}

Status finish(Study& found, const ContextSetup& setup, const Job& job) {
    const Trained& trained = *found.trained;
    const Lexicon& lexicon = trained.trainer.lexicon();
    const std::vector<Sentence> typed = sentencesIn(textOf(setup.say));
    const Sentence say = typed.empty() ? trained.train[trained.shown].said : typed.front();
    TRELLIS_CHECK(within("the words to spell out", checkKnown(say, lexicon)));
    found.say = lexicon.placesOf(say);
    found.rows = trained.rows;
    found.merges =
        std::min(wholeOr(setup.merges, mergesWorthMaking(trained.inContext, trained.merges)), sizeOf(trained.merges));
    const Examiner examiner(setup, trained, job);
    PhoneModels tied = withMerges(trained.inContext, std::span(trained.merges).first(found.merges));
    trained.trainer.update(tied, job);
    tied = examiner.finished(trained.trainer, std::move(tied));
    if (!trained.merges.empty())
        found.rows.push_back(examiner.measure({"and clustered", "fewer parameters"}, lexicon, tied));
    if (!isIsolated(trained.train))
        found.rows.push_back(examiner.measure({"and a grammar", "a quarter of the errors"}, lexicon, tied, true));
    return {};
}

} // namespace

Study study(const ContextSetup& setup, std::shared_ptr<const Trained> before, const Job& job) {
    const Stopwatch stopwatch;
    Study found{.trained = std::move(before)};
    if (!found.trained) {
        Trained trained;
        found.status = trainAll(trained, setup, job);
        if (!found.status)
            return found;
        found.trained = std::make_shared<const Trained>(std::move(trained));
    }
    found.status = finish(found, setup, job);
    found.seconds = stopwatch.seconds();
    return found;
}

} // namespace trellis::context_lab
