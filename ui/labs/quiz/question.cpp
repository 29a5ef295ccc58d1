#include "ui/labs/quiz/question.h"

#include "core/check/mistakes.h"
#include "ui/labs/catalogue.h"
#include "ui/labs/quiz/figures.h"
#include "ui/lesson/checker.h"

#include <fmt/ranges.h>

namespace trellis::quiz_lab {
namespace {

/// A question does not let “0.1” stand for anything from 0.05 to 0.15.
constexpr double loosestPrecision = 0.02;
/// Answers nearer than this, as a share, cannot be told apart after rounding by hand.
constexpr double leastGap = 0.05;

std::optional<GivenNumber> numberIn(const std::string& entry) {
    auto given = parseGivenNumber(entry);
    if (!given)
        return std::nullopt;
    given->precision = std::min(given->precision, loosestPrecision);
    return *given;
}

std::vector<int> indicesIn(const std::string& entry) {
    std::vector<int> indices = parseGivenPath(entry, {}).value_or(std::vector<int>());
    for (int& index : indices)
        --index;
    return indices;
}

std::string pathEntry(std::vector<int> path) {
    for (int& index : path)
        ++index;
    return fmt::format("{}", fmt::join(path, " "));
}

bool fills(const Blank& blank, const std::string& entry) {
    if (blank.kind != Blank::Kind::number)
        return entry == blank.key;
    const auto given = numberIn(entry);
    const auto key = numberIn(blank.key);
    return given && key && agrees(*given, key->value, false);
}

std::vector<WrongAnswer> wrongAnswersOf(const Answers& answers) {
    const auto plain = [&](double value) { return answers.areLogs ? std::exp(value) : value; };
    const auto near = [](double a, double b) {
        return std::abs(a - b) <= leastGap * std::max(std::abs(a), std::abs(b));
    };
    std::vector<WrongAnswer> wrong;
    for (const Outcome& outcome : answers.others(0)) {
        const double value = plain(outcome.value);
        if (outcome.ids.empty() || !std::isfinite(value) || near(value, plain(answers.right.value)) ||
            std::ranges::any_of(wrong, [&](const WrongAnswer& other) {
                return other.id == outcome.ids.front() || near(value, other.value);
            }))
            continue;
        wrong.push_back({outcome.ids.front(), std::string(mistakeWithId(outcome.ids.front()).what), value});
    }
    return wrong;
}

void markByChecker(const Question& question, Attempt& attempt) {
    const auto verdictOn = [&](bool number, bool path) {
        // Its “S” says that the states count from 1.
        const std::string prefix = question.blanks.front().kind == Blank::Kind::states ? "S" : "";
        return check(*question.worked, {.number = number ? numberIn(attempt.entries.back()) : std::nullopt,
                                        .path = path ? prefix + attempt.entries.front() : "",
                                        .about = question.about});
    };
    const auto inkOf = [](const Result<Finding>& finding) {
        return finding && finding->verdict.kind == Verdict::Kind::right ? Ink::output : Ink::warning;
    };
    const bool hasPath = question.blanks.size() > 1;
    attempt.inks.back() = inkOf(verdictOn(true, false));
    if (hasPath)
        attempt.inks.front() = inkOf(verdictOn(false, true));
    auto finding = verdictOn(true, hasPath);
    if (const auto alone = verdictOn(true, false); hasPath && attempt.inks.back() == Ink::warning && alone &&
                                                   alone->verdict.kind != Verdict::Kind::unknown &&
                                                   (!finding || finding->verdict.kind == Verdict::Kind::unknown))
        finding = alone;
    if (finding && finding->verdict.kind == Verdict::Kind::convention)
        finding->headline = Text("Right under another rule, but not under this question's").bold().in(Ink::warning);
    attempt.feedback =
        finding ? finding->headline + ". " + finding->explanation : Text(capitalised(finding.error().message()) + ".");
}

} // namespace

Text Attempt::shown(int blank) const {
    return (entries[blank].empty() ? Text("?") : Text(entries[blank])).bold().in(inks[blank]).tagged({"blank", blank});
}

Text bestPathName() {
    return italic("P") + "*";
}

void work(Question& question, const Job& job) {
    question.worked = setupOf(question.source, catalogue())->solve(nullptr, job);
}

void askForAnswer(Question& question, const Text& name, std::optional<Blank::Kind> path) {
    question.isJudged = true;
    static_cast<void>(question.worked->forEachSubject({.about = question.about}, [&](const Subject& subject) {
        const Answers& answers = subject.answers;
        question.answer = answers.areLogs ? std::exp(answers.right.value) : answers.right.value;
        question.wrong = wrongAnswersOf(answers);
        if (path)
            question.blanks.push_back({*path, "path", pathEntry(answers.right.path)});
        return false;
    }));
    question.blanks.push_back({Blank::Kind::number, name, fmt::format("{:.4g}", question.answer)});
    question.figure = [run = question.worked, cursor = question.source.view.cursor](const Attempt& attempt) {
        return withPath(run->show({.cursor = cursor, .blank = true}).figure, attempt);
    };
}

Attempt attemptAt(const Question& question, std::vector<std::string> entries, bool check) {
    Attempt attempt{std::move(entries), std::vector(question.blanks.size(), Ink::own)};
    const Blank& first = question.blanks.front();
    const std::vector<int> path = indicesIn(attempt.entries.front());
    if (first.kind == Blank::Kind::states) {
        attempt.states = path;
        attempt.states.resize(indicesIn(first.key).size(), -1);
    }
    for (int k = 0; first.kind == Blank::Kind::cells && k + 1 < sizeOf(path); k += 2)
        attempt.cells.push_back({path[k], path[k + 1]});
    attempt.isChecked = check && checkComplete(question, attempt);
    if (!attempt.isChecked)
        return attempt;
    if (question.isJudged)
        markByChecker(question, attempt);
    for (int k = 0; k < sizeOf(question.blanks) && !question.isJudged; ++k)
        attempt.inks[k] = fills(question.blanks[k], attempt.entries[k]) ? Ink::output : Ink::warning;
    const auto wrong = static_cast<int>(std::ranges::count(attempt.inks, Ink::warning));
    attempt.isRight = wrong == 0;
    if (attempt.isRight)
        attempt.feedback = Text("Right.").bold().in(Ink::output) + " " + question.hints.back();
    else if (!question.isJudged)
        attempt.feedback =
            Text("Not yet.").bold().in(Ink::warning) +
            fmt::format(" {} of the {} {} wrong.", wrong, question.blanks.size(), wrong == 1 ? "is" : "are");
    return attempt;
}

Status checkComplete(const Question& question, const Attempt& attempt) {
    if (std::ranges::count(attempt.states, -1) > 0 ||
        (question.blanks.front().kind == Blank::Kind::cells && attempt.cells.empty()))
        return fail("", "Click out the whole path first.");
    for (int k = 0; k < sizeOf(question.blanks); ++k)
        if (attempt.entries[k].empty() && question.blanks[k].kind != Blank::Kind::tick)
            return fail("", "Fill in every ? first.");
    return {};
}

} // namespace trellis::quiz_lab
