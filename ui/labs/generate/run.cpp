#include "ui/labs/generate/run.h"

#include "core/check/continuous_answers.h"
#include "core/formats/language_file.h"
#include "core/formats/model_file.h"
#include "core/formats/number.h"
#include "core/formats/sequences_file.h"
#include "core/limits.h"
#include "core/parallel.h"
#include "core/recognize/word_models.h"
#include "core/train/start.h"
#include "ui/lesson/checker.h"
#include "ui/lesson/parts/hmm_words.h"
#include "ui/lesson/parts/model_figure.h"
#include "ui/lesson/stopwatch.h"

#include <fmt/ranges.h>

namespace trellis::generate_lab {
namespace {

constexpr int usualStates = 6;
constexpr double mostSampledNumbers = 1e7;

Examples valuesAlone(Examples examples) {
    for (Example& example : examples)
        example.series = std::make_shared<const Series>(Series{example.series->values.leftCols(1)});
    return examples;
}

Examples examplesOf(const std::vector<Sample>& samples) {
    Examples examples;
    for (const Sample& sample : samples)
        examples.push_back(
            {fmt::format("sample {}", examples.size() + 1), "", std::make_shared<const Series>(sample.series)});
    return examples;
}

} // namespace

const Lab& GenerateSetup::lab() const {
    return generate_lab::lab();
}

std::vector<Field> GenerateSetup::fields() {
    constexpr int mostKnots = 9;
    const SeriesRef typical = model.empty() ? nullptr : std::make_shared<const Series>(typicalSeries(*model.front()));
    return {Field{.key = "times",
                  .option = "times",
                  .label = "The signal's times",
                  .help = "The frames at which a signal of straight pieces turns.",
                  .numbers = {.low = 0, .high = 2000, .whole = true, .most = mostKnots},
                  .applies = model.empty()}
                .bound(times),
            Field{.key = "levels",
                  .option = "levels",
                  .label = "Its levels",
                  .help = "Its values there.",
                  .numbers = {.low = -1e9, .high = 1e9, .most = mostKnots},
                  .applies = model.empty()}
                .bound(levels),
            Field{.key = "models",
                  .option = "model",
                  .label = "Model",
                  .help = "A model file to sample, in place of the signal's boxcar.",
                  .observed = typical,
                  .optional = true,
                  .single = true,
                  .applies = !model.empty()}
                .bound(model),
            Field{.key = "count",
                  .option = "count",
                  .label = "Samples",
                  .help = "How many sequences. The default is 30.",
                  .numbers = {.low = 1, .high = 1e5, .whole = true, .ifNone = "30"}}
                .bound(count),
            Field{.key = "frames",
                  .option = "frames",
                  .label = "Most frames in a sample",
                  .help = "The most frames. A sample stops at the exit; with none, by default after 40.",
                  .numbers = {.low = 1, .high = 1e7, .whole = true, .ifNone = "to the exit, or 40"}}
                .bound(frames),
            Field{.key = "states",
                  .option = "states",
                  .help = "Of the model that makes the smooth trajectory.",
                  .numbers = {.low = 1, .high = 40, .whole = true}}
                .bound(states),
            seedField(seed)};
}

RunRef GenerateSetup::solve(const RunRef& /*previous*/, const Job& job) const {
    return std::make_shared<GenerateRun>(*this, job);
}

void GenerateRun::imitate(const Job& job) {
    constexpr int trained = 2;
    constexpr int heldOut = 12;
    constexpr WordRecipe recipe{
        .topology = Topology::leftToRight, .fullCovariance = false, .pooling = 0.01, .ridge = 2e-4, .updates = 10};
    Random random(seedOf(setup_.seed), 2);
    Examples others;
    for (int k = 0; k < trained + heldOut; ++k)
        (k < trained ? imitation_.performances : others)
            .push_back({.series = std::make_shared<const Series>(performed(knots_, random))});
    const Examples plain = valuesAlone(imitation_.performances);
    const Corpus own = corpusOf(plain).value();
    const Corpus fresh = corpusOf(valuesAlone(others)).value();
    // Skips keep a long model from forcing its own timing on the examples.
    const WordTrainer trainer = WordTrainer(plain, recipe).with(Topology::skips, 1);
    for (const int states : sizesTried) {
        if (states > std::min(trainer.mostStates(own), trainer.mostStates(fresh)))
            break;
        const Hmm model = trainer.trained(own, states, job);
        const auto meanLog = [&](const Corpus& corpus) {
            return logLikelihoodsOf(model, EndRule::exit, corpus).sum() / corpus.starts.back();
        };
        imitation_.sizes.push_back(
            {states, meanLog(own), meanLog(fresh), sampleOf(model, random, 4 * own.longest()).series});
    }
    const Hmm withChanges =
        WordTrainer(imitation_.performances, recipe)
            .trained(corpusOf(imitation_.performances).value(), wholeOr(setup_.states, usualStates), job);
    for (const int state : typicalPath(withChanges))
        imitation_.frames.push_back(std::get<GaussianOutputs>(withChanges.outputs).mixtures[state].front());
    imitation_.smooth = smoothTrajectory(imitation_.frames);
}

GenerateRun::GenerateRun(GenerateSetup setup, const Job& job)
    : setup_(std::move(setup)), knots_{setup_.times, setup_.levels} {
    constexpr int mostStepped = 200;
    constexpr int mostStatesShown = 12;
    const Stopwatch stopwatch;
    if (const Status valid = hasSignal() ? validate(knots_) : Status(); !valid) {
        refuse(valid.error(), setup_);
        return;
    }
    model_ = hasSignal() ? std::make_shared<const Hmm>(boxcarOf(knots_)) : setup_.model.front();
    Random random(seedOf(setup_.seed));
    double numbers = 0;
    const int longest = std::min(wholeOr(setup_.frames, model_->hasExits() ? 100'000 : 40),
                                 static_cast<int>(mostSampledNumbers / dimensionOf(model_->outputs)) + 1);
    for (const int count = wholeOr(setup_.count, 30);
         sizeOf(samples_) < count && (samples_.empty() || job.proceed(1.0 * sizeOf(samples_) / count));) {
        numbers += samples_.emplace_back(sampleOf(*model_, random, longest)).series.values.size();
        // With no exit, all are as long as the first.
        if (numbers * (model_->hasExits() ? 1.0 : 1.0 * count / sizeOf(samples_)) > mostSampledNumbers) {
            refuse({"", fmt::format("the samples are past the limit of {:g} numbers; ask for fewer or shorter ones",
                                    mostSampledNumbers)},
                   setup_);
            return;
        }
    }
    seconds_ = stopwatch.seconds();
    durations_ = durationsOf(*model_, random, job);
    if (hasSignal())
        imitate(job);
    addPhase({"boxcar", 0, "Boxcar", "From a signal to a model", hasSignal() ? knots_.pieces() + 1 : 0});
    addPhase({"draw", 0, "Sampling", "Draw by draw", std::min(mostStepped, sizeOf(samples_.front().draws))});
    addPhase({"samples", 0, "Sampling", "Many samples"});
    markSolved();
    addPhase({"durations", 0, "Durations", "State by state", std::min(mostStatesShown, model_->states())});
    addPhase({"sizes", 0, "Smoothness", "More states", sizeOf(imitation_.sizes)});
    addPhase({"smooth", 0, "Smoothness", "Deltas", hasSignal() ? 2 : 0});
}

Dial GenerateRun::dial() const {
    return {.key = "states",
            .name = "states",
            .value = numberOr(setup_.states, usualStates),
            .range = {2, 16},
            .whole = true};
}

Handover GenerateRun::toTraining() const {
    const bool isChain = model_->hasExits() && model_->transitions.isUpperTriangular(0);
    const auto* gaussians = std::get_if<GaussianOutputs>(&model_->outputs);
    const Family family = std::holds_alternative<LookupOutputs>(model_->outputs) ? Family::discrete
                          : gaussians != nullptr && gaussians->fullCovariance    ? Family::full
                                                                                 : Family::diagonal;
    Examples examples = examplesOf(samples_);
    std::erase_if(examples,
                  [&](const Example& example) { return isChain && example.series->frames() < model_->states(); });
    return {"Does training find " + inQuotes(model_->name) + " again?",
            "train",
            {{"sequences", std::make_shared<const Examples>(examples.empty() ? examplesOf(samples_) : examples)},
             {"states", Numbers{1.0 * model_->states()}},
             {"topology", Choice{static_cast<int>(isChain ? Topology::leftToRight : Topology::fullyConnected)}},
             {"outputs", Choice{static_cast<int>(family)}}}};
}

Frame GenerateRun::page(const View& view) const {
    const std::string& phase = view.cursor.phase;
    return phase == "boxcar"      ? boxcarPage(view)
           : phase == "draw"      ? drawPage(view)
           : phase == "samples"   ? samplesPage()
           : phase == "durations" ? durationPage(view)
           : phase == "sizes"     ? sizesPage(view)
                                  : smoothPage(view);
}

Affordance GenerateRun::afford(const View& /*view*/, const Tag& tag) const {
    if (tag.kind == "dial")
        return dialAffordance(dial());
    if (tag.kind == "knot")
        return {Affordance::Grip::free, "Drag it."};
    return hasSignal() ? Affordance() : modelAffordance(setup_.model, tag).value_or(Affordance());
}

Result<Change> GenerateRun::change(const View& /*view*/, const Gesture& gesture) const {
    const Tag& tag = gesture.tag;
    if (tag.kind == "dial")
        return turned(setup_, dial(), gesture);
    if (tag.kind == "again")
        return Change{withValue(setup_, "seed", Numbers{numberOr(setup_.seed, 1) + 1}), "draw again"};
    if (tag.kind == "train")
        return Change{.errand = toTraining()};
    if (tag.kind == "size")
        return Change{.cursor = Cursor{"sizes", 0, tag.a}};
    if (!hasSignal())
        return editModels(setup_.model, samples_.front().series, gesture)
            .map([&](const std::optional<ModelEdit>& edit) {
                return edit ? Change{withValue(setup_, "models", edit->models), edit->label} : Change();
            });
    if (tag.kind != "knot" || gesture.kind != Gesture::Kind::drag)
        return Change();
    const auto next = std::make_shared<GenerateSetup>(setup_);
    const auto [low, high] = std::ranges::minmax(knots_.levels);
    next->times[tag.a] =
        std::clamp(std::round(knots_.times[tag.a] + gesture.moved.x), tag.a > 0 ? knots_.times[tag.a - 1] + 1 : 0,
                   tag.a < knots_.pieces() ? knots_.times[tag.a + 1] - 1 : 2000);
    next->levels[tag.a] = snapped(knots_.levels[tag.a] + gesture.moved.y, 10 * dragStep({low, high}));
    TRELLIS_CHECK(validate(Knots{next->times, next->levels}));
    return Change{next, "move a corner of the signal"};
}

std::vector<Text> GenerateRun::conventions(const View& view) const {
    if (view.cursor.phase == "sizes" || view.cursor.phase == "smooth")
        return {"chains of Gaussians", "trained on two synthetic performances of the signal"};
    return {"the model " + inQuotes(model_->name), fmt::format("seed {}", seedOf(setup_.seed)),
            model_->hasExits() ? "a sample runs to the exit" : "no exit"};
}

std::string GenerateRun::summary() const {
    return sequencesText(examplesOf(samples_)) + '\n';
}

Json GenerateRun::report() const {
    Json json{{"model", toJson(*model_)}, {"samples", Json::array()}, {"compute_seconds", seconds_}};
    for (const Sample& sample : samples_) {
        Json values = sample.series.words.empty() ? toJson(sample.series.values) : Json::array();
        for (int t = 0; t < sample.series.frames() && !sample.series.words.empty(); ++t)
            values.push_back(sample.series.symbol(t));
        json["samples"].push_back(
            {{"path", fromOne(sample.path)}, {"observations", std::move(values)}, {"exited", sample.hasExited()}});
    }
    if (hasSignal())
        json["smooth_trajectory"] = toJson(imitation_.smooth);
    return json;
}

std::vector<DataTable> GenerateRun::tables() const {
    const auto corpus = std::make_shared<const Corpus>(corpusOf(examplesOf(samples_)).value());
    std::vector<std::string> header{"sequence"};
    for (int k = 0; k < corpus->frames->dimension(); ++k)
        header.push_back(fmt::format("x{}", k + 1));
    return {{"", "samples", header, corpus->starts.back(),
             [corpus](int row) {
                 std::vector values{corpus->exampleOf(row) + 1.0};
                 std::ranges::copy(corpus->frames->values.row(row), std::back_inserter(values));
                 return values;
             }},
            {"", "paths", {"sequence", "state"}, corpus->starts.back(), [this, corpus](int row) {
                 const int sample = corpus->exampleOf(row);
                 return std::vector{sample + 1.0, samples_[sample].path[row - corpus->starts[sample]] + 1.0};
             }}};
}

Status GenerateRun::forEachSubject(const Claim& claim, const SubjectVisitor& visit) const {
    const std::vector<std::string_view> about = wordsIn(claim.about);
    const auto place = [&](std::size_t k) {
        return about.size() == 3 && about[0] == "duration" ? parseNumber(about[k]).value_or(0) : 0;
    };
    if (place(1) < 1 || place(1) > model_->states() || place(2) < 1 || place(2) > 1e6)
        return fail("", "say what it is about as “duration STATE FRAMES”, with a state from 1 to {}", model_->states());
    const int state = static_cast<int>(place(1)) - 1;
    visit({answersToDuration(model_->transitions(state, state), static_cast<int>(place(2)))});
    return {};
}

const Lab& lab() {
    static const Lab generate{.name = "generate",
                              .title = "generation",
                              .summary = "Draw samples from a model, or from the boxcar model of a signal",
                              .emptySetup = [] { return std::make_shared<GenerateSetup>(); },
                              .options = {{"save-model", "FILE", "Write the model that is sampled."}},
                              .misuse = needsOneOf({"model", "times"}, "give --model FILE, or --times and --levels")};
    return generate;
}

} // namespace trellis::generate_lab
