#include "ui/labs/recognize/setup.h"

#include "core/limits.h"

namespace trellis::recognize_lab {

const Lab& RecognizeSetup::lab() const {
    return recognize_lab::lab();
}

std::vector<Field> RecognizeSetup::fields() {
    std::vector<Field> all = RecordedSetup::fields();
    all.insert(all.end(),
               {Field{.key = "like",
                      .option = "like",
                      .label = "Set-up",
                      .help = "“course” is hmmlearn's: fully connected, diagonal, started by k-means; ground features "
                              "unless others are given.",
                      .alternatives = {{"best", "Ours, chosen by cross-validation"}, {"course", "The course's"}}}
                    .bound(like),
                Field{.key = "selector",
                      .option = "selector",
                      .label = "Number of states",
                      .help = "How each word's number of states is chosen.",
                      .alternatives = {{"length", "By the examples' length"},
                                       {"constant", "Constant"},
                                       {"cv", "By cross-validation"},
                                       {"bic", "By BIC"},
                                       {"dic", "By DIC"}}}
                    .bound(selector),
                Field{.key = "states",
                      .option = "states",
                      .label = "Constant number of states",
                      .help = "The constant selector's.",
                      .numbers = {.low = 1, .high = 100, .whole = true, .ifNone = "3"}}
                    .bound(states),
                Field{.key = "topology",
                      .option = "topology",
                      .label = "Topology",
                      .help = "The arcs of each model.",
                      .alternatives = {{"usual", "The set-up's own"},
                                       {"chain", "A chain"},
                                       {"skips", "A chain with skips"},
                                       {"loop", "A loop"},
                                       {"connected", "Fully connected"}}}
                    .bound(shape),
                Field{.key = "mixtures",
                      .option = "mixtures",
                      .label = "Gaussians in a state",
                      .help = "The size of each state's mixture.",
                      .numbers = {.low = 1, .high = limits::components, .whole = true, .ifNone = "the set-up's own"}}
                    .bound(mixtures),
                Field{.key = "variants",
                      .option = "variants",
                      .label = "Models for a word",
                      .help = "A word with three examples for each is split into so many variants.",
                      .numbers = {.low = 1, .high = 8, .whole = true, .ifNone = "the set-up's own"}}
                    .bound(variants)});
    std::ranges::move(language.fields(), std::back_inserter(all));
    all.insert(all.end(), {Field{.key = "grammar_scale",
                                 .option = "grammar-scale",
                                 .label = "Grammar scale",
                                 .help = "What the language model's logs are multiplied by.",
                                 .numbers = {.low = 0, .high = 1e4, .ifNone = "10"},
                                 .applies = language.isUsed()}
                               .bound(grammarScale),
                           Field{.key = "word",
                                 .option = "word",
                                 .label = "Word to study",
                                 .help = "The word whose examples and trials are shown.",
                                 .optional = true,
                                 .ifNone = "the commonest"}
                               .bound(word),
                           Field{.key = "table",
                                 .option = "table",
                                 .label = "The course's table",
                                 .help = "Also score each of the course's feature sets with each of its selectors.",
                                 .alternatives = {{"off", "Leave it out"}, {"on", "Work it out"}}}
                               .bound(table),
                           seedField(seed)});
    return all;
}

FeatureSets RecognizeSetup::featureSets() const {
    return like == Like::course && features.indices.empty() && train->kind == Collection::Kind::signs
               ? FeatureSets{FeatureSet::ground}
               : RecordedSetup::featureSets();
}

Method RecognizeSetup::method(int dimension) const {
    Method chosen{like == Like::course ? WordRecipe::course() : usualRecipe(train->kind, dimension), selector,
                  wholeOr(states, constantStates), seedOf(seed)};
    if (selector == Selector::length && (like == Like::course || !states.empty()))
        chosen.selector = Selector::constant;
    WordRecipe& recipe = chosen.recipe;
    if (shape != Shape::usual)
        recipe.topology = static_cast<Topology>(static_cast<int>(shape) - 1);
    recipe.components = wholeOr(mixtures, recipe.components);
    recipe.variants = wholeOr(variants, recipe.variants);
    return chosen;
}

double RecognizeSetup::scale() const {
    // Frames are not independent, as the models take them to be, so their logs would drown the language's.
    return numberOr(grammarScale, 10);
}

const Lab::ViewOption& orderOption() {
    static const Lab::ViewOption option{"sort",
                                        "Sort by",
                                        {{"errors", "Errors first"},
                                         {"name", "By recording"},
                                         {"said", "By the word said"},
                                         {"heard", "By the word heard"},
                                         {"margin", "By margin"}},
                                        "The order of the results."};
    return option;
}

const Lab& lab() {
    static const Lab recognize{.name = "recognize",
                               .title = "recogniser",
                               .summary = "Train a model for each word of labelled recordings, and score a test set",
                               .emptySetup = [] { return std::make_shared<RecognizeSetup>(); },

                               .options = {signFolderOption()},
                               .readOptions =
                                   [](Setup& setup, Arguments& arguments) {
                                       dynamic_cast<RecognizeSetup&>(setup).language.readOptions(arguments);
                                       return readSignOption(setup, arguments);
                                   },
                               .misuse = misuseOfRecordings,
                               .open = [](const std::vector<std::string>& paths,
                                          const Setup* current) { return openRecordings(paths, current, lab()); }};
    return recognize;
}

} // namespace trellis::recognize_lab
