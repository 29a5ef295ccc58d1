#include "ui/labs/train/working.h"

#include "core/hmm/forward_backward.h"
#include "core/hmm/paths.h"
#include "ui/lesson/parts/hmm_words.h"
#include "ui/lesson/parts/model_figure.h"
#include "ui/lesson/parts/series_figure.h"

namespace trellis::train_lab {
namespace {

using Kind = Moment::Kind;

std::string listOf(const std::vector<int>& states) {
    std::string text;
    for (int k = 0; k < std::min(sizeOf(states), 4); ++k)
        text += (k == 0 ? "" : k + 1 == sizeOf(states) ? " and " : ", ") + stateLabel(states[k]);
    return states.size() > 4 ? fmt::format("{} and {} more", text, states.size() - 4) : text;
}

} // namespace

Text likelihoodSymbol(Method method) {
    return "ln " + italic("P") + (method == Method::baumWelch ? "(" + italic("O") + ")" : Text("*"));
}

Text inItsInk(int state) {
    return Text(stateLabel(state)).in(inkOfState(state));
}

std::string stopSentence(const Training& training, const Recipe& recipe) {
    const std::string updates = counted(training.last().updates, "update");
    switch (training.stop) {
    case Stop::converged:
        return recipe.method == Method::boundaries
                   ? fmt::format("Converged after {}: a whole pass moved no boundary.", updates)
                   : fmt::format("Converged after {}: the last gained less than a millionth a frame.", updates);
    case Stop::iterations:
        return recipe.updates ? fmt::format("Stopped after {}, as asked, whether or not more would gain.", updates)
                              : fmt::format("Stopped at the limit of {} without converging.", updates);
    case Stop::fell:
        return fmt::format("Stopped after {}: the last lowered the likelihood. Only rounding, or a start that breaks "
                           "the rules, can do that.",
                           updates);
    default: return fmt::format("Unfinished, after {}.", updates);
    }
}

std::vector<std::string> remarksOn(const Iteration& iteration) {
    std::vector<std::string> remarks;
    if (const auto twins = iteration.updates > 0 ? twinStates(iteration.model) : std::vector<int>(); !twins.empty())
        remarks.push_back(
            fmt::format("{} are alike in every way, so they get equal shares of every frame and can never come apart.",
                        listOf(twins)));
    if (!iteration.floored.empty())
        remarks.push_back(fmt::format("The floor holds the width of {}. Without it, a width could shrink to 0 and the "
                                      "likelihood grow without end.",
                                      listOf(iteration.floored)));
    if (!iteration.unvisited.empty())
        remarks.push_back(
            fmt::format("No frame visits {}, so there is nothing to learn from and the old parameters are kept.",
                        listOf(iteration.unvisited)));
    if (!iteration.neverLeft.empty())
        remarks.push_back(
            fmt::format("No frame follows one in {}, so the old arcs out are kept.", listOf(iteration.neverLeft)));
    return remarks;
}

Text Narrator::frameName(int cell) const {
    const int example = corpus_.exampleOf(corpus_.watched[cell]);
    return "frame " + grouped(corpus_.watched[cell] - corpus_.starts[example] + 1) +
           (corpus_.examples() > 1 ? " of example " + std::to_string(example + 1) : "");
}

Working Narrator::start() const {
    const Boundaries& split = run_.study().split;
    if (!run_.setup().byHand())
        return {
            equation(likelihoodSymbol(run_.setup().method), logNumber(moment_.iteration().logLikelihood).bold()),
            !twinStates(model()).empty()
                ? "Some states begin alike in every way. See what training makes of them, then drag one aside."
            : split.rows() > 0
                ? "Each state is first fitted to its own part of every example. Drag a boundary, an output or an arc."
                : "Training only ever climbs from where it starts. Drag an output or an arc, and watch the curve."};
    std::vector<Text> sums;
    for (int example = 0; example < std::min(corpus_.examples(), std::max(1, 10 / model().states())); ++example) {
        std::vector<Text> parts;
        for (const Visit& visit : visitsOf(pathWithin(split, corpus_, example)))
            if (parts.size() < 10)
                parts.push_back(Text(grouped(visit.frames)).in(inkOfState(visit.state)).bold());
        sums.push_back(grouped(corpus_.length(example)) + " = " + joined(parts, " + ") +
                       (sizeOf(parts) < model().states() ? " + …" : ""));
    }
    return {joined(sums, ";     "),
            run_.setup().boundaries.empty()
                ? "Knowing nothing yet, give each state an equal part of every example. Any boundary can be dragged."
                : "These first boundaries are your own. Do they lead to the same end as equal parts?"};
}

Working Narrator::frame(int cell) const {
    const int at = corpus_.watched[cell];
    const int example = corpus_.exampleOf(at);
    const Text observed = frameText(*corpus_.frames, at);
    if (shares_.row(cell).sum() == 0)
        return {italic("o") + " = " + observed,
                "This is " + frameName(cell) + ". It has no state until the frames are shared out."};
    int first = 0;
    shares_.row(cell).maxCoeff(&first);
    if (!isSoft() || moment_.kind == Kind::start)
        return {frameName(cell) + ",  " + italic("o") + " = " + observed + "   →   " + inItsInk(first).bold(),
                run_.boundariesAt(moment_).rows() > 0 ? "Between its boundaries, a frame counts wholly for one state."
                                                      : "Each example is aligned by its best path, and every frame "
                                                        "counts wholly for its state on that path."};
    Eigen::RowVectorXd others = shares_.row(cell);
    int second = 0;
    others[first] = -1;
    others.maxCoeff(&second);
    const auto gamma = [&](int state) {
        return "γ" + sub(std::to_string(at - corpus_.starts[example] + 1)) + "(" + inItsInk(state) + ")";
    };
    const auto share = [&](int state) { return number(shares_(cell, state)).in(inkOfState(state)).bold(); };
    Text formula = equation(gamma(first), share(first));
    // The messages are worked out again, which only a short example allows between two pictures.
    if (std::int64_t{corpus_.length(example)} * model().states() * model().states() <= 200'000) {
        const Hmm& sharer =
            (moment_.kind == Kind::update || moment_.kind == Kind::split ? *moment_.before() : moment_.iteration())
                .model;
        const Series series{corpus_.frames->values.middleRows(corpus_.starts[example], corpus_.length(example)),
                            {},
                            corpus_.frames->words};
        const ForwardBackward sums(*stateGraph(sharer, run_.study().recipe.endRule),
                                   *FrameScores::make(sharer.outputs, std::make_shared<const Series>(series)));
        const int t = at - corpus_.starts[example];
        formula = gamma(first) + " = α β / " + italic("P") + "(" + italic("O") + ") = " +
                  equation(fromLog(sums.logAlpha(t)[first]) + " × " + fromLog(sums.logBeta(t)[first]) + " / " +
                               fromLog(sums.logLikelihood()),
                           share(first));
    }
    return {formula, "So the " + observed + " at " + frameName(cell) + " counts " + share(first) + " for " +
                         inItsInk(first) +
                         (second == first ? Text() : " and " + share(second) + " for " + inItsInk(second)) +
                         ". Click any other frame."};
}

Working Narrator::test(const BoundaryTest& test) const {
    const int at = corpus_.starts[test.example] + test.frame;
    const auto& states = std::get<GaussianOutputs>(model().outputs).mixtures;
    const Text value =
        corpus_.frames->dimension() > 1
            ? frameText(*corpus_.frames, at)
            : numberAmid(corpus_.frames->values(at, 0), std::min(states[test.boundary].front().deviation(0),
                                                                 states[test.boundary + 1].front().deviation(0)));
    const auto distance = [&](int state, double deviations) {
        const Gaussian& gaussian = states[state].front();
        const Text answer =
            number(deviations).in(inkOfState(state)).bold(deviations <= std::min(test.fromLeft, test.fromRight));
        if (gaussian.mean.size() > 1)
            return inItsInk(state) + ": " + answer + " widths away";
        return inItsInk(state) + ": " +
               equation("|" + value + (gaussian.mean[0] < 0 ? " + " : " − ") +
                            numberAmid(std::abs(gaussian.mean[0]), gaussian.deviation(0)) + "| / " +
                            number(gaussian.deviation(0)),
                        answer);
    };
    const Text own = inItsInk(test.boundary + (test.isLeft ? 0 : 1));
    const Text other = inItsInk(test.boundary + (test.isLeft ? 1 : 0));
    return {distance(test.boundary, test.fromLeft) + "        " + distance(test.boundary + 1, test.fromRight),
            "The marked " + value + " is " +
                (test.moves() ? "fewer standard deviations from " + other + ", so the boundary has moved past it."
                 : test.prefersOther()
                     ? "nearer " + other + ", but it is the only frame of " + own + ", so it stays."
                     : "no nearer " + other + " in standard deviations, so it stays in " + own + ".")};
}

Working Narrator::durations() const {
    std::vector<Text> terms;
    for (int state = 0; state < std::min(model().states(), 4); ++state)
        terms.push_back(inItsInk(state) + ": " +
                        equation(grouped(corpus_.examples()) + " / " + number(source()->counts.frames(state), 9),
                                 number(model().leaving(state)[state + 1])
                                     .in(Ink::transition)
                                     .bold()
                                     .tagged({"arc", learnedNow, state, state + 1})));
    return {
        joined(terms, "        "),
        "Every example leaves each state once, so the chance of leaving is the examples over the frames spent there."};
}

Working Narrator::result() const {
    const double first = moment_.training->iterations.front()->logLikelihood;
    const double last = moment_.iteration().logLikelihood;
    const Text stop = stopSentence(*moment_.training, run_.study().recipe);
    return {likelihoodSymbol(run_.setup().method) + ":  " + logNumber(first) + "  →  " +
                logNumber(last).in(Ink::best).bold(),
            mishap().value_or(stop + (last > 0 ? " It is above 0 because a narrow density exceeds 1."
                                               : " Click any number for its sum."))};
}

std::optional<Text> Narrator::mishap() const {
    const std::vector<std::string> remarks = remarksOn(moment_.iteration());
    return remarks.empty() ? std::nullopt : std::optional(Text(remarks.front()).in(Ink::warning));
}

Tag Narrator::mostMoved() const {
    const Outputs& before = moment_.before() != nullptr ? moment_.before()->model.outputs : model().outputs;
    const int feature = run_.plotted().front();
    if (const auto* lookup = std::get_if<LookupOutputs>(&model().outputs)) {
        Tag tag{"entry", learnedNow};
        (lookup->values - std::get<LookupOutputs>(before).values)
            .cwiseAbs()
            .maxCoeff<Eigen::PropagateNumbers>(&tag.b, &tag.c);
        return tag;
    }
    const auto* gaussians = std::get_if<GaussianOutputs>(&model().outputs);
    if (gaussians == nullptr || !moment_.iteration().floored.empty())
        return {gaussians == nullptr ? "low" : "width", learnedNow,
                gaussians == nullptr ? 0 : moment_.iteration().floored.front(), 0, feature};
    Tag tag{"mean", learnedNow, 0, 0, feature};
    double most = 0;
    for (int state = 0; state < model().states(); ++state) {
        for (int k = 0; k < sizeOf(gaussians->mixtures[state]); ++k) {
            const double moved = std::abs(gaussians->mixtures[state][k].mean[feature] -
                                          std::get<GaussianOutputs>(before).mixtures[state][k].mean[feature]);
            if (moved > std::exchange(most, std::max(most, moved)))
                tag = {"mean", learnedNow, state, k, feature};
        }
    }
    return tag;
}

std::pair<Working, std::optional<int>> Narrator::step() const {
    switch (moment_.kind) {
    case Kind::start: return {start(), {}};
    case Kind::expectation: {
        // The most divided frame; or, with whole shares, one that has just changed state.
        int cell = 0;
        if (isSoft())
            shares_.rowwise().maxCoeff().minCoeff(&cell);
        else
            (shares_ -
             (moment_.before() != nullptr ? moment_.before()->expectation.shares : shares_.rowwise().reverse()))
                .rowwise()
                .squaredNorm()
                .maxCoeff(&cell);
        return {frame(cell), cell};
    }
    case Kind::split:
        return {{"μ  →  μ − σ/2  and  μ + σ/2",
                 "Each state's heaviest Gaussian becomes two of half its weight. The next updates pull them apart."},
                {}};
    case Kind::arcs: return {durations(), {}};
    case Kind::test: {
        const BoundaryTest& done = moment_.iteration().tests[moment_.tests - 1];
        const auto cell = std::ranges::upper_bound(corpus_.watched, corpus_.starts[done.example] + done.frame) -
                          corpus_.watched.begin() - 1;
        return {test(done), static_cast<int>(cell)};
    }
    case Kind::result: return {result(), {}};
    default:
        Working working = selected(mostMoved()).value_or(Working());
        working.sentence = mishap().value_or(working.sentence + " Click any other number.");
        return {working, {}};
    }
}

std::optional<Working> Narrator::selected(const Tag& tag) const {
    if (tag.kind == "frame")
        return tag.a >= 0 && tag.a < shares_.rows() ? std::optional(frame(tag.a)) : std::nullopt;
    if (tag.a != learnedNow || std::min({tag.b, tag.c, tag.d}) < 0 || tag.b >= model().states() ||
        moment_.kind == Kind::start)
        return std::nullopt;
    if (source() == nullptr)
        return Working{"No sum has made this number yet",
                       moment_.iteration().isSplit ? "It comes from the split; the next update will refit it."
                                                   : "It is part of the start; the first update will replace it."};
    const auto* lookup = std::get_if<LookupOutputs>(&model().outputs);
    const auto* gaussians = std::get_if<GaussianOutputs>(&model().outputs);
    if (tag.kind == "start" || (tag.kind == "arc" && tag.c <= model().states()))
        return arc(tag);
    if (std::ranges::count(moment_.iteration().unvisited, tag.b) > 0)
        return Working{"Σ γ(" + inItsInk(tag.b) + ") = 0",
                       "No frame visits " + inItsInk(tag.b) + ", so it keeps its old parameters."};
    if (tag.kind == "entry" && lookup != nullptr && tag.c < lookup->values.cols())
        return entry(tag);
    if (tag.d >= dimensionOf(model().outputs))
        return std::nullopt;
    if (const auto* uniform = std::get_if<UniformOutputs>(&model().outputs);
        uniform != nullptr && (tag.kind == "low" || tag.kind == "high"))
        return Working{inItsInk(tag.b) + ":  from " + number(uniform->low(tag.b, tag.d)).bold() + " to " +
                           number(uniform->high(tag.b, tag.d)).bold(),
                       "The likeliest range is the narrowest that holds every frame with any share in the state."};
    if ((tag.kind == "mean" || tag.kind == "width" || tag.kind == "centre" || tag.kind == "tilt") &&
        gaussians != nullptr && tag.c < sizeOf(gaussians->mixtures[tag.b]))
        return gaussian(tag);
    return std::nullopt;
}

} // namespace trellis::train_lab
