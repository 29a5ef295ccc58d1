#include "ui/labs/viterbi/setup.h"

#include "ui/labs/viterbi/inputs.h"
#include "ui/labs/viterbi/run.h"

namespace trellis::viterbi_lab {

EndRule ViterbiSetup::endRule(const Hmm& model) const {
    switch (ending) {
    case Ending::exit: return EndRule::exit;
    case Ending::final: return EndRule::final;
    case Ending::any: return EndRule::any;
    default: return defaultEndRule(model);
    }
}

const Lab& ViterbiSetup::lab() const {
    return viterbi_lab::lab();
}

std::shared_ptr<Setup> ViterbiSetup::copy() const {
    return std::make_shared<ViterbiSetup>(*this);
}

std::vector<Field> ViterbiSetup::fields() {
    return {Field{.key = "models",
                  .option = "model",
                  .label = "Models",
                  .help = "A model file. Repeat it for models that compete.",
                  .observed = observations}
                .bound(models),
            Field{.key = "observations",
                  .option = "observations",
                  .label = "Observations",
                  .help = "The sequence to decode: a file, or the values themselves.",
                  .hints = models.empty() ? SeriesHints() : SeriesHints::of(models.front()->outputs)}
                .bound(observations),
            Field{.key = "end",
                  .option = "end",
                  .label = "End of a path",
                  .help = "How a path may end. The default is exit where a model has exits, and otherwise any.",
                  .alternatives = {{"default", "Through the exit if the model has one"},
                                   {"exit", "Through the exit, times its probability"},
                                   {"final", "In a final state, with no exit factor"},
                                   {"any", "In any state"}}}
                .bound(ending),
            Field{.key = "path", .option = "path", .help = "A path of your own, to score against the best."}.bound(
                ownPath)};
}

RunRef ViterbiSetup::solve(const RunRef& previous, const Job& job) const {
    return std::make_shared<ViterbiRun>(*this, dynamic_cast<const ViterbiRun*>(previous.get()), job);
}

NodeMode nodeMode(const View& view) {
    return static_cast<NodeMode>(chosenIndex(view, lab().viewOptions.front()));
}

const Lab& lab() {
    static const Lab viterbi{
        .name = "viterbi",
        .summary = "Find each model's most probable path, and the model that wins",
        .emptySetup = [] { return std::make_shared<ViterbiSetup>(); },
        .viewOptions = {{"nodes",
                         "Nodes show",
                         {{"scores", "Scores"}, {"outputs", "Outputs"}, {"logs", "Logs"}},
                         "What the trellis's nodes show.",
                         'L'}},
        .options = {{"start", "FILE", "The start probabilities; with the next two, in place of --model."},
                    {"transitions", "FILE", "The transition matrix, a row per state."},
                    {"emissions", "FILE", "The emission matrix, a row per state and a column per symbol."}},
        .readOptions = readMatrixOptions,
        .misuse = misuseOf,
        .open = openInputs};
    return viterbi;
}

} // namespace trellis::viterbi_lab
