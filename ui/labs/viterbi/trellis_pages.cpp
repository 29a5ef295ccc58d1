#include "ui/labs/viterbi/pages.h"

#include "ui/labs/viterbi/working.h"
#include "ui/lesson/parts/hmm_checking.h"
#include "ui/lesson/parts/model_figure.h"

namespace trellis::viterbi_lab {
namespace {

/// The figure draws the candidates of a node with up to this many ways in; beyond, a table ranks them.
constexpr int mostArcsWithoutTable = 6;
constexpr int mostVisitRows = 60;

Working explainStep(const Narrator& narrator, const Progress& progress) {
    switch (progress.stage) {
    case Stage::reachable: return narrator.reachable();
    case Stage::possible: return narrator.possible();
    case Stage::transitions: return narrator.transitions();
    case Stage::outputs: return narrator.output(progress.cell);
    case Stage::scores: return narrator.score(progress.cell);
    case Stage::exit: return narrator.ending();
    case Stage::backtrace: return narrator.backtrace(progress.cell.frame);
    default: return narrator.result();
    }
}

std::optional<Ask> askAt(const Decoding& decoding, const Progress& progress) {
    if (progress.stage == Stage::scores)
        return askOfCell(decoding, HmmTable::delta, progress.model, progress.cell,
                         [&decoding](Cell at) { return decoding.best.logDelta(at.frame, at.state); });
    if (progress.stage != Stage::backtrace)
        return std::nullopt;
    Ask ask{.prompt = "The state, such as S2"};
    const int next = progress.cell.frame + 1;
    for (const Candidate& way : candidatesInto(decoding.graph, decoding.best.logDelta, next, decoding.best.path[next]))
        if (way.isBest)
            ask.words.insert(ask.words.end(), {stateLabel(way.state), std::to_string(way.state + 1),
                                               stateName(*decoding.model, way.state)});
    return ask;
}

Figure visitTable(const Decoding& decoding, int model) {
    TableFigure table{{"state", "from t", "frames"}};
    for (const Visit& visit : decoding.visits) {
        if (sizeOf(table.rows) == mostVisitRows) {
            table.rows.resize(decoding.visits.size() > 1000 ? 0 : decoding.visits.size());
            break;
        }
        table.rows.push_back({{stateLabel(visit.state) + " " + Text(stateName(*decoding.model, visit.state)).bold(),
                               grouped(visit.firstFrame + 1), grouped(visit.frames)},
                              {"node", model, visit.firstFrame, visit.state}});
    }
    return {std::move(table), 1, Text("Visits").bold()};
}

Figure sidePanel(const Decoding& decoding, const Progress& progress, const Narrator& narrator) {
    if (progress.focus && !progress.focusOnOutput)
        return {narrator.predecessors(*progress.focus), 1,
                ("Into " + stateLabel(progress.focus->state) + " at " + italic("t") + " = " +
                 grouped(progress.focus->frame + 1))
                    .bold()};
    return progress.stage == Stage::result && !progress.blank ? visitTable(decoding, progress.model) : Figure();
}

Text againstBest(const Decoding& decoding, double logProbability) {
    if (logProbability == logZero || !decoding.hasPath())
        return "impossible";
    if (tiesWith(logProbability, decoding.best.logProbability))
        return "as good as the best";
    return fromLog(decoding.best.logProbability - logProbability) + " times less likely";
}

/// Why a path has no probability, if it has none.
std::string obstacle(const PathScore& score, std::span<const int> path) {
    for (int frame = 0; frame < sizeOf(score.logArcs); ++frame) {
        const std::string state = stateLabel(path[frame]);
        if (score.logArcs[frame] == logZero)
            return frame == 0 ? "No path starts in " + state + "."
                              : fmt::format("There is no arc from {} to {} at t = {}.", stateLabel(path[frame - 1]),
                                            state, frame + 1);
        if (score.logOutputs[frame] == logZero)
            return fmt::format("{} has no output for the observation at t = {}.", state, frame + 1);
    }
    return score.logEnd == logZero ? "A path cannot end in " + stateLabel(path.back()) + "." : "";
}

Working explainPath(const Decoding& decoding, const Narrator& narrator, Domain domain, const Text& name,
                    std::span<const int> path, const PathScore& score) {
    const int frames = sizeOf(score.logArcs);
    if (frames == 0)
        return {name, "Click a node in the first column to begin."};
    Working working{name + ":  " + equation(narrator.product(path, score), domain.value(score.logTotal()).bold()),
                    obstacle(score, path)};
    if (working.sentence.empty() && frames < decoding.frames())
        working.sentence =
            fmt::format("That is its probability up to t = {}. Click a node at t = {} to go on.", frames, frames + 1);
    else if (working.sentence.empty())
        working.sentence = "It is " + againstBest(decoding, score.logTotal()) + ". Click another node to change it.";
    return working;
}

Text greedyLesson(const Decoding& decoding) {
    const auto parting = std::ranges::mismatch(decoding.greedy, decoding.best.path);
    if (parting.in1 == decoding.greedy.end() || parting.in2 == decoding.best.path.end())
        return "Greedy takes the best next step each time. Here that does no harm. Click nodes to try a path of your "
               "own.";
    return "At " + italic("t") +
           fmt::format(
               " = {} greedy takes {}, the better step, but {} leads to the better path. Click nodes to try your own.",
               parting.in1 - decoding.greedy.begin() + 1, stateLabel(*parting.in1), stateLabel(*parting.in2));
}

} // namespace

std::optional<Working> explainSelection(const ViterbiRun& run, const View& view, Progress& progress) {
    const Tag& tag = view.selection;
    const Decoding& decoding = run.decoding(progress.model);
    const auto isState = [&](int state) { return state >= 0 && state < decoding.states(); };
    if (!tag || tag.a != progress.model || tag.b < 0 || !isState(tag.c) || !isState(tag.d) || !decoding.hasTrellis ||
        view.blank)
        return std::nullopt;
    const Narrator narrator(decoding, progress.model, domainOf(view));
    if (tag.kind == "edge" && tag.b <= decoding.frames()) {
        progress.focus.reset();
        return explainEdge(decoding, tag, domainOf(view));
    }
    if ((tag.kind != "node" && tag.kind != "output") || tag.b >= decoding.frames())
        return std::nullopt;
    const Cell cell{tag.b, tag.c};
    progress.focus = cell;
    progress.focusOnOutput = tag.kind == "output";
    return progress.focusOnOutput && decoding.reach.reachable(cell.frame, cell.state) ? narrator.output(cell)
                                                                                      : narrator.score(cell);
}

Frame trellisPage(const ViterbiRun& run, const View& view, const Cursor& cursor, Stage stage) {
    const Decoding& decoding = run.decoding(cursor.part);
    const std::string& name = run.name(cursor.part);
    Frame frame{.title =
                    run.models() == 1 && name == "model" ? "Viterbi trellis" : "Viterbi trellis for " + inQuotes(name)};
    if (!decoding.hasTrellis) {
        frame.figure = {Text("There is no trellis until the model fits the observations.").in(Ink::muted)};
        return frame;
    }
    Progress progress{cursor.part, stage, {cursor.column, cursor.row}, nodeMode(view), {}, stage == Stage::outputs,
                      view.blank};
    if (stage == Stage::backtrace)
        progress.cell.state = decoding.best.path[cursor.column];
    if (stage >= Stage::outputs && stage <= Stage::backtrace && stage != Stage::exit && !view.blank &&
        decoding.needed.empty())
        progress.focus = progress.cell;
    progress.focusOnOutput = progress.focusOnOutput || stage == Stage::backtrace;
    const Narrator narrator(decoding, cursor.part, domainOf(view));
    if (const auto selected = explainSelection(run, view, progress))
        setWorking(frame, *selected);
    else if (decoding.needed.empty())
        setWorking(frame, explainStep(narrator, progress));
    if (decoding.needed.empty())
        frame.ask = askAt(decoding, progress);
    if (stage >= Stage::exit)

        frame.result = bestPathResult(decoding, domainOf(view));

    TimeFigure time = observedFigure(run.setup(), 3);
    time.tracks.emplace_back(trellisTrack(run, progress));
    if (progress.focus) {
        time.currentFrame = progress.focus->frame;
        frame.focus = Point{progress.focus->frame + 0.5, progress.focus->state + 0.5};
    }
    frame.figure = {std::move(time), 4.2};
    if (decoding.mostArcsIn > mostArcsWithoutTable)
        frame.figure = {Split{true, {std::move(frame.figure), sidePanel(decoding, progress, narrator)}}};
    return frame;
}

Frame pathsPage(const ViterbiRun& run, const View& view, int model) {
    const Decoding& decoding = run.decoding(model);
    const Domain domain = domainOf(view);
    const Narrator narrator(decoding, model, domain);
    const Indices& own = run.ownPath(model);
    const PathScore ownScore = run.ownScore(model);
    Progress progress{.model = model, .stage = Stage::paths, .mode = nodeMode(view), .blank = view.blank};
    Frame frame{.title = "Other paths through " + inQuotes(run.name(model)),
                .result = bestPathResult(decoding, domain)};

    TableFigure table{.textColumns = 2};
    const auto addRow = [&](const Text& name, std::span<const int> path, const PathScore& score, bool stuck) {
        const bool complete = sizeOf(score.logArcs) == decoding.frames() || stuck;
        const double total = stuck ? logZero : score.logTotal();
        table.rows.push_back(
            {{name,
              path.empty() ? Text(stuck ? "none" : "click a node in each column").in(Ink::muted) : pathText(path, 16),
              complete ? domain.value(total).bold() : Text(),
              complete && !table.rows.empty() ? againstBest(decoding, total) : Text()}});
    };
    const Text greedy = Text("greedy").in(Ink::rival).bold();
    const Text yours = Text("yours").in(Ink::own).bold();
    addRow(Text("best").in(Ink::best).bold(), decoding.best.path, decoding.bestScore, !decoding.hasPath());
    addRow(greedy, decoding.greedy, decoding.greedyScore, sizeOf(decoding.greedy) < decoding.frames());
    addRow(yours, own, ownScore, false);

    if (!own.empty()) {
        setWorking(frame, explainPath(decoding, narrator, domain, yours, own, ownScore));
        frame.offers = {{"Clear", {"clear path"}}};
    } else {
        setWorking(frame, explainPath(decoding, narrator, domain, greedy, decoding.greedy, decoding.greedyScore));
        frame.sentence = greedyLesson(decoding);
    }
    if (const auto selected = explainSelection(run, view, progress))
        setWorking(frame, *selected);
    TimeFigure time = observedFigure(run.setup(), 1);
    time.tracks.emplace_back(trellisTrack(run, progress));
    frame.figure = {std::move(time), 3.7};
    if (!view.blank && decoding.needed.empty())
        frame.figure = {Split{false, {std::move(frame.figure), {std::move(table)}}}};
    return frame;
}

} // namespace trellis::viterbi_lab
