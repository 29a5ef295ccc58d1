#include "ui/labs/decode/run.h"

#include "core/check/language_answers.h"
#include "core/recognize/strokes.h"
#include "ui/lesson/checker.h"
#include "ui/lesson/parts/layout.h"
#include "ui/lesson/parts/series_figure.h"
#include "ui/lesson/parts/word_figure.h"

#include <fmt/ranges.h>
#include <set>

namespace trellis::decode_lab {
namespace {

constexpr int mostRows = 48;
constexpr int mostDrawnWords = 12;

bool canBeDrawn(const DecodeSetup& setup) {
    return !setup.train && setup.observations->dimension() <= 2 &&
           std::ranges::all_of(setup.models, [](const HmmRef& model) {
               return std::holds_alternative<GaussianOutputs>(model->outputs);
           });
}

Change drawnPhrase(const DecodeSetup& setup, const Gesture& gesture) {
    const Series& old = *setup.observations;
    const Series steps = inSteps(Matrix::NullaryExpr(
        sizeOf(gesture.trail), 2, [&](int t, int k) { return k == 0 ? gesture.trail[t].x : gesture.trail[t].y; }));
    const auto next = std::make_shared<DecodeSetup>(setup);
    next->forgetUtterance();
    next->stroke = std::make_shared<const Series>(steps);
    next->observations =
        std::make_shared<const Series>(strokeFeatures(steps, old.dimension() == 2            ? StrokeFeatures::both
                                                             : old.columns == Sentence{"Δx"} ? StrokeFeatures::dx
                                                                                             : StrokeFeatures::dy));
    return {next, "sign a phrase"};
}

} // namespace

RunRef DecodeSetup::solveInStages(const RunRef& previous, const Job& job, const Publish& publish) const {
    const auto* before = dynamic_cast<const DecodeRun*>(previous.get());
    return std::make_shared<DecodeRun>(*this, study(*this, before != nullptr ? &before->setup() : nullptr,
                                                    before != nullptr ? before->study() : Study(), job,
                                                    [&](const Study& partial) {
                                                        if (publish)
                                                            publish(std::make_shared<DecodeRun>(*this, partial));
                                                    }));
}

DecodeRun::DecodeRun(DecodeSetup setup, Study study) : setup_(std::move(setup)), study_(std::move(study)) {
    if (!study_.status) {
        refuse(study_.status.error(), setup_);
        return;
    }
    addPhase({"grammar", 0, "Grammar", "Which words may follow which",
              sizeOf(words()) <= mostDrawnWords && !setup_.language.isUsed() ? 1 : 0});
    if (study_.trace) {
        chooseRows();
        addPhase(inRows({"tokens", 0, "Tokens", "Frame by frame"}, study_.trace->frames(), prunes() ? 2 : 1));
        addPhase({"backtrace", 0, "Tokens", "The word links", sizeOf(study_.decoded.words)});
    }
    addPhase({"result", 0, "Tokens", "What was heard"});
    if (setup_.hasOwnUtterance())
        markSolved();
    addPhase({"beam", 0, "Beam", "Work against errors"});
    addPhase({"weights", 0, "Weights", "Insertions against deletions"});
    addPhase({"tasks", 0, "Sentences", "All of them", std::max(1, sizeOf(study_.bench->tasks))});
    if (!setup_.hasOwnUtterance())
        markSolved();
    addPhase({"stroke", 0, "Pad", "Sign a phrase", canBeDrawn(setup_) ? 1 : 0});
}

void DecodeRun::chooseRows() {
    const Network& network = study_.network();
    std::set<int> shown;
    int states = 0;
    for (const WordModel& model : network.models)
        states += model.graph.states();
    for (int model = 0; model < sizeOf(network.models); ++model)
        if (states <= mostRows || std::ranges::count(utterance().said, network.models[model].name) > 0)
            shown.insert(model);
    for (const Decoded* decoded : {&study_.trace->decoded(), &study_.unpruned->decoded()})
        for (const Decoded::Word& word : decoded->words)
            shown.insert(network.copies[word.copy].model);
    if (shown.empty())
        shown.insert(0);
    std::vector firstRow(network.models.size(), -1);
    for (const int model : shown) {
        firstRow[model] = sizeOf(rows_);
        rows_.push_back({network.models[model].name, "", true});
        rows_.resize(rows_.size() + network.models[model].graph.states() - 1);
    }
    for (int state = 0; state < sizeOf(network.states); ++state) {
        const Network::Copy& copy = network.copies[network.states[state].copy];
        rowOfState_.push_back(firstRow[copy.model] < 0 ? -1 : firstRow[copy.model] + state - copy.firstState);
    }
    cells_.resize(study_.trace->frames() * rows_.size());
    for (int frame = 0; frame < study_.trace->frames(); ++frame)
        for (const Token& token : study_.trace->tokens(frame))
            if (const int row = rowOf(token.state);
                row >= 0 && (tokenAt(frame, row) == nullptr || token.logScore > tokenAt(frame, row)->logScore))
                cells_[frame * rows_.size() + row] = &token;
    std::ranges::transform(study_.trace->path(), std::back_inserter(routes_[0]),
                           [&](int state) { return rowOf(state); });
    if (study_.trace->frameThatLost(*study_.unpruned) >= 0)
        std::ranges::transform(study_.unpruned->path(), std::back_inserter(routes_[1]),
                               [&](int state) { return rowOf(state); });
}

const Token* DecodeRun::tokenAt(int frame, int row) const {
    return frame < study_.trace->frames() ? cells_[frame * rows_.size() + row] : nullptr;
}

std::string DecodeRun::nameOf(int state) const {
    const Network& network = study_.network();
    const int copy = network.states[state].copy;
    return fmt::format("{} S{}", network.modelOf(copy).name, state - network.copies[copy].firstState + 1);
}

Dials DecodeRun::dials() const {
    const auto& [weights, pruning] = study_.search;
    return {{"beam", pruning.kind == Pruning::Kind::threshold ? "beam" : "tokens kept", pruning.width,
             beamRange(setup_, study_.network()), true, pruning.kind != Pruning::Kind::threshold, true},
            {"grammar_scale", "grammar scale", weights.scale, {0, setup_.train ? 80.0 : 10.0}},
            {"word_penalty", "word penalty", weights.penalty, penaltyRange(setup_)}};
}

std::string DecodeRun::diagnosis() const {
    const Decoded& decoded = study_.decoded;
    const int lost = study_.trace ? study_.trace->frameThatLost(*study_.unpruned) : -1;
    const std::string loss =
        lost < 0 ? ""
                 : fmt::format("the beam lost the best path, {}, at frame {}.",
                               sentenceText(study_.unpruned->decoded().sentence(study_.network())).plain(), lost + 1);
    if (decoded.words.empty())
        return (decoded.deadFrame < utterance().frames->frames()
                    ? fmt::format("No token is left at frame {}", decoded.deadFrame + 1)
                    : "No token survives to the end of a word at which a sentence may stop") +
               (lost >= 0                   ? ". That is a search error: " + loss
                : study_.trace || !prunes() ? ": the models and the grammar allow no path."
                                            : ". Widen the beam.");
    const bool isKnown = !utterance().said.empty();
    const bool isRight = isKnown && alignWords(utterance().said, heard()).errors() == 0;
    if (lost >= 0)
        return (isRight ? "The words are right, although " : "A search error: ") + loss;
    if (prunes() && !study_.trace)
        return "The recording is too long to tell what the beam lost.";
    return isRight   ? "This is the best path of all, and it is what was said."
           : isKnown ? "A model error: this is the best path of all, so no wider search would mend it."
                     : "This is the best path of all.";
}

Frame DecodeRun::page(const View& view) const {
    const std::string& phase = view.cursor.phase;
    return phase == "grammar"     ? grammarPage(*this)
           : phase == "tokens"    ? tokensPage(*this, view)
           : phase == "backtrace" ? backtracePage(*this, view)
           : phase == "result"    ? resultPage(*this, view)
           : phase == "beam"      ? beamPage(*this, view)
           : phase == "weights"   ? weightsPage(*this, view)
           : phase == "tasks"     ? tasksPage(*this, view)
                                  : strokePage(*this);
}

std::vector<Text> DecodeRun::conventions(const View& /*view*/) const {
    constexpr std::array kinds{"beam", "the best", "a draw of"};
    const auto& [weights, pruning] = study_.search;
    return {Text(setup_.language.isUsed() ? setup_.language.description()
                 : setup_.hasGrammar()    ? "a grammar of word pairs"
                                          : "a free word loop")
                .tagged({"language"}),
            "scale " + number(weights.scale), "penalty " + number(weights.penalty),
            (prunes() ? kinds.at(static_cast<int>(pruning.kind)) + (" " + number(pruning.width)) : Text("no pruning"))
                .tagged({"pruning"}),
            "natural logs, exits included"};
}

Affordance DecodeRun::afford(const View& /*view*/, const Tag& tag) const {
    if (tag.kind == "dial")
        return dialAffordance(dials()[tag.a]);
    if (tag.kind == "pad")
        return {Affordance::Grip::draw};
    if (tag.kind == "token")
        return {.tip = fmt::format("{} at frame {}, after {}", nameOf(tag.b), tag.a + 1,
                                   sentenceText(study_.trace->historyOf(tag.a, tag.b)).plain())};
    if (tag.kind == "task")
        return {.tip = "Follow this one's tokens."};
    return grammarAffordance(*this, tag)
        .value_or(setup_.train ? Affordance() : seriesAffordance(*setup_.observations, tag).value_or(Affordance()));
}

Result<Change> DecodeRun::change(const View& view, const Gesture& gesture) const {
    const Tag& tag = gesture.tag;
    if (tag.kind == "dial")
        return turned(setup_, dials()[tag.a], gesture);
    if (tag.kind == "token")
        return Change{.selection = tag};
    if (tag.kind == "pad")
        return gesture.kind == Gesture::Kind::drag ? drawnPhrase(setup_, gesture) : Change();
    const auto next = std::make_shared<DecodeSetup>(setup_);
    if (tag.kind == "task") {
        if (view.cursor.column != tag.a)
            return Change{.cursor = Cursor{"tasks", 0, tag.a}};
        const Utterance& chosen = study_.bench->tasks[tag.a].utterance;
        next->forgetUtterance();
        next->sentence = {tag.a + 1.0};
        if (!setup_.train) {
            next->observations = chosen.frames;
            next->said = passageOf(fmt::format("{}", fmt::join(chosen.said, " ")));
        }
        return Change{next, "follow another sentence", Tag(), Cursor{"result"}};
    }
    if (tag.kind != "sample" || setup_.train)
        return editGrammar(*this, gesture);
    return editSeries(*setup_.observations, gesture, [](double value, int) { return snapped(value, 0.5); })
        .map([&](const SeriesRef& edited) {
            next->observations = edited;
            next->stroke.reset();
            return edited ? Change{next, "change the observations"} : Change();
        });
}

std::string DecodeRun::summary() const {
    std::string text = fmt::format("Read      {}\nSearch    {}\n{}\n",
                                   study_.data ? study_.data->description() : utterance().frames->description(),
                                   joined(conventions({}), "; ").plain(), unknownWordsNote(study_.bench->unknownWords));
    if (!setup_.hasOwnUtterance()) {
        for (int k = 0; k < sizeOf(study_.bench->tasks); ++k)
            text += fmt::format("{:<14} {}\n", study_.bench->tasks[k].utterance.name,
                                fmt::join(study_.trials->heard[k], " ")) +
                    (study_.trials->errors[k].errors() > 0
                         ? fmt::format("{:>14} {}\n", "said", fmt::join(study_.bench->tasks[k].utterance.said, " "))
                         : "");
        return text + fmt::format("\nWord error  {}, on {}\n", errorRateText(study_.trials->all).plain(),
                                  study_.data->judgedOn());
    }
    for (const Decoded::Word& word : study_.decoded.words)
        text += fmt::format("frames {:>5} to {:<6}{}\n", word.firstFrame + 1, word.firstFrame + word.frames,
                            study_.network().isRest(word.copy) ? "(rest)" : study_.network().modelOf(word.copy).name);
    if (!study_.decoded.words.empty())
        text += fmt::format("\nHeard     {}\nScore     {}\n", fmt::join(heard(), " "), totalsText(*this).plain());
    if (!utterance().said.empty())
        text += fmt::format("Errors    {}\n", errorRateText(alignWords(utterance().said, heard())).plain());
    return text + diagnosis() + '\n';
}

Json DecodeRun::report() const {
    using Edit = WordErrors::Edit;
    Json json{{"words", Json::array()}};
    WordErrors errors;
    if (setup_.hasOwnUtterance()) {
        json.update({{"words", heard()},
                     {"log_score", toJson(study_.decoded.logScore)},
                     {"log_language", toJson(study_.decoded.logLanguage)},
                     {"tokens", study_.decoded.tokens},
                     {"boundaries", Json::array()}});
        json[study_.decoded.words.empty() ? "reason" : "diagnosis"] = diagnosis();
        for (const Decoded::Word& word : study_.decoded.words)
            if (!study_.network().isRest(word.copy))
                json["boundaries"].push_back({word.firstFrame + 1, word.firstFrame + word.frames});
        errors = alignWords(utterance().said, heard());
    }
    for (int k = 0; k < sizeOf(study_.bench->tasks) && !setup_.hasOwnUtterance(); ++k) {
        const Utterance& each = study_.bench->tasks[k].utterance;
        json["sentences"].push_back({{"name", each.name},
                                     {"said", each.said},
                                     {"words", study_.trials->heard[k]},
                                     {"errors", study_.trials->errors[k].errors()}});
        for (const std::string& word : study_.trials->heard[k])
            json["words"].push_back(word);
        errors.append(study_.trials->errors[k]);
    }
    if (errors.words() > 0)
        json.update({{"word_error_rate", errors.rate()},
                     {"substitutions", errors.count(Edit::substitution)},
                     {"deletions", errors.count(Edit::deletion)},
                     {"insertions", errors.count(Edit::insertion)},
                     {"total", errors.words()}});
    json.update({{"grammar_scale", study_.search.weights.scale},
                 {"word_penalty", study_.search.weights.penalty},
                 {"compute_seconds", study_.seconds}});
    return json;
}

std::vector<DataTable> DecodeRun::tables() const {
    if (!study_.trace)
        return {};
    std::vector<std::string> header;
    for (int row = 0, first = 0; row < sizeOf(rows_); ++row) {
        first = rows_[row].startsGroup ? row : first;
        header.push_back(fmt::format("{} {}", rows_[first].label, row - first + 1));
    }
    return {{"", "tokens", header, study_.trace->frames(), [this](int frame) {
                 std::vector scores(rows_.size(), logZero);
                 for (int row = 0; row < sizeOf(rows_); ++row)
                     if (const Token* token = tokenAt(frame, row); token != nullptr && !token->pruned)
                         scores[row] = token->logScore;
                 return scores;
             }}};
}

Status DecodeRun::forEachSubject(const Claim& claim, const SubjectVisitor& visit) const {
    if (!claim.path.empty())
        return fail("", "give the winning token's score as a number; a path is not checked here");
    visit({answersTo(study_.network(), study_.shown->scores, study_.search.weights, study_.search.pruning)});
    return {};
}

} // namespace trellis::decode_lab
