#include "ui/labs/generate/run.h"

#include "core/hmm/paths.h"
#include "ui/lesson/parts/gaussian_figure.h"
#include "ui/lesson/parts/layout.h"
#include "ui/lesson/parts/model_figure.h"
#include "ui/lesson/parts/series_figure.h"
#include "ui/lesson/parts/warp_figure.h"
#include "ui/lesson/working.h"

#include <numeric>

namespace trellis::generate_lab {
namespace {

/// The dummy start, and the first `shown` states with their arcs.
GraphFigure boxcarGraph(const Hmm& model, int shown, bool hasStart) {
    GraphFigure graph{model.states() + 1};
    for (int state = 0; state < model.states(); ++state) {
        graph.vertices.push_back({state + 1, 0, stateLabel(state), {}, {}, false, inkOfState(state)});
        const double stay = model.transitions(state, state);
        if (stay > 0)
            graph.links.push_back({state, state, state < shown ? number(stay) : Text(), {}, state < shown ? stay : 0});
        graph.links.push_back({state,
                               state + 1 < model.states() ? state + 1 : GraphFigure::outside,
                               state < shown ? number(1 - stay) : Text(),
                               {},
                               0.2});
    }
    if (hasStart) {
        graph.vertices.push_back({0, 0, "S0"});
        graph.links.push_back({model.states(), 0, "1", {}, 1});
    }
    return graph;
}

Text wayName(const Hmm& model, int way) {
    return way == model.states() ? "exit" : stateLabel(way);
}

/// The ways out laid end to end, and where the draw fell.
Figure drawBar(const Hmm& model, const Vector& ways, double draw, bool blank) {
    Chart chart{{{0, 1}}, {.range = {0, 1.9}, .hasTicks = false}};
    double edge = 0;
    for (int way = 0; way < ways.size(); ++way) {
        const double share = ways[way] / ways.sum();
        if (share > 0) {
            chart.bricks.push_back(
                {{edge, edge + share}, {0, 1}, way == model.states() ? Ink::muted : inkOfState(way), {"way", way}});
            chart.legend.push_back(wayName(model, way).in(way == model.states() ? Ink::muted : inkOfState(way)).bold());
        }
        edge += share;
    }
    chart.legend.resize(std::min<std::size_t>(chart.legend.size(), 6));
    if (!blank)
        chart.markers = {{.at = {draw, 1.2}, .label = fixed(draw, 3).bold(), .stem = true}};
    return {std::move(chart), 0.5, {}, "draw"};
}

Chart samplesChart(std::span<const Sample> samples) {
    Extent extent;
    int longest = 1;
    for (const Sample& sample : samples) {
        longest = std::max(longest, sample.series.frames());
        extent.add(sample.series.values.col(0).minCoeff());
        extent.add(sample.series.values.col(0).maxCoeff());
    }
    Chart chart{{.range = {0, longest + 1.0}, .label = "frame", .wholeNumbers = true}, {extent.roomy()}};
    if (const std::vector<std::string>& words = samples.front().series.words; !words.empty())
        chart.y = {.range = {-0.5, sizeOf(words) - 0.5}, .names = words};
    return chart;
}

} // namespace

Chart GenerateRun::signalChart(double frames) const {
    const auto [low, high] = std::ranges::minmax(knots_.levels);
    Chart chart{{.range = {-0.5, std::max(frames, knots_.times.back()) + 2}, .label = "frame", .wholeNumbers = true},
                {roomy({low - 0.08 * (high - low), high + 0.08 * (high - low)})},
                {{.part = {"signal"}}}};
    for (int k = 0; k <= knots_.pieces(); ++k)
        chart.curves[0].points.push_back({knots_.times[k], knots_.levels[k]});
    return chart;
}

Frame GenerateRun::boxcarPage(const View& view) const {
    const int state = view.cursor.column;
    const bool isLast = state == knots_.pieces();
    Chart chart = signalChart(0);
    for (int k = 0; k <= knots_.pieces(); ++k) {
        chart.markers.push_back({.at = chart.curves[0].points[k],
                                 .label = "(" + number(knots_.times[k], 4) + ", " + number(knots_.levels[k]) + ")",
                                 .tag = {"knot", k},
                                 .large = true});
        if (k < knots_.pieces() && k <= state)
            chart.bricks.push_back(
                {{knots_.times[k], knots_.times[k + 1]},
                 {std::min(knots_.levels[k], knots_.levels[k + 1]), std::max(knots_.levels[k], knots_.levels[k + 1])},
                 inkOfState(k),
                 {"box", k}});
    }
    Frame frame{.title = "From a signal to a model",
                .figure = above({{std::move(chart), 1.5, {}, "signal"},
                                 {boxcarGraph(*model_, view.blank ? 0 : state + 1, isLast)}})};
    if (const Tag& visit = view.selection; visit.kind == "visit" && visit.a == state && !isLast) {
        const double stay = model_->transitions(state, state);
        setWorking(frame, {equation(italic("P") + "(" + counted(visit.b, "frame") + ") = " + number(stay) +
                                        super(std::to_string(visit.b - 1)) + " × " + number(1 - stay),
                                    number(durationChance(stay, visit.b)).bold()),
                           "It stays for each frame after the first, and then leaves."});
    } else if (isLast)
        setWorking(
            frame,
            {"the dummy state S0 leads to S1 with probability 1",
             "It has no output. It only says where a path begins, which a list of start probabilities does as well."});
    else
        setWorking(frame, {equation("stay in " + stateLabel(state) + " = 1 − 1 / " + number(knots_.frames(state), 4),
                                    number(model_->transitions(state, state)).bold().in(Ink::transition)),
                           "Leaving one frame in " + number(knots_.frames(state), 4) +
                               " gives that duration on average. Its output is a boxcar: any value between " +
                               number(knots_.levels[state]) + " and " + number(knots_.levels[state + 1]) + " alike."});
    return frame;
}

Frame GenerateRun::drawPage(const View& view) const {
    const Sample& sample = samples_.front();
    const int t = view.cursor.column;
    const bool exits = t == sizeOf(sample.path);
    const int state = exits ? model_->states() : sample.path[t];
    Chart chart = samplesChart({&sample, 1});
    chart.x.range.high = std::min(chart.x.range.high, 201.0);
    chart.curves = {{.ink = Ink::muted, .thin = true}};
    for (int k = 0; k < std::min(view.blank ? t : t + 1, sizeOf(sample.path)); ++k) {
        chart.curves[0].points.push_back({k + 1.0, sample.series.values(k, 0)});
        chart.markers.push_back(
            {.at = chart.curves[0].points.back(), .ink = inkOfState(sample.path[k]), .large = k == t});
    }
    Figure arcs = arcsFigure(*model_, 0);
    if (auto* graph = std::get_if<GraphFigure>(&arcs.content); graph != nullptr && !exits && !view.blank)
        graph->vertices[state].ink = inkOfState(state);
    arcs.weight = 1.4;
    return {.title = "Sample it, draw by draw",
            .figure =
                above({beside({arcs, drawBar(*model_, t == 0 ? model_->start : model_->leaving(sample.path[t - 1]),
                                             sample.draws[t], view.blank)}),
                       {std::move(chart), 1.3, {}, "sample"}}),
            .formula = (t == 0 ? Text("at the start") : "from " + stateLabel(sample.path[t - 1])) + ", a draw of " +
                       fixed(sample.draws[t], 3) + " leads to " + wayName(*model_, state).bold().asResult() +
                       (exits ? Text()
                              : ", which gives " + (sample.series.words.empty()
                                                        ? vectorText(sample.series.values.row(t).transpose())
                                                        : frameText(sample.series, t))
                                                       .in(Ink::output)
                                                       .asResult()),
            .sentence = "The ways out lie end to end, and a number from 0 to 1 picks one. The state then draws its "
                        "output, knowing nothing of the last.",
            .offers = {{"Again", {"again"}}}};
}

Frame GenerateRun::samplesPage() const {
    constexpr int mostShown = 4;
    const auto shown = std::span(samples_).first(std::min(mostShown, sizeOf(samples_)));
    const Chart axes = samplesChart(shown);
    std::vector<Figure> charts;
    for (const Sample& sample : shown) {
        Chart chart = hasSignal() ? signalChart(axes.x.range.high) : axes;
        if (hasSignal())
            chart.curves[0].dashed = true;
        chart.curves.push_back(curveOf(sample.series, Ink::output, hasSignal() ? knots_.times.front() + 0.5 : 1));
        charts.push_back({std::move(chart)});
    }
    const double frames = std::transform_reduce(samples_.begin(), samples_.end(), 0.0, std::plus(),
                                                [](const Sample& sample) { return sizeOf(sample.path); });
    return {.title = hasSignal() ? "Do the samples look like the signal?" : "Samples of " + inQuotes(model_->name),
            .figure = sizeOf(charts) < mostShown
                          ? above(charts)
                          : above({beside({charts[0], charts[1]}), beside({charts[2], charts[3]})}),
            .formula = equation("mean length of " + counted(sizeOf(samples_), "sample"),
                                number(frames / sizeOf(samples_)).bold()) +
                       " frames",
            .sentence = "Each frame is drawn afresh, so nothing keeps it near the last, and durations vary wildly. "
                        "That is fine for recognising, and poor for imitating.",
            .offers = {{"Again", {"again"}}, {"Train on them", {"train"}}}};
}

Frame GenerateRun::durationPage(const View& view) const {
    constexpr int mostBars = 50;
    const int state = view.cursor.column;
    const std::vector<int>& seen = durations_[state];
    const double stay = model_->transitions(state, state) / model_->leaving(state).sum();
    Frame frame{.title = "How long does a visit to " + stateLabel(state) + " last?"};
    if (seen.empty() || stay >= 1) {
        setWorking(frame, {"No visit has ended", "The state is never reached, or never left."});
        return frame;
    }
    const int width = static_cast<int>(4 / (1 - stay) / mostBars) + 1;
    const int bars = std::clamp(static_cast<int>(4 / (1 - stay) / width), 6, mostBars);
    Vector heights = Vector::Zero(bars + 1);
    for (const int frames : seen)
        heights[std::min(bars, (frames - 1) / width)] += 1.0 / width / sizeOf(seen);
    Chart chart{.x = {.range = {0.3, bars * width + 0.7}, .label = "frames", .wholeNumbers = true},
                .y = {roomy({0, 1.1 * std::max(heights.head(bars).maxCoeff(), 1 - stay)})},
                .curves = {{.ink = Ink::best}},
                .legend = {Text(counted(sizeOf(seen), "sampled visit")).in(inkOfState(state)),
                           Text("the geometric law").in(Ink::best)}};
    for (int bar = 0; bar < bars && !view.blank; ++bar) {
        const int middle = bar * width + (width + 1) / 2;
        chart.bricks.push_back(
            {{bar * width + 0.5, (bar + 1) * width + 0.5}, {0, heights[bar]}, inkOfState(state), {"bar", bar}});
        chart.curves[0].points.push_back({1.0 * middle, durationChance(stay, middle)});
        chart.markers.push_back({chart.curves[0].points.back(), Ink::best});
    }
    frame.figure = {std::move(chart)};
    setWorking(frame,
               {italic("P") + "(" + italic("d") + ") = " + number(stay).in(Ink::transition) + super("d−1") + " × " +
                    number(1 - stay).in(Ink::transition) + ";  " +
                    equation("mean = 1 / " + number(1 - stay), number(1 / (1 - stay)).bold()) + ", and sampled " +
                    number(1.0 * std::reduce(seen.begin(), seen.end(), 0.0) / sizeOf(seen)).asResult(),
                "Whatever the mean, the likeliest visit lasts one frame. A real gesture's parts keep much closer to "
                "their usual length."});
    return frame;
}

Frame GenerateRun::sizesPage(const View& view) const {
    const std::vector<Imitation::Size>& sizes = imitation_.sizes;
    const Imitation::Size& own = sizes[view.cursor.column];
    Chart sample = signalChart(1.5 * knots_.times.back());
    sample.curves[0].dashed = true;
    sample.curves.push_back(curveOf(own.sample, Ink::output, knots_.times.front() + 0.5));
    Chart fit{.x = {.range = {0, sizes.back().states + 1.0}, .label = "states", .wholeNumbers = true},
              .curves = {{.ink = Ink::output, .dashed = true}, {.ink = Ink::best}},
              .legend = {Text("trained on").in(Ink::output), Text("held out").in(Ink::best)}};
    Extent extent;
    for (int k = 0; k < sizeOf(sizes); ++k) {
        extent.add(sizes[k].trained);
        extent.add(sizes[k].heldOut);
        if (k > view.cursor.column || view.blank)
            continue;
        fit.curves[0].points.push_back({1.0 * sizes[k].states, sizes[k].trained});
        fit.curves[1].points.push_back({1.0 * sizes[k].states, sizes[k].heldOut});
        fit.markers.push_back(
            {.at = fit.curves[1].points.back(), .ink = Ink::best, .tag = {"size", k}, .large = &sizes[k] == &own});
    }
    fit.y.range = extent.roomy();
    return {.title = "Would more states help?",
            .figure = beside({{std::move(sample), 1.3, quiet("a sample from " + counted(own.states, "state"))},
                              {std::move(fit), 1, quiet("ln L a frame")}}),
            .formula = "trained on " + logNumber(own.trained).in(Ink::output) + ";  " +
                       equation("held out", logNumber(own.heldOut).bold().in(Ink::best)),
            .sentence = &own <= &*std::ranges::max_element(sizes, {}, &Imitation::Size::heldOut)
                            ? "More states make smaller steps, and so far new examples gain too. But a sample is still "
                              "a noisy staircase."
                            : "Now each state is fitted to a frame or two. The model learns its examples by heart, and "
                              "new ones fare worse."};
}

Frame GenerateRun::smoothPage(const View& view) const {
    const bool usesChanges = view.cursor.column == 1;
    const std::vector<Gaussian>& frames = imitation_.frames;
    const double first = knots_.times.front();
    Chart chart = signalChart(first + sizeOf(frames));
    chart.curves.clear();
    for (const Example& example : imitation_.performances) {
        chart.curves.push_back(curveOf(*example.series, Ink::muted, first + 0.5));
        chart.curves.back().thin = true;
    }
    Chart::Curve means{.ink = Ink::output, .dashed = true, .part = {"means"}};
    Chart::Curve path{.ink = Ink::best, .part = {"trajectory"}};
    double jump = 0;
    for (int t = 0; t < sizeOf(frames); ++t) {
        means.points.insert(means.points.end(), {{first + t, frames[t].mean[0]}, {first + t + 1, frames[t].mean[0]}});
        path.points.push_back({first + t + 0.5, usesChanges ? imitation_.smooth[t] : frames[t].mean[0]});
        jump = std::max(jump, std::abs(path.points[t].y - path.points[std::max(0, t - 1)].y));
    }
    chart.curves.push_back(std::move(means));
    if (!view.blank)
        chart.curves.push_back(std::move(path));
    chart.legend = {quiet("performances"), Text("the states' means").in(Ink::output),
                    Text("the likeliest trajectory").in(Ink::best)};
    return {.title = usesChanges ? "With deltas, it is smooth" : "The likeliest outputs are a staircase",
            .figure = above({{std::move(chart)}, slidersOf({dial()}, 0.14)}),
            .formula =
                (usesChanges ? "maximise Σ ln " + italic("N") + "(" + italic("y") + sub("t") + ") + ln " + italic("N") +
                                   "(" + italic("y") + sub("t") + " − " + italic("y") + sub("t−1") + ");  "
                             : "maximise Σ ln " + italic("N") + "(" + italic("y") + sub("t") + ");  ") +
                equation("largest jump", number(jump).bold()),
            .sentence = usesChanges ? "Each state also has a Gaussian over the change, which ties each frame to the "
                                      "last. HMM speech synthesis works this way."
                                    : "Each state lasts its mean duration. With nothing to tie the frames together, "
                                      "each sits on its state's mean.",
            .movesSlowly = true};
}

} // namespace trellis::generate_lab
