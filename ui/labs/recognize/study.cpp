#include "ui/labs/recognize/study.h"

#include "core/formats/files.h"
#include "core/formats/series_file.h"
#include "core/parallel.h"
#include "ui/lesson/stopwatch.h"

#include <set>

namespace trellis::recognize_lab {
namespace {

/// The job as one of several parts of a whole.
Job partOf(const Job& job, int part, int parts) {
    Job own = job;
    own.onProgress = [&job, part, parts](double done) { static_cast<void>(job.proceed((part + done) / parts)); };
    return own;
}

std::vector<Recognition> recogniseAll(const Recordings& data, const Method& method, const Job& job) {
    std::vector<Recognition> folds;
    for (const Fold& fold : data.folds)
        if (!job.stop.stop_requested())
            folds.push_back(recognise(fold, method.recipe, method.selector, method.states, method.seed,
                                      partOf(job, sizeOf(folds), sizeOf(data.folds))));
    return folds;
}

double marginOf(const Recognition& recognition, int row, const std::string& said) {
    const int own = recognition.vocabulary.find(said);
    Vector others = recognition.scores.row(row).transpose();
    const double score = own < 0 ? logZero : std::exchange(others[own], logZero);
    return score == logZero ? logZero : score - others.maxCoeff();
}

Status hear(Study& found, const RecognizeSetup& setup, const Job& job) {
    std::vector<const Featured*> training;
    std::vector<const Vocabulary*> vocabularies;
    for (int k = 0; k < sizeOf(*found.folds); ++k) {
        training.push_back(&found.data->folds[k].train);
        vocabularies.push_back(&(*found.folds)[k].vocabulary);
    }
    const auto grammars = setup.language.grammars(training, vocabularies);
    TRELLIS_CHECK(grammars);
    found.unknownWords = grammars->front().unknown;
    for (int k = 0; k < sizeOf(*found.folds); ++k) {
        const auto& [name, train, test] = found.data->folds[k];
        const Recognition& alone = (*found.folds)[k];
        const Rescoring together = setup.language.isUsed()
                                       ? rescored(test, alone, (*grammars)[k].grammar, setup.scale(), job)
                                       : Rescoring{alone.guesses, std::vector(alone.guesses.size(), 0.0)};
        std::set<Sentence> known;
        for (int take = 0; take < sizeOf(train.takes); ++take)
            known.insert(train.sentence(take));
        for (int row = 0; row < sizeOf(test.words); ++row)
            found.hearings.push_back({k, row, &test.words[row], alone.wordOf(alone.guesses[row]),
                                      alone.wordOf(together.guesses[row]), together.logLanguage[row],
                                      marginOf(alone, row, test.words[row].label),
                                      !known.contains(test.sentence(test.takeOfWord[row]))});
    }
    return {};
}

Result<std::string> wordToStudy(const RecognizeSetup& setup, const Recordings& data) {
    const WordExamples sorted(data.all.words);
    const std::string_view typed = trimmed(textOf(setup.word));
    if (typed.empty())
        return sorted.words[std::ranges::max_element(sorted.examples, {}, &Examples::size) - sorted.examples.begin()];
    if (const auto word = findName(sorted.words, typed))
        return sorted.words[*word];
    return fail("word", "the training set has no “{}”", typed);
}

WordStudy studyWord(const Study& found, const Job& job) {
    const Selection selection(found.data->all.words, found.method.recipe, found.method.seed);
    const int word = findName(selection.sorted().words, found.word).value_or(0);
    WordStudy result{found.word,
                     selection.trials(word, selection.sorted().examples[word], {Selector::cv, Selector::dic}, job),
                     Matrix(sizeOf(shapesCompared), sizeOf(mixturesCompared)),
                     Matrix(sizeOf(shapesCompared), sizeOf(mixturesCompared))};
    parallelFor(result.trained.size(), job.threads, [&](int k) {
        const auto [shape, size] = std::div(k, sizeOf(mixturesCompared));
        if (job.proceed(1.0 * k / result.trained.size()))
            std::tie(result.trained(shape, size), result.heldOut(shape, size)) =
                selection.fitOf(word, shapesCompared.at(shape), mixturesCompared.at(size), job);
    });
    return result;
}

std::vector<FeatureSets> tableRowsFor(Collection::Kind kind) {
    using enum FeatureSet;
    if (kind != Collection::Kind::signs)
        return {{values}, {delta}, {values, delta}};
    return {{ground}, {norm}, {polar}, {delta}, {normDelta}};
}

void fillTable(Study& found, const RecognizeSetup& setup, const Job& job,
               const std::function<void(const Study&)>& publish) {
    const int cells = sizeOf(found.tableRows) * sizeOf(courseSelectors);
    RecordingsRef data;
    for (int cell = sizeOf(found.table); cell < cells; ++cell) {
        publish(found);
        const auto [row, column] = std::div(cell, sizeOf(courseSelectors));
        data = recordingsOf(setup, found.tableRows[row], data, job).value();
        const auto folds =
            recogniseAll(*data, {WordRecipe::course(), courseSelectors.at(column), constantStates, found.method.seed},
                         partOf(job, cell, cells));
        if (job.stop.stop_requested())
            return;
        found.table.push_back(0);
        for (int k = 0; k < sizeOf(folds); ++k)
            found.table.back() += folds[k].correct(data->folds[k].test.words, folds[k].guesses);
    }
}

Status fill(Study& found, const RecognizeSetup& setup, const Study& before, const Job& job,
            const std::function<void(const Study&)>& publish) {
    const Stopwatch stopwatch;
    TRELLIS_CHECK(recordingsOf(setup, setup.featureSets(), before.data, job).map([&](RecordingsRef data) {
        found.data = std::move(data);
    }));
    TRELLIS_CHECK(wordToStudy(setup, *found.data).map([&](std::string word) { found.word = std::move(word); }));
    found.method = setup.method(found.data->dimension());
    found.tableRows = tableRowsFor(setup.train->kind);
    const bool sameModels = found.data == before.data && found.method == before.method && before.folds;
    if (before.data && before.data->train == setup.train && before.data->test == setup.test &&
        before.data->holdOut == setup.holdOut && before.method.seed == found.method.seed)
        found.table = before.table;
    if (!before.data)
        publish(found);

    const auto folds =
        sameModels ? before.folds
                   : std::make_shared<const std::vector<Recognition>>(recogniseAll(*found.data, found.method, job));
    if (job.stop.stop_requested())
        return {};
    found.folds = folds;
    TRELLIS_CHECK(hear(found, setup, job));
    found.seconds = stopwatch.seconds();
    if (sameModels && before.ofWord && before.word == found.word) {
        found.ofWord = before.ofWord;
    } else if (!job.answerOnly) {
        publish(found);
        WordStudy ofWord = studyWord(found, job);
        if (!job.stop.stop_requested())
            found.ofWord = std::make_shared<const WordStudy>(std::move(ofWord));
    }
    if (setup.table == Switch::on) {
        fillTable(found, setup, job, publish);
        found.seconds = stopwatch.seconds();
    }
    return {};
}

} // namespace

Study study(const RecognizeSetup& setup, const Study* previous, const Job& job,
            const std::function<void(const Study&)>& publish) {
    Study found;
    found.status = fill(found, setup, previous != nullptr ? *previous : Study(), job, publish);
    return found;
}

} // namespace trellis::recognize_lab
