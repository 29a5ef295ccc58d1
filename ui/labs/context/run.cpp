#include "ui/labs/context/run.h"

#include "core/check/language_answers.h"
#include "core/formats/grammar_file.h"
#include "ui/lesson/checker.h"
#include "ui/lesson/parts/layout.h"

#include <fmt/ranges.h>
#include <set>

namespace trellis::context_lab {
namespace {

auto trainingInputs(const ContextSetup& s) {
    return std::tie(s.train, s.test, s.features, s.holdOut, s.lexicon, s.sentences, s.takes, s.context, s.ties,
                    s.mixtures, s.seed);
}

Sentence namesOf(const std::vector<std::vector<Unit>>& words) {
    Sentence names;
    for (const auto& units : words)
        std::ranges::transform(units, std::back_inserter(names), &Unit::name);
    return names;
}

} // namespace

RunRef ContextSetup::solve(const RunRef& previous, const Job& job) const {
    return std::make_shared<ContextRun>(*this, dynamic_cast<const ContextRun*>(previous.get()), job);
}

ContextRun::ContextRun(ContextSetup setup, const ContextRun* previous, const Job& job)
    : setup_(std::move(setup)),
      study_(study(setup_,
                   previous != nullptr && trainingInputs(previous->setup_) == trainingInputs(setup_)
                       ? previous->study_.trained
                       : nullptr,
                   job)) {
    if (!study_.status) {
        refuse(study_.status.error(), setup_);
        return;
    }
    addPhase({"lexicon", 0, "Lexicon", "Words into phones", sizeOf(lexicon().words)});
    addPhase({"align", 0, "Training", "From a flat start", sizeOf(trained().alignments)});
    addPhase({"context", 0, "Context", "Models and their data", sizeOf(contextNames)});
    addPhase({"ties", 0, "Tying", "By hand"});
    addPhase({"merge", 0, "Tying", "By clustering", sizeOf(trained().merges)});
    addPhase({"table", 0, "Results", "What each step gains", sizeOf(study_.rows)});
    markSolved();
}

int ContextRun::distinctUnits(Context context) const {
    const Sentence names = namesOf(unitsOfSentence(lexicon(), study_.say, context));
    return sizeOf(std::set(names.begin(), names.end()));
}

int ContextRun::tieOf(const PhoneState& state) const {
    const auto group = std::ranges::find_if(
        trained().ties, [&](const auto& members) { return std::ranges::count(members, state) > 0; });
    return group == trained().ties.end() ? -1 : static_cast<int>(group - trained().ties.begin());
}

Dial ContextRun::mergeDial() const {
    return {.key = "merges",
            .name = "merges made",
            .value = 1.0 * study_.merges,
            .range = {0, std::max(1.0, 1.0 * sizeOf(trained().merges))},
            .whole = true};
}

Affordance ContextRun::afford(const View& /*view*/, const Tag& tag) const {
    if (tag.kind == "dial")
        return dialAffordance(mergeDial());
    if (tag.kind == "phone state")
        return {.grip = Affordance::Grip::link,
                .tip = "Drag to another state to tie the two.",
                .removal = tieOf({lexicon().phones()[tag.a], tag.b}) < 0 ? "" : "Untie it"};
    return {.tip = tag.kind == "kind" ? "Train with this kind of context." : ""};
}

Change ContextRun::retied(const Gesture& gesture) const {
    const Phones phones = lexicon().phones();
    const PhoneState own{phones[gesture.tag.a], gesture.tag.b};
    const bool links =
        gesture.kind == Gesture::Kind::link && gesture.target.kind == "phone state" && gesture.target != gesture.tag;
    if (!links && gesture.kind != Gesture::Kind::remove)
        return {};
    Ties ties = trained().ties;
    for (auto& group : ties)
        std::erase(group, own);
    if (links) {
        const PhoneState other{phones[gesture.target.a], gesture.target.b};
        if (tieOf(other) < 0)
            ties.push_back({other});
        (tieOf(other) < 0 ? ties.back() : ties[tieOf(other)]).push_back(own);
    }
    return {withValue(setup_, "ties", passageOf(tiesText(ties))), links ? "tie two states" : "untie a state"};
}

Result<Change> ContextRun::change(const View& /*view*/, const Gesture& gesture) const {
    const Tag& tag = gesture.tag;
    if (tag.kind == "dial")
        return turned(setup_, mergeDial(), gesture);
    if (tag.kind == "phone state")
        return retied(gesture);
    if (tag.kind == "stop")
        return Change{withValue(setup_, "merges", Numbers{1.0 * tag.a}), "change the merges"};
    if (tag.kind == "kind")
        return Change{withValue(*withValue(setup_, "merges", Numbers()), "context", Choice{tag.a}),
                      "change the context",
                      {},
                      Cursor{"context", 0, tag.a}};
    return tag.kind == "word" ? Change{.cursor = Cursor{"lexicon", 0, tag.a}} : Change();
}

std::vector<Text> ContextRun::conventions(const View& /*view*/) const {
    return {fmt::format("{} {} to train, {} held out", trained().train.size(),
                        setup_.train ? "recordings" : "synthetic takes", trained().test.size()),
            Text(contextNames.at(static_cast<int>(setup_.context))).tagged({"context"}), "three states a unit",
            "silence is optional"};
}

std::string ContextRun::summary() const {
    std::string text = fmt::format("Read  {}; {}\n", trained().data->description(), conventions({}).front().plain());
    if (trained().trainer.tooShort() > 0)
        text += fmt::format("{} had fewer frames than states, and could not be trained on.\n",
                            counted(trained().trainer.tooShort(), "recording"));
    text += '\n';
    for (int kind = 0; kind < sizeOf(contextNames); ++kind)
        text +=
            fmt::format("{:<25}{}\n", contextNames.at(kind),
                        fmt::join(namesOf(unitsOfSentence(lexicon(), study_.say, static_cast<Context>(kind))), " "));
    text += "\nModels          States  Parameters  Word errors\n";
    for (const Measured& row : study_.rows)
        text += fmt::format("{:<15}{:>7}{:>12}  {} ({:.1f}%)\n", row.name, row.states, row.parameters,
                            outOf(row.errors.errors(), row.errors.words()), 100 * row.errors.rate());
    return text;
}

Json ContextRun::report() const {
    Json json{{"log_likelihoods", trained().logLikelihoods},
              {"merges", study_.merges},
              {"too_short", trained().trainer.tooShort()},
              {"compute_seconds", study_.seconds}};
    for (int kind = 0; kind < sizeOf(contextNames); ++kind)
        json["units"][contextNames.at(kind)] =
            namesOf(unitsOfSentence(lexicon(), study_.say, static_cast<Context>(kind)));
    for (const Measured& row : study_.rows)
        json["results"].push_back({{"models", row.name},
                                   {"states", row.states},
                                   {"parameters", row.parameters},
                                   {"errors", row.errors.errors()},
                                   {"total", row.errors.words()}});
    return json;
}

std::vector<DataTable> ContextRun::tables() const {
    return {{"", "log_likelihoods", {"a_frame"}, sizeOf(trained().logLikelihoods), [this](int k) {
                 return std::vector{trained().logLikelihoods[k]};
             }}};
}

Status ContextRun::forEachSubject(const Claim& /*claim*/, const SubjectVisitor& visit) const {
    std::vector<Outcome> wrong{
        {{"context-repeats"}, "", 1.0 * sizeOf(namesOf(unitsOfSentence(lexicon(), study_.say, Context::none)))}};
    for (int kind = 0; kind < sizeOf(contextNames); ++kind)
        wrong.push_back({{"context-kind"},
                         fmt::format("That is the number of {}.", contextNames.at(kind)),
                         1.0 * distinctUnits(static_cast<Context>(kind))});
    visit({answersOf(fmt::format("the number of different {}", contextNames.at(static_cast<int>(setup_.context))),
                     false, distinctUnits(setup_.context), std::move(wrong))});
    return {};
}

Frame ContextRun::page(const View& view) const {
    const std::string& phase = view.cursor.phase;
    return phase == "lexicon"   ? lexiconPage(view)
           : phase == "align"   ? alignPage(view)
           : phase == "context" ? contextPage(view)
           : phase == "ties"    ? tiesPage()
           : phase == "merge"   ? mergePage(view)
                                : tablePage(view);
}

} // namespace trellis::context_lab
