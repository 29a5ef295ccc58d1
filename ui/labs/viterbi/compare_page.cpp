#include "ui/labs/viterbi/pages.h"

#include "ui/labs/viterbi/working.h"

namespace trellis::viterbi_lab {
namespace {

Text bestOf(const std::string& name) {
    return bestSymbol() + "(" + name + ")";
}

Text logRatioOf(double logAbove, double logBelow, Ink ink) {
    return "ln(" + (fromLog(logAbove) + " / " + fromLog(logBelow)).in(ink) + ")";
}

Working explainEvidence(const ViterbiRun& run, int frame) {
    const auto [first, second] = run.finalists();
    const PathScore& above = run.decoding(first).bestScore;
    const PathScore& below = run.decoding(second).bestScore;
    const Evidence& evidence = run.evidence();
    const bool isEnd = frame == run.observations().frames();
    const Text before = frame == 0 ? Text() : logNumber(evidence.running[frame - 1]) + " + ";
    const Text terms = isEnd ? logRatioOf(above.logEnd, below.logEnd, Ink::transition)
                             : logRatioOf(above.logArcs[frame], below.logArcs[frame], Ink::transition) + " + " +
                                   logRatioOf(above.logOutputs[frame], below.logOutputs[frame], Ink::output);
    const auto favours = [&](double gain) {
        return std::abs(gain) < 1e-12
                   ? Text("neither")
                   : inQuotes(run.name(gain > 0 ? first : second)) + " by " + logNumber(std::abs(gain));
    };
    const Text arcs = Text(isEnd        ? "ending"
                           : frame == 0 ? "start"
                                        : "transition")
                          .in(Ink::transition) +
                      " favours " + favours(evidence.fromArcs[frame]);
    return {"log ratio = " + equation(before + terms, logNumber(evidence.running[frame]).bold()),
            isEnd ? "The " + arcs + "."
                  : "At " + italic("t") + " = " + grouped(frame + 1) + " the " + arcs + ", and the " +
                        Text("output").in(Ink::output) + " favours " + favours(evidence.fromOutputs[frame]) + "."};
}

Working explainVerdict(const ViterbiRun& run, Domain domain) {
    const int winner = run.ranking()[0];
    const int second = run.ranking()[1];
    const double high = run.decoding(winner).best.logProbability;
    const double low = run.decoding(second).best.logProbability;
    if (const int stuck = high == logZero ? winner : second; low == logZero)
        return {equation(domain.name(bestOf(run.name(winner))), domain.value(high).bold()),
                inQuotes(run.name(stuck)) +
                    " has no path: " + noPathReason(run.decoding(stuck), run.decoding(stuck).best.deadFrame) + "."};
    const Text formula =
        domain.name(bestOf(run.name(winner))) + (domain.logs ? " − " : " / ") + domain.name(bestOf(run.name(second))) +
        " = " +
        equation(domain.value(high) + (domain.logs ? " − (" + domain.value(low) + ")" : " / " + domain.value(low)),
                 domain.value(run.isDraw() ? 0 : high - low).bold().in(Ink::best));
    if (run.isDraw())
        return {formula, "The best paths are equally probable, so these observations cannot tell the models apart."};
    const Evidence& evidence = run.evidence();
    const double sign = winner == run.finalists().first ? 1 : -1;
    int decisive = 0;
    const auto gain = [&](int frame) { return sign * (evidence.fromArcs[frame] + evidence.fromOutputs[frame]); };
    for (int frame = 1; frame < sizeOf(evidence.running); ++frame)
        decisive = gain(frame) > gain(decisive) ? frame : decisive;
    return {formula,
            inQuotes(run.name(winner)) + " gains most at " +
                (decisive == run.observations().frames() ? "the exit" : italic("t") + " = " + grouped(decisive + 1)) +
                ". The line is the running log ratio; the bars are what each " +
                Text("transition").in(Ink::transition) + " and " + Text("output").in(Ink::output) + " adds."};
}

Figure rankingTable(const ViterbiRun& run, Domain domain) {
    TableFigure table{{"model", domain.name(bestSymbol())}};
    for (const int model : run.ranking())
        table.rows.push_back({{Text(run.name(model)).bold(table.rows.empty()),
                               run.decoding(model).problem
                                   ? "?"
                                   : domain.value(run.decoding(model).best.logProbability).bold(table.rows.empty())}});
    return {std::move(table), 1, Text("All models").bold()};
}

} // namespace

Text bestPathResult(const Decoding& decoding, Domain domain) {
    if (decoding.problem)
        return {};
    if (!decoding.hasPath())
        return "no path";
    // Far below the smallest double, a probability says less than its log.
    domain.logs = domain.logs || !std::isnormal(std::exp(decoding.best.logProbability));
    return (domain.logs ? "best path: ln P = " : "best path ") + domain.value(decoding.best.logProbability);
}

Text verdict(const ViterbiRun& run, Domain domain) {
    const Decoding& winner = run.decoding(run.ranking()[0]);
    if (run.models() == 1 || !run.status())
        return run.status() ? bestPathResult(winner, domain) : Text();
    if (!winner.hasPath())
        return "no model has a path";
    const Decoding& second = run.decoding(run.ranking()[1]);
    const std::string name = inQuotes(winner.model->name);
    if (run.isDraw())
        return name + " and " + inQuotes(second.model->name) + " tie";
    if (!second.hasPath())
        return "only " + name + " has a path";
    return name + " wins, " + fromLog(winner.best.logProbability - second.best.logProbability) + " times as likely";
}

Frame comparePage(const ViterbiRun& run, const View& view, const Cursor& cursor) {
    const auto [first, second] = run.finalists();
    const Domain domain = domainOf(view);
    const int columns = sizeOf(run.evidence().running);
    const bool isVerdict = cursor.phase == "verdict";
    Frame frame{.title = inQuotes(run.name(first)) + " or " + inQuotes(run.name(second)) + "?",
                .result = verdict(run, domain)};
    TimeFigure time = observedFigure(run.setup(), 1);
    time.hasExitColumn = true;
    if (!isVerdict)
        time.currentFrame = cursor.column;
    if (view.selection.kind == "evidence" && view.selection.a >= 0 && view.selection.a < columns)
        time.currentFrame = view.selection.a;
    if (time.currentFrame) {
        setWorking(frame, explainEvidence(run, *time.currentFrame));
        frame.focus = Point{std::min(*time.currentFrame, time.frames - 1) + 0.5, 0.5};
    } else if (run.status()) {
        setWorking(frame, explainVerdict(run, domain));
    }
    for (const int model : {first, second}) {
        if (!run.decoding(model).hasTrellis)
            continue;
        Progress progress{.model = model, .mode = nodeMode(view), .blank = view.blank, .compact = true};
        if (const auto selected = explainSelection(run, view, progress))
            setWorking(frame, *selected);
        TrellisTrack track = trellisTrack(run, progress);
        const bool wins = model == run.ranking()[0] && run.decoding(model).hasPath() && run.status() && !view.blank;
        track.title = inQuotes(run.name(model));
        if (!view.blank)
            track.result = wins ? bestPathResult(run.decoding(model), domain).in(Ink::best).bold()
                                : bestPathResult(run.decoding(model), domain);
        time.tracks.emplace_back(std::move(track));
    }
    if (columns > 0 && !view.blank)
        time.tracks.emplace_back(
            BalanceTrack{"↑ " + run.name(first),
                         "↓ " + run.name(second),
                         run.evidence().running,
                         {{run.evidence().fromArcs, Ink::transition}, {run.evidence().fromOutputs, Ink::output}},
                         isVerdict ? columns : cursor.column + 1,
                         [](int column) { return Tag{"evidence", column}; }});
    frame.figure = {std::move(time), 4.6};
    if (run.models() > 2 && !view.blank)
        frame.figure = {Split{true, {std::move(frame.figure), rankingTable(run, domain)}}};
    return frame;
}

} // namespace trellis::viterbi_lab
