#include "ui/labs/train/working.h"
#include "ui/lesson/parts/model_figure.h"
#include "ui/lesson/parts/series_figure.h"

#include <numeric>

/// The sums behind each new parameter.
namespace trellis::train_lab {
namespace {

Text signedValue(double value, double spread) {
    return value < 0 ? "(" + numberAmid(value, spread) + ")" : numberAmid(value, spread);
}

} // namespace

const Expectation* Narrator::source() const {
    if (moment_.before() == nullptr)
        return moment_.training->opening.get();
    return moment_.iteration().isSplit ? nullptr : &moment_.before()->expectation;
}

Text Narrator::weightedSum(int state, const std::function<Text(double)>& term, int feature) const {
    const Matrix& shares = source()->shares;
    std::vector<int> cells(shares.rows());
    std::iota(cells.begin(), cells.end(), 0);
    // The first frames that count for much; in soft training nearly every frame counts for something.
    const double least = shares.col(state).maxCoeff() / 4;
    std::erase_if(cells, [&](int cell) { return shares(cell, state) <= least; });
    std::vector<Text> terms;
    std::size_t length = 0;
    for (const int cell : cells) {
        if (length > 26)
            break;
        const Text value = term(corpus_.frames->values(corpus_.watched[cell], feature));
        terms.push_back((isSoft() ? fixed(shares(cell, state), 2).in(inkOfState(state)) + " × " + value : value)
                            .tagged({"frame", cell}));
        length += terms.back().plain().size() + 3;
    }
    if (isSoft() || sizeOf(terms) != source()->counts.frames(state))
        terms.emplace_back("…");
    return "(" + joined(terms, " + ") + ")";
}

Working Narrator::arc(const Tag& tag) const {
    const Counts& counts = source()->counts;
    const int digits = isSoft() ? 3 : 9;
    const std::string often = isSoft() ? "The expected number of " : "The number of ";
    const auto answer = [&](double value) { return number(value).in(Ink::transition).bold().tagged(tag); };
    if (tag.kind == "start")
        return {"π(" + inItsInk(tag.b) + ") = " +
                    equation(number(counts.starts[tag.b], digits) + " / " + grouped(corpus_.examples()),
                             answer(model().start[tag.b])),
                often + "examples that begin in " + inItsInk(tag.b) + ", over all the examples."};
    const EndRule rule = run_.study().recipe.endRule;
    const Vector ways = waysOut(counts, rule, tag.b);
    const bool isExit = tag.c == model().states();
    const Text symbol =
        isExit ? "exit(" + inItsInk(tag.b) + ")" : italic("a") + "(" + inItsInk(tag.b) + "→" + inItsInk(tag.c) + ")";
    const double value = model().leaving(tag.b)[tag.c];
    if (ways.sum() == 0 || (isExit && rule != EndRule::exit))
        return {equation(symbol, answer(value)), ways.sum() == 0
                                                     ? "Nothing was seen to leave this state, so its arcs are kept."
                                                     : "The end rule leaves exits out, so they are kept as they were."};
    const Text kept =
        rule != EndRule::exit && model().exit[tag.b] > 0 ? " × (1 − " + number(model().exit[tag.b]) + ")" : Text();
    return {symbol + " = " + (isSoft() && !isExit ? "Σ ξ / Σ γ = " : "") +
                equation(number(ways[tag.c], digits) + " / " + number(ways.sum(), digits) + kept, answer(value)),
            often + (isExit ? "examples that end in " + inItsInk(tag.b) : Text("times this arc is taken")) +
                ", over all the steps out of " + inItsInk(tag.b) + "." +
                (value == 0 ? " An arc at 0 stays there." : "")};
}

Working Narrator::entry(const Tag& tag) const {
    const auto& lookup = std::get<LookupOutputs>(model().outputs);
    const Counts& counts = source()->counts;
    const int digits = isSoft() ? 3 : 9;
    const std::string& symbol = lookup.symbols[tag.c];
    return {italic("b") + sub(stateLabel(tag.b)) + "(" + symbol +
                ") = " + (isSoft() ? "Σ" + sub("o=" + symbol) + " γ / Σ γ = " : Text()) +
                equation(number(counts.symbols(tag.c, tag.b), digits) + " / " + number(counts.frames(tag.b), digits),
                         number(lookup.values(tag.b, tag.c)).in(inkOfState(tag.b)).bold().tagged(tag)),
            "Of all the frames' shares in " + inItsInk(tag.b) + ", the part that showed " + symbol + "."};
}

Working Narrator::gaussian(const Tag& tag) const {
    const int state = tag.b;
    const int feature = tag.kind == "centre" ? run_.plotted().front() : tag.d;
    const std::vector<Gaussian>& mixture = std::get<GaussianOutputs>(model().outputs).mixtures[state];
    const Gaussian& now = mixture[tag.c];
    const Moments& moments = source()->counts.gaussian(state, tag.c);
    const Text total = number(moments.weight, isSoft() || mixture.size() > 1 ? 3 : 9);
    const Text of = "(" + inItsInk(state) + (mixture.size() > 1 ? fmt::format(", part {}", tag.c + 1) : "") +
                    (now.mean.size() > 1 ? ", " + featureName(*corpus_.frames, feature, now.mean.size()) : Text()) +
                    ")";
    const auto answer = [&](double value) {
        return numberAmid(value, now.deviation(feature)).in(inkOfState(state)).bold().tagged(tag);
    };
    const Text weight = mixture.size() > 1
                            ? " Its weight is " +
                                  equation(total + " / " + number(source()->counts.frames(state)), number(now.weight)) +
                                  "."
                            : Text();
    if (moments.weight == 0)
        return {"Σ γ" + of + " = 0",
                "No frame has a share in this Gaussian, so it stays where it was, with no weight."};
    if (const std::vector<int> pair = run_.plotted(); tag.kind == "tilt" && pair.size() == 2) {
        const double covariance = now.covariance(pair[0], pair[1]);
        const double product = now.deviation(pair[0]) * now.deviation(pair[1]);
        return {
            "correlation(" + inItsInk(state) + ") = (" + number(covariance * moments.weight) + " / " + total + ") / " +
                equation("(" + number(now.deviation(pair[0])) + " × " + number(now.deviation(pair[1])) + ")",
                         number(covariance / product).in(inkOfState(state)).bold().tagged(tag)),
            "The weighted mean product of the two distances from the mean, over the two widths. It tilts the ellipse."};
    }
    if (tag.kind != "width") {
        const Text sum =
            mixture.size() > 1
                ? numberAmid(moments.weight * moments.mean[feature], moments.weight * now.deviation(feature))
                : weightedSum(state, [&](double value) { return signedValue(value, now.deviation(feature)); }, feature);
        return {"μ" + of + " = " + equation(sum + " / " + total, answer(now.mean[feature])),
                (mixture.size() > 1
                     ? "The mean of the frames, weighted by their shares in this part of " + inItsInk(state) + "."
                 : isSoft() ? "The mean of all the frames, each weighted by its share in " + inItsInk(state) + "."
                            : "The mean of the frames in " + inItsInk(state) + ".") +
                    weight};
    }
    const double variance = moments.variance(feature);
    const Text sum =
        mixture.size() > 1
            ? number(moments.weight * variance)
            : weightedSum(
                  state,
                  [&](double value) {
                      return signedValue(value - moments.mean[feature], now.deviation(feature)) + super("2");
                  },
                  feature);
    const Text root = "√(" + sum + " / " + total + ")";
    if (now.covariance(feature, feature) > variance * (1 + 1e-6))
        return {"σ" + of + " = max(" + number(std::sqrt(variance)) + ", the floor) " +
                    equation({}, answer(now.deviation(feature))),
                "The frames' own spread is below the floor, a set share of the spread of all the data."};
    return {"σ" + of + " = " + equation(root, answer(now.deviation(feature))),
            "The root of the mean squared distance from the new mean" +
                Text(isSoft() ? ", weighted by the shares." : "; the sum is over n, not n − 1.")};
}

} // namespace trellis::train_lab
