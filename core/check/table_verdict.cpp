#include "core/check/table_verdict.h"

#include "core/parallel.h"

#include <mutex>
#include <numbers>

namespace trellis {
namespace {

/// Enough rows to tell one reading, or one mistake, from another.
constexpr int headRows = 48;
constexpr int scanRows = 2048;

/// How the given cells are to be understood.
struct Reading {
    enum class Scaling { none, toSum, toGreatest };

    bool transposed = false;
    bool upsideDown = false; ///< the last column comes first, as in a matrix drawn with its origin at the lower left
    Cell skipped;            ///< rows and columns of index or border
    double logOfBase = 0;    ///< 0 for plain values, and −1 for negated logs
    Scaling scaling = Scaling::none;
};

class Comparison {
public:
    Comparison(const Answers& answers, const GivenTable& given, Reading reading)
        : answers_(answers), given_(given), reading_(reading) {}

    [[nodiscard]] double givenAt(Cell cell) const {
        const int row = cell.frame + reading_.skipped.frame;
        const int column =
            reading_.upsideDown ? answers_.columns - 1 - cell.state : cell.state + reading_.skipped.state;
        return reading_.transposed ? given_.values(column, row) : given_.values(row, column);
    }

    /// Rows of an outcome, in the terms of the given table.
    [[nodiscard]] Matrix expected(Matrix rows) const {
        for (int row = 0; row < rows.rows() && reading_.scaling != Reading::Scaling::none; ++row) {
            const double greatest = std::max(rows.row(row).maxCoeff(), std::numeric_limits<double>::lowest());
            rows.row(row).array() -= greatest;
            if (reading_.scaling == Reading::Scaling::toSum)
                rows.row(row).array() -=
                    std::log(std::max(1.0, rows.row(row).unaryExpr([](double log) { return std::exp(log); }).sum()));
        }
        if (!answers_.areLogs)
            return rows;
        return reading_.logOfBase == 0 ? Matrix(rows.unaryExpr([](double log) { return std::exp(log); }))
                                       : Matrix(rows / reading_.logOfBase);
    }

    [[nodiscard]] bool fits(Cell cell, double expected, double logOfRight) const {
        const double given = givenAt(cell);
        const bool plain = reading_.logOfBase == 0;
        if (std::isnan(given))
            return !std::isfinite(expected) || (plain && answers_.areLogs && expected == 0 && !isGrowing_) ||
                   (answers_.mayBeSkipped && answers_.mayBeSkipped(cell));
        // A huge stand-in for ∞ is usual. So is a zero for what is tiny beside the rest of its frame, but not beside 1.
        if (std::isinf(expected))
            return !(std::abs(given) < 1e9) || (given <= -700 && expected < 0) || (!answers_.areLogs && given >= 999);
        const bool hasUnderflowed = plain && answers_.areLogs && reading_.scaling == Reading::Scaling::none &&
                                    logOfRight < -708 && logOfRight > logZero && isGrowing_;
        if (!hasUnderflowed &&
            !(std::abs(given - expected) > given_.absoluteError + given_.relativeError * std::abs(expected) +
                                               (plain ? 1e-30 * (isGrowing_ ? 0 : 1) : 1e-7)))
            return true;
        const bool isZero = plain ? given == 0 : std::isinf(given);
        return isZero &&
               ((answers_.mayBeSkipped && answers_.mayBeSkipped(cell)) ||
                (!plain && reading_.scaling != Reading::Scaling::none && expected * reading_.logOfBase < -700));
    }

    /// The first cell that does not fit, in the order of filling, among these rows.
    [[nodiscard]] std::optional<Cell> firstMisfit(const Matrix& logs, int first, int* fitting = nullptr) const {
        const Matrix rows = expected(logs);
        std::optional<Cell> misfit;
        for (int k = 0; k < rows.rows() && (!misfit || fitting != nullptr); ++k) {
            const int row = answers_.fillsBackwards ? rows.rows() - 1 - k : k;
            const double greatest = logs.row(row).maxCoeff();
            for (int column = 0; column < rows.cols(); ++column) {
                if (!fits({first + row, column}, rows(row, column), greatest))
                    misfit = misfit.value_or(Cell{first + row, column});
                else if (fitting != nullptr)
                    ++*fitting;
            }
        }
        return misfit;
    }

    /// The `count` rows that are filled after `done` others: the first of them, and how many there are.
    [[nodiscard]] std::pair<int, int> stretch(int done, int count) const {
        count = std::min(count, answers_.rows - done);
        return {answers_.fillsBackwards ? answers_.rows - done - count : done, count};
    }

    [[nodiscard]] int rowsBefore(Cell cell) const {
        return answers_.fillsBackwards ? answers_.rows - 1 - cell.frame : cell.frame;
    }

    [[nodiscard]] std::optional<Cell> scan(const TableRows& table, int rows, const Job& job) const {
        std::mutex guard;
        std::optional<Cell> first;
        std::atomic<int> known = rows;
        parallelFor((rows - 1) / scanRows + 1, job.threads, [&](int block) {
            const auto [from, count] = stretch(block * scanRows, std::min(scanRows, rows - block * scanRows));
            const auto misfit = block * scanRows < known && !job.stop.stop_requested()
                                    ? firstMisfit(table(from, count), from)
                                    : std::nullopt;
            if (const std::scoped_lock lock(guard); misfit && rowsBefore(*misfit) < known) {
                first = misfit;
                known = rowsBefore(*misfit);
            }
        });
        return first;
    }

    [[nodiscard]] const Reading& reading() const { return reading_; }

private:
    const Answers& answers_;
    const GivenTable& given_;
    Reading reading_;
    bool isGrowing_ = reading_.scaling == Reading::Scaling::none &&
                      answers_.right.table(answers_.rows / 2, 1).maxCoeff() < -30; ///< as α is, and γ is not
};

std::vector<Reading> readingsOf(const Answers& answers, const Matrix& given) {
    std::vector<Reading> shapes;
    for (const bool transposed : {false, true}) {
        const Cell extra{(transposed ? given.cols() : given.rows()) - answers.rows,
                         (transposed ? given.rows() : given.cols()) - answers.columns};
        for (const bool upsideDown : {false, true})
            if (std::min(extra.frame, extra.state) >= 0 && std::max(extra.frame, extra.state) <= 1 &&
                (!upsideDown || (transposed && !answers.areLogs)))
                shapes.push_back({transposed, upsideDown, extra});
    }
    std::vector bases{0.0};
    // Where nothing fits, the first reading is the one reported, so it is the one that the signs suggest.
    if (answers.areLogs)
        bases.insert((given.array() < 0).any() ? bases.begin() : bases.end(),
                     {1.0, std::numbers::ln10, std::numbers::ln2, -1.0});
    std::vector<Reading> readings;
    using enum Reading::Scaling;
    for (const auto scaling : answers.areLogs ? std::vector{none, toSum, toGreatest} : std::vector{none})
        for (const double logOfBase : bases)
            for (const Reading& shape : shapes)
                readings.push_back({shape.transposed, shape.upsideDown, shape.skipped, logOfBase, scaling});
    return readings;
}

std::string inWords(const Reading& reading, bool areLogs) {
    std::string words = !areLogs                 ? "values"
                        : reading.logOfBase == 0 ? "probabilities"
                        : reading.logOfBase == 1 ? "natural logs"
                        : reading.logOfBase < 0  ? "negated logs"
                        : reading.logOfBase > 1  ? "logs to base 10"
                                                 : "logs to base 2";
    if (reading.scaling != Reading::Scaling::none)
        words += reading.scaling == Reading::Scaling::toSum ? ", each frame scaled to sum to 1"
                                                            : ", each frame scaled by its greatest";
    return "The table was read as " + words +
           (!reading.transposed ? ""
            : areLogs           ? ", with a column per frame"
                                : ", transposed") +
           '.';
}

/// The reading under which most cells of an outcome's first rows fit, the plainest of equals; and how many do.
std::pair<const Comparison*, int> bestFor(const TableRows& table, const std::vector<Comparison>& comparisons) {
    const auto [first, count] = comparisons.front().stretch(0, headRows);
    const Matrix head = table(first, count);
    std::pair<const Comparison*, int> best{nullptr, -1};
    for (const Comparison& comparison : comparisons) {
        int fitting = 0;
        static_cast<void>(comparison.firstMisfit(head, first, &fitting));
        if (fitting > best.second)
            best = {&comparison, fitting};
    }
    return best;
}

/// Single precision gives out at e^−87, and double at e^−708.
bool isUnderflow(const Answers& answers, const GivenTable& given, const Comparison& comparison, Cell place) {
    const double right = answers.right.table(place.frame, 1)(0, place.state);
    const double there = comparison.givenAt(place);
    if (!answers.areLogs || right >= -87 || comparison.rowsBefore(place) == 0)
        return false;
    if (comparison.reading().logOfBase == 0)
        return there < 1.2e-38 && (there == 0 || right < -708 || given.relativeError > 1e-5);
    return std::isinf(there) || (right < -708 && right > -746);
}

} // namespace

Result<Verdict> judgeTable(const Answers& answers, const GivenTable& given, const Job& job) {
    std::vector<Comparison> comparisons;
    for (const Reading& reading : readingsOf(answers, given.values))
        comparisons.emplace_back(answers, given, reading);
    if (comparisons.empty())
        return fail("", "the table is {} × {}, but that of {} is {} × {}", given.values.rows(), given.values.cols(),
                    answers.subject, answers.rows, answers.columns);
    auto [reading, agreement] = bestFor(answers.right.table, comparisons);
    Verdict verdict{.place = reading->scan(answers.right.table, answers.rows, job), .agreement = agreement};
    if (!verdict.place) {
        verdict.kind = Verdict::Kind::right;
    } else {
        const int rows = std::min(answers.rows, reading->rowsBefore(*verdict.place) + headRows);
        if (isUnderflow(answers, given, *reading, *verdict.place))
            addMatch(verdict, {{"underflow"}});
        // A misread problem shows near the start or, if it is the ending, near the end.
        const bool isAmid = std::min(verdict.place->frame, answers.rows - verdict.place->frame) > 10 * scanRows;
        for (const Outcome& outcome :
             verdict.matches.empty() && !isAmid ? answers.others(rows) : std::vector<Outcome>()) {
            const Comparison* own = outcome.table ? bestFor(outcome.table, comparisons).first : nullptr;
            if (own == nullptr || (verdict.kind == Verdict::Kind::right) || own->scan(outcome.table, rows, job))
                continue;
            reading = verdict.matches.empty() ? own : reading;
            addMatch(verdict, outcome);
        }
        verdict.place =
            verdict.kind == Verdict::Kind::right ? std::nullopt : reading->scan(answers.right.table, rows, job);
    }
    if (const double base = reading->reading().logOfBase;
        base > 0 && base != 1 && verdict.kind != Verdict::Kind::unknown) {
        const Verdict::Kind kind = std::max(verdict.kind, Verdict::Kind::convention);
        addMatch(verdict, {{"log-base"}});
        verdict.kind = kind;
    }
    if (const auto place = verdict.place) {
        verdict.given = reading->givenAt(*place);
        verdict.expected = reading->expected(answers.right.table(place->frame, 1))(0, place->state);
    }
    verdict.remark =
        inWords(reading->reading(), answers.areLogs) + (verdict.remark.empty() ? "" : ' ' + verdict.remark);
    return verdict;
}

} // namespace trellis
