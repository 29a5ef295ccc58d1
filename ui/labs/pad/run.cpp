#include "ui/labs/pad/run.h"

#include "core/formats/language_file.h"
#include "core/formats/series_file.h"
#include "core/parallel.h"
#include "ui/lesson/stopwatch.h"

#include <fmt/ranges.h>

namespace trellis::pad_lab {
namespace {

constexpr int usualStates = 3;
constexpr int mostWords = 12;

Result<Series> stepsOf(const Series& points) {
    if (points.dimension() != 2)
        return fail("", "a stroke has two columns, x and y, not {}", points.dimension());
    return inSteps(inColumnOrderOf({.columns = {"x", "y"}}, std::make_shared<const Series>(points), "")->values);
}

ExamplesRef orNull(Examples strokes) {
    return strokes.empty() ? nullptr : std::make_shared<const Examples>(std::move(strokes));
}

ExamplesRef withStroke(Examples strokes, const std::string& word, const SeriesRef& stroke) {
    strokes.push_back(
        {fmt::format("{} {}", word, std::ranges::count(strokes, word, &Example::label) + 1), word, stroke});
    return orNull(std::move(strokes));
}

} // namespace

const Lab& PadSetup::lab() const {
    return pad_lab::lab();
}

std::vector<Field> PadSetup::fields() {
    return {
        Field{.key = "words",
              .option = "words",
              .label = "Words",
              .help = "The vocabulary, with spaces between.",
              .optional = true,
              .ifNone = "I we"}
            .bound(words),
        Field{.key = "features",
              .option = "features",
              .label = "Features",
              .help = "What of each step the models see.",
              .alternatives = {{"dy", "Δy alone"}, {"dx", "Δx alone"}, {"both", "Δx and Δy"}}}
            .bound(features),
        Field{.key = "states",
              .option = "states",
              .label = "States",
              .help = "Of each word.",
              .numbers = {.low = 1, .high = 20, .whole = true, .ifNone = "3"}}
            .bound(states),
        Field{.key = "teaching"}.bound(teaching),
        Field{.key = "stroke",
              .option = "stroke",
              .help = "The x and y of a stroke to recognise, on a pad 100 high.",
              .hints = {.dimension = 2},
              .optional = true}
            .bound(stroke),
        Field{.key = "strokes", .option = "strokes", .help = "A folder of strokes, with labels.csv.", .optional = true}
            .bound(strokes)};
}

RunRef PadSetup::solveInStages(const RunRef& previous, const Job& job, const Publish& publish) const {
    const auto first = std::make_shared<const PadRun>(*this, dynamic_cast<const PadRun*>(previous.get()), job, false);
    if (first->hasGrowth())
        return first;
    if (publish)
        publish(first);
    return std::make_shared<const PadRun>(*this, first.get(), job, true);
}

Status PadRun::readStrokes() {
    std::string typed(textOf(setup_.words));
    std::ranges::replace(typed, ',', ' ');
    for (const std::string_view word : wordsIn(typed))
        spelledAsIn(words_, std::string(word));
    for (const Example& stroke : setup_.strokes ? *setup_.strokes : Examples()) {
        const auto steps = within(stroke.name, stepsOf(*stroke.series));
        TRELLIS_CHECK(steps);
        if (steps->frames() <= fewestStrokeSteps)
            return fail(stroke.name, "is shorter than {} steps of {} units", fewestStrokeSteps, strokeStep);
        strokes_.push_back({stroke.name, spelledAsIn(words_, stroke.label), std::make_shared<const Series>(*steps)});
    }
    if (words_.empty())
        words_ = {"I", "we"};
    if (sizeOf(words_) > mostWords)
        return fail("", "the pad takes {} words at most", mostWords);
    return !setup_.stroke
               ? Status()
               : within("the stroke", stepsOf(*setup_.stroke)).map([&](Series steps) { steps_ = std::move(steps); });
}

PadRun::PadRun(PadSetup setup, const PadRun* previous, const Job& job, bool withGrowth) : setup_(std::move(setup)) {
    const Stopwatch stopwatch;
    if (const Status read = readStrokes(); !read) {
        refuse(read.error(), setup_);
        return;
    }
    const int states = wholeOr(setup_.states, usualStates);
    const bool sameStrokes = previous != nullptr && previous->status() && previous->setup_.strokes == setup_.strokes &&
                             previous->setup_.states == setup_.states;
    if (sameStrokes)
        growth_ = previous->growth_;
    if (!strokes_.empty())
        vocabulary_ = sameStrokes && previous->setup_.features == setup_.features
                          ? previous->vocabulary_
                          : strokeVocabulary(strokes_, setup_.features, states);
    if (steps_.frames() > 1 && !strokes_.empty()) {
        frames_ = std::make_shared<const Series>(strokeFeatures(steps_, setup_.features));
        race_ = raceOf(vocabulary_, frames_);
    }
    if (withGrowth) {
        growth_.resize(sizeOf(examplesTried), 3);
        parallelFor(growth_.size(), job.threads, [&](int k) {
            growth_(k / 3, k % 3) =
                accuracyWith(strokes_, examplesTried.at(k / 3), static_cast<StrokeFeatures>(k % 3), states, job);
        });
    }
    seconds_ = stopwatch.seconds();

    addPhase({"race", 0, "Pad", "The race", std::max(0, race_.rows() - 1)});
    addPhase({"result", 0, "Pad", "The winner"});
    markSolved();
    addPhase({"models", 0, "Models", "What was learned", strokes_.empty() ? 0 : 1});
    addPhase({"growth", 0, "Accuracy", "More examples",
              hasGrowth() ? std::max(1, growth_.col(0).array().isFinite().count()) : 1});
}

int PadRun::taught() const {
    const int word = setup_.teaching.empty() ? -1 : setup_.teaching.front();
    return word >= 0 && word < sizeOf(words_) ? word : strokes_.empty() ? 0 : -1;
}

int PadRun::winner() const {
    return race_.size() == 0 ? -1 : bestWords(race_.bottomRows(1)).front();
}

Affordance PadRun::afford(const View& /*view*/, const Tag& tag) const {
    if (tag.kind == "pad")
        return {Affordance::Grip::draw};
    if (tag.kind != "teach")
        return {};
    Affordance can{.tip = "Click, then draw examples of it.", .offers = {{"Forget its examples", {"forget", tag.a}}}};
    if (steps_.frames() > fewestStrokeSteps)
        can.offers.insert(can.offers.begin(), {"Keep the stroke as an example of it", {"keep", tag.a}});
    return can;
}

Change PadRun::drawn(const Gesture& gesture) const {
    const auto points = Matrix::NullaryExpr(
        sizeOf(gesture.trail), 2, [&](int t, int k) { return k == 0 ? gesture.trail[t].x : gesture.trail[t].y; });
    const auto next = std::make_shared<PadSetup>(setup_);
    next->stroke = std::make_shared<const Series>(inSteps(points));
    next->isDrawing = !gesture.isLast;
    if (gesture.isLast && taught() >= 0 && next->stroke->frames() > fewestStrokeSteps) {
        next->strokes = withStroke(strokes_, words_[taught()], std::exchange(next->stroke, nullptr));
        next->teaching = {taught()};
    }
    return {next, "draw", {}, Cursor{"result"}};
}

Result<Change> PadRun::change(const View& /*view*/, const Gesture& gesture) const {
    const Tag& tag = gesture.tag;
    if (tag.kind == "pad")
        return gesture.kind == Gesture::Kind::drag ? drawn(gesture) : Change();
    if (tag.kind == "phrase") {
        Models models;
        std::ranges::transform(vocabulary_.models, std::back_inserter(models), &Vocabulary::Entry::model);
        const SeriesRef& stroke = strokes_.front().series;
        return Change{.errand = Handover{
                          "Your own phrases",
                          "decode",
                          {{"models", models},
                           {"stroke", stroke},
                           {"observations", std::make_shared<const Series>(strokeFeatures(*stroke, setup_.features))},
                           {"word_penalty", Numbers{-10}}},
                          {{"stroke"}}}};
    }
    if (tag.kind == "examples")
        return Change{.cursor = Cursor{"growth", 0, tag.a}};
    const auto next = std::make_shared<PadSetup>(setup_);
    next->words = passageOf(fmt::format("{}", fmt::join(words_, " ")));
    if (tag.kind == "keep") {
        next->strokes = withStroke(strokes_, words_[tag.a], setup_.stroke);
    } else if (tag.kind == "forget" || tag.kind == "afresh") {
        Examples kept = strokes_;
        std::erase_if(kept,
                      [&](const Example& stroke) { return tag.kind == "afresh" || stroke.label == words_[tag.a]; });
        next->strokes = orNull(std::move(kept));
    } else if (tag.kind != "teach" && tag.kind != "recognise") {
        return Change();
    }
    next->stroke.reset();
    next->teaching = tag.kind == "keep" || tag.kind == "recognise" ? Indices() : Indices{tag.a};
    return Change{next, tag.kind == "afresh" ? "start afresh" : tag.kind, {}, Cursor{"result"}};
}

std::string PadRun::summary() const {
    std::string text;
    for (int word = 0; word < sizeOf(vocabulary_.words); ++word)
        text += fmt::format("{:<12} {}{}\n", vocabulary_.words[word],
                            counted(std::ranges::count(strokes_, vocabulary_.words[word], &Example::label), "example"),
                            race_.size() > 0 ? fmt::format(", ln P = {:.3f}{}", race_(race_.rows() - 1, word),
                                                           word == winner() ? "  best" : "")
                                             : "");
    text += "\nExamples of each   Δy     Δx     both\n";
    for (int row = 0; row < growth_.rows() && !std::isnan(growth_(row, 0)); ++row)
        text += fmt::format("{:>16}   {:.3f}\n", examplesTried.at(row), fmt::join(growth_.row(row), "  "));
    return text;
}

Json PadRun::report() const {
    Json json{{"best", winner() < 0 ? Json() : Json(vocabulary_.words[winner()])},
              {"results", Json::array()},
              {"examples_of_each", examplesTried},
              {"accuracy", toJson(growth_)},
              {"compute_seconds", seconds_}};
    for (int word = 0; word < race_.cols(); ++word)
        json["results"].push_back(
            {{"model", vocabulary_.words[word]}, {"log_likelihood", toJson(race_(race_.rows() - 1, word))}});
    return json;
}

std::vector<DataTable> PadRun::tables() const {
    return {{"", "race", vocabulary_.words, race_.rows(),
             [this](int row) { return std::vector(race_.row(row).begin(), race_.row(row).end()); }}};
}

const Lab& lab() {
    static const Lab pad{.name = "pad",
                         .summary = "Recognise a drawn gesture from a few examples",
                         .emptySetup = [] { return std::make_shared<PadSetup>(); },
                         .misuse = needsOneOf({"strokes"}, "give --strokes DIR; to draw, open the lesson gesture-pad")};
    return pad;
}

} // namespace trellis::pad_lab
