#include "ui/labs/viterbi/working.h"

#include "ui/lesson/parts/model_figure.h"

#include <algorithm>

namespace trellis::viterbi_lab {
namespace {

constexpr int mostTermsInMaximum = 3;
constexpr int mostFramesInProduct = 9;

Text timeIs(int frame) {
    return italic("t") + " = " + grouped(frame + 1);
}

/// Those that carry any score, best first, and of equals the lowest state.
std::vector<Candidate> ranked(std::vector<Candidate> candidates) {
    std::erase_if(candidates, [](const Candidate& c) { return c.logScore == logZero; });
    std::ranges::stable_sort(candidates, [](const Candidate& a, const Candidate& b) {
        return a.isBest != b.isBest ? a.isBest : !a.isBest && a.logProduct() > b.logProduct();
    });
    return candidates;
}

std::string move(int from, int to) {
    return (from == to ? "staying in " : "coming from ") + stateLabel(from);
}

} // namespace

Text bestSymbol() {
    return italic("P") + "*";
}

std::string spelling(const Decoding& decoding) {
    const auto& names = decoding.model->stateNames;
    std::string text;
    if (sizeOf(names) > 4 && std::ranges::all_of(names, [](const std::string& name) { return name.size() == 1; }))
        for (const Visit& visit : decoding.visits)
            text += names[visit.state];
    return text;
}

Text Narrator::delta(Cell cell) const {
    return domain_.name("δ" + sub(std::to_string(cell.frame + 1)) + "(" + stateLabel(cell.state) + ")")
        .tagged({"node", model_, cell.frame, cell.state});
}

Working Narrator::reachable() const {
    std::vector<Text> columns;
    for (int frame = 0; frame < std::min(3, decoding_.frames()); ++frame)
        columns.push_back(timeIs(frame) + ": " + Text(statesWhere(decoding_.states(), [&](int state) {
                                                     return decoding_.reach.reachable(frame, state);
                                                 })).bold());
    return {joined(columns, ";    "),
            "A node is a state at a time. A path takes one arc per frame, so some nodes cannot be reached yet."};
}

Working Narrator::possible() const {
    std::vector<Text> columns;
    for (int frame = decoding_.frames() - 1; frame >= std::max(0, decoding_.frames() - 2); --frame)
        columns.push_back(timeIs(frame) + ": " + Text(statesWhere(decoding_.states(), [&](int state) {
                                                     return decoding_.reach.possible(frame, state);
                                                 })).bold());
    return {joined(columns, ";    "),
            decoding_.endRule == EndRule::any
                ? "Here a path may end in any state, so the ending rules out no node of the last frame."
                : fmt::format(
                      "Working back from the end rules out the dashed nodes: they cannot finish in time. {} remain.",
                      grouped(decoding_.possibleBefore.back()))};
}

Working Narrator::transitions() const {
    std::vector<Text> terms;
    for (int to = 0; to < decoding_.states(); ++to)
        for (const Arc& arc : decoding_.graph.into[to])
            if (terms.size() < 5)
                terms.push_back(equation(domain_.name(italic("a") + sub(stateLabel(arc.from) + "→" + stateLabel(to))),
                                         domain_.value(arc.logWeight).in(Ink::transition).bold()));
    return {joined(terms, ",    "),
            "Each edge takes its probability from the model's arc. They are the same at every frame."};
}

Text Narrator::maximum(std::vector<Candidate> candidates, int frame, int to) const {
    const bool shortened = sizeOf(candidates) > mostTermsInMaximum;
    if (shortened)
        candidates.resize(2);
    else
        std::ranges::sort(candidates, {}, &Candidate::state);
    const bool multiplies = frame < decoding_.frames() || decoding_.endRule == EndRule::exit;
    std::vector<Text> terms;
    for (const Candidate& c : candidates) {
        Text term = domain_.value(c.logScore).tagged({"node", model_, frame - 1, c.state});
        if (multiplies)
            term +=
                domain_.times(c.logWeight, Ink::transition, {"edge", model_, frame, c.state, to < 0 ? c.state : to});
        terms.push_back(term.bold(c.isBest && candidates.size() > 1));
    }
    if (shortened)
        terms.emplace_back("…");
    return terms.size() == 1 ? terms.front() : "max( " + joined(terms, ",  ") + " )";
}

Text Narrator::whyChosen(const std::vector<Candidate>& candidates, Cell cell) const {
    const Candidate& best = candidates.front();
    if (candidates.size() == 1)
        return "The only way here is by " + move(best.state, cell.state) +
               ": its score, the transition, and this node's output.";
    const Candidate& second = candidates[1];
    if (second.isBest)
        return "A tie: " + move(best.state, cell.state) + " and " + move(second.state, cell.state) + " both give " +
               domain_.value(best.logProduct()) + ". The lower-numbered state is kept.";
    return capitalised(move(best.state, cell.state)) + " (" + domain_.value(best.logProduct()) + ") beats " +
           move(second.state, cell.state) + " (" + domain_.value(second.logProduct()) +
           "). Only the winner is remembered.";
}

Working Narrator::score(Cell cell) const {
    const auto [frame, state] = cell;
    if (!decoding_.reach.reachable(frame, state))
        return {equation(delta(cell), domain_.value(logZero)),
                "No path from the start can be in " + stateLabel(state) + " at " + timeIs(frame) + "."};
    if (!decoding_.scores.isGiven(frame, state) || !decoding_.needed.empty())
        return output(cell);
    const Text result = domain_.value(decoding_.best.logDelta(frame, state)).tagged({"node", model_, frame, state});
    const Text output =
        domain_.times(decoding_.scores.column(frame)[state], Ink::output, {"output", model_, frame, state});
    if (frame == 0) {
        const Text entry = domain_.value(decoding_.graph.logEntry[state])
                               .in(Ink::transition)
                               .tagged({"edge", model_, 0, state, state});
        return {
            delta(cell) + " = " + equation(entry + output, result),
            "A node's score δ belongs to the best path that ends there. The first combines the start with the output."};
    }
    const auto candidates = ranked(candidatesInto(decoding_.graph, decoding_.best.logDelta, frame, state));
    if (candidates.empty())
        return {equation(delta(cell), result), "Every path that could lead here already has probability 0."};
    Text sentence = whyChosen(candidates, cell);
    if (!decoding_.reach.canFinish(frame, state))
        sentence = "However well it scores, no path from " + stateLabel(state) + " at " + timeIs(frame) +
                   " can finish in time.";
    return {delta(cell) + " = " + equation(maximum(candidates, frame, state) + output, result), sentence};
}

Working Narrator::ending() const {
    if (!decoding_.hasPath())
        return result();
    const auto candidates = ranked(candidatesToEnd(decoding_.graph, decoding_.best.logDelta));
    const std::string last = stateLabel(decoding_.best.path.back());
    const Text total = domain_.value(decoding_.best.logProbability).in(Ink::best).bold();
    std::string sentence = "The path may end anywhere, so the best score of the last column wins: " + last + ".";
    if (decoding_.endRule == EndRule::exit)
        sentence = "The path must leave the model, so the exit probability of " + last + " counts too.";
    else if (decoding_.endRule == EndRule::final)
        sentence = "The path must end in a final state, here " + last + ". No exit probability counts.";
    if (candidates.size() > 1 && candidates[1].isBest)
        sentence += " It ties with " + stateLabel(candidates[1].state) + ".";
    return {domain_.name(bestSymbol()) + " = " + equation(maximum(candidates, decoding_.frames(), -1), total),
            sentence};
}

Working Narrator::backtrace(int frame) const {
    const std::vector<int>& path = decoding_.best.path;
    const auto candidates =
        ranked(candidatesInto(decoding_.graph, decoding_.best.logDelta, frame + 1, path[frame + 1]));
    const auto column = decoding_.best.logDelta.row(frame);
    const auto highest = static_cast<int>(std::ranges::max_element(column) - column.begin());
    const std::string chosen = stateLabel(path[frame]);
    Text sentence = stateLabel(path[frame + 1]) + " at " + timeIs(frame + 1) + " took its score from " + chosen +
                    ", so the path goes back there.";
    if (candidates.size() > 1 && candidates[1].isBest)
        sentence = chosen + " and " + stateLabel(candidates[1].state) +
                   " tie here. The lower-numbered is taken; the other path is as good.";
    else if (!tiesWith(column[path[frame]], column[highest]))
        sentence = stateLabel(highest) + " scores higher at " + timeIs(frame) +
                   ", but the best complete path goes through " + chosen + ".";
    return {"state at " + timeIs(frame) + ":  the winner of " + maximum(candidates, frame + 1, path[frame + 1]) +
                "  is  " + Text(chosen).asResult().in(Ink::best).bold().tagged({"node", model_, frame, path[frame]}),
            sentence};
}

Text Narrator::product(std::span<const int> path, const PathScore& score) const {
    const int frames = sizeOf(score.logArcs);
    Text text = domain_.value(score.logArcs[0]).in(Ink::transition).tagged({"edge", model_, 0, path[0], path[0]});
    for (int frame = 0; frame < frames; ++frame) {
        if (frames > mostFramesInProduct && frame == 2) {
            text += domain_.logs ? " + …" : " × …";
            frame = frames - 1;
        }
        if (frame > 0)
            text += domain_.times(score.logArcs[frame], Ink::transition,
                                  {"edge", model_, frame, path[frame - 1], path[frame]});
        text += domain_.times(score.logOutputs[frame], Ink::output, {"output", model_, frame, path[frame]});
    }
    if (score.logEnd != 0)
        text +=
            domain_.times(score.logEnd, Ink::transition, {"edge", model_, frames, path[frames - 1], path[frames - 1]});
    return text;
}

Working Narrator::result() const {
    if (!decoding_.hasPath())
        return {equation(domain_.name(bestSymbol()), domain_.value(logZero)) + ": there is no path",
                capitalised(noPathReason(decoding_, decoding_.best.deadFrame)) + "."};
    std::string remark = decoding_.best.tied ? " Another path ties with it." : "";
    if (decoding_.best.logProbability > 0)
        remark += " It exceeds 1 because densities may.";
    if (const std::string message = spelling(decoding_); !message.empty())
        return {Text(fmt::format("“{:.200}{}”", message, message.size() > 200 ? "…" : "")).bold().in(Ink::best),
                fmt::format("The best path makes {}. Without repeats, its states spell this.{}",
                            counted(sizeOf(decoding_.visits), "visit"), remark)};
    return {domain_.name(bestSymbol()) + " = " +
                equation(product(decoding_.best.path, decoding_.bestScore),
                         domain_.value(decoding_.best.logProbability).in(Ink::best).bold()),
            "The best path is " + Text(pathText(decoding_.best.path, 12)).in(Ink::best).bold() +
                ". This is its probability alone, not the sum over all paths." + remark};
}

TableFigure Narrator::predecessors(Cell cell) const {
    TableFigure table{{"from", domain_.logs ? "ln δ + ln a" : "δ × a"}};
    if (cell.frame == 0 || !decoding_.needed.empty())
        return table;
    for (const Candidate& c : ranked(candidatesInto(decoding_.graph, decoding_.best.logDelta, cell.frame, cell.state)))
        table.rows.push_back(
            {{(stateLabel(c.state) + " " + Text(stateName(*decoding_.model, c.state)).in(Ink::muted)).bold(c.isBest),
              domain_.value(c.logProduct()).bold(c.isBest)},
             {"node", model_, cell.frame - 1, c.state}});
    return table;
}

} // namespace trellis::viterbi_lab
