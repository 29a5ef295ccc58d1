#include "core/check/hmm_answers.h"

#include "core/hmm/forward_backward.h"
#include "core/hmm/paths.h"
#include "core/hmm/viterbi.h"
#include "core/parallel.h"

#include <charconv>
#include <numbers>

namespace trellis {
namespace {

/// Problems up to this many cells are ones that a person might work by hand.
constexpr int handCells = 20'000;

/// A problem as an algorithm sees it, rightly or not.
struct Posed {
    StateGraph graph;
    FrameScores scores;
};

struct Misreading {
    std::string id;
    std::string remark;
    Posed posed;
};

Matrix logsOf(const FrameScores& scores) {
    Matrix logs(scores.frames(), scores.states());
    scores.fill(0, scores.frames(), logs.data());
    return logs;
}

TableRows viterbiRows(std::shared_ptr<const Viterbi> best, int states) {
    return [best = std::move(best), states](int first, int count) {
        const int lead = first % ViterbiTable::checkpointStride;
        std::vector<double> scratch;
        return Matrix(Eigen::Map<const Matrix>(best->logDelta.rows(first - lead, count + lead, scratch).data(),
                                               count + lead, states)
                          .bottomRows(count));
    };
}

/// Each row's greatest, the lowest of equals.
std::vector<int> bestOfEach(const TableRows& table, int frames) {
    constexpr int block = 1024;
    std::vector<int> path(frames);
    for (int first = 0; first < frames; first += block) {
        const Matrix rows = table(first, std::min(block, frames - first));
        for (int row = 0; row < rows.rows(); ++row)
            rows.row(row).maxCoeff(&path[first + row]);
    }
    return path;
}

Outcome solved(const Posed& posed, HmmTable table, std::optional<Cell> at) {
    Outcome outcome;
    if (table == HmmTable::delta) {
        const auto best = std::make_shared<const Viterbi>(viterbi(posed.graph, posed.scores));
        outcome = {
            .value = best->logProbability, .path = best->path, .table = viterbiRows(best, posed.scores.states())};
        outcome.isAsGood = [posed, best](std::span<const int> path) {
            const bool fits = sizeOf(path) == posed.scores.frames() && std::ranges::all_of(path, [&](int state) {
                                  return state >= 0 && state < posed.scores.states();
                              });
            return fits && tiesWith(scorePath(posed.graph, posed.scores, path).logTotal() +
                                        1e-12 * std::abs(best->logProbability),
                                    best->logProbability);
        };
    } else {
        const auto sums = std::make_shared<const ForwardBackward>(posed.graph, posed.scores);
        outcome = {.value = sums->logLikelihood(), .path = sums->mostProbableStates()};
        outcome.table = [sums, kind = static_cast<ForwardBackward::Table>(static_cast<int>(table) - 1)](
                            int first, int count) { return sums->logRows(kind, first, count); };
        if (table == HmmTable::filtered && posed.scores.frames() <= handCells)
            outcome.path = bestOfEach(outcome.table, posed.scores.frames());
    }
    if (at && at->frame < posed.scores.frames())
        outcome.value = outcome.table(at->frame, 1)(0, at->state);
    return outcome;
}

double roundedAs(double value, int digits, bool significant) {
    const std::string text =
        significant ? fmt::format("{:.{}g}", value, digits) : fmt::format("{:.{}f}", value, digits);
    std::from_chars(text.data(), text.data() + text.size(), value);
    return value;
}

/// The same question, asked of problems that are each wrong in one way.
class Misreader {
public:
    Misreader(const Hmm& model, EndRule rule, SeriesRef series)
        : model_(model), rule_(rule), series_(std::move(series)), right_(pose(model, rule, series_)) {}

    static Posed pose(const Hmm& model, EndRule rule, const SeriesRef& series) {
        return {*stateGraph(model, rule), *FrameScores::make(model.outputs, series)};
    }
    [[nodiscard]] const Posed& right() const { return right_; }

    std::vector<Misreading> all() {
        found_.clear();
        roundOutputs();
        changeEnd();
        changeGaussians();
        changeOutputs();
        changeArcs();
        return found_;
    }

private:
    void roundOutputs() {
        if (right_.scores.isLookup() || series_->frames() * model_.states() > handCells)
            return;
        for (const auto& [digits, significant] : {std::pair{2, false}, {3, false}, {4, false}, {2, true}, {3, true}})
            found_.push_back(
                {"",
                 fmt::format("That is with the outputs rounded to {} {}.", digits, significant ? "digits" : "decimals"),
                 {right_.graph, FrameScores::ofLogs(
                                    logsOf(right_.scores).unaryExpr([&, own = digits, sure = significant](double log) {
                                        return std::log(roundedAs(std::exp(log), own, sure));
                                    }))}});
    }

    void changeEnd() {
        const auto add = [&](const char* id, EndRule rule, const char* remark) {
            if (rule != rule_ && (rule != EndRule::exit || model_.hasExits()))
                found_.push_back({id, remark, {*stateGraph(model_, rule), right_.scores}});
        };
        add(rule_ == EndRule::any ? "any-end" : "no-exit", EndRule::final,
            "It ends in a final state, with no exit factor.");
        add("no-exit", EndRule::exit, "It is multiplied by the exit probability.");
        add("any-end", EndRule::any, "It ends in whichever state is best, with no exit factor.");
    }

    void changeGaussians() {
        const auto* gaussians = std::get_if<GaussianOutputs>(&model_.outputs);
        if (gaussians == nullptr)
            return;
        const auto add = [&](const char* id, const std::function<void(Gaussian&)>& change) {
            GaussianOutputs outputs = *gaussians;
            for (auto& mixture : outputs.mixtures)
                std::ranges::for_each(mixture, change);
            found_.push_back({id, "", {right_.graph, *FrameScores::make(outputs, series_)}});
        };
        const auto raise = [](double power) {
            return [power](Gaussian& gaussian) {
                for (int feature = 0; feature < gaussian.mean.size(); ++feature)
                    gaussian.setDeviation(feature, std::pow(gaussian.deviation(feature), power));
            };
        };
        add("variance-as-std", raise(2));
        add("std-as-variance", raise(0.5));
        add("no-gaussian-constant", [&](Gaussian& gaussian) {
            gaussian.weight *= std::pow(2 * std::numbers::pi, gaussian.mean.size() / 2.0) /
                               whiteningOf(gaussian, gaussians->fullCovariance).diagonal().prod();
        });
    }

    void changeOutputs() {
        Matrix logs = logsOf(right_.scores);
        const Eigen::RowVectorXd first = logs.row(0);
        logs.row(0).setZero();
        found_.push_back({"no-first-emission", "", {right_.graph, FrameScores::ofLogs(std::move(logs))}});
        // What stands before the first frame is that frame again, or in Python the last.
        for (const int before : {0, series_->frames() - 1}) {
            Series late = *series_;
            late.values << series_->values.row(before), series_->values.topRows(series_->frames() - 1);
            found_.push_back(
                {"previous-observation",
                 "",
                 {right_.graph, *FrameScores::make(model_.outputs, std::make_shared<const Series>(std::move(late)))}});
        }
    }

    void changeArcs() {
        Hmm swapped = model_;
        for (int state = 0; state < model_.states(); ++state) {
            Vector ways = model_.leaving(state);
            const double stay = std::exchange(ways[state], 0);
            const double leave = ways.sum();
            ways *= leave > 0 ? stay / leave : 0;
            ways[state] = leave > 0 ? leave : stay;
            swapped.setLeaving(state, ways);
        }
        if (swapped.hasExits() == model_.hasExits())
            found_.push_back({"stay-leave-swapped", "", {*stateGraph(swapped, rule_), right_.scores}});
        Hmm transposed = model_;
        transposed.transitions.transposeInPlace();
        found_.push_back({"transposed", "", {*stateGraph(transposed, rule_), right_.scores}});
    }

    const Hmm& model_;
    EndRule rule_;
    SeriesRef series_;
    Posed right_;
    std::vector<Misreading> found_;
};

Outcome named(const char* id, Outcome outcome) {
    outcome.ids = {id};
    return outcome;
}

/// Once every product is zero, each maximum falls to the first state, and so does the way back from there.
std::vector<int> underflowedPath(const Posed& posed, const Outcome& right) {
    int alive = 0;
    while (alive < posed.scores.frames() && right.table(alive, 1).maxCoeff() > -745.1)
        ++alive;
    StateGraph toFirst = posed.graph;
    std::ranges::fill(toFirst.logEnd, logZero);
    toFirst.logEnd[0] = 0;
    std::vector<int> path = alive > 0 ? viterbi(toFirst, posed.scores.part(0, alive)).path : std::vector<int>();
    path.resize(posed.scores.frames(), 0);
    return path;
}

/// The right tables, put to the wrong use.
void addMisusesOfViterbi(const Posed& posed, const Outcome& right, std::optional<Cell> at, bool whole,
                         std::vector<Outcome>& all) {
    Outcome summed = named("sum-for-max", solved(posed, HmmTable::alpha, at));
    const std::vector<int> likeliest = std::exchange(summed.path, right.path);
    summed.isAsGood = [](std::span<const int>) { return false; };
    all.push_back(summed);
    if (!whole || at)
        return;
    const std::vector<int> greedy = greedyPath(posed.graph, posed.scores);
    const PathScore score = scorePath(posed.graph, posed.scores, greedy);
    if (sizeOf(greedy) == posed.scores.frames())
        all.push_back({{"greedy"}, "", score.logEnd > logZero ? score.logTotal() : score.logRunning.back(), greedy});
    all.push_back({{"column-best"}, "", right.value, bestOfEach(right.table, posed.scores.frames())});
    all.push_back(
        {{"posterior-for-viterbi"}, "", scorePath(posed.graph, posed.scores, likeliest).logTotal(), likeliest});
    if (right.path.size() < 2)
        return;
    std::vector<int> late = right.path;
    std::vector<int> early = right.path;
    std::copy(right.path.begin(), right.path.end() - 1, late.begin() + 1);
    std::copy(right.path.begin() + 1, right.path.end(), early.begin());
    all.push_back({{"backpointer-shift"}, "", right.value, late});
    all.push_back({{"backpointer-shift"}, "", right.value, early});
    if (right.value < -745) {
        const std::vector<int> path = underflowedPath(posed, right);
        // The last frames before the underflow have so few digits left that they may go any way.
        const auto tail =
            std::ranges::find_if(path.rbegin(), path.rend(), [](int state) { return state != 0; }) - path.rbegin();
        all.push_back({{"underflow"}, "", logZero, path, [tail, frames = path.size()](std::span<const int> given) {
                           return given.size() == frames &&
                                  std::ranges::all_of(given.last(tail * 3 / 4), [](int state) { return state == 0; }) &&
                                  tail > 8;
                       }});
    }
}

void addMisusesOfSums(const Posed& posed, HmmTable table, std::optional<Cell> at, std::vector<Outcome>& all) {
    const Outcome best = solved(posed, HmmTable::delta, at);
    if (table == HmmTable::alpha || (table == HmmTable::gamma && !at))
        all.push_back({{"sum-for-max"}, "", best.value, {}, {}, table == HmmTable::alpha ? best.table : TableRows()});
    if (!at)
        all.push_back({{"posterior-for-viterbi"}, "", notGiven, best.path, best.isAsGood});
    if (table == HmmTable::filtered || table == HmmTable::gamma) {
        all.push_back(named("filtered-for-smoothed",
                            solved(posed, table == HmmTable::gamma ? HmmTable::filtered : HmmTable::gamma, at)));
        all.back().value = at ? all.back().value : notGiven;
    }
}

std::vector<Outcome> othersOf(const HmmQuestion& question, EndRule rule, int rows) {
    // A forward table's first rows do not depend on the later frames, and nearly every mistake shows in its first rows.
    const bool forward =
        question.table == HmmTable::delta || question.table == HmmTable::alpha || question.table == HmmTable::filtered;
    SeriesRef series = question.observations;
    // Nor, where every state leads to every other, does γ depend on frames that are far enough on.
    const bool forgets = question.table == HmmTable::gamma && (question.model->transitions.array() > 0).all();
    const int needed = rows + (forward ? 0 : handCells);
    if (rows > 0 && (forward || forgets) && needed < series->frames())
        series = std::make_shared<const Series>(Series{series->values.topRows(needed), {}, series->words});
    Misreader misreader(*question.model, rule, series);
    const std::vector<Misreading> misreadings = misreader.all();
    std::vector<Outcome> all(misreadings.size());
    parallelFor(sizeOf(all), series->frames() > handCells ? 0 : 1, [&](int k) {
        const Misreading& misreading = misreadings[k];
        Outcome& outcome = all[k];
        outcome = solved(misreading.posed, question.table, question.at);
        outcome.ids = misreading.id.empty() ? std::vector<std::string>() : std::vector{misreading.id};
        outcome.remark = misreading.remark;
        // Rounding may move a number, but a path is right or it is not.
        outcome.isAsGood = misreading.id.empty() ? nullptr : outcome.isAsGood;
    });
    if (question.table == HmmTable::delta)
        addMisusesOfViterbi(misreader.right(), solved(misreader.right(), question.table, question.at), question.at,
                            rows == 0, all);
    else
        addMisusesOfSums(misreader.right(), question.table, question.at, all);
    return all;
}

} // namespace

Answers answersTo(const HmmQuestion& question) {
    const Posed posed = Misreader::pose(*question.model, question.endRule, question.observations);
    Answers answers{.rows = posed.scores.frames(),
                    .columns = posed.scores.states(),
                    .fillsBackwards = question.table == HmmTable::beta,
                    .right = solved(posed, question.table, question.at),
                    .others = [question](int rows) { return othersOf(question, question.endRule, rows); },
                    .mayBeSkipped = [reach = Reach(posed.graph, posed.scores.frames())](
                                        Cell cell) { return !reach.possible(cell.frame, cell.state); }};
    if (answers.rows * answers.columns <= handCells && question.endRule == EndRule::exit)
        answers.compounds = [question] {
            std::vector<Outcome> all = othersOf(question, EndRule::final, 0);
            std::erase_if(all, [](const Outcome& outcome) {
                return outcome.ids.empty() || outcome.ids.front() == "no-exit" || outcome.ids.front() == "any-end";
            });
            for (Outcome& outcome : all)
                outcome.ids.emplace_back("no-exit");
            return all;
        };
    return answers;
}

} // namespace trellis
