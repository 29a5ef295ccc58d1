#include "ui/labs/posterior/working.h"

#include "ui/lesson/parts/model_figure.h"
#include "ui/lesson/parts/series_figure.h"

#include <algorithm>

namespace trellis::posterior_lab {
namespace {

constexpr int mostSummands = 3;

Text symbolAt(const char* letter, Cell cell) {
    return letter + sub(std::to_string(cell.frame + 1)) + "(" + stateLabel(cell.state) + ")";
}

/// The terms that are not zero, or if there are many, the largest of them.
Text sumOf(const Vector& logTerms, const std::function<Text(int)>& term, bool bracketed) {
    std::vector<int> shown;
    for (int k = 0; k < logTerms.size(); ++k)
        if (logTerms[k] > logZero)
            shown.push_back(k);
    const bool shortened = sizeOf(shown) > mostSummands;
    if (shortened) {
        std::ranges::partial_sort(shown, shown.begin() + 2, std::greater(), [&](int k) { return logTerms[k]; });
        shown.resize(2);
    }
    std::vector<Text> terms;
    std::ranges::transform(shown, std::back_inserter(terms), term);
    if (shortened)
        terms.emplace_back("…");
    if (terms.empty())
        return "0";
    return bracketed && terms.size() > 1 ? "( " + joined(terms, " + ") + " )" : joined(terms, " + ");
}

Text stateAt(int frame, int state) {
    return stateLabel(state) + " at " + std::to_string(frame + 1);
}

} // namespace

Text likelihoodSymbol() {
    return italic("P") + "(" + italic("O") + ")";
}

Text Narrator::node(double logValue, Cell cell) const {
    return fromLog(logValue).tagged({"node", model_, cell.frame, cell.state});
}

Text Narrator::arc(int frame, int from, int to) const {
    const double logWeight = frame == 0              ? of_.graph.logEntry[to]
                             : frame == of_.frames() ? of_.graph.logEnd[from]
                                                     : of_.graph.logArc(from, to);
    return fromLog(logWeight).in(Ink::transition).tagged({"edge", model_, frame, from, to});
}

Text Narrator::output(Cell cell) const {
    return fromLog(of_.scores.column(cell.frame)[cell.state])
        .in(Ink::output)
        .tagged({"output", model_, cell.frame, cell.state});
}

Text Narrator::sumInto(Cell cell, const Vector& logBefore) const {
    const Vector terms = Vector::NullaryExpr(
        of_.states(), [&](int from) { return logBefore[from] + of_.graph.logArc(from, cell.state); });
    return sumOf(
        terms,
        [&](int from) {
            return node(logBefore[from], {cell.frame - 1, from}) + " × " + arc(cell.frame, from, cell.state);
        },
        true);
}

Working Narrator::alpha(Cell cell) const {
    const Text arriving =
        cell.frame == 0 ? arc(0, cell.state, cell.state) : sumInto(cell, sums_.logAlpha(cell.frame - 1));
    return {symbolAt("α", cell) + " = " +
                equation(arriving + " × " + output(cell), node(sums_.logAlpha(cell.frame)[cell.state], cell).bold()),
            cell.frame == 0 ? "α is the probability of the observations so far, and of being in this state now."
                            : "Where Viterbi keeps the best way in, the forward pass adds up all of them."};
}

Working Narrator::total() const {
    if (!of_.hasPath())
        return {likelihoodSymbol() + " = 0: there is no path",
                capitalised(noPathReason(of_, of_.best.deadFrame)) + "."};
    const int last = of_.frames() - 1;
    const Vector logAlpha = sums_.logAlpha(last);
    const Text sum = sumOf(
        logAlpha + sums_.logBeta(last),
        [&](int state) {
            return node(logAlpha[state], {last, state}) +
                   (of_.endRule == EndRule::exit ? " × " + arc(last + 1, state, state) : Text());
        },
        false);
    const double logShare = of_.best.logProbability - sums_.logLikelihood();
    return {likelihoodSymbol() + " = " + equation(sum, fromLog(sums_.logLikelihood()).in(Ink::best).bold()),
            "That is all paths together. The best path alone has " + fromLog(of_.best.logProbability) +
                ", a share of " + fromLog(logShare) + "."};
}

Working Narrator::belief(Cell cell, int stage) const {
    const Vector logPredicted = sums_.logPredicted(cell.frame);
    const Vector logWeighed = logPredicted + of_.scores.column(cell.frame);
    const Text name = stateLabel(cell.state) + ":  ";
    if (stage == 0 && cell.frame == 0)
        return {"predict " + name + arc(0, cell.state, cell.state).bold(),
                "Before anything is seen, the belief is the model's start probabilities."};
    if (stage == 0)
        return {
            "predict " + name +
                equation(sumInto(cell, sums_.logFiltered(cell.frame - 1)), fromLog(logPredicted[cell.state]).bold()),
            "Time passes: the belief flows along the arcs, before the next observation is seen."};
    if (stage == 1)
        return {"weigh " + name +
                    equation(fromLog(logPredicted[cell.state]) + " × " + output(cell),
                             fromLog(logWeighed[cell.state]).bold()),
                "The observation is " + frameText(*of_.observations, cell.frame).bold() +
                    ". Each state is weighed by how well it explains that."};
    if (logSum(logWeighed) == logZero)
        return {"normalise " + name + "0 / 0",
                "No state that the belief allows can give this observation, so there is no belief left."};
    const Text sum = sumOf(logWeighed, [&](int state) { return fromLog(logWeighed[state]); }, true);
    return {"normalise " + name +
                equation(fromLog(logWeighed[cell.state]) + " / " + sum,
                         node(sums_.logFiltered(cell.frame)[cell.state], cell).bold()),
            "Dividing by the sum makes it a distribution again. This filtered belief is α, scaled to sum to 1."};
}

Working Narrator::beta(Cell cell) const {
    const Text result = node(sums_.logBeta(cell.frame)[cell.state], cell).bold();
    const int next = cell.frame + 1;
    if (next == of_.frames())
        return {equation(symbolAt("β", cell), result),
                Text("β is the probability of all that is still to come, from this state. ") +
                    (of_.endRule == EndRule::exit ? "At the last frame that is the exit."
                                                  : "At the last frame nothing is.")};
    const Vector logAfter = sums_.logBeta(next);
    const Vector logOutputs = of_.scores.column(next);
    const Vector terms = Vector::NullaryExpr(
        of_.states(), [&](int to) { return of_.graph.logArc(cell.state, to) + logOutputs[to] + logAfter[to]; });
    const Text sum = sumOf(
        terms,
        [&](int to) {
            return arc(next, cell.state, to) + " × " + output({next, to}) + " × " + node(logAfter[to], {next, to});
        },
        false);
    return {symbolAt("β", cell) + " = " + equation(sum, result),
            "Each way on adds its transition, the next node's output, and that node's own β."};
}

Working Narrator::gamma(Cell cell) const {
    const auto [frame, state] = cell;
    const Text terms = fromLog(sums_.logAlpha(frame)[state]) + " × " + fromLog(sums_.logBeta(frame)[state]) + " / " +
                       fromLog(sums_.logLikelihood());
    return {symbolAt("γ", cell) + " = α β / " + likelihoodSymbol() + " = " +
                equation(terms, node(sums_.logGamma(frame)[state], cell).bold()),
            frame + 1 == of_.frames() && of_.endRule == EndRule::any
                ? Text("The share of all paths that pass here. At the last frame there is no hindsight: it equals the "
                       "filtered belief.")
                : "The share of all paths that pass here. Before the later evidence, the filtered belief was " +
                      fromLog(sums_.logFiltered(frame)[state]) + "."};
}

Working Narrator::xi(int frame, int from, int to) const {
    const Text terms = fromLog(sums_.logAlpha(frame - 1)[from]) + " × " + arc(frame, from, to) + " × " +
                       output({frame, to}) + " × " + fromLog(sums_.logBeta(frame)[to]) + " / " +
                       fromLog(sums_.logLikelihood());
    return {"ξ" + sub(std::to_string(frame)) + "(" + stateLabel(from) + ", " + stateLabel(to) +
                ") = " + equation(terms, fromLog(sums_.logXi(frame - 1, from, to)).bold()),
            "α, the arc, the output and β, over " + likelihoodSymbol() +
                ": the share of all paths that take this edge. Click another."};
}

Working Narrator::states() const {
    constexpr int mostListed = 10;
    const std::vector<int>& likeliest = sums_.mostProbableStates();
    const auto differing = std::ranges::mismatch(likeliest, of_.best.path).in1;
    Working working{Text("most probable states ").in(Ink::rival) +
                    Text(pathText(likeliest, mostListed)).in(Ink::rival).bold() + ";   " +
                    Text("best path ").in(Ink::best) + Text(pathText(of_.best.path, mostListed)).in(Ink::best).bold()};
    if (differing == likeliest.end())
        working.sentence = "Here the best state of each frame makes up the best path. That need not be so.";
    else if (of_.logOfMostProbable == logZero)
        working.sentence =
            "Each frame's best state is chosen on its own, and together these are not even a possible path.";
    else
        working.sentence = "They part at " + italic("t") + " = " + grouped(differing - likeliest.begin() + 1) +
                           ". As a path, the most probable states score " + fromLog(of_.logOfMostProbable) +
                           " against " + fromLog(of_.best.logProbability) + ".";
    return working;
}

Working Narrator::question(int which, const Picks& picks) const {
    const int t = picks.frame;
    const int i = picks.states[0];
    const int j = picks.states[1];
    const int k = picks.states[2];
    const auto asked = [](const Text& event, const Text& given) {
        return italic("P") + "(" + event.bold() + " | " + given + ", " + italic("O") + ")";
    };
    const auto onward = [&](int frame, int from, int to) {
        return arc(frame + 1, from, to) + " × " + output({frame + 1, to}) + " × " +
               fromLog(sums_.logBeta(frame + 1)[to]) + " / " + fromLog(sums_.logBeta(frame)[from]);
    };
    Text left;
    Text terms;
    Text sentence;
    double logAnswer = 0;
    if (which == 0) {
        left = asked(stateAt(t, i), stateAt(t + 1, j));
        terms = fromLog(sums_.logAlpha(t)[i]) + " × " + arc(t + 1, i, j) + " × " + output({t + 1, j}) + " / " +
                fromLog(sums_.logAlpha(t + 1)[j]);
        logAnswer = sums_.logCameFrom(t, i, j);
        sentence = "α × a × b over the later α. Once the later state is known, the future says no more, and β cancels.";
    } else if (which == 1) {
        left = asked(stateAt(t + 1, j), stateAt(t, i));
        terms = onward(t, i, j);
        logAnswer = sums_.logGoesTo(t, i, j);
        sentence =
            "a × b × β over the earlier β. Once the earlier state is known, the past says no more, and α cancels.";
    } else if (which == 2) {
        left = asked(stateAt(t + 2, k), stateAt(t, i) + ", " + stateAt(t + 1, j));
        terms = onward(t + 1, j, k);
        logAnswer = sums_.logXi(t, i, j) == logZero ? notGiven : sums_.logGoesTo(t + 1, j, k);
        sentence =
            "a × b × β over the middle β. The first state does not appear: given the middle one, it is forgotten.";
    } else {
        const Vector ways = sums_.logWaysInTwo(t, i, k);
        left = asked(stateAt(t + 2, k), stateAt(t, i));
        terms =
            sumOf(
                ways, [&](int middle) { return fromLog(ways[middle]).tagged({"node", model_, t + 1, middle}); }, true) +
            " / " + fromLog(sums_.logBeta(t)[i]);
        logAnswer = sums_.logGoesToInTwo(t, i, k);
        sentence = "The middle state is unknown, so a × b × a × b × β is summed over it, and divided by the first β.";
    }
    if (std::isnan(logAnswer))
        return {left + " has no value",
                "No path meets the condition, so there is nothing to take a share of. Pick another node."};
    return {left + " = " + equation(terms, fromLog(logAnswer).bold()), sentence};
}

} // namespace trellis::posterior_lab
