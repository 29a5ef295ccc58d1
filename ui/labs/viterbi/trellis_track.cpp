#include "ui/labs/viterbi/trellis_track.h"

#include "ui/lesson/parts/hmm_pages.h"

#include <algorithm>

namespace trellis::viterbi_lab {
namespace {

/// With more ways into a node than this, only the one that wins is drawn, and the best few into the focus.
constexpr int mostEdgesIn = 6;
/// The heat map spans this many nats below each column's best.
constexpr double heatDepth = 14;

/// Answers a layout's questions about one trellis at one step.
class TrellisSource {
public:
    TrellisSource(const Decoding& decoding, const Progress& progress)
        : decoding_(&decoding), at_(progress), domain_{progress.mode == NodeMode::logs} {
        if (!decoding.needed.empty() && at_.stage > Stage::transitions) {
            at_.stage = Stage::outputs;
            at_.cell = {decoding.frames(), 0};
        }
    }

    [[nodiscard]] Tag tagAt(int frame, int state) const {
        const bool showsOutput =
            at_.stage != Stage::paths && (at_.mode == NodeMode::outputs || !isScored(frame, state));
        return {showsOutput ? "output" : "node", at_.model, frame, state};
    }

    [[nodiscard]] TrellisNode node(int frame, int state) const {
        TrellisNode node = bareNode(*decoding_, {frame, state}, tagAt(frame, state));
        if (node.kind == TrellisNode::Kind::unreachable || node.kind == TrellisNode::Kind::missing)
            return node;
        const bool deadEnd = isDeadEnd(frame, state);
        node.kind = deadEnd ? TrellisNode::Kind::deadEnd : TrellisNode::Kind::open;
        if (at_.blank || !decoding_->scores.isGiven(frame, state))
            return node;
        if (isScored(frame, state) && at_.mode != NodeMode::outputs)
            node.label = domain_.value(decoding_->best.logDelta(frame, state)).in(deadEnd ? Ink::muted : Ink::text);
        else if (hasPassed(Stage::outputs, frame, state))
            node.label = domain_.value(decoding_->scores.column(frame)[state]).in(deadEnd ? Ink::muted : Ink::output);
        return node;
    }

    [[nodiscard]] std::vector<TrellisEdge> edgesInto(int frame, int state) const {
        if (!decoding_->reach.reachable(frame, state))
            return {};
        const bool inFocus = at_.focus == Cell{frame, state} && !at_.focusOnOutput;
        if (frame == 0)
            return entryInto(state, inFocus);
        if (isScored(frame, state) || (inFocus && hasScores()))
            return edgesOf(candidatesInto(decoding_->graph, decoding_->best.logDelta, frame, state), frame, state,
                           inFocus);
        std::vector<TrellisEdge> edges;
        const std::vector<Arc>& arcs = decoding_->graph.into[state];
        for (const Arc& arc : arcs) {
            if (!decoding_->reach.reachable(frame - 1, arc.from) || (sizeOf(arcs) > mostEdgesIn && arc.from != state))
                continue;
            const bool deadEnd = isDeadEnd(frame, state);
            edges.push_back({arc.from,
                             deadEnd ? TrellisEdge::Kind::lost : TrellisEdge::Kind::plain,
                             at_.stage >= Stage::transitions && !deadEnd && hasRoomForLabels()
                                 ? domain_.value(arc.logWeight)
                                 : Text(),
                             {"edge", at_.model, frame, arc.from, state}});
        }
        return edges;
    }

    [[nodiscard]] std::vector<TrellisEdge> exits() const {
        std::vector<TrellisEdge> edges = exitEdges(*decoding_, at_.model, domain_);
        for (TrellisEdge& edge : edges) {
            edge.label = at_.stage >= Stage::transitions ? edge.label : Text();
            edge.inFocus = at_.stage == Stage::exit;
        }
        return edges;
    }

    void heat(int frame, std::span<double> heat) const {
        std::ranges::fill(heat, notGiven);
        const bool scored = isScored(frame, 0) && at_.mode != NodeMode::outputs;
        if (at_.blank || (!scored && !hasPassed(Stage::outputs, frame, 0)))
            return;
        std::vector<double> logs = scored ? decoding_->best.logDelta.row(frame) : std::vector<double>(heat.size());
        if (!scored)
            decoding_->scores.fill(frame, 1, logs.data());
        const double best = std::ranges::max(logs);
        for (int state = 0; state < sizeOf(heat); ++state)
            if (logs[state] > logZero)
                heat[state] = (scored ? 1 : 0.4) * (1 - (best - logs[state]) / heatDepth);
    }

private:
    /// Among crowded edges a label could be taken for its neighbour's, so only those in focus get one.
    [[nodiscard]] bool hasRoomForLabels() const { return !at_.compact && !at_.blank && decoding_->mostArcsIn <= 3; }

    [[nodiscard]] bool hasScores() const { return decoding_->needed.empty() && !at_.blank; }

    [[nodiscard]] bool isDeadEnd(int frame, int state) const {
        return at_.stage > Stage::reachable && !decoding_->reach.canFinish(frame, state);
    }

    /// A node that cannot finish is no step of its own: it is filled in with the rest of its column.
    [[nodiscard]] bool hasPassed(Stage stage, int frame, int state) const {
        return at_.stage > stage ||
               (at_.stage == stage && (frame < at_.cell.frame || (frame == at_.cell.frame && state <= at_.cell.state)));
    }

    [[nodiscard]] bool isScored(int frame, int state) const {
        return hasScores() && at_.stage != Stage::paths && hasPassed(Stage::scores, frame, state);
    }

    [[nodiscard]] std::vector<TrellisEdge> entryInto(int state, bool inFocus) const {
        const double logEntry = decoding_->graph.logEntry[state];
        if (logEntry == 0 || at_.stage < Stage::transitions)
            return {};
        const bool labelled = inFocus || !isScored(0, state) || at_.mode == NodeMode::outputs;
        return {{state,
                 TrellisEdge::Kind::plain,
                 labelled ? domain_.value(logEntry) : Text(),
                 {"edge", at_.model, 0, state, state},
                 inFocus}};
    }

    [[nodiscard]] std::vector<TrellisEdge> edgesOf(std::vector<Candidate> candidates, int frame, int state,
                                                   bool inFocus) const {
        std::erase_if(candidates, [&](const Candidate& c) { return !decoding_->reach.reachable(frame - 1, c.state); });
        if (sizeOf(candidates) > mostEdgesIn) {
            const auto kept = candidates.begin() + (inFocus ? 3 : 1);
            std::ranges::partial_sort(candidates, kept, {}, [](const Candidate& c) {
                return std::tuple{!c.isBest, c.isBest ? 0 : -c.logProduct(), c.state};
            });
            candidates.erase(kept, candidates.end());
        }
        std::vector<TrellisEdge> edges;
        const bool deadEnd = isDeadEnd(frame, state);
        const bool labelled = inFocus || (at_.mode == NodeMode::outputs && !deadEnd && hasRoomForLabels());
        edges.reserve(candidates.size());
        for (const Candidate& candidate : candidates)
            edges.push_back(
                {candidate.state,
                 candidate.isBest && (inFocus || !deadEnd) ? TrellisEdge::Kind::kept : TrellisEdge::Kind::lost,
                 labelled ? domain_.value(candidate.logWeight) : Text(),
                 {"edge", at_.model, frame, candidate.state, state},
                 inFocus});
        return edges;
    }

    const Decoding* decoding_;
    Progress at_;
    Domain domain_;
};

Text widestLabel(const Decoding& decoding, const Progress& progress) {
    const bool showsScores = progress.mode != NodeMode::outputs && progress.stage != Stage::paths;
    if (!showsScores && progress.mode != NodeMode::logs && kindOf(decoding.model->outputs) <= OutputKind::discrete)
        return "0.8888";
    return widestNumber(showsScores && decoding.hasPath() ? decoding.best.logProbability : 0,
                        {progress.mode == NodeMode::logs});
}

std::vector<Route> routesOf(const ViterbiRun& run, const Progress& progress) {
    const Decoding& decoding = run.decoding(progress.model);
    std::vector<Route> routes;
    if (progress.blank || progress.stage < Stage::exit || !decoding.needed.empty())
        return routes;
    const int firstShown = progress.stage == Stage::exit        ? decoding.frames() - 1
                           : progress.stage == Stage::backtrace ? progress.cell.frame
                                                                : 0;
    const auto leaves = [&](std::span<const int> path) {
        return sizeOf(path) == decoding.frames() && path.back() >= 0 && decoding.graph.logEnd[path.back()] > logZero;
    };
    if (decoding.hasPath())
        routes.push_back({decoding.best.path, Ink::best, firstShown, true});
    if (progress.stage == Stage::paths) {
        routes.push_back({decoding.greedy, Ink::rival, 0, leaves(decoding.greedy)});
        routes.push_back({run.ownPath(progress.model), Ink::own, 0, leaves(run.ownPath(progress.model))});
    }
    return routes;
}

} // namespace

TrellisTrack trellisTrack(const ViterbiRun& run, const Progress& progress) {
    const Decoding& decoding = run.decoding(progress.model);
    const TrellisSource source(decoding, progress);
    TrellisTrack track{.node = std::bind_front(&TrellisSource::node, source),
                       .edgesInto = std::bind_front(&TrellisSource::edgesInto, source),
                       .exits = source.exits(),
                       .heat = std::bind_front(&TrellisSource::heat, source),
                       .tagAt = std::bind_front(&TrellisSource::tagAt, source),
                       .routes = routesOf(run, progress),
                       .widestLabel = widestLabel(decoding, progress),
                       .labelsEveryEdge =
                           !progress.compact && (progress.mode == NodeMode::outputs || progress.stage == Stage::paths)};
    track.rows = stateRows(*decoding.model);
    if (progress.focus)
        track.focus = {progress.focus->frame, progress.focus->state};
    return track;
}

} // namespace trellis::viterbi_lab
