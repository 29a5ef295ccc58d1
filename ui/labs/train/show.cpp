#include "ui/labs/train/picture.h"
#include "ui/labs/train/working.h"
#include "ui/lesson/parts/hmm_pages.h"
#include "ui/lesson/parts/model_figure.h"

namespace trellis::train_lab {
namespace {

using Kind = Moment::Kind;

Figure weighted(Figure figure, double weight) {
    figure.weight = weight;
    return figure;
}

/// The model over the examples, with a chart in the corner.
Figure board(const TrainRun& run, const Picture& picture, std::optional<int> focus, const Tag& chosen, Figure corner) {
    const int states = run.study().start->states();
    const Figure model{
        Split{true, {weighted(picture.arcs(), std::clamp(0.15 * states + 0.3, 0.5, 1.0)), picture.outputs(chosen)}},
        run.plotted().size() == 2 ? 1.7 : 1.3};
    return {Split{false, {model, {Split{true, {weighted(picture.strips(focus), 2.9), std::move(corner)}}}}}};
}

Text titleOf(const Moment& moment, Method method) {
    const int updates = moment.iteration().updates;
    const bool soft = method == Method::baumWelch;
    switch (moment.kind) {
    case Kind::start: return method == Method::boundaries ? "Split each example" : "The start";
    case Kind::expectation:
        return fmt::format("{} {}: {}", soft ? "E step" : "Alignment", updates + 1,
                           soft ? "share out the frames" : "follow the best paths");
    case Kind::update: return fmt::format("{} {}: refit the model", soft ? "M step" : "Update", updates);
    case Kind::split: return "Split a Gaussian in each state";
    case Kind::arcs: return fmt::format("Pass {}: transitions from durations", updates + 1);
    case Kind::outputs: return fmt::format("Pass {}: means and widths", updates + 1);
    case Kind::test: return fmt::format("Pass {}: test each boundary", updates + 1);
    default: return moment.training->stop == Stop::unfinished ? "Training…" : "The trained model";
    }
}

Text likelihoodText(Method method, const Iteration& iteration) {
    return equation(likelihoodSymbol(method), logNumber(iteration.logLikelihood));
}

Frame trainingPage(const TrainRun& run, const View& view) {
    const Moment moment = run.momentOf(view);
    const Method method = run.setup().method;
    const Picture picture(run, moment, moment.kind == Kind::start && !run.setup().byHand() ? editable : learnedNow);
    const Narrator narrator(run, moment, picture.shares());
    auto [working, focus] = narrator.step();
    if (const auto chosen = narrator.selected(view.selection)) {
        working = *chosen;
        focus = view.selection.kind == "frame" ? std::optional(view.selection.a) : std::nullopt;
    }
    const Figure curve = view.blank
                             ? Figure{Text()}
                             : Figure{likelihoodChart(moment), 1, likelihoodSymbol(method).in(Ink::best), "likelihood"};
    Frame frame{.title = titleOf(moment, method),
                .result = likelihoodText(method, moment.iteration()).in(Ink::best),
                .figure =
                    board(run, picture, focus,
                          view.selection || moment.kind != Kind::update ? view.selection : narrator.mostMoved(), curve),
                .movesSlowly = moment.kind != Kind::test};
    setWorking(frame, working);
    if (moment.kind == Kind::test)
        frame.ask = {.prompt = "Does the frame move or stay?",
                     .words = moment.iteration().tests[moment.tests - 1].moves()
                                  ? std::vector<std::string>{"move", "moves", "it moves", "m"}
                                  : std::vector<std::string>{"stay", "stays", "it stays", "s"}};
    if (moment.kind == Kind::start && run.setup().byHand())
        frame.result = {};
    if (view.blank) {
        frame.result = {};
        setWorking(frame,
                   {"The next model = ?", "Share the frames out among the states, then refit every arc and output."});
    }
    if (moment.kind == Kind::start && !(run.setup().model.empty() && run.setup().boundaries.empty()))
        frame.offers.push_back({"Start from the data alone", {"forget start"}});
    if (moment.kind != Kind::test && (moment.kind != Kind::start || !run.setup().byHand()))
        frame.offers.push_back({"Use model ▾", {"use"}});
    return frame;
}

Frame bothPage(const TrainRun& run, int index) {
    Split sides{.sideBySide = true};
    std::vector<Picture> pictures;
    int updates = 0;
    for (const Training& training : run.study().hardAndSoft) {
        const bool soft = !pictures.empty();
        const Moment moment{Kind::result, &training, std::min(index, sizeOf(training.iterations) - 1)};
        const Picture& picture = pictures.emplace_back(run, moment, onlyShown, sizeOf(pictures));
        updates = std::max(updates, moment.iteration().updates);
        const bool done = moment.index + 1 == sizeOf(training.iterations) && training.stop == Stop::converged;
        sides.parts.push_back(
            {Split{false, {weighted(picture.outputs(), 1.25), picture.strips({})}}, 1,
             Text(soft ? "Soft: Baum-Welch" : "Hard: Viterbi training").bold() + "    " +
                 likelihoodText(soft ? Method::baumWelch : Method::viterbi, moment.iteration()).in(Ink::best) +
                 Text(done ? "    done" : "").in(Ink::muted)});
    }
    int cell = 0;
    (pictures[0].shares() - pictures[1].shares()).rowwise().squaredNorm().maxCoeff(&cell);
    int state = 0;
    pictures[0].shares().row(cell).maxCoeff(&state);
    const double softShare = pictures[1].shares()(cell, state);
    const Training& hard = run.study().hardAndSoft.front();
    const std::vector<int>& starved = hard.iterations[std::min(index, sizeOf(hard.iterations) - 1)]->unvisited;
    const std::string sentence =
        !starved.empty() ? "No best path visits " + stateLabel(starved.front()) +
                               ", so hard training never refits it. In soft training every state gets some share."
        : softShare > 0.95 ? "Where one path is far likelier than all others, the two agree on every frame."
        : softShare < 0.05
            ? "They have parted: hard training believed an early best path, and has fitted its model to that."
            : "Hard training believes the one best path. Soft training weighs every path, and keeps its doubts.";
    for (Figure& side : sides.parts)
        std::get<StripsFigure>(std::get<Split>(side.content).parts.back().content).focus = cell;
    return {.title = index == 0 ? "Hard and soft, from the same start"
                                : "Hard and soft, after " + counted(updates, "update"),
            .figure = {std::move(sides)},
            .formula = "The marked frame's share in " + inItsInk(state) + ":   hard " + Text("1").bold() + ",   soft " +
                       number(softShare).bold(),
            .sentence = sentence,
            .movesSlowly = true};
}

/// Every start's climb, on a scale that shows where they end.
Chart restartsChart(const TrainRun& run, int shown) {
    const std::vector<Training>& starts = run.study().starts;
    Range ends{infinity, -infinity};
    double lowest = infinity;
    int longest = 1;
    Chart chart;
    for (int k = 0; k < sizeOf(starts); ++k) {
        // The one on show goes last, and so on top.
        const int start = (shown + 1 + k) % sizeOf(starts);
        Chart::Curve curve = likelihoodChart({Kind::result, &starts[start]}).curves.front();
        curve = {.points = curve.points,
                 .ink = start == shown ? Ink::best : Ink::text,
                 .thin = start != shown,
                 .strength = start == shown ? 1 : 0.4,
                 .part = {"climb", start}};
        const Point end = curve.points.back();
        ends = {std::min(ends.low, end.y), std::max(ends.high, end.y)};
        lowest = std::min(lowest, curve.points[std::min<std::size_t>(1, curve.points.size() - 1)].y);
        longest = std::max(longest, starts[start].last().updates);
        chart.curves.push_back(std::move(curve));
        chart.markers.push_back({.at = end,
                                 .ink = start == shown ? Ink::best : Ink::muted,
                                 .tag = {"start number", start},
                                 .large = start == shown});
    }
    const double depth = std::max({ends.size(), (ends.high - lowest) / 3, 1e-2});
    chart.x = {{0, 1.05 * longest}, "updates", true, true};
    chart.y = {{ends.low - depth / 2, ends.high + depth / 6}};
    return chart;
}

Frame restartPage(const TrainRun& run, const View& view, const Cursor& cursor) {
    const std::vector<Training>& starts = run.study().starts;
    const int shown = cursor.phase == "best" ? run.bestStart() : cursor.column;
    const Moment moment = run.momentOf(view);
    const Picture picture(run, moment, learnedNow);
    const Method method = run.setup().method;
    const double shortfall = starts[run.bestStart()].last().logLikelihood - moment.iteration().logLikelihood;
    const double alike = sameOptimum * run.corpus().starts.back();
    const auto equals = std::ranges::count_if(starts, [&](const Training& t) {
        return std::abs(t.last().logLikelihood - moment.iteration().logLikelihood) <= alike;
    });
    Frame frame{
        .title = cursor.phase == "best" ? fmt::format("The best of {} starts", starts.size())
                 : shown == 0           ? "Your own start"
                                        : fmt::format("Random restart {}", shown),
        .result = likelihoodText(method, moment.iteration()).in(Ink::best),
        .figure = board(run, picture, {}, view.selection,
                        {restartsChart(run, shown), 1.5, likelihoodSymbol(method).in(Ink::best) + " from each start",
                         "likelihood"}),
        .formula =
            fmt::format("{} of {} starts end{} this high", equals, starts.size(), equals == 1 ? "s" : "") +
            (shortfall > alike ? ", " + logNumber(shortfall).bold() + " below the best" : Text(", and none higher")),
        .sentence = moment.training->stop != Stop::converged ? stopSentence(*moment.training, run.study().recipe)
                    : shortfall > alike
                        ? "No small change improves this model, so training stays here: a local optimum."
                        : "Each start climbs its own hill. More starts make the highest likelier to be "
                          "found, but never certain.",
        .offers = {{"Use model ▾", {"use"}}},
        .movesSlowly = true};
    if (shown > 0)
        frame.offers.insert(frame.offers.begin(), {"Watch it learn", {"watch", shown}});
    if (const auto chosen = Narrator(run, moment, picture.shares()).selected(view.selection))
        setWorking(frame, *chosen);
    return frame;
}

Frame problemPage(const TrainRun& run) {
    const TrainSetup& setup = run.setup();
    Frame frame{.title = "The start",
                .result = Text("cannot be trained").in(Ink::warning),
                .figure = {Text("Change the examples or the start under Editors, or undo.").in(Ink::muted)},
                .formula = Text("Training cannot begin").in(Ink::warning).bold(),
                .sentence = capitalised(run.status().error().message()) + "."};
    if (!setup.model.empty())
        frame.figure = modelFigure(setup.model, 0, *setup.sequences->front().series);
    if (!setup.model.empty() || !setup.boundaries.empty())
        frame.offers.push_back({"Start from the data alone", {"forget start"}});
    return frame;
}

std::vector<Text> conventionsOf(const TrainRun& run) {
    constexpr std::array methods{"Baum-Welch", "Viterbi training", "by hand"};
    const Corpus& corpus = run.corpus();
    std::vector<Text> conventions{corpus.description(),
                                  Text(methods.at(static_cast<int>(run.setup().method))).tagged({"method"}),
                                  endConvention(run.study().recipe.endRule)};
    if (const int drawn = corpus.exampleOf(corpus.watched.back()) + 1; sizeOf(corpus.watched) < corpus.starts.back())
        conventions.emplace_back(
            "drawn: " + (drawn < corpus.examples() ? fmt::format("the first {} ", drawn) : "") +
            (run.study().frameStride > 1 ? fmt::format("at 1 frame in {}", grouped(run.study().frameStride)) : ""));
    else if (std::holds_alternative<GaussianOutputs>(run.study().start->outputs))
        conventions.emplace_back(run.plotted().size() == 2 ? "ellipses at 2σ" : "curves scaled to their frames");
    return conventions;
}

} // namespace

Frame TrainRun::show(const View& view) const {
    if (!study_.status)
        return problemPage(*this);
    const Cursor cursor = timeline_.cursorAt(timeline_.stepOf(view.cursor));
    const bool restarts = cursor.phase == "restart" || cursor.phase == "best";
    Frame frame = view.blank               ? trainingPage(*this, view)
                  : cursor.phase == "both" ? bothPage(*this, cursor.column)
                  : restarts               ? restartPage(*this, view, cursor)
                                           : trainingPage(*this, view);
    frame.conventions = conventionsOf(*this);
    if (plotted().size() == 2 && corpus().frames->dimension() > 2)
        frame.offers.insert(frame.offers.begin(), {"Features ▾", {"features"}});
    if (!study_.isComplete)
        frame.offers = {{"Stop here", {"stop"}}};
    return frame;
}

} // namespace trellis::train_lab
