#include "ui/lesson/parts/hmm_pages.h"

#include "ui/lesson/parts/model_figure.h"
#include "ui/lesson/parts/series_figure.h"

#include <algorithm>
#include <numbers>

namespace trellis {

Frame modelsPage(const HmmSetup& setup, const std::vector<int>& shown) {
    const Models& models = setup.models;
    Frame frame{.title = "The model " + inQuotes(models[shown.front()]->name),
                .figure = modelFigure(models, shown.front(), *setup.observations)};
    if (shown.size() > 1) {
        frame.title = "The models";
        Split both{.sideBySide = true};
        for (const int index : shown) {
            both.parts.push_back(modelFigure(models, index, *setup.observations));
            both.parts.back().title = Text(inQuotes(models[index]->name)).bold();
            both.parts.back().weight = models[index]->states();
        }
        frame.figure = {std::move(both)};
    }
    std::vector<Text> durations;
    for (const int index : shown) {
        const int state = (models[index]->states() - 1) / 2;
        const double stay = models[index]->transitions(state, state);
        durations.push_back(
            (shown.size() > 1 ? inQuotes(models[index]->name) + " stays in " : "A visit stays in ") +
            stateLabel(state) + " for " +
            equation("1 / (1 − " + number(stay).in(Ink::transition).tagged({"arc", index, state, state}) + ")",
                     number(models[index]->expectedDuration(state)).bold()));
    }
    frame.formula = joined(durations, ";   ") + " frames";
    frame.sentence =
        "Arcs set how long a state lasts on average; outputs, what it tends to show. Drag or double-click any number.";
    return frame;
}

Frame observationsPage(const HmmSetup& setup) {
    const Series& series = *setup.observations;
    const bool summed = series.dimension() == 1 && series.words.empty() &&
                        kindOf(setup.models.front()->outputs) != OutputKind::discrete;
    constexpr int mostListed = 16;
    std::vector<Text> values;
    for (int frame = 0; frame < std::min(series.frames(), mostListed / std::min(series.dimension(), 4)); ++frame)
        values.push_back(frameText(series, frame).tagged({"sample", 0, frame}));
    if (sizeOf(values) < series.frames())
        values.emplace_back("…");
    return {
        .title = "The observations",
        .figure = seriesFigure(series, 0, {.summed = summed}),
        .formula = italic("O") + " = " + joined(values, ",  "),
        .sentence =
            summed
                ? "The models see only the upper values. Read as changes, they add up to the height below. Drag either."
                : "This is all that the models see. Which state produced each frame is hidden."};
}

void showProblem(const HmmTrellis& trellis, bool showsTrellis, Frame& frame) {
    const std::string name = inQuotes(trellis.model->name);
    frame.result = Text(trellis.needed.empty() ? "no answer" : "a value is missing").in(Ink::warning);
    frame.offers.clear();
    if (trellis.needed.empty()) {
        frame.formula = Text(name + " cannot be run").in(Ink::warning).bold();
        frame.sentence = trellis.problem.value_or(Problem()).message() + ".";
    } else {
        const Cell cell = trellis.needed.front();
        frame.formula = (outputSymbol(*trellis.observations, cell.frame, cell.state) + " = ?").in(Ink::warning).bold();
        frame.sentence = "The table of " + name + " has no value for this, and a complete path needs it at " +
                         italic("t") + " = " + grouped(cell.frame + 1) +
                         (showsTrellis ? ". Double-click a ? to type one." : ".");
        frame.offers.push_back({"Fill in from neighbours", {"fill table"}});
    }
    const auto* lookup = std::get_if<LookupOutputs>(&trellis.model->outputs);
    if (lookup != nullptr && lookup->numbers() &&
        (!trellis.needed.empty() || trellis.problem.value_or(Problem()).place.starts_with("frame")))
        frame.offers.push_back({"Switch to Gaussians", {"use gaussians"}});
}

Text endConvention(EndRule rule) {
    constexpr std::array rules{"exit included", "end in a final state, no exit factor", "end in any state"};
    return Text(rules.at(static_cast<int>(rule))).tagged({"end"});
}

TimeFigure observedFigure(const HmmSetup& setup, int mostFeatures) {
    TimeFigure figure{.frames = setup.observations->frames()};
    for (int feature = 0; feature < std::min(mostFeatures, setup.observations->dimension()); ++feature)
        figure.tracks.emplace_back(signalTrack(*setup.observations, 0, feature));
    figure.hasExitColumn =
        std::ranges::any_of(setup.models, [&](const HmmRef& model) { return setup.endRule(*model) == EndRule::exit; });
    return figure;
}

std::vector<TrellisTrack::Row> stateRows(const Hmm& model) {
    std::vector<TrellisTrack::Row> rows(model.states());
    for (int state = 0; state < model.states(); ++state)
        rows[state] = {stateLabel(state), stateName(model, state)};
    return rows;
}

TrellisNode bareNode(const HmmTrellis& trellis, Cell cell, const Tag& tag) {
    if (!trellis.reach.reachable(cell.frame, cell.state))
        return {TrellisNode::Kind::unreachable, {}, tag};
    if (std::ranges::binary_search(trellis.needed, cell))
        return {TrellisNode::Kind::missing, Text("?").bold().in(Ink::warning), tag};
    return {trellis.reach.canFinish(cell.frame, cell.state) ? TrellisNode::Kind::open : TrellisNode::Kind::deadEnd,
            {},
            tag};
}

Figure withGivens(Figure blank, const HmmTrellis& trellis) {
    constexpr int mostStates = 5;
    constexpr int mostFrames = 12;
    if (!trellis.hasTrellis || trellis.states() > mostStates || trellis.frames() > mostFrames)
        return blank;
    const Hmm& model = *trellis.model;
    const bool exits = trellis.endRule == EndRule::exit;
    TableFigure arcs{{"", "start"}};
    TableFigure outputs{{"output"}};
    for (int frame = 0; frame < trellis.frames(); ++frame)
        outputs.header.push_back(italic("t") + " = " + grouped(frame + 1));
    for (int state = 0; state < model.states(); ++state) {
        arcs.header.emplace_back("to " + stateLabel(state));
        arcs.rows.push_back({{Text(stateLabel(state)).bold(), number(model.start[state]).in(Ink::transition)}});
        const Vector leaving = model.leaving(state);
        for (const double probability : leaving.head(model.states() + (exits ? 1 : 0)))
            arcs.rows.back().cells.push_back(number(probability).in(Ink::transition));
        outputs.rows.push_back({{Text(stateLabel(state)).bold()}});
        for (int frame = 0; frame < trellis.frames(); ++frame)
            outputs.rows.back().cells.push_back(trellis.scores.isGiven(frame, state)
                                                    ? fromLog(trellis.scores.column(frame)[state]).in(Ink::output)
                                                    : Text());
    }
    if (exits)
        arcs.header.emplace_back("exit");
    const double across = sizeOf(arcs.header);
    blank.weight = 1;
    return {Split{false,
                  {std::move(blank),
                   {Split{true, {{std::move(arcs), across}, {std::move(outputs), 1.25 * (trellis.frames() + 1)}}},
                    0.09 * (model.states() + 1.5)}}}};
}

std::vector<TrellisEdge> exitEdges(const HmmTrellis& trellis, int model, Domain domain) {
    std::vector<TrellisEdge> edges;
    for (int state = 0; state < trellis.states() && trellis.endRule == EndRule::exit; ++state)
        if (const double logExit = trellis.graph.logEnd[state];
            logExit > logZero && trellis.reach.reachable(trellis.frames() - 1, state))
            edges.push_back({state,
                             TrellisEdge::Kind::plain,
                             domain.value(logExit),
                             {"edge", model, trellis.frames(), state, state}});
    return edges;
}

Text widestNumber(double logLeast, Domain domain) {
    const auto eights = [](double magnitude) {
        return std::string(std::clamp<std::size_t>(fmt::formatted_size("{:.0f}", magnitude), 2, 9), '8');
    };
    const double depth = 1.1 * std::abs(logLeast);
    return domain.logs ? Text("−" + eights(depth) + ".88")
                       : Text("8.88") + "×10" + super("−" + eights(depth / std::numbers::ln10));
}

} // namespace trellis
