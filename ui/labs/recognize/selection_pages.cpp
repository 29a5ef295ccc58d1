#include "ui/labs/recognize/run.h"

#include "ui/lesson/parts/layout.h"
#include "ui/lesson/working.h"

namespace trellis::recognize_lab {
namespace {

/// One curve over the number of states, and its column of the table.
struct Term {
    Text name;
    Ink ink;
    double (*of)(const Trial&);
};

Text logL() {
    return "ln " + italic("L");
}

/// The last is the one that decides.
std::vector<Term> termsFor(Selector selector) {
    const Term own{logL(), Ink::output, [](const Trial& t) { return t.logLikelihood; }};
    if (selector == Selector::cv)
        return {{"trained on", Ink::output, [](const Trial& t) { return t.logLikelihood / t.folds; }},
                {"held out", Ink::best, [](const Trial& t) { return t.heldOut; }}};
    if (selector == Selector::bic)
        return {{"−2 " + logL(), Ink::output, [](const Trial& t) { return -2 * t.logLikelihood; }},
                {italic("p") + " ln " + italic("N"), Ink::transition, [](const Trial& t) { return t.penalty(); }},
                {"BIC", Ink::best, [](const Trial& t) { return t.bic(); }}};
    if (selector == Selector::dic)
        return {own,
                {"others", Ink::transition, [](const Trial& t) { return t.others; }},
                {"DIC", Ink::best, [](const Trial& t) { return t.dic(); }}};
    return {own};
}

Text amount(double value) {
    return std::isnan(value)   ? Text("none")
           : std::isinf(value) ? logNumber(value)
                               : fixed(value, std::abs(value) < 1000 ? 1 : 0);
}

Working workingOf(const Trial& trial, Selector selector) {
    const ParameterCount& p = trial.parameters;
    if (selector == Selector::cv)
        return {
            equation(fmt::format("mean held-out ln L over {}", counted(trial.folds, "fold")),
                     amount(trial.heldOut).bold()),
            trial.folds < 2
                ? "One example cannot be both trained on and held out, so the word keeps the constant number of states."
                : "Each fold is scored by a model trained without it. Where that falls while the fit to the training "
                  "frames rises, the model overfits."};
    if (selector == Selector::bic)
        return {
            equation("BIC = −2 " + logL() + " + " + italic("p") + " ln " + italic("N") + " = " +
                         amount(-2 * trial.logLikelihood).in(Ink::output) + " + " +
                         Text(fmt::format("{} × ln {}", p.total(), trial.frames)).in(Ink::transition),
                     amount(trial.bic()).bold()),
            "The lowest wins. " + italic("p") +
                fmt::format(
                    " counts what this topology leaves free: {} for the start, {} for the arcs and {} for the outputs.",
                    p.starts, p.arcs, p.outputs)};
    if (selector == Selector::dic)
        return {equation("DIC = " + logL() + " − mean " + logL() +
                             " of the other words = " + amount(trial.logLikelihood).in(Ink::output) + " − (" +
                             amount(trial.others).in(Ink::transition) + ")",
                         amount(trial.dic()).bold()),
                "The highest wins: a model should fit its own word, and fit the other words badly."};
    return {equation(logL(), amount(trial.logLikelihood).bold()),
            "More states nearly always fit the training frames better, so the fit cannot choose. The constant selector "
            "does not try."};
}

} // namespace

Frame selectorPage(const RecognizeRun& run, const View& view) {
    const auto selector = static_cast<Selector>(view.cursor.part);
    const std::vector<Trial>& trials = run.study().ofWord->trials;
    const std::vector<Term> terms = termsFor(selector);
    const int shown = view.cursor.column + 1;
    const int chosen = shown == sizeOf(trials) && !view.blank ? bestTrial(trials, selector) : -1;
    const auto statesOf = [&](int k) { return trials[k].model->states(); };

    Chart chart{
        {.range = {statesOf(0) - 0.5, statesOf(sizeOf(trials) - 1) + 0.5}, .label = "states", .wholeNumbers = true}};
    TableFigure table{{"states"}, std::vector<TableFigure::Row>(shown), 0};
    for (int k = 0; k < shown; ++k)
        table.rows[k] = {{marked(std::to_string(statesOf(k)), k == chosen)}, {"trial", view.cursor.part, k}};
    Extent extent;
    for (const Term& term : terms) {
        const bool decides = &term == &terms.back();
        const bool isHidden = decides && view.blank;
        Chart::Curve curve{.ink = term.ink, .dashed = !decides};
        for (int k = 0; k < sizeOf(trials); ++k) {
            const double value = term.of(trials[k]);
            extent.add(value);
            if (k < shown)
                table.rows[k].cells.push_back(isHidden ? Text() : marked(amount(value), decides && k == chosen));
            if (k >= shown || !std::isfinite(value) || isHidden)
                continue;
            curve.points.push_back({1.0 * statesOf(k), value});
            chart.markers.push_back({.at = curve.points.back(),
                                     .ink = term.ink,
                                     .tag = table.rows[k].tag,
                                     .hollow = !decides,
                                     .large = decides && k == chosen});
        }
        chart.curves.push_back(std::move(curve));
        chart.legend.push_back(term.name.in(term.ink));
        table.header.push_back(term.name.in(term.ink));
    }
    chart.y.range = extent.roomy();
    const std::string name = selectorNames.at(view.cursor.part);
    Frame frame{.title = "How many states for " + inQuotes(run.study().word) + "? " + capitalised(name),
                .result = chosen < 0 ? "" : counted(statesOf(chosen), "state"),
                .figure = beside({{std::move(chart), 1.5}, {std::move(table)}})};
    const int worked = chosen < 0 ? shown - 1 : chosen;
    Working working = workingOf(trials[worked], selector);
    working.formula = quiet(counted(statesOf(worked), "state") + ":  ") + working.formula;
    setWorking(frame, working);
    if (chosen >= 0 && selector != run.setup().selector)
        frame.offers = {{"Use it", {"use", view.cursor.part}}};
    return frame;
}

Frame shapesPage(const RecognizeRun& run, const View& view) {
    constexpr std::array names{"chain", "skips", "loop"};
    const WordStudy& study = *run.study().ofWord;
    const bool judged = study.heldOut.array().isFinite().any() && !view.blank;
    int bestShape = -1;
    int bestSize = -1;
    if (judged)
        study.heldOut.maxCoeff<Eigen::PropagateNumbers>(&bestShape, &bestSize);
    Chart chart{{.range = {-0.3, sizeOf(mixturesCompared) - 0.7}, .label = "Gaussians in a state"}};
    for (const int size : mixturesCompared)
        chart.x.names.push_back(std::to_string(size));
    TableFigure table{{"shape", "Gaussians", "trained on", "held out"}};
    Extent extent;
    for (int shape = 0; shape < sizeOf(names); ++shape) {
        Chart::Curve trained{.ink = inkOfState(shape), .dashed = true};
        Chart::Curve heldOut{.ink = trained.ink};
        for (int size = 0; size < sizeOf(mixturesCompared); ++size) {
            const bool isBest = shape == bestShape && size == bestSize;
            trained.points.push_back({1.0 * size, study.trained(shape, size)});
            extent.add(study.trained(shape, size));
            extent.add(study.heldOut(shape, size));
            if (judged && std::isfinite(study.heldOut(shape, size))) {
                heldOut.points.push_back({1.0 * size, study.heldOut(shape, size)});
                chart.markers.push_back(
                    {.at = heldOut.points.back(), .ink = heldOut.ink, .tag = {"shape", shape, size}, .large = isBest});
            }
            table.rows.push_back(
                {{Text(names.at(shape)).in(trained.ink), chart.x.names[size], logNumber(study.trained(shape, size)),
                  judged ? marked(logNumber(study.heldOut(shape, size)), isBest) : Text()},
                 {"shape", shape, size}});
        }
        chart.curves.insert(chart.curves.end(), {trained, heldOut});
    }
    chart.y.range = extent.roomy();
    return {.title = "Which shape for " + inQuotes(study.word) + "?",
            .result =
                judged ? fmt::format("{}, {}", names.at(bestShape), counted(mixturesCompared.at(bestSize), "Gaussian"))
                       : "",
            .figure = beside({{std::move(chart), 1.25, quiet("ln L a frame: trained on (dashed) and held out")},
                              {std::move(table)}}),
            .formula = judged ? equation("best held-out " + logL() + " a frame",
                                         logNumber(study.heldOut(bestShape, bestSize)).bold())
                              : Text("Which would do best on new examples?"),
            .sentence = "A richer model fits its training frames better; the gap to the held-out ones is its "
                        "overfitting. It takes two examples to tell."};
}

Frame tablePage(const RecognizeRun& run) {
    const Study& study = run.study();
    const int total = study.data->heldOutWords();
    const int columns = sizeOf(courseSelectors);
    const auto best = std::ranges::max_element(study.table);
    TableFigure table{.header = {"features"}, .large = true};
    for (const Selector selector : courseSelectors)
        table.header.emplace_back(selectorNames.at(static_cast<int>(selector)));
    for (int row = 0; row < sizeOf(study.tableRows); ++row) {
        std::vector<Text> names;
        for (const FeatureSet set : study.tableRows[row])
            names.emplace_back(nameOf(set));
        std::vector cells{joined(names, " and ")};
        for (int cell = row * columns; cell < (row + 1) * columns; ++cell)
            cells.push_back(cell < sizeOf(study.table)
                                ? marked(std::to_string(study.table[cell]), study.table[cell] == *best)
                                      .tagged({"cell", row, cell % columns})
                                : quiet("·"));
        table.rows.push_back({std::move(cells)});
    }
    const bool isWhole = sizeOf(study.table) == columns * sizeOf(study.tableRows);
    Frame frame{
        .title = "Which features, and which selector?",
        .result = study.table.empty() ? "" : outOf(*best, total) + (isWhole ? " at best" : " so far"),
        .figure = {std::move(table), 1, quiet(fmt::format("words right of {}, with the course's models", total))},
        .formula = study.folds ? "The settings in force get " + outOf(study.correct(), total) : "Training…",
        .sentence = "Click a number to use its settings. The best of many scores on one test set flatters its winner: "
                    "choose by cross-validation."};
    if (run.setup().table == Switch::off && !isWhole)
        frame.offers = {{"Work out the table", {"run table"}}};
    return frame;
}

} // namespace trellis::recognize_lab
