#include "ui/labs/band/setup.h"

#include "core/formats/examples_file.h"
#include "core/formats/files.h"
#include "ui/labs/band/run.h"

#include <algorithm>
#include <set>

namespace trellis::band_lab {
namespace {

std::string misuseOf(const Arguments& arguments, bool fresh) {
    if (fresh && !arguments.contains("train"))
        return "give --train: a file with a series a row, label first, or a folder with a table of labels";
    if (arguments.contains("band") && arguments.contains("max-band"))
        return "give --band to use one radius or --max-band to choose among many, not both";
    return "";
}

/// Asking for a search sets aside a lesson's fixed radius.
Status readSearch(Setup& setup, Arguments& arguments) {
    if (arguments.contains("max-band"))
        dynamic_cast<BandSetup&>(setup).radius.clear();
    return {};
}

bool isNamed(const std::string& path, const char* part) {
    return lowerCase(stemOf(path)).find(part) != std::string::npos;
}

/// The archive's Name_TRAIN lies beside its Name_TEST, and either brings the other.
std::pair<std::string, std::string> archivePair(const std::string& path) {
    for (const std::string part : {"_TRAIN", "_TEST"}) {
        if (!stemOf(path).ends_with(part))
            continue;
        const auto with = [&](const char* other) {
            const std::string sibling = std::string(path).replace(path.rfind(part), part.size(), other);
            return isFile(sibling) ? sibling : "";
        };
        return {with("_TRAIN"), with("_TEST")};
    }
    return {};
}

std::pair<std::string, std::string> trainAndTest(const std::vector<std::string>& paths, bool labIsOpen) {
    const std::string& first = paths.front();
    if (paths.size() == 1 && isFolder(first)) {
        if (labelTableIn(first))
            return {first, ""};
        for (const std::string& file : filesIn(first))
            if (auto pair = archivePair(file); !pair.first.empty())
                return pair;
        return {};
    }
    if (paths.size() == 2 && isNamed(first, "train") != isNamed(paths[1], "train") &&
        isNamed(first, "test") != isNamed(paths[1], "test"))
        return isNamed(first, "train") ? std::pair{first, paths[1]} : std::pair{paths[1], first};
    if (paths.size() > 1 || endingOf(first) == "json")
        return {};
    if (auto pair = archivePair(first); !pair.first.empty())
        return pair;
    if (labIsOpen && isNamed(first, "test"))
        return {"", first};
    return {labIsOpen || isNamed(first, "labels") ? first : "", ""};
}

std::optional<Reading> asLabelled(const std::string& path) {
    constexpr int shortest = 4;
    auto examples = readExamples(path);
    std::set<std::string> labels;
    for (const Example& example : examples.value_or(Examples()))
        labels.insert(example.label);
    if (labels.size() < 2 || 2 * labels.size() > examples->size() || examples->front().series->frames() < shortest)
        return std::nullopt;
    const std::string meaning = fmt::format("{} labelled series", examples->size());
    return Reading{meaning, withValue(BandSetup(), "train", std::make_shared<const Examples>(std::move(*examples)))};
}

std::optional<Result<Opened>> openSets(const std::vector<std::string>& paths, const Setup* current) {
    const auto* open = dynamic_cast<const BandSetup*>(current);
    const auto [train, test] = trainAndTest(paths, open != nullptr);
    if (train.empty() && test.empty())
        return std::nullopt;
    const bool edits = train.empty() && open != nullptr;
    auto setup = edits ? std::make_shared<BandSetup>(*open) : std::make_shared<BandSetup>();
    for (const auto& [path, set] : {std::pair{train, &setup->train}, {test, &setup->test}}) {
        if (path.empty())
            continue;
        auto examples = readExamples(path);
        TRELLIS_CHECK(examples);
        *set = std::make_shared<const Examples>(std::move(*examples));
    }
    return Opened{setup, edits,
                  test.empty() ? "There is no test set. Drop a file with “test” in its name on the window to add one."
                               : fmt::format("Training on {}, and testing on {}.", stemOf(train), stemOf(test))};
}

} // namespace

const Lab& BandSetup::lab() const {
    return band_lab::lab();
}

std::shared_ptr<Setup> BandSetup::copy() const {
    return std::make_shared<BandSetup>(*this);
}

std::vector<Field> BandSetup::fields() {
    return {
        Field{.key = "train",
              .option = "train",
              .help = "Labelled series: a row each, label first; or a folder with labels.csv."}
            .bound(train),
        Field{.key = "test", .option = "test", .help = "Series to score the chosen band on.", .optional = true}.bound(
            test),
        Field{.key = "band",
              .option = "band",
              .label = "Fixed radius",
              .help = "Use this radius rather than choosing one.",
              .numbers = {.low = 0, .high = 1e9, .whole = true, .ifNone = "chosen by leave-one-out"}}
            .bound(radius),
        Field{.key = "max_band",
              .option = "max-band",
              .label = "Widest radius to try",
              .help = "Try every radius up to this. The default is a quarter of the length.",
              .numbers = {.low = 0, .high = 1e9, .whole = true, .ifNone = "a quarter of the length"}}
            .bound(widest),
        Field{.key = "features",
              .option = "features",
              .label = "Compare",
              .help = "What of each series is compared.",
              .alternatives = {{"raw", "The values as they are"},
                               {"delta", "Their changes"},
                               {"z", "Their z-scores within each series"}}}
            .bound(features)};
}

RunRef BandSetup::solve(const RunRef& previous, const Job& job) const {
    return solveInStages(previous, job, {});
}

RunRef BandSetup::solveInStages(const RunRef& previous, const Job& job, const Publish& publish) const {
    return std::make_shared<BandRun>(*this, study(*this, dynamic_cast<const BandRun*>(previous.get()), job, publish));
}

const Lab& lab() {
    static const Lab band{.name = "band",
                          .summary = "Choose a Sakoe-Chiba band by leave-one-out, and give its test error",
                          .emptySetup = [] { return std::make_shared<BandSetup>(); },
                          .readOptions = readSearch,
                          .misuse = misuseOf,
                          .open = openSets,
                          .alsoReads = asLabelled};
    return band;
}

} // namespace trellis::band_lab
