#include "ui/lesson/parts/hmm_words.h"

#include "core/hmm/paths.h"
#include "ui/lesson/parts/hmm_pages.h"
#include "ui/lesson/parts/model_figure.h"

namespace trellis {
namespace {

constexpr int mostListedFrames = 60;
constexpr int mostListedVisits = 60;

} // namespace

Working explainEdge(const HmmTrellis& trellis, const Tag& edge, Domain domain) {
    const int frame = edge.b;
    const int from = edge.c;
    const int to = edge.d;
    const auto stated = [&](const Text& symbol, double logWeight) {
        return equation(domain.name(symbol), domain.value(logWeight).in(Ink::transition).bold().tagged(edge));
    };
    if (frame == 0)
        return {stated("π" + sub(stateLabel(to)), trellis.graph.logEntry[to]),
                "The model's probability of starting in " + stateLabel(to) + "."};
    if (frame == trellis.frames())
        return {stated("exit" + sub(stateLabel(from)), trellis.graph.logEnd[from]),
                "The model's probability of ending from " + stateLabel(from) + "."};
    return {stated(italic("a") + sub(stateLabel(from) + "→" + stateLabel(to)), trellis.graph.logArc(from, to)),
            from == to ? "The model's self-loop: a visit to " + stateLabel(from) + " lasts " +
                             number(trellis.model->expectedDuration(from)) + " frames on average."
                       : Text("The model's probability of moving from " + stateLabel(from) + " to " + stateLabel(to) +
                              ", at any frame.")};
}

Working explainNodeOutput(const HmmTrellis& trellis, Cell cell, Domain domain) {
    if (!trellis.scores.isGiven(cell.frame, cell.state))
        return {outputSymbol(*trellis.observations, cell.frame, cell.state) + " is not given",
                "No complete path passes through this node, so its output is never needed."};
    return explainOutput(*trellis.model, *trellis.observations, cell.frame, cell.state,
                         trellis.scores.column(cell.frame)[cell.state], domain);
}

std::string noPathReason(const HmmTrellis& trellis, int deadFrame) {
    if (deadFrame < trellis.frames())
        return fmt::format("no path is left at frame {}: no state that can be reached gives the observation there",
                           deadFrame + 1);
    const std::string ends =
        statesWhere(trellis.states(), [&](int state) { return trellis.graph.logEnd[state] > logZero; });
    return fmt::format("a path must end in {}, and none is there at frame {}, the last{}", ends, trellis.frames(),
                       trellis.possibleBefore.back() == 0 ? "; the arcs allow no path of this length" : "");
}

std::string statesWhere(int states, const std::function<bool(int)>& test) {
    std::vector<int> found;
    for (int state = 0; state < states; ++state)
        if (test(state))
            found.push_back(state);
    if (found.empty() || (sizeOf(found) == states && states > 2))
        return found.empty() ? "no state" : "any state";
    if (found.size() > 4)
        return fmt::format("{} of the states", found.size());
    std::string text;
    for (int k = 0; k < sizeOf(found); ++k)
        text += (k == 0 ? "" : k + 1 == sizeOf(found) ? " or " : ", ") + stateLabel(found[k]);
    return text;
}

std::string pathText(std::span<const int> path, int most) {
    std::string text;
    for (int frame = 0; frame < sizeOf(path); ++frame) {
        if (sizeOf(path) > most && frame == most / 2) {
            text += " …";
            frame = sizeOf(path) - most / 2;
        }
        text += (frame == 0 ? "" : " ") + (path[frame] < 0 ? "?" : stateLabel(path[frame]));
    }
    return text;
}

const char* nameOf(EndRule rule) {
    constexpr std::array names{"exit", "final", "any"};
    return names.at(static_cast<int>(rule));
}

std::vector<int> fromOne(std::vector<int> path) {
    for (int& state : path)
        ++state;
    return path;
}

std::string pathLine(const std::vector<int>& path) {
    if (sizeOf(path) <= mostListedFrames)
        return fmt::format("{}", fmt::join(fromOne(path), " "));
    const std::vector<Visit> visits = visitsOf(path);
    std::string line = "(state×frames)";
    for (const Visit& visit : std::span(visits).first(std::min(sizeOf(visits), mostListedVisits)))
        line += fmt::format(" {}×{}", visit.state + 1, visit.frames);
    return sizeOf(visits) > mostListedVisits
               ? fmt::format("{} … {} visits; --json lists every frame", line, grouped(sizeOf(visits)))
               : line;
}

std::string probabilityLine(double logProbability) {
    const double probability = std::exp(logProbability);
    const bool representable = std::isnormal(probability) || logProbability == logZero;
    return fmt::format("P = {}, ln P = {:.{}f}",
                       representable ? fmt::format("{:.7g}", probability) : fromLog(logProbability).plain(),
                       logProbability, std::abs(logProbability) < 1000 ? 6 : 4);
}

std::string modelLine(const HmmTrellis& trellis) {
    return fmt::format("Model {}: {}, end rule {}\n", inQuotes(trellis.model->name), counted(trellis.states(), "state"),
                       nameOf(trellis.endRule));
}

DataTable stateTable(const HmmTrellis& trellis, bool inFolder, std::string name,
                     std::function<std::vector<double>(int)> row) {
    DataTable table{inFolder ? trellis.model->name : "", std::move(name), trellis.model->stateNames, trellis.frames(),
                    std::move(row)};
    for (int state = 0; state < trellis.states(); ++state)
        if (table.header[state].empty())
            table.header[state] = stateLabel(state);
    return table;
}

} // namespace trellis
