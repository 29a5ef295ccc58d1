#include "core/check/verdict.h"

#include "core/check/mistakes.h"

#include <algorithm>
#include <numbers>

namespace trellis {
namespace {

constexpr double leastLogOfDouble = -745.2;

bool isWithin(const GivenNumber& given, double value, double slack) {
    return std::abs(given.value - value) <= (slack * given.precision + 1e-9) * std::abs(given.value) ||
           given.value == value;
}

bool fitsNumber(const GivenNumber& given, double value, bool isLog, double slack, double logOfBase) {
    return logOfBase == 1 ? agrees(given, value, isLog, slack) : isLog && isWithin(given, value / logOfBase, slack);
}

bool fitsPath(const Outcome& outcome, const std::vector<int>& path) {
    return path.empty() || path == outcome.path || (outcome.isAsGood && outcome.isAsGood(path));
}

/// The first cell in which a mistake shows, or failing that the first turn of its path, or the end.
Cell placeOf(const Outcome& wrong, const Answers& answers) {
    const int count = std::min(answers.rows, 64);
    const int first = answers.fillsBackwards ? answers.rows - count : 0;
    if (wrong.table && answers.right.table && answers.columns <= 2000) {
        const Matrix own = wrong.table(first, count);
        const Matrix right = answers.right.table(first, count);
        for (int k = 0; k < count * answers.columns; ++k) {
            const Cell at{answers.fillsBackwards ? count - 1 - k / answers.columns : k / answers.columns,
                          k % answers.columns};
            if (std::abs(own(at.frame, at.state) - right(at.frame, at.state)) > 1e-9)
                return {first + at.frame, at.state};
        }
    }
    const std::vector<int>& right = answers.right.path;
    const auto turn = static_cast<int>(std::ranges::mismatch(wrong.path, right).in1 - wrong.path.begin());
    if (turn >= sizeOf(wrong.path))
        return {answers.rows - 1, right.empty() ? answers.columns - 1 : right.back()};
    return answers.areLogs ? Cell{turn, wrong.path[turn]}
                           : Cell{wrong.path[turn / 2 * 2], wrong.path[turn / 2 * 2 + 1]};
}

class Judge {
public:
    Judge(const Answers& answers, const std::optional<GivenNumber>& number, const std::vector<int>& path)
        : answers_(answers), number_(number), path_(path) {}

    /// Tries the outcomes, with the number as it is or as a log to another base, and says whether any fits.
    bool tryAll(std::span<const Outcome> outcomes, double slack, bool otherBases) {
        for (const Outcome& outcome : outcomes) {
            const auto fits = [&](double logOfBase) {
                return !number_ || fitsNumber(*number_, outcome.value, answers_.areLogs, slack, logOfBase);
            };
            if (!(otherBases ? number_ && (fits(std::numbers::ln10) || fits(std::numbers::ln2)) : fits(1)) ||
                !fitsPath(outcome, path_))
                continue;
            Outcome match{outcome.ids, outcome.remark};
            if (otherBases)
                match.ids.emplace_back("log-base");
            addMatch(verdict, match);
            if (verdict.kind == Verdict::Kind::right)
                break;
            if (!verdict.place && !outcome.ids.empty())
                verdict.place = placeOf(outcome, answers_);
        }
        return verdict.kind != Verdict::Kind::unknown;
    }

    Verdict verdict;

private:
    const Answers& answers_;
    const std::optional<GivenNumber>& number_;
    const std::vector<int>& path_;
};

} // namespace

void addMatch(Verdict& verdict, const Outcome& outcome) {
    using Kind = Verdict::Kind;
    if (outcome.ids.empty() && verdict.kind == Kind::unknown)
        verdict.kind = Kind::right;
    for (const std::string& id : outcome.ids) {
        if (std::ranges::count(verdict.matches, id) == 0)
            verdict.matches.push_back(id);
    }
    const bool isConvention =
        std::ranges::all_of(outcome.ids, [](const std::string& id) { return mistakeWithId(id).isConvention; });
    if (!outcome.ids.empty())
        verdict.kind = std::min(verdict.kind, isConvention ? Kind::convention : Kind::mistake);
    verdict.remark = verdict.remark.empty() ? outcome.remark : verdict.remark;
}

bool agrees(const GivenNumber& given, double value, bool isLog, double slack) {
    if (std::isnan(value))
        return false;
    if (!isLog)
        return isWithin(given, value, slack);
    if (given.logMagnitude == logZero)
        return value == logZero || value == 0;
    if (std::isinf(value))
        return given.value == value;
    const double share = std::exp(value - given.logMagnitude);
    return isWithin(given, value, slack) ||
           (!std::signbit(given.value) &&
            std::abs(share - 1) <= slack * given.precision + 1e-9 * std::max(1.0, std::abs(value)));
}

Verdict judge(const Answers& answers, const std::optional<GivenNumber>& number, const std::vector<int>& path) {
    Judge judge(answers, number, path);
    const std::span right(&answers.right, 1);
    if (judge.tryAll(right, 1, false))
        return judge.verdict;
    std::vector<Outcome> others = answers.others(0);
    if (answers.areLogs && answers.right.value < leastLogOfDouble && answers.right.value > logZero)
        others.push_back({.ids = {"underflow"}, .value = logZero});
    // Rounding on the way moves the last of three or more digits; it is no mistake, and a rounded given is none either.
    const auto firstWrong = std::ranges::find_if(others, [](const Outcome& outcome) { return !outcome.ids.empty(); });
    const double loose = !number                      ? 1
                         : number->isProduct          ? 0.02 / number->precision
                         : number->precision <= 0.005 ? std::max(3.0, 2e-6 / number->precision)
                                                      : 1;
    const std::span<const Outcome> wrong(firstWrong, others.end());
    const bool settled = judge.tryAll({others.begin(), firstWrong}, 1, false) || judge.tryAll(right, 1, true) ||
                         judge.tryAll(wrong, 1, false) || judge.tryAll(right, loose, false) ||
                         judge.tryAll(wrong, loose, false) || judge.tryAll(wrong, 1, true) ||
                         (answers.compounds && judge.tryAll(answers.compounds(), 1, false));
    if (!settled && !path.empty())
        judge.verdict.place =
            fitsPath(answers.right, path) ? std::nullopt : std::optional(placeOf({.path = path}, answers));
    if (!settled && number && !path.empty())
        judge.verdict.remark = fitsPath(answers.right, path)                                  ? "The path is right."
                               : agrees(*number, answers.right.value, answers.areLogs, loose) ? "The number is right."
                                                                                              : "";
    return judge.verdict;
}

} // namespace trellis
