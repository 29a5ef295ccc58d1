#include "ui/labs/quiz/run.h"

#include "core/formats/files.h"
#include "core/formats/given_number.h"

#include <fmt/ranges.h>

namespace trellis::quiz_lab {
namespace {

/// The path's entry, with a node chosen or a cell added or taken out; nothing if the tag is neither.
std::optional<std::string> pathWith(const Blank& blank, const Attempt& attempt, const Tag& tag) {
    std::vector<int> path = attempt.states;
    if (blank.kind == Blank::Kind::states && (tag.kind == "node" || tag.kind == "output")) {
        path.at(tag.b) = tag.c;
    } else if (blank.kind == Blank::Kind::cells && tag.kind == "cell") {
        std::vector<Pair> cells = attempt.cells;
        if (std::erase(cells, Pair{tag.a, tag.b}) == 0)
            cells.push_back({tag.a, tag.b});
        std::ranges::sort(cells, {}, [](Pair cell) { return std::pair{cell.i, cell.j}; });
        for (const auto [i, j] : cells)
            path.insert(path.end(), {i, j});
    } else {
        return std::nullopt;
    }
    for (int& index : path)
        ++index;
    return fmt::format("{}", fmt::join(path, " "));
}

/// What a click makes of a tick or a choice.
std::string following(const Blank& blank, const std::string& entry) {
    if (blank.kind == Blank::Kind::tick)
        return entry.empty() ? ticked : "";
    const auto now = std::ranges::find(blank.options, entry);
    return now == blank.options.end() || now + 1 == blank.options.end() ? blank.options.front() : now[1];
}

} // namespace

Affordance QuizRun::affordance(const View& view, const Tag& tag) const {
    const auto index = indexAt(view);
    if (tag.kind == "link")
        return {.grip = Affordance::Grip::link, .tip = "Drag it to its changes"};
    if (!index || tag.kind != "blank" || items_[*index].question->blanks.at(tag.a).kind != Blank::Kind::number)
        return {};
    return {.typed = items_[*index].own.entries[tag.a], .isBlank = true};
}

Result<Change> QuizRun::enter(int index, const Gesture& gesture) const {
    const Item& item = items_[index];
    const Tag& tag = gesture.tag;
    std::optional<std::string> entry = pathWith(item.question->blanks.front(), item.own, tag);
    const int number = entry ? 0 : tag.a;
    if (tag.kind == "blank" || tag.kind == "link" || tag.kind == "pick") {
        const Blank& blank = item.question->blanks.at(number);
        if (gesture.kind == Gesture::Kind::type) {
            entry = trimmed(gesture.text);
            TRELLIS_CHECK(parseGivenNumber(gesture.text.empty() ? "0" : gesture.text));
        } else if (tag.kind == "pick" || gesture.target.kind == "option") {
            entry = blank.options.at(tag.kind == "pick" ? tag.b : gesture.target.a);
        } else if (gesture.kind == Gesture::Kind::click && blank.kind != Blank::Kind::number) {
            entry = following(blank, item.own.entries[number]);
        }
    }
    if (!entry)
        return Change();
    auto setup = std::make_shared<QuizSetup>(setup_);
    setup->work[setup_.keyOf(index, std::to_string(number + 1))] = *entry;
    for (const char* what : {"checked", "done"})
        setup->work.erase(setup_.keyOf(index, what));
    return Change{setup, "answer"};
}

Result<Change> QuizRun::takeOffer(int index, const std::string& offer) const {
    const Item& item = items_[index];
    auto setup = std::make_shared<QuizSetup>(setup_);
    const auto keep = [&](const char* what, int count) {
        setup->work[setup_.keyOf(index, what)] = std::to_string(count);
    };
    Change change{setup, offer == "check" ? "check" : "ask for help"};
    bool isRight = item.own.isRight;
    if (offer == "check") {
        TRELLIS_CHECK(checkComplete(*item.question, item.own));
        isRight = attemptAt(*item.question, item.own.entries, true).isRight;
        keep("checked", 1);
        keep("done", isRight ? 1 : 0);
    } else if (offer == "hint") {
        keep("hints", item.own.hints + 1);
        keep("checked", 0);
    } else {
        change.errand = item.question->source;
    }
    if (!isRight)
        keep("missed", 1);
    return change;
}

Change QuizRun::nextRound() const {
    auto setup = std::make_shared<QuizSetup>(setup_);
    for (int k = 0; k < sizeOf(items_); ++k) {
        setup->clear(k);
        if (!items_[k].own.wasMissed && setup_.topic != Topic::lecture)
            setup->work[setup_.keyOf(k, "round")] = std::to_string(setup_.keptCount(k, "round") + 1);
    }
    return {.setup = setup, .label = "start again", .cursor = Cursor{"question"}};
}

Result<Change> QuizRun::edit(const View& view, const Gesture& gesture) const {
    const std::string& kind = gesture.tag.kind;
    if (kind == "question")
        return Change{.cursor = timeline_.cursorAt(gesture.tag.a)};
    if (kind == "again" || kind == "round")
        return kind == "again" ? missedAgain(setup_) : nextRound();
    const auto index = indexAt(view);
    if (!index)
        return Change();
    return kind == "check" || kind == "hint" || kind == "show me" ? takeOffer(*index, kind) : enter(*index, gesture);
}

} // namespace trellis::quiz_lab
