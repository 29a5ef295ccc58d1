#include "ui/labs/context/setup.h"

#include "core/limits.h"

namespace trellis::context_lab {

const Lab& ContextSetup::lab() const {
    return context_lab::lab();
}

FeatureSets ContextSetup::featureSets() const {
    return features.indices.empty() && train->kind == Collection::Kind::signs
               ? FeatureSets{FeatureSet::ground, FeatureSet::velocity}
               : RecordedSetup::featureSets();
}

std::vector<Field> ContextSetup::fields() {
    std::vector<Field> all = RecordedSetup::fields();
    for (Field& field : std::span(all).subspan(1))
        field.applies = train != nullptr;
    all.front().optional = true;
    all.front().ifNone = "None, so a synthetic corpus is sung from the lexicon";
    all.insert(all.begin(),
               Field{.key = "lexicon",
                     .option = "lexicon",
                     .label = "Lexicon",
                     .help = "A pronunciation a line: the word, then its phones. With none, each word is one unit.",
                     .optional = true,
                     .lines = 7,
                     .ifNone = "Each word is one unit"}
                   .bound(lexicon));
    all.insert(
        all.end(),
        {Field{.key = "sentences",
               .option = "sentences",
               .label = "Sentences to sing",
               .help = "What the synthetic corpus says.",
               .optional = true,
               .applies = !train,
               .lines = 4,
               .ifNone = "Any three words"}
             .bound(sentences),
         Field{.key = "takes",
               .option = "takes",
               .label = "Takes to sing",
               .help = "The size of the synthetic corpus; a quarter is held out.",
               .numbers = {.low = 4, .high = limits::recordings, .whole = true, .ifNone = "160"},
               .applies = !train}
             .bound(takes),
         Field{.key = "say",
               .option = "say",
               .label = "Words to spell out",
               .help = "They are shown in each kind of context.",
               .optional = true,
               .ifNone = "the first transcript"}
             .bound(say),
         Field{.key = "context",
               .option = "context",
               .label = "Context",
               .help = "The neighbours that a phone's model depends on.",
               .alternatives = {{"none", "Monophones"},
                                {"left", "Left biphones"},
                                {"right", "Right biphones"},
                                {"word-internal", "Word-internal triphones"},
                                {"cross-word", "Cross-word triphones"}}}
             .bound(context),
         Field{.key = "ties",
               .option = "ties",
               .label = "States tied by hand",
               .help = "A group a line, such as: I.1 WE.1",
               .optional = true,
               .lines = 2,
               .ifNone = "None"}
             .bound(ties),
         Field{.key = "merges",
               .option = "merges",
               .label = "Merges",
               .help = "How many merges clustering makes. By default, those that BIC favours.",
               .numbers = {.low = 0, .high = 1e6, .whole = true, .ifNone = "as many as BIC favours"}}
             .bound(merges),
         Field{.key = "mixtures",
               .option = "mixtures",
               .label = "Gaussians in a state",
               .help = "At most. The default is 8 for sounds, and otherwise 1.",
               .numbers = {.low = 1, .high = limits::components, .whole = true, .ifNone = "8 for sounds, otherwise 1"}}
             .bound(mixtures),
         seedField(seed)});
    return all;
}

const Lab& lab() {
    static const Lab context{
        .name = "context",
        .summary = "Train phone models from transcripts alone; measure context, tying and a grammar",
        .emptySetup = [] { return std::make_shared<ContextSetup>(); },
        .options = {signFolderOption()},
        .readOptions = readSignOption,
        .misuse = [](const Arguments& arguments,
                     bool fresh) { return misuseOfRecordings(arguments, fresh && !arguments.contains("lexicon")); },
        .open =
            [](const std::vector<std::string>& paths, const Setup* current) {
                return dynamic_cast<const ContextSetup*>(current) != nullptr ? openRecordings(paths, current, lab())
                                                                             : std::nullopt;
            }};
    return context;
}

} // namespace trellis::context_lab
