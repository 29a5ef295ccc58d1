#include "ui/labs/quiz/topics.h"

#include "core/dtw/dtw.h"
#include "core/random.h"
#include "ui/labs/quiz/draft.h"
#include "ui/lesson/parts/model_figure.h"

namespace trellis::quiz_lab {
namespace {

/// Two states that each lead to both, or the lecture's chain of three with an exit.
HmmRef handModel(bool chain, int symbols, Random& random) {
    const int states = chain ? 3 : 2;
    Hmm model{"model", std::vector<std::string>(states),
              chain ? Vector(Vector::Unit(states, 0)) : tenths(states, random), Matrix::Zero(states, states),
              Vector::Zero(states)};
    LookupOutputs outputs{.values = Matrix(states, symbols)};
    for (int symbol = 1; symbol <= symbols; ++symbol)
        outputs.symbols.push_back(numberSymbol(symbol));
    for (int state = 0; state < states; ++state) {
        Vector ways = Vector::Zero(states + 1);
        ways.segment(chain ? state : 0, 2) = tenths(2, random);
        model.setLeaving(state, ways);
        outputs.values.row(state) = tenths(symbols, random).transpose();
    }
    model.outputs = std::move(outputs);
    return std::make_shared<const Hmm>(std::move(model));
}

Handover onModel(const char* lab, bool chain, int frames, const Cursor& cursor, Random& random) {
    const Models models{handModel(chain, 3, random)};
    return {"A practice question",
            lab,
            {{"models", models}, {"observations", wholeNumbers(frames, 1, 3, random)}},
            {cursor}};
}

Draft viterbiDraft(bool chain, Random& random) {
    return {{.title = "The best path",
             .task = std::string("Find the most probable path, and its probability. ") +
                     (chain ? "The exit counts." : "It may end in either state."),
             .hints = {"Work from left to right: each node needs only the column before it.",
                       "Keep each node's best way in, times its output. At the end, trace the winners back."},
             .source = onModel("viterbi", chain, chain ? 5 : 4, {"result"}, random)},
            bestPathName(),
            Blank::Kind::states,
            {"greedy", "sum-for-max", "no-first-emission", "previous-observation"}};
}

Draft sumDraft(Topic topic, Random& random) {
    if (topic == Topic::forward)
        return {
            {.title = "The forward algorithm",
             .task = "Find the probability of the observations, summed over all paths that end anywhere.",
             .hints = {"Begin with the start probability times the output, for each state.",
                       "Add up the ways into a node, then multiply by its output. At the end, add up the last column."},
             .source = onModel("posterior", false, 3, {"total"}, random)},
            italic("P") + "(" + italic("O") + ")",
            {},
            {"sum-for-max", "no-first-emission", "previous-observation", "transposed"}};
    if (topic == Topic::backward) {
        const int state = random.below(2);
        return {{.title = "The backward algorithm",
                 .task = "Find the probability of the later observations, given " + stateLabel(state) + " at " +
                         italic("t") + " = 1.",
                 .hints = {"Work from right to left. In the last column every β is 1.",
                           "Add up, over the next states: the transition, times the next frame's output, times its β."},
                 .source = onModel("posterior", false, 3, {"backward", 0, 0, state}, random),
                 .about = fmt::format("beta 1 {}", state + 1)},
                "β" + sub("1") + "(" + stateLabel(state) + ")",
                {},
                {"previous-observation", "transposed"}};
    }
    return {{.title = "Filtering",
             .task = "Find the belief in S1 at " + italic("t") + " = 2, from the first two observations alone.",
             .hints = {"The third observation plays no part.",
                       "Predict along the transitions, weigh by the output, and divide by the sum."},
             .source = onModel("posterior", false, 3, {"belief", 0, 1, 2}, random),
             .about = "filtered 2 1"},
            "belief",
            {},
            {"filtered-for-smoothed", "previous-observation", "transposed"}};
}

Draft warpDraft(bool banded, Random& random) {
    const SeriesRef x = wholeNumbers(banded ? 6 : 5, 0, 9, random);
    Draft draft{
        {.title = banded ? "Warping within a band" : "Dynamic time warping",
         .task = "Find the cheapest path and its cost. A cell costs |" + italic("x") + " − " + italic("y") +
                 "|, and a diagonal step counts once.",
         .hints =
             {banded ? "Begin at the lower left, and keep out of the hatched cells."
                     : "Begin at the lower left, with that cell's own cost.",
              "Each cell is its own cost plus the least of the cells to its left, below it and diagonally before it."},
         .source = {"A practice question",
                    "dtw",
                    {{"x", x},
                     {"y", wholeNumbers(banded ? 6 : 4, 0, 9, random)},
                     {"cost", Choice{static_cast<int>(Cost::absolute)}},
                     {"band", banded ? Numbers{1} : Numbers()}},
                    {{"result"}}}},
        "cost",
        Blank::Kind::cells,
        {"dtw-greedy", "dtw-no-first-cell"}};
    draft.toTellApart.emplace_back(banded ? "dtw-band" : "dtw-zero-border");
    return draft;
}

Draft trainingDraft(Random& random) {
    const Models model{handModel(false, 2, random)};
    const Examples examples{{"first", "", wholeNumbers(2, 1, 2, random)},
                            {"second", "", wholeNumbers(2, 1, 2, random)}};
    return {{.title = "A Baum-Welch update",
             .task = "After one update on both examples, what is the probability of staying in S1?",
             .hints = {"Each example has four paths. Find each path's share of its example's probability.",
                       "Divide the expected number of steps from S1 to S1 by the expected number of steps out of S1."},
             .source = {"A practice question",
                        "train",
                        {{"model", model},
                         {"sequences", std::make_shared<const Examples>(examples)},
                         {"iterations", Numbers{1}}},
                        {.cursor = {"train", 0, 0, 1}, .selection = {"arc", 1, 0, 0}}},
             .about = "transition 1 1"},
            italic("a") + sub("1→1"),
            {},
            {"hard-counts", "joined-sequences"}};
}

Draft draftOf(Topic topic, int index, Random& random) {
    switch (topic) {
    case Topic::viterbi: return viterbiDraft(index % 2 == 0, random);
    case Topic::posterior: return sumDraft(static_cast<Topic>(static_cast<int>(Topic::forward) + index % 3), random);
    case Topic::dtw:
    case Topic::band: return warpDraft(topic == Topic::band, random);
    case Topic::train: return trainingDraft(random);
    default: return topic >= Topic::decode ? laterDraft(topic, index, random) : sumDraft(topic, random);
    }
}

} // namespace

Vector tenths(int count, Random& random) {
    Vector shares = Vector::Ones(count);
    const Vector leaning = Vector::NullaryExpr(count, [&](int) { return std::pow(random.uniform(), 2); });
    for (int k = count; k < 10; ++k)
        shares[random.pick(leaning)] += 1;
    return shares / 10;
}

SeriesRef wholeNumbers(int count, int low, int high, Random& random) {
    std::vector<double> values(count);
    std::ranges::generate(values, [&] { return low + random.below(high - low + 1); });
    return std::make_shared<const Series>(seriesOf(values));
}

Question practiceQuestion(Topic topic, int index, std::uint64_t seed, int round) {
    Random random(seed, (static_cast<std::uint64_t>(round) << 32U) + index + 1);
    while (true) {
        Draft draft = draftOf(topic, index, random);
        Question& question = draft.question;
        work(question, {.threads = 1, .answerOnly = true});
        askForAnswer(question, draft.name, draft.path);
        if (!std::ranges::all_of(draft.toTellApart, [&](const std::string& id) {
                return std::ranges::count(question.wrong, id, &WrongAnswer::id) > 0;
            }))
            continue;
        // Only the one that is kept needs its steps.
        question.blanks.clear();
        work(question, {.threads = 1});
        askForAnswer(question, draft.name, draft.path);
        std::ranges::stable_partition(question.wrong, [&](const WrongAnswer& wrong) {
            return std::ranges::count(draft.toTellApart, wrong.id) > 0;
        });
        question.hints.back() = question.worked->show(question.source.view).formula;
        return question;
    }
}

} // namespace trellis::quiz_lab
