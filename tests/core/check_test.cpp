#include "core/check/hmm_answers.h"
#include "core/check/table_verdict.h"
#include "core/check/training_answers.h"
#include "core/check/warp_answers.h"
#include "core/formats/given_number.h"
#include "core/hmm/forward_backward.h"
#include "core/random.h"
#include "tests/support/fixtures.h"

#include <numbers>

namespace trellis::test {

class CheckTest : public QObject {
    Q_OBJECT

    using Kind = Verdict::Kind;

    static HmmQuestion signProblem(const std::vector<double>& samples = {7, 2, 2, -7, -8, -4, -5}) {
        return {std::make_shared<const Hmm>(signModel(0.6, 1.5)), shared(seriesOf(samples)), EndRule::exit};
    }

    static Verdict said(const Answers& answers, const std::string& number, const std::vector<int>& path = {}) {
        return judge(answers, number.empty() ? std::nullopt : std::optional(must(parseGivenNumber(number))), path);
    }

    static bool names(const Verdict& verdict, const std::string& id) {
        return std::ranges::count(verdict.matches, id) > 0;
    }

    /// How often each mistake showed in a three-digit answer or a path, and how often it was then named.
    struct Tally {
        std::map<std::string, std::pair<int, int>> counts;

        void add(const Answers& answers) {
            const auto typed = [&](double value) {
                return std::isnan(value) ? "" : fmt::format("{:.2e}", answers.areLogs ? std::exp(value) : value);
            };
            QCOMPARE(said(answers, typed(answers.right.value), answers.right.path).kind, Kind::right);
            for (const Outcome& wrong : answers.others(0)) {
                const bool valueShows = std::abs(wrong.value - answers.right.value) >
                                        0.02 * (answers.areLogs ? 1 : std::abs(answers.right.value));
                const bool pathShows =
                    !wrong.path.empty() && answers.right.isAsGood && !answers.right.isAsGood(wrong.path);
                if (wrong.ids.empty() || std::isinf(wrong.value) || !(valueShows || pathShows))
                    continue;
                auto& [shown, named] = counts[wrong.ids.front()];
                ++shown;
                named += names(said(answers, typed(wrong.value), wrong.path), wrong.ids.front()) ? 1 : 0;
            }
            if (answers.areLogs) {
                auto& [shown, named] = counts["log-base"];
                ++shown;
                named +=
                    names(said(answers, fmt::format("{:.3f}", answers.right.value / std::numbers::ln10)), "log-base")
                        ? 1
                        : 0;
            }
        }
    };

    static SeriesRef noisyLevels(int frames, Random& random) {
        std::vector<double> samples(frames);
        for (int frame = 0; frame < frames; ++frame)
            samples[frame] = std::round(5 - 10.0 * frame / (frames - 1) + 2.5 * random.normal());
        return shared(seriesOf(samples));
    }

    static void addTraining(const Hmm& start, Random& random, Tally& tally) {
        const Corpus corpus = must(corpusOf({{"a", "", noisyLevels(7, random)}, {"b", "", noisyLevels(6, random)}}));
        const Recipe recipe{.floor = Vector::Constant(1, 1e-3), .updates = 1};
        const auto ways =
            waysToTrain(must(train(must(beginTraining(start, {}, corpus, recipe)), corpus, recipe)), corpus, recipe);
        tally.add(answersTo(ways, false, [](const Trained& way) { return way.model.transitions(2, 2); }));
        tally.add(answersTo(ways, false, [](const Trained& way) {
            return std::get<GaussianOutputs>(way.model.outputs).mixtures[0][0].deviation(0);
        }));
    }

private Q_SLOTS:
    /// The figures were worked out apart from this program.
    static void namesTheMistakesOfTheWorkedProblem() {
        const Answers answers = answersTo(signProblem());
        QCOMPARE(said(answers, "1.96e-9", {0, 1, 1, 2, 2, 2, 2}).kind, Kind::right);
        QCOMPARE(said(answers, "-20.05").kind, Kind::right);
        for (const auto& [number, id] : {std::pair{"3.75e-14", "greedy"},
                                         {"3.51e-9", "sum-for-max"},
                                         {"3.94e-10", "variance-as-std"},
                                         {"7.19e-10", "std-as-variance"},
                                         {"9.22e-5", "no-gaussian-constant"},
                                         {"1.62e-8", "no-first-emission"},
                                         {"1.19e-9", "previous-observation"},
                                         {"4.89e-10", "stay-leave-swapped"}})
            QVERIFY2(said(answers, number).kind == Kind::mistake && names(said(answers, number), id), id);
        for (const auto& [number, id] : {std::pair{"9.78e-9", "no-exit"}, {"-8.71", "log-base"}})
            QVERIFY2(said(answers, number).kind == Kind::convention && names(said(answers, number), id), id);
        QVERIFY(names(said(answers, "1.96e-9", {0, 0, 0, 2, 2, 2, 2}), "column-best"));
        QVERIFY(names(said(answers, "", {0, 0, 0, 1, 2, 2, 2}), "greedy"));
        QCOMPARE(said(answers, "6.66e-7").kind, Kind::unknown);
    }

    static void namesTheMistakesOfTheWorkedWarp() {
        const Answers answers = answersTo(
            WarpProblem{shared(seriesOf({4, 3, 3, 0, 0, 1, 7})), shared(seriesOf({3, 7, 0, 5, 5, 0})), Cost::absolute},
            Normalisation::none);
        QCOMPARE(said(answers, "17").kind, Kind::right);
        for (const auto& [number, id] : {std::pair{"27", "dtw-greedy"},
                                         {"13", "dtw-zero-border"},
                                         {"16", "dtw-no-first-cell"},
                                         {"75", "dtw-cost"},
                                         {"8.66", "dtw-cost"},
                                         {"19", "dtw-steps"},
                                         {"1.31", "dtw-normalised"}})
            QVERIFY2(names(said(answers, number), id), id);
    }

    static void everyMistakeIsNamedOnFreshProblems() {
        Tally tally;
        Random random(2027);
        for (int trial = 0; trial < 200; ++trial) {
            const auto model =
                std::make_shared<const Hmm>(signModel(0.3 + 0.1 * random.below(6), 1.5 + 0.5 * random.below(4)));
            HmmQuestion question{model, noisyLevels(6 + random.below(4), random), EndRule::exit};
            tally.add(answersTo(question));
            question.table = HmmTable::gamma;
            question.at = {2, 1};
            tally.add(answersTo(question));
            const auto shares = [&](int) {
                return Vector(Vector::NullaryExpr(3, [&](int) { return 0.1 + random.uniform(); }));
            };
            Matrix rows(7, 3);
            for (int row = 0; row < rows.rows(); ++row)
                rows.row(row) = shares(row).transpose();
            rows = rows.array().colwise() / rows.rowwise().sum().array();
            std::vector<double> symbols(6);
            std::ranges::generate(symbols, [&] { return 1 + random.below(3); });
            tally.add(answersTo({std::make_shared<const Hmm>(
                                     discreteModel(rows.row(6).transpose(), rows.topRows(3), rows.middleRows(3, 3))),
                                 shared(seriesOf(symbols))}));
            tally.add(answersTo({model, shared(seriesOf({5, 4, 1, 0, 1.0 * random.below(3)})), EndRule::exit}));
            tally.add(answersTo(WarpProblem{noisyLevels(8, random),
                                            noisyLevels(7, random),
                                            Cost::absolute,
                                            &stepPatterns().front(),
                                            {.radii = {2}}},
                                Normalisation::none));
            addTraining(*model, random, tally);
        }
        QCOMPARE(tally.counts.size(), 26U); // all but underflow, which needs a long sequence
        for (const auto& [id, count] : tally.counts)
            QVERIFY2(count.second >= 0.95 * count.first,
                     fmt::format("{}: {} of {}", id, count.second, count.first).c_str());
    }

    static void numbersAsPeopleTypeThem() {
        for (const char* typed : {"1.42e-5", "1.42 x 10^-5", "1,42E-05", "1.42×10⁻⁵", "1.42*10**-5", "0.0000142",
                                  "142/10000000", "P = 0.142 * 0.01^2"})
            CHECK_NEAR(must(parseGivenNumber(typed)).value, 1.42e-5, 1e-12);
        CHECK_NEAR(must(parseGivenNumber("1e-2000")).logMagnitude, -2000 * std::numbers::ln10, 1e-12);
        for (const char* typed : {"", "abc", "1/0", "1..2", "2 x"})
            QVERIFY2(!parseGivenNumber(typed), typed);
    }

    static void blocksOfRowsAreTheRowsOneByOne() {
        Random random(1);
        const HmmQuestion question = signProblem();
        const ForwardBackward sums(must(stateGraph(*question.model, EndRule::exit)),
                                   must(FrameScores::make(question.model->outputs, noisyLevels(5000, random))));
        using enum ForwardBackward::Table;
        for (const int frame : {2400, 2471, 2599}) {
            QVERIFY(sums.logRows(alpha, 2400, 200).row(frame - 2400).isApprox(sums.logAlpha(frame).transpose(), 1e-10));
            QVERIFY(sums.logRows(beta, 2400, 200).row(frame - 2400).isApprox(sums.logBeta(frame).transpose(), 1e-10));
            QVERIFY(sums.logRows(gamma, 2400, 200).row(frame - 2400).isApprox(sums.logGamma(frame).transpose(), 1e-10));
        }
    }

    /// The tables are filled here by the plain loop that a student writes.
    static void findsTheFirstWrongCellOfATable() {
        Random random(3);
        HmmQuestion question = signProblem();
        question.observations = noisyLevels(600, random);
        const FrameScores scores = must(FrameScores::make(question.model->outputs, question.observations));
        const auto filled = [&](bool sums, bool scales) {
            Matrix table(scores.frames(), 3);
            for (int frame = 0; frame < scores.frames(); ++frame) {
                for (int to = 0; to < 3; ++to) {
                    const Vector ways = frame == 0 ? Vector::Constant(1, question.model->start[to])
                                                   : Vector(table.row(frame - 1).transpose().cwiseProduct(
                                                         question.model->transitions.col(to)));
                    table(frame, to) = (sums ? ways.sum() : ways.maxCoeff()) * std::exp(scores.column(frame)[to]);
                }
                table.row(frame) /= scales ? table.row(frame).sum() : 1;
            }
            return table;
        };
        const auto verdictOn = [&](const Matrix& table) {
            return must(judgeTable(answersTo(question), {table, 0, 1e-9}));
        };
        QCOMPARE(verdictOn(filled(false, true)).kind, Kind::right);
        QCOMPARE(verdictOn(filled(false, true).transpose()).kind, Kind::right);
        QVERIFY(names(verdictOn(filled(false, false)), "underflow"));
        QVERIFY(names(verdictOn(filled(true, true)), "sum-for-max"));
        Matrix logs = filled(false, true).unaryExpr([](double value) { return std::log10(value); });
        QCOMPARE(verdictOn(logs).kind, Kind::convention);
        logs(300, 1) += 0.5;
        QVERIFY(verdictOn(logs).kind == Kind::unknown && verdictOn(logs).place == (Cell{300, 1}));
    }
};

TRELLIS_SUITE(CheckTest)

} // namespace trellis::test

#include "check_test.moc"
