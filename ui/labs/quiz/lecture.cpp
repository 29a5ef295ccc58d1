#include "ui/labs/quiz/topics.h"

#include "core/hmm/viterbi.h"
#include "ui/labs/catalogue.h"
#include "ui/labs/quiz/figures.h"
#include "ui/lesson/lesson.h"
#include "ui/lesson/parts/hmm_pages.h"
#include "ui/lesson/parts/model_figure.h"

#include <fmt/ranges.h>

#include <numbers>

namespace trellis::quiz_lab {
namespace {

constexpr int signI = 0;
constexpr int signWe = 1;

std::shared_ptr<const HmmSetup> signs(const char* lesson = "i-or-we") {
    return std::dynamic_pointer_cast<const HmmSetup>(readLessonFile(examplePath(lesson), catalogue()).value().setup);
}

Blank tickIf(bool right, const Tag& at = {}) {
    return {Blank::Kind::tick, {}, right ? ticked : "", at};
}

Figure stacked(std::vector<Figure> parts, const std::vector<double>& weights) {
    for (int k = 0; k < sizeOf(parts); ++k)
        parts[k].weight = weights[k];
    return {Split{false, std::move(parts)}};
}

HmmRef letterModel(const char* name, double outer, double inner) {
    Hmm model = *signs()->models.front();
    model.name = name;
    model.stateNames.assign(3, "");
    model.outputs = GaussianOutputs{{{gaussian1d(outer, 1)}, {gaussian1d(inner, 1)}, {gaussian1d(outer, 1)}}};
    return std::make_shared<const Hmm>(std::move(model));
}

Question letters() {
    constexpr int side = 5;
    static const std::vector<std::pair<std::string, std::string>> bitmaps{{"H", "#...##...#######...##...#"},
                                                                          {"I", "#####..#....#....#..#####"},
                                                                          {"T", "#####..#....#....#....#.."},
                                                                          {"square", "######...##...##...######"}};
    const Models models{letterModel("A", 5, 1.5), letterModel("B", 1.5, 5)};
    Question question{.title = "Letters, column by column",
                      .task = "Each column gives its number of dark squares. Model A expects high, low, high, and B "
                              "low, high, low. Which fits?",
                      .hints = {"Count the dark squares in each column, from the left.",
                                "A model stretches to any width, so only the order of high and low matters."}};
    std::vector<Text> working;
    for (const auto& [name, bits] : bitmaps) {
        std::vector<double> counts(side);
        for (int k = 0; k < side * side; ++k)
            counts[k % side] += bits[k] == '#' ? 1 : 0;
        const auto series = std::make_shared<const Series>(seriesOf(counts, "dark"));
        const HmmRef best = std::ranges::max(models, {}, [&](const HmmRef& model) {
            return viterbi(stateGraph(*model, EndRule::exit).value(), FrameScores::make(model->outputs, series).value())
                .logProbability;
        });
        question.blanks.push_back({Blank::Kind::choice, name, best->name, {}, {"A", "B"}});
        working.emplace_back(fmt::format("{} reads {}: {}", name, fmt::join(counts, " "), best->name));
        question.source = {
            "The " + name + ", column by column", "viterbi", {{"models", models}, {"observations", series}}};
    }
    question.hints.back() = joined(working, ".  ") + ".";
    question.figure = [](const Attempt& attempt) {
        Split row{true};
        for (int k = 0; k < sizeOf(bitmaps); ++k)
            row.parts.push_back(
                {MatrixFigure{std::vector<std::string>(side), std::vector<std::string>(side),
                              [k](int y, int x) {
                                  return (bitmaps[k].second[y * side + x] == '#' ? 0.88 : 0.02) + 0.12 * ((x + y) % 2);
                              },
                              [](int, int) { return Text(); }, [k](int, int) { return Tag{"blank", k}; }, Ink::text},
                 1, bitmaps[k].first + ": model " + attempt.shown(k)});
        return Figure{std::move(row)};
    };
    return question;
}

Figure signalChart(const std::vector<double>& values, Ink ink, const Text& title, const Tag& tag) {
    const double reach = 1.2 * std::abs(std::ranges::max(values, {}, [](double value) { return std::abs(value); }));
    Chart chart{
        .x = {.range = {0, 1.0 * sizeOf(values)}, .hasTicks = false},
        .y = {.range = {-reach, reach}, .hasTicks = false},
        .curves = {{.points = {{0, 0}, {1.0 * sizeOf(values), 0}}, .ink = Ink::muted, .thin = true}, {.ink = ink}},
        .surface = tag};
    for (int t = 0; t < sizeOf(values); ++t)
        chart.curves.back().points.push_back({t + 0.5, values[t]});
    return {std::move(chart), 1, title};
}

Question derivatives() {
    constexpr int period = 32;
    constexpr std::array listed{2, 0, 3, 1};
    const std::array<std::pair<const char*, double (*)(int)>, 4> shapes{
        {{"ramp", [](int t) { return 1.0 * t - period; }},
         {"square", [](int t) { return (t + period / 4) % period < period / 2 ? 1.0 : -1.0; }},
         {"cosine", [](int t) { return std::cos(2 * std::numbers::pi * t / period); }},
         {"triangle", [](int t) { return std::abs(t % period - period / 2.0) - period / 4.0; }}}};
    const std::vector<std::string> names{"a", "b", "c", "d"};
    Question question{
        .title = "Heights and their changes",
        .task = "Match each " + italic("y") + " with its Δ" + italic("y") + ", the change from one frame to the next.",
        .hints = {
            "Look at where each height rises, falls and stays level.",
            "The change is positive on the way up, zero on the level, and a spike at a jump.",
            "A ramp gives a constant, a square wave spikes, a cosine minus a sine, and a triangle a square wave."}};
    std::vector<std::vector<double>> heights;
    std::vector<std::vector<double>> changes(shapes.size());
    for (int k = 0; k < sizeOf(shapes); ++k) {
        std::vector<double>& values = heights.emplace_back();
        for (int t = 0; t <= 2 * period; ++t)
            values.push_back(shapes.at(k).second(t));
        const Matrix deltas = deltasOf(seriesOf(values)).values;
        changes[listed.at(k)].assign(deltas.data(), deltas.data() + deltas.size());
        question.blanks.push_back({Blank::Kind::choice, shapes.at(k).first, names[listed.at(k)], {}, names});
    }
    question.figure = [=, blanks = question.blanks](const Attempt& attempt) {
        Split top{true};
        Split bottom{true};
        for (int k = 0; k < sizeOf(heights); ++k) {
            top.parts.push_back(
                signalChart(heights[k], Ink::transition, blanks[k].name + " → " + attempt.shown(k), {"link", k}));
            bottom.parts.push_back(
                signalChart(changes[k], Ink::output, Text(names[k]).bold() + ":  Δ" + italic("y"), {"option", k}));
        }
        return stacked({{std::move(top)}, {std::move(bottom)}}, {1, 1});
    };
    return question;
}

Question difference() {
    const auto both = signs();
    const Hmm& first = *both->models[signI];
    const Hmm& second = *both->models[signWe];
    Question question{
        .title = "What tells “I” from “we”?",
        .task = "Tick everything in which the two models differ.",
        .hints =
            {"Compare the models one state at a time.",
             "A state has its outputs, and its chance of staying, which sets how long it lasts.",
             "The signs rise and fall alike. Only the middle state differs, in its outputs and in how long it lasts."},
        .source = {"The two signs",
                   "viterbi",
                   {{"models", both->models}, {"observations", both->observations}},
                   {{"models"}}}};
    const auto outputsOf = [](const Hmm& model, int state) {
        return Vector(std::get<LookupOutputs>(model.outputs).values.row(state).unaryExpr([](double value) {
            return std::fmax(0, value);
        }));
    };
    for (const bool ofOutputs : {true, false})
        for (int state = 0; state < first.states(); ++state)
            question.blanks.push_back(tickIf(ofOutputs
                                                 ? outputsOf(first, state) != outputsOf(second, state)
                                                 : first.expectedDuration(state) != second.expectedDuration(state)));
    question.figure = [both](const Attempt& attempt) {
        return stacked({modelsPage(*both, {signI, signWe}).figure,
                        tickBoxes({"outputs", "duration"}, {"S1", "S2", "S3"}, attempt)},
                       {2.8, 1});
    };
    return question;
}

/// A question on one sign's trellis.
struct OnTrellis {
    OnTrellis(Question words, int sign, const Cursor& cursor, const char* lesson = "i-or-we")
        : question(std::move(words)) {
        const auto both = signs(lesson);
        trellis = trellisOf(*both, both->models[sign]);
        trellis.findPossibleNodes();
        question.source = {question.title,
                           "viterbi",
                           {{"models", Models{trellis.model}}, {"observations", trellis.observations}},
                           {cursor}};
        work(question);
    }

    /// The trellis with its blanks, under what they are read from.
    Question under(const Figure& givens) {
        question.figure = [givens, run = question.worked, blanks = question.blanks](const Attempt& attempt) {
            return stacked(
                {givens, trellisWithBlanks(run->show({.cursor = {"result"}, .blank = true}).figure, blanks, attempt)},
                {1, 2.1});
        };
        return question;
    }

    Question question;
    HmmTrellis trellis;
};

Question possibleNodes() {
    OnTrellis on(
        {.title = "Where can “I” be at the end?",
         .task = "Tick the states that a complete path can be in at " + italic("t") + " = 7 and at " + italic("t") +
                 " = 6.",
         .hints = {"Begin with the last frame, and look for the exit.",
                   "A node is possible if an arc leads from it to a possible node, or out of the model.",
                   "Only S3 has an exit, so the path ends there. S2 and S3 lead to S3 in one step; S1 does not."}},
        signI, {"possible"});
    for (const int frame : {5, 6})
        for (int state = 0; state < on.trellis.states(); ++state)
            on.question.blanks.push_back(tickIf(on.trellis.reach.possible(frame, state), {"node", 0, frame, state}));
    return on.under(arcsFigure(*on.trellis.model, 0));
}

Question outputsAt(int sign, const std::vector<Cell>& cells) {
    OnTrellis on({.title = sign == signI ? "Outputs of “I”" : "Outputs of “we”",
                  .task = "Fill in the output probability of each marked node.",
                  .hints = {"Above each node stands the observation of its frame.",
                            "An output depends on the state and the observation alone: look up that row and column."}},
                 sign, {"outputs", 0, cells.front().frame, cells.front().state});
    std::vector<Text> working;
    for (const auto [frame, state] : cells) {
        const double log = on.trellis.scores.column(frame)[state];
        on.question.blanks.push_back(
            {Blank::Kind::number, {}, fmt::format("{:.4g}", std::exp(log)), {"node", 0, frame, state}});
        working.push_back(outputSymbol(*on.trellis.observations, frame, state) + " = " + fromLog(log));
    }
    on.question.hints.back() = joined(working, ",   ");
    const auto& lookup = std::get<LookupOutputs>(on.trellis.model->outputs);
    TableFigure table{{"Δ" + italic("y")}};
    for (const double symbol : lookup.numbers().value_or(std::vector<double>()))
        table.header.push_back(number(symbol));
    for (int state = 0; state < on.trellis.states(); ++state) {
        table.rows.push_back({{Text(stateLabel(state)).bold()}});
        for (const double value : lookup.values.row(state))
            table.rows.back().cells.push_back(std::isnan(value) ? Text() : number(value).in(Ink::output));
    }
    return on.under({std::move(table)});
}

Question possibleArcs() {
    OnTrellis on({.title = "The transitions of “we”",
                  .task = "The sign rises (S1), holds (S2) and falls (S3). Tick every transition that its model needs.",
                  .hints = {"Each motion can last for several frames, and none is skipped or done again.",
                            "From left to right: a state leads to itself and to the next.",
                            "As for “I”: S1 to S1 or S2, S2 to S2 or S3, and S3 to S3 or the exit."}},
                 signWe, {"transitions"});
    for (int state = 0; state < on.trellis.states(); ++state)
        for (const double probability : on.trellis.model->leaving(state))
            on.question.blanks.push_back(tickIf(probability > 0));
    on.question.figure = [model = on.trellis.model](const Attempt& attempt) {
        const int states = model->states();
        GraphFigure sketch{states, 1};
        for (int state = 0; state < states; ++state) {
            sketch.vertices.push_back({state, 0, Text(stateLabel(state)).bold(), stateName(*model, state)});
            for (int to = 0; to <= states; ++to)
                if (const int blank = state * (states + 1) + to; !attempt.entries[blank].empty())
                    sketch.links.push_back(
                        {.from = state, .to = to == states ? GraphFigure::outside : to, .ink = attempt.inks[blank]});
        }
        return stacked({{std::move(sketch)},
                        tickBoxes({"from S1", "from S2", "from S3"}, {"to S1", "to S2", "to S3", "exit"}, attempt)},
                       {1.2, 1});
    };
    return on.question;
}

Question arcProbabilities() {
    constexpr int frame = 3;
    OnTrellis on({.title = "What each edge is worth",
                  .task = "Fill in the probability of each marked edge in the trellis of “we”.",
                  .hints = {"Each edge of the trellis is an arc of the model, taken at one moment.",
                            "A level edge is a state's loop, and a sloping one the arc to the next state."}},
                 signWe, {"transitions"});
    std::vector<Text> working;
    for (int to = 0; to < on.trellis.states(); ++to) {
        for (const Arc& arc : on.trellis.graph.into[to]) {
            on.question.blanks.push_back({Blank::Kind::number,
                                          stateLabel(arc.from) + "→" + stateLabel(to),
                                          fmt::format("{:.4g}", std::exp(arc.logWeight)),
                                          {"edge", 0, frame, arc.from, to}});
            working.push_back(stateLabel(arc.from) + " to " + stateLabel(to) + ": " + fromLog(arc.logWeight));
        }
    }
    on.question.hints.back() = joined(working, ",   ");
    return on.under(arcsFigure(*on.trellis.model, 0));
}

Question bestPath(const char* title, int sign, const char* lesson) {
    OnTrellis on({.title = title,
                  .task = "Find the most probable path, and its probability. The exit counts.",
                  .hints = {"Follow the largest outputs first, and then ask whether another path could beat that one.",
                            "Multiply the path's transitions and outputs, and last the exit probability."}},
                 sign, {"result"}, lesson);
    askForAnswer(on.question, bestPathName(), Blank::Kind::states);
    on.question.hints.back() = on.question.worked->show(on.question.source.view).formula;
    return on.question;
}

} // namespace

Question lectureQuiz(int index) {
    switch (index + 1) {
    case 1: return letters();
    case 2: return derivatives();
    case 3: return difference();
    case 4: return possibleNodes();
    case 5: return outputsAt(signI, {{4, 0}, {4, 1}, {4, 2}});
    case 6: return possibleArcs();
    case 7: return arcProbabilities();
    case 8: return outputsAt(signWe, {{1, 1}, {2, 1}, {3, 1}, {4, 1}});
    case 9: return bestPath("The best path of “we”", signWe, "i-or-we");
    case 10: return bestPath("A longer pause, under “I”", signI, "i-or-we-longer");
    default: return bestPath("A longer pause, under “we”", signWe, "i-or-we-longer");
    }
}

} // namespace trellis::quiz_lab
