#include "ui/lesson/parts/hmm_setup.h"

namespace trellis {

EndRule endRuleOf(Ending ending, const Hmm& model) {
    switch (ending) {
    case Ending::exit: return EndRule::exit;
    case Ending::final: return EndRule::final;
    case Ending::any: return EndRule::any;
    default: return defaultEndRule(model);
    }
}

std::vector<Field> HmmSetup::fields() {
    return {Field{.key = "models",
                  .option = "model",
                  .label = "Models",
                  .help = "A model file. Repeat it for models that compete.",
                  .observed = observations}
                .bound(models),
            Field{.key = "observations",
                  .option = "observations",
                  .label = "Observations",
                  .help = "The sequence: a file, or the values themselves.",
                  .hints = models.empty() ? SeriesHints() : SeriesHints::of(models.front()->outputs)}
                .bound(observations),
            endField(ending)};
}

Field endField(Ending& ending) {
    return Field{.key = "end",
                 .option = "end",
                 .label = "End of a path",
                 .help = "How a path may end. The default is exit where a model has exits, and otherwise any.",
                 .alternatives = {{"default", "Through the exit if the model has one"},
                                  {"exit", "Through the exit, times its probability"},
                                  {"final", "In a final state, with no exit factor"},
                                  {"any", "In any state"}}}
        .bound(ending);
}

} // namespace trellis
