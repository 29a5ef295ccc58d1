#include "ui/labs/quiz/run.h"

#include "ui/lesson/parts/hmm_words.h"

namespace trellis::quiz_lab {
namespace {

Text choiceLine(const Blank& blank, int index, const Attempt& attempt) {
    std::vector<Text> options;
    for (const std::string& option : blank.options) {
        const bool isChosen = option == attempt.entries[index];
        options.push_back(Text(isChosen ? "[" + option + "]" : option)
                              .bold(isChosen)
                              .in(isChosen ? attempt.inks[index] : Ink::muted)
                              .tagged({"pick", index, sizeOf(options)}));
    }
    return blank.name + ":  " + joined(options, "  ");
}

Text pathLine(const Attempt& attempt) {
    std::vector<Text> steps;
    steps.reserve(attempt.states.size() + attempt.cells.size());
    for (const int state : attempt.states)
        steps.emplace_back(state < 0 ? "?" : std::to_string(state + 1));
    for (const auto [i, j] : attempt.cells)
        steps.emplace_back(fmt::format("({},{})", i + 1, j + 1));
    return "path  " + (steps.empty() ? Text("?") : joined(steps, "  ")).bold().in(attempt.inks.front());
}

/// The blanks that the figure does not hold, or else how many of those that it does are filled.
Text answerLine(const Question& question, const Attempt& attempt) {
    std::vector<Text> parts;
    for (int k = 0; k < sizeOf(question.blanks); ++k) {
        const Blank& blank = question.blanks[k];
        if (blank.kind == Blank::Kind::choice)
            parts.push_back(choiceLine(blank, k, attempt));
        else if (blank.kind == Blank::Kind::states || blank.kind == Blank::Kind::cells)
            parts.push_back(pathLine(attempt));
        else if (!blank.name.empty())
            parts.push_back(blank.name + " = " + attempt.shown(k));
    }
    const auto filled = sizeOf(attempt.entries) - std::ranges::count(attempt.entries, "");
    if (parts.empty())
        return question.blanks.front().kind == Blank::Kind::tick
                   ? fmt::format("{} ticked", filled)
                   : fmt::format("{} of {} filled in", filled, attempt.entries.size());
    return joined(parts, "       ");
}

const char* instructionFor(const Blank& first) {
    switch (first.kind) {
    case Blank::Kind::choice: return "Choose one for each. Click an option, or the figure itself.";
    case Blank::Kind::tick: return "More than one may be right. Click to tick, and again to take the tick away.";
    case Blank::Kind::states:
        return "Give the path and the number. Click a node in each column, then the last ? to type.";
    case Blank::Kind::cells: return "Give the path and its cost. Click the path's cells, then the last ? to type.";
    default: return "Three digits are enough. Click a ? to type: 0.25, 1/4, 2.5e-1 or 0.5 x 0.5.";
    }
}

Figure underTask(Figure figure, const Text& task) {
    return {Split{false, {std::move(figure)}}, 1, task};
}

} // namespace

Frame QuizRun::keyPage(int index) const {
    constexpr int mostWrong = 6;
    const Item& item = items_[index];
    const Question& question = *item.question;
    Figure figure = question.isJudged ? question.worked->show(question.source.view).figure : question.figure(item.key);
    TableFigure table{{"likely wrong", "comes of"}, {}, 2};
    for (const WrongAnswer& wrong : std::span(question.wrong).first(std::min(mostWrong, sizeOf(question.wrong))))
        table.rows.push_back({{number(wrong.value).bold(), wrong.cause.substr(0, wrong.cause.find(','))}});
    figure.weight = 1;
    if (const double rows = sizeOf(table.rows); rows > 0)
        figure = {Split{false, {std::move(figure), {std::move(table), 0.09 * (rows + 1)}}}};
    return {.title = fmt::format("Key to {}. {}", index + 1, question.title),
            .figure = underTask(std::move(figure), question.task),
            .formula = answerLine(question, item.key),
            .sentence = question.hints.back()};
}

Frame QuizRun::scorePage() const {
    TableFigure table{.textColumns = 2};
    int right = 0;
    int missed = 0;
    for (const auto& [variant, question, own, empty, key] : items_) {
        right += own.isRight && !own.wasMissed ? 1 : 0;
        missed += own.isRight && own.wasMissed ? 1 : 0;
        table.rows.push_back({{fmt::format("{}. {}", table.rows.size() + 1, question->title),
                               !own.isRight    ? Text("open").in(Ink::muted)
                               : own.wasMissed ? Text("right after a miss or a hint").in(Ink::best)
                                               : Text("right at once").in(Ink::output).bold()},
                              {"question", sizeOf(table.rows)}});
    }
    Frame frame{.title = "Your score",
                .figure = {std::move(table)},
                .formula = fmt::format("{} of {} right at once", right, items_.size()),
                .sentence = "What you missed comes back the next time. Click a question to go to it."};
    if (missed > 0)
        frame.offers.push_back({"Try the missed ones again", {"again"}});
    frame.offers.push_back({setup_.topic == Topic::lecture ? "Start over" : "New questions", {"round"}});
    return frame;
}

Frame QuizRun::show(const View& view) const {
    const auto index = indexAt(view);
    if (index && view.options.contains("answers") && !view.blank)
        return keyPage(*index);
    Frame frame = index ? Frame() : scorePage();
    if (!view.blank)
        frame.conventions = {Text(topicNames()[static_cast<int>(setup_.topic)].label).tagged({"topic"})};
    if (!index)
        return frame;
    const Question& question = *items_[*index].question;
    const Attempt& attempt = view.blank ? items_[*index].empty : items_[*index].own;
    frame.title = fmt::format("{}. {}", *index + 1, question.title);
    frame.figure = underTask(question.figure(attempt), question.task);
    frame.formula = answerLine(question, attempt);
    frame.sentence = attempt.isChecked   ? attempt.feedback
                     : attempt.hints > 0 ? question.hints.at(attempt.hints - 1)
                                         : instructionFor(question.blanks.front());
    if (view.blank)
        return frame;
    frame.result = attempt.isRight ? Text("right").in(Ink::output) : Text();
    if (!attempt.isRight && attempt.hints < mostHints)
        frame.offers.push_back({attempt.hints + 1 < mostHints ? "Hint" : "Working", {"hint"}});
    if (!question.source.lab.empty())
        frame.offers.push_back({"Show me", {"show me"}});
    frame.offers.push_back(attempt.isRight ? Offer{"Next", {"question", *index + 1}} : Offer{"Check", {"check"}});
    return frame;
}

} // namespace trellis::quiz_lab
