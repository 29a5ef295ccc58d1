#include "ui/labs/train/setup.h"

#include "core/formats/files.h"
#include "core/formats/matrix_files.h"
#include "core/formats/model_file.h"
#include "core/formats/sequences_file.h"
#include "core/limits.h"
#include "ui/labs/train/run.h"

namespace trellis::train_lab {
namespace {

std::string misuseOf(const Arguments& arguments, bool fresh) {
    if (fresh && !arguments.contains("sequences"))
        return "give --sequences: a file with a sequence per line, a folder with a file for each, or a table with a "
               "“sequence” column";
    for (const char* option : {"states", "topology", "outputs", "init"})
        if (arguments.contains("model") && arguments.contains(option))
            return fmt::format("give --model to start from a model or --{} to make one, not both", option);
    const bool byHand = arguments.contains("method") && lowerCase(arguments.at("method").back()) == "boundaries";
    for (const char* option : {"topology", "init", "restarts", "components", "end"})
        if (byHand && arguments.contains(option))
            return fmt::format("--method boundaries trains one chain of Gaussians with an exit, so it takes no --{}",
                               option);
    if (fresh && !byHand && !arguments.contains("model") && !arguments.contains("states"))
        return "give --model FILE to start from, or --states N";
    return "";
}

/// Asking for a shape sets aside a lesson's own start.
Status readShape(Setup& setup, Arguments& arguments) {
    if (std::ranges::any_of(std::array{"states", "topology", "outputs", "init"},
                            [&](const char* option) { return arguments.contains(option); }))
        dynamic_cast<TrainSetup&>(setup).model.clear();
    return {};
}

/// A field that drops the dragged boundaries when it changes, since they would no longer fit.
Field clearing(Indices& boundaries, Field field) {
    field.set = [&boundaries, set = field.set](Value value) {
        boundaries.clear();
        set(std::move(value));
    };
    return field;
}

bool looksLikeExamples(const std::vector<std::string>& data) {
    constexpr int fewestFiles = 3;
    const std::vector<std::string> files = data.size() == 1 && isFolder(data.front()) ? filesIn(data.front()) : data;
    if (!MatrixFiles::among(files).transitions.empty())
        return false;
    const auto series = std::ranges::count_if(files, [](const std::string& path) { return endingOf(path) != "json"; });
    return series >= fewestFiles || (data.size() == 1 && holdsSequences(readText(data.front()).value_or("")));
}

std::optional<Reading> asSequences(const std::string& path) {
    auto examples = readSequences(path);
    if (!examples)
        return std::nullopt;
    const std::string meaning = counted(sizeOf(*examples), "sequence") + " to train on";
    return Reading{meaning,
                   withValue(TrainSetup(), "sequences", std::make_shared<const Examples>(std::move(*examples)))};
}

std::optional<Result<Opened>> openExamples(const std::vector<std::string>& paths, const Setup* current) {
    std::vector<std::string> models;
    std::vector<std::string> data;
    for (const std::string& path : paths)
        (endingOf(path) == "json" ? models : data).push_back(path);
    const auto* open = dynamic_cast<const TrainSetup*>(current);
    if (models.size() > 1 || (open == nullptr && !looksLikeExamples(data)))
        return std::nullopt;
    // A model joins the open examples; new examples begin afresh.
    auto setup = data.empty() && open != nullptr ? std::make_shared<TrainSetup>(*open) : std::make_shared<TrainSetup>();
    if (!models.empty()) {
        auto model = readModelFile(models.front());
        TRELLIS_CHECK(model);
        setup->model = withModelAdded({}, std::move(*model));
        setup->boundaries.clear();
    }
    if (data.empty())
        return Opened{setup, true};
    const SeriesHints hints = setup->model.empty() ? SeriesHints() : SeriesHints::of(setup->model.front()->outputs);
    auto examples = data.size() == 1 ? readSequences(data.front(), hints) : readSequenceFiles(data, hints);
    TRELLIS_CHECK(examples);
    setup->sequences = std::make_shared<const Examples>(std::move(*examples));
    return Opened{
        setup, false,
        "Home goes to the start, and Space plays. Editors has the number of states, their arcs and the method."};
}

NumberRules wholeUpTo(double low, double high, std::string ifNone) {
    return {.low = low, .high = high, .whole = true, .ifNone = std::move(ifNone)};
}

} // namespace

const Lab& TrainSetup::lab() const {
    return train_lab::lab();
}

std::shared_ptr<Setup> TrainSetup::copy() const {
    return std::make_shared<TrainSetup>(*this);
}

std::vector<Field> TrainSetup::fields() {
    const bool shaped = model.empty();
    const SeriesRef first = sequences ? sequences->front().series : nullptr;
    Field end = endField(ending);
    end.applies = !byHand();
    return {
        Field{.key = "method",
              .option = "method",
              .label = "Method",
              .help = "How the frames are shared among the states.",
              .alternatives = {{"baum-welch", "Baum-Welch: soft shares"},
                               {"viterbi", "Viterbi training: the best path"},
                               {"boundaries", "By hand: sliding boundaries"}}}
            .bound(method),
        clearing(boundaries, Field{.key = "model",
                                   .option = "model",
                                   .label = "Start",
                                   .help = "A model file to start from.",
                                   .observed = first,
                                   .optional = true,
                                   .single = true,
                                   .applies = !shaped}
                                 .bound(model)),
        clearing(
            boundaries,
            Field{.key = "sequences",
                  .option = "sequences",
                  .label = "Examples",
                  .help = "A sequence per line, a folder with a file for each, or a table with a “sequence” column.",
                  .hints = shaped ? SeriesHints() : SeriesHints::of(model.front()->outputs),
                  .labelled = false}
                .bound(sequences)),
        clearing(boundaries, Field{.key = "states",
                                   .option = "states",
                                   .label = "States",
                                   .help = "Start from so many states, in place of --model.",
                                   .numbers = wholeUpTo(1, limits::states, "3"),
                                   .applies = shaped}
                                 .bound(states)),
        Field{.key = "topology",
              .option = "topology",
              .label = "Arcs",
              .help = "With --states: which arcs there are. All but connected have an exit.",
              .alternatives = {{"chain", "Left to right"},
                               {"skips", "Left to right with skips"},
                               {"loop", "A loop"},
                               {"connected", "Fully connected"}},
              .applies = shaped && !byHand()}
            .bound(topology),
        Field{.key = "outputs",
              .option = "outputs",
              .label = "Outputs",
              .help = "With --states: their kind. Words are always discrete.",
              .alternatives = {{"gaussian", "Gaussian, a width per feature"},
                               {"full", "Gaussian, full covariance"},
                               {"discrete", "Discrete"}},
              .applies = shaped}
            .bound(family),
        Field{.key = "init",
              .option = "init",
              .label = "First outputs",
              .help = "With --states: the first outputs. The default is random if connected, and otherwise even.",
              .alternatives = {{"default", "Equal parts, or random if fully connected"},
                               {"even", "From equal parts of each example"},
                               {"random", "Random, from the seed"},
                               {"flat", "The same in every state"}},
              .applies = shaped && !byHand()}
            .bound(init),
        Field{.key = "boundaries",
              .option = "boundaries",
              .help = "In place of equal parts: the last frame of each state but the last, example by example."}
            .bound(boundaries),
        Field{.key = "iterations",
              .option = "iterations",
              .label = "Updates",
              .help = "Make exactly so many updates.",
              .numbers = wholeUpTo(0, limits::updates, "until it converges")}
            .bound(iterations),
        Field{.key = "components",
              .option = "components",
              .label = "Gaussians in each state",
              .help = "Grow mixtures to this size by splitting.",
              .numbers = wholeUpTo(1, limits::components, "as in the start"),
              .applies = !byHand()}
            .bound(components),
        Field{.key = "floor",
              .option = "floor",
              .label = "Least width, as a share of the data's",
              .help = "The least standard deviation, as a share of the data's. The default is 0.0001.",
              .numbers = {.low = 1e-6, .high = 1, .ifNone = "0.0001"}}
            .bound(floor),
        Field{.key = "restarts",
              .option = "restarts",
              .label = "Random restarts",
              .help = "Also train from so many random outputs, and keep the best.",
              .numbers = wholeUpTo(0, limits::restarts, "none"),
              .applies = !byHand()}
            .bound(restarts),
        Field{.key = "seed",
              .option = "seed",
              .label = "Seed",
              .help = "The seed of random starts. The default is 0.",
              .numbers = wholeUpTo(0, 1e19, "0"),
              .applies = !byHand()}
            .bound(seed),
        end,
        Field{.key = "plot",
              .option = "plot",
              .label = "Features to plot",
              .help = "One feature for the figure's histogram, or two for its scatter.",
              .numbers = {.low = 1, .high = limits::dimensions, .whole = true, .most = 2, .ifNone = "1 2"},
              .applies = first && first->dimension() > 1}
            .bound(plotted)};
}

RunRef TrainSetup::solve(const RunRef& previous, const Job& job) const {
    return solveInStages(previous, job, {});
}

RunRef TrainSetup::solveInStages(const RunRef& previous, const Job& job, const Publish& publish) const {
    return std::make_shared<TrainRun>(*this, study(*this, dynamic_cast<const TrainRun*>(previous.get()), job, publish));
}

const Lab& lab() {
    static const Lab train{.name = "train",
                           .title = "training",
                           .summary =
                               "Learn a model from examples: Baum-Welch, Viterbi training, or the lecture's boundaries",
                           .emptySetup = [] { return std::make_shared<TrainSetup>(); },
                           .options = {{"save-model", "FILE", "Write the trained model as a model file."}},
                           .readOptions = readShape,
                           .misuse = misuseOf,
                           .open = openExamples,
                           .alsoReads = asSequences,
                           .keepsStoppedWork = true};
    return train;
}

} // namespace trellis::train_lab
