#include "ui/lesson/checker.h"

#include "core/check/mistakes.h"
#include "core/check/table_verdict.h"
#include "core/formats/files.h"
#include "core/formats/given_table.h"
#include "core/formats/model_file.h"

namespace trellis {
namespace {

/// States may count from 1 or from 0; a path with no 0 in it is taken whichever way does it more credit.
Result<Verdict> judgeTyped(const Subject& subject, const Claim& claim, std::vector<int> path) {
    const Answers& answers = subject.answers;
    if (!path.empty() && answers.areLogs && sizeOf(path) != answers.rows)
        return fail("", "the path has {}, but there are {}", counted(sizeOf(path), "state"),
                    counted(answers.rows, "frame"));
    if (!path.empty() && !answers.areLogs && (path.size() % 2 != 0 || answers.right.path.empty()))
        return fail("", "{}",
                    answers.right.path.empty() ? "there is no path here to compare it with"
                                               : "a warping path is pairs of numbers, i and j of each cell");
    if (!path.empty() &&
        std::ranges::max(path) > (answers.areLogs ? answers.columns : std::max(answers.rows, answers.columns)))
        return fail("", "the path goes to {}, which is past the last", std::ranges::max(path));
    const bool hasZero = std::ranges::count(path, 0) > 0;
    const bool mayBeFromZero =
        !path.empty() && (hasZero || (answers.areLogs && std::ranges::max(path) < answers.columns &&
                                      claim.path.find_first_of("sS") == std::string::npos));
    Verdict fromZero = mayBeFromZero ? judge(answers, claim.number, path) : Verdict();
    fromZero.remark = "It counts from 0. " + fromZero.remark;
    if (hasZero)
        return fromZero;
    for (int& index : path)
        --index;
    const Verdict fromOne = judge(answers, claim.number, path);
    return fromZero.kind == Verdict::Kind::right && fromOne.kind != Verdict::Kind::right ? fromZero : fromOne;
}

Result<Verdict> judgeClaim(const Subject& subject, const Claim& claim, const Job& job) {
    const auto table = subject.table ? subject.table : claim.table;
    if (table) {
        const Matrix& values = table->values;
        const bool isWhole =
            (values.array() >= 0 && values.array() < 1e9 && values.array() == values.array().floor()).all();
        const bool isPath = subject.answers.areLogs
                                ? values.size() == subject.answers.rows && subject.answers.columns > 1
                                : values.cols() == 2 && subject.answers.columns != 2 && subject.answers.rows != 2;
        if (!isWhole || !isPath || subject.answers.right.path.empty())
            return subject.answers.right.table ? judgeTable(subject.answers, *table, job)
                                               : fail("", "{} is one number, not a table", subject.answers.subject);
        const Eigen::Matrix<int, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor> whole = values.cast<int>();
        return judgeTyped(subject, claim, {whole.data(), whole.data() + whole.size()});
    }
    const auto path = claim.path.empty() ? std::vector<int>() : parseGivenPath(claim.path, subject.stateNames);
    TRELLIS_CHECK(path);
    return judgeTyped(subject, claim, *path);
}

/// A long table is about the first subject that explains it, or that most of its first cells fit.
bool settles(const Verdict& verdict, const Answers& answers) {
    constexpr int manyRows = 20'000;
    return verdict.kind == Verdict::Kind::right || (answers.columns > 0 && verdict.agreement >= 40 * answers.columns) ||
           (answers.rows > manyRows && verdict.kind != Verdict::Kind::unknown);
}

Finding findingOf(const Subject& subject, const Verdict& verdict) {
    constexpr std::array headlines{"Right", "Right under another convention", "Consistent with a known mistake",
                                   "Not right, and no known mistake gives this"};
    Finding finding{verdict, subject.answers.subject,
                    Text(headlines.at(static_cast<int>(verdict.kind)))
                        .bold()
                        .in(verdict.kind <= Verdict::Kind::convention ? Ink::output : Ink::warning)};
    std::vector<Text> parts;
    if (!std::isnan(verdict.expected) && verdict.place)
        parts.push_back("The first wrong cell is " + subject.nameOf(*verdict.place) + ": yours is " +
                        (std::isnan(verdict.given) ? Text("blank or NaN") : number(verdict.given, 8)) +
                        ", and it should be " + number(verdict.expected, 8) + ".");
    if (!verdict.matches.empty())
        parts.emplace_back(causeOf(verdict.matches));
    if (!verdict.remark.empty())
        parts.emplace_back(std::string(trimmed(verdict.remark)));
    if (std::isnan(verdict.expected) && verdict.place && verdict.kind >= Verdict::Kind::mistake && subject.nameOf)
        parts.emplace_back("Look first at " + subject.nameOf(*verdict.place) + ".");
    finding.explanation = joined(parts, " ");
    if (verdict.place && subject.viewOf)
        finding.view = subject.viewOf(*verdict.place);
    return finding;
}

} // namespace

Result<Claim> readClaim(const TypedClaim& typed, const Job& job) {
    Claim claim{
        .path = std::string(trimmed(typed.path)), .about = typed.about, .fileName = lowerCase(stemOf(typed.file))};
    const std::string file = typed.file.empty() && isFile(claim.path) ? std::exchange(claim.path, {}) : typed.file;
    if (!trimmed(typed.number).empty())
        TRELLIS_CHECK(parseGivenNumber(typed.number).map([&](GivenNumber read) {
            // Whoever types 1 does not mean 0.6.
            read.precision = std::min(read.precision, 0.05);
            claim.number = read;
        }));
    if (endingOf(file) == "json")
        TRELLIS_CHECK(
            readModelFile(file).map([&](Hmm read) { claim.model = std::make_shared<const Hmm>(std::move(read)); }));
    else if (!file.empty())
        TRELLIS_CHECK(readGivenTable(file, job).map(
            [&](GivenTable read) { claim.table = std::make_shared<const GivenTable>(std::move(read)); }));
    if (!claim.number && claim.path.empty() && file.empty())
        return fail("", "give a number, a path or a file");
    return claim;
}

std::string Finding::inWords() const {
    return std::string(trimmed(fmt::format("{} ({}). {}", headline.plain(), subject, explanation.plain())));
}

const char* nameOf(Verdict::Kind kind) {
    constexpr std::array names{"right", "convention", "mistake", "unknown"};
    return names.at(static_cast<int>(kind));
}

std::string causeOf(const std::vector<std::string>& ids) {
    std::string text;
    for (const std::string& id : ids)
        text += fmt::format("{}{}",
                            text.empty() ? "This is what comes of "
                            : id == "log-base" || (id == "no-exit" && !mistakeWithId(ids.front()).isConvention)
                                ? "; with "
                                : "; or of ",
                            mistakeWithId(id).what);
    return text + '.';
}

Result<Finding> check(const Run& run, const Claim& claim, const Job& job) {
    TRELLIS_CHECK(run.status());
    std::optional<Finding> best;
    std::optional<Problem> problem;
    TRELLIS_CHECK(run.forEachSubject(claim, [&](const Subject& subject) {
        const auto verdict = judgeClaim(subject, claim, job);
        if (!verdict)
            problem = problem.value_or(verdict.error());
        else if (!best || std::pair{verdict->kind, -verdict->agreement} <
                              std::pair{best->verdict.kind, -best->verdict.agreement})
            best = findingOf(subject, *verdict);
        return !job.stop.stop_requested() && (!best || !settles(best->verdict, subject.answers));
    }));
    if (!best)
        return fail(problem.value_or(Problem{"", "there is nothing here to check that against"}));
    return *best;
}

} // namespace trellis
