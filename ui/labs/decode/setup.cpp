#include "ui/labs/decode/setup.h"

#include "core/formats/audio_file.h"
#include "core/formats/files.h"

namespace trellis::decode_lab {
namespace {

std::string misuseOf(const Arguments& arguments, bool fresh) {
    if (arguments.count("model") + arguments.count("asl") + arguments.count("train") > 1)
        return "give one of --asl, --train and --model";
    if (arguments.contains("grammar") && arguments.contains("language-model"))
        return "give --grammar or --language-model, not both";
    if (fresh && arguments.contains("model") && !arguments.contains("observations"))
        return "give --observations: a file, or the values themselves";
    if (fresh && Language::lacksFile(arguments))
        return "give the file with --language-model";
    return needsOneOf({"asl", "train", "model"},
                      "give --asl DIR, --train DIR with --observations FILE, or a --model for each word")(arguments,
                                                                                                          fresh);
}

Status readSources(Setup& base, Arguments& arguments) {
    auto& setup = dynamic_cast<DecodeSetup&>(base);
    setup.language.readOptions(arguments);
    const bool trains = arguments.contains("asl") || arguments.contains("train");
    if (trains || arguments.contains("model")) {
        setup.models.clear();
        setup.train.reset();
        setup.grammar.reset();
    }
    if (trains || arguments.contains("observations"))
        setup.forgetUtterance();
    if (arguments.contains("observations") && isAudioPath(arguments["observations"].back()))
        TRELLIS_CHECK(readAudioFile(arguments.extract("observations").mapped().back()).map([&](Recording read) {
            setup.sound = std::make_shared<const Recording>(std::move(read));
        }));
    return readSignOption(setup, arguments);
}

std::optional<Result<Opened>> openInLesson(const std::vector<std::string>& paths, const Setup* current) {
    const auto* open = dynamic_cast<const DecodeSetup*>(current);
    if (open == nullptr)
        return std::nullopt;
    if (auto opened = openRecordings(paths, current, lab()))
        return opened;
    if (paths.size() > 1 || !isFile(paths.front()) || endingOf(paths.front()) == "json")
        return std::nullopt;
    const auto setup = std::make_shared<DecodeSetup>(*open);
    Arguments arguments{{"observations", paths}};
    TRELLIS_CHECK(readSources(*setup, arguments));
    const std::vector<Field> fields = setup->fields();
    if (!setup->sound)
        TRELLIS_CHECK(readOption(*std::ranges::find(fields, "observations", &Field::key), paths));
    return Opened{setup, true};
}

} // namespace

const Lab& DecodeSetup::lab() const {
    return decode_lab::lab();
}

void DecodeSetup::forgetUtterance() {
    observations = stroke = nullptr;
    sound.reset();
    said.reset();
}

bool DecodeSetup::hasGrammar() const {
    return !language.isUsed() && grammar && (!trimmed(grammar->text).empty() || !grammar->source.empty());
}

LanguageWeights DecodeSetup::weights() const {
    const LanguageWeights usual =
        train ? usualWeights(train->kind, language.isUsed() || hasGrammar()) : LanguageWeights();
    return {numberOr(grammarScale, usual.scale), numberOr(wordPenalty, usual.penalty)};
}

std::vector<Field> DecodeSetup::fields() {
    std::vector<Field> all = RecordedSetup::fields();
    for (Field& field : all)
        field.applies = train != nullptr;
    all.front().optional = true;
    all.insert(all.end(), {Field{.key = "models",
                                 .option = "model",
                                 .label = "Words",
                                 .help = "A word's model file. Repeat it for each word.",
                                 .observed = observations,
                                 .optional = true,
                                 .applies = !models.empty() && observations}
                               .bound(models),
                           Field{.key = "observations",
                                 .option = "observations",
                                 .label = "Observations",
                                 .help = "What to decode: a sound, a table, or the values themselves.",
                                 .hints = models.empty() ? SeriesHints() : SeriesHints::of(models.front()->outputs),
                                 .optional = true,
                                 .applies = observations != nullptr}
                               .bound(observations),
                           Field{.key = "said",
                                 .option = "said",
                                 .label = "What was said",
                                 .help = "The right words, to count errors against.",
                                 .optional = true,
                                 .applies = hasOwnUtterance(),
                                 .ifNone = "not known"}
                               .bound(said),
                           Field{.key = "grammar",
                                 .option = "grammar",
                                 .label = "Grammar",
                                 .help = "An arc a line: a word or START, a word or END, and perhaps a weight.",
                                 .optional = true,
                                 .applies = !language.isUsed(),
                                 .lines = 5,
                                 .ifNone = "A free loop of words"}
                               .bound(grammar)});
    std::ranges::move(language.fields(), std::back_inserter(all));
    all.insert(all.end(), {Field{.key = "pruning",
                                 .option = "pruning",
                                 .label = "Pruning",
                                 .help = "What --beam measures.",
                                 .alternatives = {{"threshold", "Keep those within the beam of the best"},
                                                  {"count", "Keep so many of the best"},
                                                  {"stochastic", "Draw so many, by their probability"}}}
                               .bound(pruningKind),
                           Field{.key = "beam",
                                 .option = "beam",
                                 .label = "Beam",
                                 .help = "In natural logs, or in tokens. The default is no pruning.",
                                 .numbers = {.low = 0, .high = 1e100, .ifNone = "no pruning"}}
                               .bound(beam),
                           Field{.key = "grammar_scale",
                                 .option = "grammar-scale",
                                 .label = "Grammar scale",
                                 .help = "What the language model's logs are multiplied by.",
                                 .numbers = {.low = 0, .high = 1e6, .ifNone = "one that suits the data"}}
                               .bound(grammarScale),
                           Field{.key = "word_penalty",
                                 .option = "word-penalty",
                                 .label = "Word penalty",
                                 .help = "The log added for each word: below 0, fewer words are heard.",
                                 .numbers = {.low = -1e9, .high = 1e9, .ifNone = "one that suits the data"}}
                               .bound(wordPenalty),
                           Field{.key = "sentence",
                                 .option = "sentence",
                                 .help = "Which of the held-out recordings is shown, from 1.",
                                 .numbers = {.low = 1, .high = 1e6, .whole = true}}
                               .bound(sentence),
                           seedField(seed), Field{.key = "stroke", .optional = true}.bound(stroke),
                           Field{.key = "sound", .optional = true}.bound(sound)});
    return all;
}

const Lab& lab() {
    static const Lab decode{.name = "decode",
                            .title = "phrase",
                            .summary = "Hear whole sentences by token passing, with a grammar and a beam",
                            .emptySetup = [] { return std::make_shared<DecodeSetup>(); },
                            .options = {signFolderOption()},
                            .readOptions = readSources,
                            .misuse = misuseOf,
                            .open = openInLesson};
    return decode;
}

} // namespace trellis::decode_lab
