#include "ui/lesson/parts/hmm_inputs.h"

#include "core/formats/files.h"
#include "core/formats/matrix_files.h"
#include "core/formats/model_file.h"
#include "core/hmm/editing.h"
#include "core/limits.h"
#include "core/train/start.h"
#include "ui/lesson/parts/hmm_setup.h"

#include <algorithm>

namespace trellis {
namespace {

std::shared_ptr<HmmSetup> asHmmSetup(const std::shared_ptr<Setup>& setup) {
    return std::dynamic_pointer_cast<HmmSetup>(setup);
}

Status takeMatrices(HmmSetup& setup, const MatrixFiles& files, const std::vector<std::string>& columns) {
    auto read = readMatrixFiles(files, columns);
    TRELLIS_CHECK(read);
    setup.models = withModelAdded({}, std::move(read->model));
    setup.observations = std::make_shared<const Series>(std::move(read->observations));
    return {};
}

Result<Opened> openMatrices(MatrixFiles files, const std::vector<std::string>& paths, const std::string& source,
                            const Lab& lab) {
    std::vector<std::string> others = paths;
    std::erase_if(others, [&](const std::string& path) {
        return path == files.start || path == files.transitions || path == files.emissions;
    });
    if (files.observations.empty() && others.size() == 1)
        files.observations = others.front();
    for (const auto& [file, what] : {std::pair{&files.start, "start probabilities (a name with “start” or “initial”)"},
                                     {&files.emissions, "emission matrix (a name with “emission”)"},
                                     {&files.observations, "observations (a name with “observations”)"}})
        if (file->empty())
            return fail(source, "there is a transition matrix, but no file of {}", what);
    auto setup = asHmmSetup(lab.emptySetup());
    TRELLIS_CHECK(takeMatrices(*setup, files, {}));
    constexpr int longSequence = 100;
    if (setup->observations->frames() < longSequence)
        return Opened{setup};
    return Opened{setup,
                  false,
                  "Scroll over the trellis to zoom, and drag to pan. Click any cell to see how it comes about.",
                  {.options = {{lab.viewOptions.front().key, "logs"}}}};
}

bool fits(const Hmm& model, const Series& series) {
    const SeriesHints hints = SeriesHints::of(model.outputs);
    return hints.dimension == series.dimension() && hints.words.empty() == series.words.empty();
}

/// Models join an open lesson whose observations they can read; otherwise they make a new one.
Result<Opened> openModels(const std::vector<std::string>& paths, const std::string& seriesPath, const HmmSetup* current,
                          const Lab& lab) {
    auto setup = asHmmSetup(lab.emptySetup());
    for (const std::string& path : paths) {
        auto model = readModelFile(path);
        TRELLIS_CHECK(model);
        if (setup->models.empty() && seriesPath.empty() && current != nullptr && fits(*model, *current->observations))
            setup = asHmmSetup(current->copy());
        setup->models = withModelAdded(setup->models, std::move(*model));
        if (sizeOf(setup->models) > limits::models)
            return fail(path, "a lesson may have {} models at most", limits::models);
    }
    if (setup->observations)
        return Opened{setup, true};
    const Hmm& first = *setup->models.front();
    auto series =
        seriesPath.empty() ? typicalSeries(first) : readSeriesFile(seriesPath, SeriesHints::of(first.outputs));
    TRELLIS_CHECK(series);
    setup->observations = std::make_shared<const Series>(std::move(*series));
    return Opened{setup, false,
                  seriesPath.empty() ? "These observations are made up to suit the model. Drop a file of your own on "
                                       "the window, or type them under Editors."
                                     : ""};
}

Result<Opened> openSeries(const std::string& path, const HmmSetup* current, const Lab& lab) {
    auto setup = asHmmSetup(current != nullptr ? current->copy() : lab.emptySetup());
    auto series =
        readSeriesFile(path, current != nullptr ? SeriesHints::of(current->models.front()->outputs) : SeriesHints());
    TRELLIS_CHECK(series);
    setup->observations = std::make_shared<const Series>(std::move(*series));
    if (current != nullptr)
        return Opened{setup, true};
    const auto starter = within(path, starterModel(setup->observations, 3));
    TRELLIS_CHECK(starter);
    setup->models = withModelAdded({}, *starter);
    return Opened{setup, false,
                  "The model is a first guess, with a state for each third of your data. Drag it into shape under "
                  "Models, or drop a model file on the window."};
}

} // namespace

std::vector<Lab::Option> matrixOptions() {
    return {{"start", "FILE", "The start probabilities; with the next two, in place of --model."},
            {"transitions", "FILE", "The transition matrix, a row per state."},
            {"emissions", "FILE", "The emission matrix, a row per state and a column per symbol."}};
}

std::string misuseOfHmm(const Arguments& arguments, bool fresh) {
    const auto matrices = arguments.count("start") + arguments.count("transitions") + arguments.count("emissions");
    if (matrices > 0 && (matrices < 3 || arguments.contains("model")))
        return "give either --model, or all of --start, --transitions and --emissions";
    if (fresh && matrices == 0 && !arguments.contains("model"))
        return "give --model FILE, or --start, --transitions and --emissions";
    if ((fresh || matrices > 0) && !arguments.contains("observations"))
        return "give --observations: a file, or the values themselves";
    return "";
}

Status readMatrixOptions(Setup& setup, Arguments& arguments) {
    if (!arguments.contains("start"))
        return {};
    const auto take = [&](const char* option) { return arguments.extract(option).mapped().back(); };
    return takeMatrices(dynamic_cast<HmmSetup&>(setup),
                        {take("start"), take("transitions"), take("emissions"), take("observations")},
                        arguments["columns"]);
}

std::optional<Result<Opened>> openHmmInputs(const std::vector<std::string>& paths, const Setup* current,
                                            const Lab& lab) {
    const bool wholeFolder = paths.size() == 1 && isFolder(paths.front());
    const std::vector<std::string> files = wholeFolder ? filesIn(paths.front()) : paths;
    const MatrixFiles matrices = MatrixFiles::among(files);
    if (!matrices.transitions.empty() && (files.size() > 1 || stemOf(files.front()).size() > 1))
        return openMatrices(matrices, files, paths.front(), lab);
    std::vector<std::string> models;
    std::vector<std::string> others;
    for (const std::string& path : files)
        (endingOf(path) == "json" ? models : others).push_back(path);
    if (others.size() > 1 && !models.empty() && !matrices.observations.empty())
        others = {matrices.observations};
    if (others.size() > 1 || files.empty())
        return std::nullopt;
    const auto* open = dynamic_cast<const HmmSetup*>(current);
    return models.empty() ? openSeries(others.front(), open, lab)
                          : openModels(models, others.empty() ? "" : others.front(), open, lab);
}

} // namespace trellis
