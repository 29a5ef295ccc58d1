#include "ui/labs/dtw/setup.h"

#include "core/formats/files.h"
#include "core/formats/matrix_files.h"
#include "ui/labs/dtw/run.h"

#include <algorithm>

namespace trellis::dtw_lab {
namespace {

std::vector<Alternative> stepNames() {
    std::vector<Alternative> names;
    for (const StepPattern& pattern : stepPatterns())
        names.push_back({std::string(pattern.key), std::string(pattern.label)});
    return names;
}

std::vector<Alternative> conventionNames() {
    std::vector<Alternative> names;
    for (const Convention& convention : conventions())
        names.push_back({convention.key, convention.key});
    return names;
}

std::string misuseOf(const Arguments& arguments, bool fresh) {
    if (fresh && (!arguments.contains("x") || !arguments.contains("y")))
        return "give --x and --y: a file each, or the values themselves";
    if (arguments.contains("like") && !indexOfKey(conventionNames(), arguments.at("like").back()))
        return fmt::format("--like: “{}” is not one of {}", arguments.at("like").back(), keysOf(conventionNames()));
    return "";
}

/// A convention comes first, so that the other options can amend it.
Status readLike(Setup& base, Arguments& arguments) {
    auto& setup = dynamic_cast<DtwSetup&>(base);
    if (arguments.contains("like"))
        setup = conventions()[indexOfKey(conventionNames(), arguments["like"].back()).value_or(0)].appliedTo(setup);
    if (arguments.contains("band") && trimmed(arguments["band"].back()).find_first_of(" ,") != std::string_view::npos)
        setup.shape = BandShape::varying;
    return {};
}

/// Two series make a new lesson; one replaces y in an open one.
std::optional<Result<Opened>> openSeries(const std::vector<std::string>& paths, const Setup* current) {
    const std::vector<std::string> files =
        paths.size() == 1 && isFolder(paths.front()) ? filesIn(paths.front()) : paths;
    const auto* open = dynamic_cast<const DtwSetup*>(current);
    const bool isModel = std::ranges::count(files, "json", endingOf) > 0 ||
                         (files.size() > 1 && !MatrixFiles::among(files).transitions.empty() &&
                          !MatrixFiles::among(files).emissions.empty());
    if (isModel || (files.size() != 2 && (files.size() != 1 || open == nullptr)))
        return std::nullopt;
    auto setup = open != nullptr ? std::make_shared<DtwSetup>(*open) : std::make_shared<DtwSetup>();
    for (const std::string& file : files) {
        auto series = readSeriesFile(file);
        TRELLIS_CHECK(series);
        (&file == &files.back() ? setup->y : setup->x) = std::make_shared<const Series>(std::move(*series));
    }
    setup->ownPath.clear();
    return Opened{setup, open != nullptr,
                  files.size() == 2 ? fmt::format("x is {} and y is {}.", stemOf(files[0]), stemOf(files[1])) : ""};
}

SetupRef acceptPair(const SeriesPair& pair) {
    auto setup = std::make_shared<DtwSetup>();
    setup->x = pair.x;
    setup->y = pair.y;
    setup->radii = pair.radii;
    setup->normalisation = pair.normalisation;
    return setup;
}

} // namespace

WarpProblem DtwSetup::problem() const {
    return {x, y, cost, &stepPatterns()[static_cast<int>(steps)], {shape, radii}};
}

const Lab& DtwSetup::lab() const {
    return dtw_lab::lab();
}

std::shared_ptr<Setup> DtwSetup::copy() const {
    return std::make_shared<DtwSetup>(*this);
}

std::vector<Field> DtwSetup::fields() {
    return {Field{.key = "x",
                  .option = "x",
                  .label = "Series x",
                  .help = "The series along the bottom: a file, or the values themselves."}
                .bound(x),
            Field{.key = "y", .option = "y", .label = "Series y", .help = "The series up the side."}.bound(y),
            Field{.key = "band",
                  .option = "band",
                  .label = "Band radius",
                  .help = "The radius in samples; several make it vary along x. The default is no band.",
                  .numbers = {.low = 0, .high = 1e9, .whole = true, .most = 100, .ifNone = "no band"}}
                .bound(radii),
            Field{.key = "band_shape",
                  .option = "band-shape",
                  .label = "Band shape",
                  .help = "The default is the lecture's, slanted.",
                  .alternatives = shapeNames()}
                .bound(shape),
            Field{.key = "cost",
                  .option = "cost",
                  .label = "Cost",
                  .help = "The cost of a cell. Squared costs, the default, get a final root.",
                  .alternatives = costNames()}
                .bound(cost),
            Field{.key = "steps",
                  .option = "steps",
                  .label = "Steps",
                  .help = "The step pattern. The default is unit steps, symmetric1.",
                  .alternatives = stepNames()}
                .bound(steps),
            Field{.key = "normalise",
                  .option = "normalise",
                  .label = "Normalisation",
                  .help = "What the cost is divided by, before any root.",
                  .alternatives = {{"none", "None"},
                                   {"n+m", "Divide by n + m"},
                                   {"n", "Divide by n"},
                                   {"path", "Divide by the path's length"}}}
                .bound(normalisation),
            Field{.key = "path", .option = "path", .help = "A path of your own to score: i and j of each cell in turn."}
                .bound(ownPath)};
}

RunRef DtwSetup::solve(const RunRef& previous, const Job& job) const {
    return std::make_shared<DtwRun>(*this, dynamic_cast<const DtwRun*>(previous.get()), job);
}

DtwSetup Convention::appliedTo(DtwSetup setup) const {
    setup.cost = cost;
    setup.steps = steps;
    setup.shape = shape;
    setup.normalisation = Normalisation::none;
    return setup;
}

const std::vector<Convention>& conventions() {
    constexpr Steps unit{0};
    constexpr Steps diagonalTwice{1};
    static const std::vector<Convention> all{{"lecture", Cost::squared, unit, BandShape::slanted},
                                             {"tslearn", Cost::squared, unit, BandShape::widened},
                                             {"dtaidistance", Cost::squared, unit, BandShape::widened},
                                             {"librosa", Cost::euclidean, unit, BandShape::widened},
                                             {"dtw-python", Cost::euclidean, diagonalTwice, BandShape::diagonal}};
    return all;
}

const std::vector<Alternative>& costNames() {
    static const std::vector<Alternative> names{{"squared", "Squared differences, and a final root"},
                                                {"absolute", "Absolute differences"},
                                                {"euclidean", "The Euclidean distance between frames"}};
    return names;
}

const std::vector<Alternative>& shapeNames() {
    static const std::vector<Alternative> names{{"slanted", "Slanted: along the corner-to-corner line"},
                                                {"diagonal", "Diagonal: |i − j| ≤ R"},
                                                {"widened", "Widened by the difference in length"},
                                                {"itakura", "The Itakura parallelogram"},
                                                {"varying", "Slanted, with a radius that varies"}};
    return names;
}

const Lab& lab() {
    static const Lab dtw{
        .name = "dtw",
        .title = "DTW",
        .summary = "Warp two series onto each other, and give their distance",
        .emptySetup = [] { return std::make_shared<DtwSetup>(); },
        .options = {{"like", keysOf(conventionNames()), "Take a library's cost, steps and band shape."}},
        .readOptions = readLike,
        .misuse = misuseOf,
        .open = openSeries,
        .acceptPair = acceptPair};
    return dtw;
}

} // namespace trellis::dtw_lab
