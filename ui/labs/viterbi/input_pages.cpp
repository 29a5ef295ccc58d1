#include "ui/labs/viterbi/pages.h"

#include "ui/labs/viterbi/working.h"
#include "ui/lesson/parts/model_figure.h"
#include "ui/lesson/parts/series_figure.h"

namespace trellis::viterbi_lab {
namespace {

constexpr int mostUnrolledFrames = 9;

Text indexed(const char* letter, const std::string& index) {
    return italic(letter) + sub(index);
}

} // namespace

Frame modelsPage(const ViterbiRun& run, int model) {
    const Models& models = run.setup().models;
    Frame frame{.title = "The model " + inQuotes(run.name(model)),
                .figure = modelFigure(models, model, run.observations())};
    std::vector<int> shown{model};
    if (run.showsModelsTogether()) {
        shown = {0, 1};
        frame.title = "The models";
        Split both{.sideBySide = true};
        for (const int index : shown) {
            both.parts.push_back(modelFigure(models, index, run.observations()));
            both.parts.back().title = Text(inQuotes(run.name(index))).bold();
            both.parts.back().weight = models[index]->states();
        }
        frame.figure = {std::move(both)};
    }
    std::vector<Text> durations;
    for (const int index : shown) {
        const int state = (models[index]->states() - 1) / 2;
        const double stay = models[index]->transitions(state, state);
        durations.push_back(
            (shown.size() > 1 ? inQuotes(run.name(index)) + " stays in " : "A visit stays in ") + stateLabel(state) +
            " for " +
            equation("1 / (1 − " + number(stay).in(Ink::transition).tagged({"arc", index, state, state}) + ")",
                     number(models[index]->expectedDuration(state)).bold()));
    }
    frame.formula = joined(durations, ";   ") + " frames";
    frame.sentence =
        "Arcs set how long a state lasts on average; outputs, what it tends to show. Drag or double-click any number.";
    return frame;
}

Frame unrolledPage(const ViterbiRun& run, const View& view, int model) {
    const Decoding& decoding = run.decoding(model);
    const Domain domain = domainOf(view);
    const bool filled = decoding.hasPath() && !view.blank;
    const int frames = std::min(decoding.frames(), mostUnrolledFrames);
    const auto factor = [&](const std::vector<double>& logs, int frame) {
        return filled ? domain.value(logs[frame]) : Text();
    };
    GraphFigure net{.columns = frames, .rows = 2};
    for (int frame = 0; frame < frames; ++frame) {
        const int hidden = 2 * frame;
        const std::string index = std::to_string(frame + 1);
        net.vertices.push_back({frame, 0, indexed("X", index),
                                filled ? Text(stateLabel(decoding.best.path[frame])).in(Ink::best).bold() : Text()});
        net.vertices.push_back({frame, 1, indexed("E", index), frameText(run.observations(), frame), {}, true});
        net.links.push_back(
            {frame == 0 ? GraphFigure::outside : hidden - 2, hidden, factor(decoding.bestScore.logArcs, frame)});
        net.links.push_back({.from = hidden,
                             .to = hidden + 1,
                             .label = factor(decoding.bestScore.logOutputs, frame),
                             .ink = Ink::output});
    }
    const bool cut = frames < decoding.frames();
    if (cut || decoding.endRule == EndRule::exit)
        net.links.push_back({2 * frames - 2, GraphFigure::outside,
                             cut      ? "…"
                             : filled ? domain.value(decoding.bestScore.logEnd)
                                      : Text()});
    const Text p = italic("P");
    return {
        .title = inQuotes(run.name(model)) + " unrolled as a Bayes net",
        .result = bestPathResult(decoding, domain),
        .figure = {std::move(net)},
        .formula = p + "(" + italic("X") + ", " + italic("E") +
                   ") = " + (p + "(" + indexed("X", "1") + ")").in(Ink::transition) + " × ∏ " +
                   (p + "(" + indexed("X", "t") + " | " + indexed("X", "t−1") + ")").in(Ink::transition) + " × ∏ " +
                   (p + "(" + indexed("E", "t") + " | " + indexed("X", "t") + ")").in(Ink::output) +
                   (decoding.endRule == EndRule::exit ? " × " + Text("exit").in(Ink::transition) : Text()),
        .sentence =
            filled
                ? "Here a circle is a frame, not a state: X is hidden and E is seen. The numbers follow the best path."
                : "Here a circle is a frame, not a state: X is hidden and E is seen."};
}

Frame observationsPage(const ViterbiRun& run) {
    const Series& series = run.observations();
    const bool summed = series.dimension() == 1 && series.words.empty() &&
                        kindOf(run.setup().models.front()->outputs) != OutputKind::discrete;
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

} // namespace trellis::viterbi_lab
