#include "ui/labs/band/run.h"

#include "core/limits.h"
#include "ui/lesson/stopwatch.h"

#include <algorithm>

namespace trellis::band_lab {
namespace {

/// The test error with no band is only for comparison, and may take this many cells: about a second.
constexpr double comparisonCells = 3e9;
constexpr double publishingSeconds = 0.05;

ExamplesRef asFeatures(const ExamplesRef& examples, Features features) {
    if (!examples || features == Features::raw)
        return examples;
    Examples changed = *examples;
    for (Example& example : changed)
        example.series = std::make_shared<const Series>(features == Features::delta ? deltasOf(*example.series)
                                                                                    : standardised(*example.series));
    return std::make_shared<const Examples>(std::move(changed));
}

Status checkSets(const Study& study, int radius) {
    const Examples& train = *study.train;
    if (train.size() < 2 || sizeOf(train) > limits::trainingSeries)
        return fail("the training set", "has {} series; there may be 2 to {}", train.size(),
                    grouped(limits::trainingSeries));
    if (std::ranges::count(train, train.front().label, &Example::label) == sizeOf(train))
        return fail("the training set", "every series has the label “{}”; is the label first in each row?",
                    train.front().label);
    if (std::ranges::all_of(
            train, [&](const Example& e) { return std::ranges::count(train, e.label, &Example::label) == 1; }) &&
        train.size() > 20)
        return fail("the training set", "no two series share a label; is the label first in each row?");
    for (const ExamplesRef& set : {study.train, study.test}) {
        for (const Example& example : set ? *set : train)
            if (example.series->dimension() != train.front().series->dimension())
                return fail(example.name, "has {}, but {} has {}", counted(example.series->dimension(), "feature"),
                            train.front().name, train.front().series->dimension());
        if (set && cellsToCompare(*set, train, radius) > limits::neighbourCells)
            return fail("", "comparing these series at radius {} is past the limit of {:g} cells; give a narrower band",
                        radius, limits::neighbourCells);
    }
    return {};
}

/// The fewest errors, and of those the narrowest.
int bestRadius(const Study& study) {
    return std::ranges::min_element(study.leftOut, {}, [](const auto& entry) { return entry.second->errors; })->first;
}

void test(Study& study, const Job& job, const Stopwatch& stopwatch) {
    if (study.test)
        study.tested = classify(*study.test, *study.train, study.radius, job);
    study.seconds = stopwatch.seconds();
    if (!study.test || job.answerOnly)
        return;
    for (const int radius : {0, longestOf(*study.train)})
        if (cellsToCompare(*study.test, *study.train, radius) <= comparisonCells)
            study.otherTestErrors.emplace_back(radius, classify(*study.test, *study.train, radius, job).errorRate());
}

} // namespace

Study study(const BandSetup& setup, const BandRun* previous, const Job& job, const Publish& publish) {
    const Stopwatch stopwatch;
    Study found{.train = asFeatures(setup.train, setup.features), .test = asFeatures(setup.test, setup.features)};
    const int longest = std::max(longestOf(*found.train), found.test ? longestOf(*found.test) : 0);
    const bool fixed = !setup.radius.empty();
    found.radius = fixed ? static_cast<int>(setup.radius.front()) : 0;
    found.widest = std::min(longest - 1, setup.widest.empty() ? std::max(1, longestOf(*found.train) / 4)
                                                              : static_cast<int>(setup.widest.front()));
    found.status = checkSets(found, fixed ? found.radius : found.widest);
    if (!found.status)
        return found;
    if (previous != nullptr && previous->setup().train == setup.train && previous->setup().features == setup.features)
        found.leftOut = previous->study().leftOut;
    if (!fixed)
        std::erase_if(found.leftOut, [&](const auto& entry) { return entry.first > found.widest; });

    int widest = fixed ? found.radius : found.widest;
    int narrowest = fixed ? found.radius : 0;
    while (widest >= narrowest && found.leftOut.contains(widest))
        --widest;
    while (narrowest < widest && found.leftOut.contains(narrowest))
        ++narrowest;
    double published = -1;
    const auto show = [&] {
        if (publish && stopwatch.seconds() - published > publishingSeconds) {
            publish(std::make_shared<BandRun>(setup, found));
            published = stopwatch.seconds();
        }
    };
    if (widest >= narrowest) {
        show();
        leaveOneOut(*found.train, narrowest, widest, job, [&](int radius, Classification result) {
            found.leftOut[radius] = std::make_shared<const Classification>(std::move(result));
            show();
        });
    }
    if (job.stop.stop_requested())
        return found;
    found.searched = true;
    found.radius = fixed ? found.radius : bestRadius(found);
    test(found, job, stopwatch);
    return found;
}

} // namespace trellis::band_lab
