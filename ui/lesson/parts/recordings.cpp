#include "ui/lesson/parts/recordings.h"

#include "core/formats/collection_file.h"
#include "core/formats/files.h"
#include "core/formats/language_file.h"
#include "core/formats/series_file.h"

#include <fmt/ranges.h>

namespace trellis {
namespace {

std::vector<Alternative> featureAlternatives() {
    constexpr std::array meanings{"Each hand, measured from the nose",
                                  "Each hand's z-score among its signer's frames",
                                  "The radius and angle of ground",
                                  "Each frame less the one before",
                                  "The same, of norm",
                                  "The slope about the frame",
                                  "The slope of velocity",
                                  "The slopes over 7 and 11 frames",
                                  "The distance between the hands",
                                  "The log of each hand's distance from the nose",
                                  "The signed root of velocity",
                                  "Pixels, cepstra or columns, as they are"};
    std::vector<Alternative> alternatives;
    alternatives.reserve(meanings.size());
    for (const char* meaning : meanings)
        alternatives.push_back({nameOf(static_cast<FeatureSet>(alternatives.size())), meaning});
    return alternatives;
}

Result<CollectionRef> shared(Result<Collection> read) {
    return std::move(read).map(
        [](Collection collection) { return std::make_shared<const Collection>(std::move(collection)); });
}

/// Gives test takes the training set's order of columns and spelling of labels.
Status conform(std::vector<Take>& takes, const Collection& train) {
    std::vector<std::string> labels;
    for (const Take& take : train.takes)
        for (const Take::Word& word : take.words)
            spelledAsIn(labels, word.label);
    const SeriesRef& first = train.takes.front().series;
    for (Take& take : takes) {
        for (Take::Word& word : take.words)
            word.label = spelledAsIn(labels, word.label);
        if (!take.series || !first)
            continue;
        if (take.series->dimension() != first->dimension())
            return fail(take.name, "has {}, but the training set has {}", counted(take.series->dimension(), "column"),
                        first->dimension());
        take.series = inColumnOrderOf(*first, take.series, "the training set");
    }
    return {};
}

/// The training folder, and perhaps the test folder, among what was dropped.
std::vector<std::string> recordingFolders(const std::vector<std::string>& paths) {
    const auto isNamed = [](const std::string& path, const char* part) {
        return lowerCase(stemOf(path)).find(part) != std::string::npos;
    };
    const std::string& first = paths.front();
    if (isFile(first) && (isNamed(first, "hands_condensed") || isNamed(first, "_words")) &&
        isSignFolder(folderOf(first)))
        return {folderOf(first)};
    if (!std::ranges::all_of(paths, isFolder) || paths.size() > 2)
        return {};
    if (paths.size() == 2)
        return isNamed(first, "test") ? std::vector{paths[1], first} : paths;
    if (const auto train = subfolderNamed(first, "train"); train && looksLabelled(*train)) {
        const auto test = subfolderNamed(first, "test");
        return test ? std::vector{*train, *test} : std::vector{*train};
    }
    return isSignFolder(first) || looksLabelled(first) ? paths : std::vector<std::string>();
}

} // namespace

std::vector<Field> RecordedSetup::fields() {
    return {Field{.key = "train",
                  .option = "train",
                  .label = "Training folder",
                  .help = "WAV or CSV files, each named as its label, then _ and anything."}
                .bound(train),
            Field{.key = "test",
                  .option = "test",
                  .label = "Test folder",
                  .help = "Recordings to score, named in the same way.",
                  .optional = true,
                  .ifNone = train && !train->testTakes.empty() ? "The training folder's own test words"
                                                               : "None, so the training set is cross-validated"}
                .bound(test),
            Field{.key = "hold_out",
                  .option = "hold-out",
                  .label = "Judge on",
                  .help = "What is recognised. With no test set, the default is folds.",
                  .alternatives = {{"test", "The test set"},
                                   {"folds", "Five folds of the training set"},
                                   {"speakers", "Each speaker, left out of training"}}}
                .bound(holdOut),
            Field{.key = "features",
                  .option = "features",
                  .label = "Features",
                  .help = "Any of these sets, with commas between. The default suits the data.",
                  .alternatives = featureAlternatives(),
                  .ifNone = "those that suit the data"}
                .bound(features)};
}

FeatureSets RecordedSetup::featureSets() const {
    FeatureSets sets;
    for (const int index : features.indices)
        sets.push_back(static_cast<FeatureSet>(index));
    return sets.empty() ? usualFeatures(train->kind) : sets;
}

int Recordings::heldOutWords() const {
    int count = 0;
    for (const Fold& fold : folds)
        count += sizeOf(fold.test.words);
    return count;
}

std::string Recordings::judgedOn() const {
    return holdOut == HoldOut::speakers ? fmt::format("each of {} speakers left out", folds.size())
           : folds.size() > 1           ? fmt::format("{} folds of the training set", folds.size())
                                        : "the test set";
}

std::string Recordings::description() const {
    std::vector<std::string> names;
    for (const FeatureSet set : sets)
        names.emplace_back(set == FeatureSet::values && train->kind == Collection::Kind::sounds ? "MFCCs"
                                                                                                : nameOf(set));
    const WordExamples sorted(all.words);
    return fmt::format(
        "{} under {}; {}: {}{}", counted(sizeOf(all.words), "training word"), counted(sizeOf(sorted.words), "label"),
        counted(dimension(), "feature"), fmt::join(names, ", "),
        sorted.stubs.empty() ? "" : fmt::format("; too short to train on: {}", fmt::join(sorted.stubs, ", ")));
}

Result<RecordingsRef> recordingsOf(const RecordedSetup& setup, const FeatureSets& sets, const RecordingsRef& previous,
                                   const Job& job, const Take* extra) {
    for (const CollectionRef& collection : {setup.train, setup.test})
        TRELLIS_CHECK(collection ? collection->status : Status());
    if (setup.test && setup.test->kind != setup.train->kind)
        return fail(setup.test->folder, "its recordings are of another kind than the training folder's");
    std::vector<Take> testTakes = setup.test ? setup.test->takes : setup.train->testTakes;
    if (setup.test)
        TRELLIS_CHECK(within(setup.test->folder, conform(testTakes, *setup.train)));
    const auto held = std::make_shared<const Collection>(Collection{.takes = std::move(testTakes)});

    std::vector<const Take*> takes;
    for (const auto* list : {&setup.train->takes, &held->takes, &setup.train->unlabelled})
        for (const Take& take : *list)
            takes.push_back(&take);
    if (extra != nullptr)
        takes.push_back(extra);
    auto maker = FeatureMaker::make(setup.train->kind, sets, takes);
    TRELLIS_CHECK(maker);
    if (previous && previous->train == setup.train && previous->test == setup.test && previous->maker == *maker &&
        previous->holdOut == setup.holdOut)
        return previous;
    Recordings result{
        setup.train, setup.test, held, sets, setup.holdOut, *maker, featured(setup.train->takes, *maker, job)};
    TRELLIS_CHECK(
        foldsOf(result.all, featured(held->takes, *maker, job), setup.holdOut).map([&](std::vector<Fold> folds) {
            result.folds = std::move(folds);
        }));
    return std::make_shared<const Recordings>(std::move(result));
}

Lab::Option signFolderOption() {
    return {"asl", "DIR", "The sign project's folder, with hands_condensed.csv and the tables of words."};
}

Status readSignOption(Setup& base, Arguments& arguments) {
    auto& setup = dynamic_cast<RecordedSetup&>(base);
    if (arguments.contains("asl") || arguments.contains("train"))
        setup.test.reset();
    if (!arguments.contains("asl"))
        return {};
    return shared(readSignFolder(arguments["asl"].back())).map([&](CollectionRef signs) {
        setup.train = std::move(signs);
    });
}

std::string misuseOfRecordings(const Arguments& arguments, bool fresh) {
    if (arguments.contains("asl") && arguments.contains("train"))
        return "give --asl or --train, not both";
    if (fresh && Language::lacksFile(arguments))
        return "give the file with --language-model";
    return needsOneOf({"asl", "train"}, "give --asl DIR, or --train DIR")(arguments, fresh);
}

std::optional<Result<Opened>> openRecordings(const std::vector<std::string>& paths, const Setup* current,
                                             const Lab& lab) {
    const bool isOpen = current != nullptr && &current->lab() == &lab;
    if (isOpen && paths.size() == 1 && isLanguageModelPath(paths.front()) && valueOf(*current, "language"))
        return readPassage(paths.front()).map([&](const PassageRef& model) {
            return Opened{withValue(*withValue(*current, "language_model", model), "language",
                                    Choice{static_cast<int>(LanguageSource::file)}),
                          true};
        });
    const std::vector<std::string> folders = recordingFolders(paths);
    if (folders.empty())
        return std::nullopt;
    const auto* open = isOpen ? dynamic_cast<const RecordedSetup*>(current) : nullptr;
    const bool hasMoved = open != nullptr && open->train && !open->train->status;
    const bool addsTest = open != nullptr && open->train && folders.size() == 1 &&
                          lowerCase(stemOf(folders.front())).find("test") != std::string::npos;
    const auto setup = std::dynamic_pointer_cast<RecordedSetup>(hasMoved || addsTest ? open->copy() : lab.emptySetup());
    for (int k = 0; k < sizeOf(folders); ++k)
        TRELLIS_CHECK(shared(readCollection(folders[k])).map([&](CollectionRef read) {
            (k > 0 || addsTest ? setup->test : setup->train) = std::move(read);
        }));
    return Opened{
        setup, hasMoved || addsTest,
        "Click an error to see why it was made. The features, the models and a language model are under Editors."};
}

std::vector<Field> Language::fields() {
    return {
        Field{
            .key = "language",
            .option = "language",
            .label = "Language model",
            .help = "Where P(word | history) comes from; --language-model chooses “file”.",
            .alternatives = {{"none", "None"}, {"training", "A trigram of the training sentences"}, {"file", "A file"}}}
            .bound(source),
        Field{.key = "language_model",
              .option = "language-model",
              .label = "Language model's file",
              .help = "An ARPA model, or sentences to make a trigram of.",
              .optional = true,
              .applies = source == LanguageSource::file,
              .lines = 4,
              .ifNone = "An ARPA model, or sentences"}
            .bound(file)};
}

bool Language::lacksFile(const Arguments& arguments) {
    return arguments.contains("language") && arguments.at("language").back() == "file" &&
           !arguments.contains("language-model");
}

void Language::readOptions(const Arguments& arguments) {
    if (arguments.contains("language-model"))
        source = LanguageSource::file;
}

Result<std::vector<SpelledOut>> Language::grammars(const std::vector<const Featured*>& training,
                                                   const std::vector<const Vocabulary*>& vocabularies) const {
    const std::string place =
        file && !file->source.empty() && source == LanguageSource::file ? file->source : "the language model";
    const auto given =
        source == LanguageSource::file && isUsed() ? within(place, parseLanguageModel(file->text)) : NgramModel();
    TRELLIS_CHECK(given);
    std::vector<SpelledOut> list;
    for (int k = 0; k < sizeOf(vocabularies); ++k) {
        const std::vector<std::string>& words = vocabularies[k]->words;
        auto grammar = !isUsed()                        ? SpelledOut{wordLoop(sizeOf(words))}
                       : source == LanguageSource::file ? grammarOf(*given, words)
                                                        : grammarOf(trigramOf(*training[k]), words);
        if (!grammar)
            return fail(grammar.error().within(place));
        list.push_back(std::move(*grammar));
    }
    return list;
}

std::string Language::description() const {
    return !isUsed()                            ? "no language model"
           : source == LanguageSource::training ? "a trigram of the training sentences"
           : file->source.empty()               ? "a typed language model"
                                                : file->source;
}

bool isLanguageModelPath(const std::string& path) {
    return isFile(path) && (endingOf(path) == "lm" || endingOf(path) == "arpa");
}

std::string unknownWordsNote(const std::vector<std::string>& unknown) {
    constexpr std::size_t mostListed = 8;
    if (unknown.empty())
        return "";
    return fmt::format("The language model lacks {}{}; they count as <unk>, or as its rarest word.\n",
                       fmt::join(std::span(unknown).first(std::min(mostListed, unknown.size())), ", "),
                       unknown.size() > mostListed ? ", …" : "");
}

} // namespace trellis
