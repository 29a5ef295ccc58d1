#include "ui/labs/posterior/trellis_track.h"

#include "ui/lesson/parts/hmm_pages.h"

#include <algorithm>

namespace trellis::posterior_lab {
namespace {

/// With more arcs into a state than this, only self-loops and the edges in focus are drawn.
constexpr int mostDrawnArcs = 6;

/// Answers a layout's questions about one trellis at one step.
class PosteriorSource {
public:
    PosteriorSource(const Inference& inference, const Showing& showing) : of_(&inference), showing_(showing) {}

    [[nodiscard]] Tag tagAt(int frame, int state) const {
        return {of_->problem ? "output" : "node", showing_.model, frame, state};
    }

    [[nodiscard]] TrellisNode node(int frame, int state) const {
        TrellisNode node = bareNode(*of_, {frame, state}, tagAt(frame, state));
        const bool muted = node.kind == TrellisNode::Kind::deadEnd;
        const bool unknown = showing_.quantity == Quantity::alpha && !of_->scores.isGiven(frame, state);
        if ((node.kind == TrellisNode::Kind::open || muted) && isFilled(frame, state) && !unknown)
            node.label = showing_.domain.value(column(frame)[state]).in(muted ? Ink::muted : Ink::text);
        return node;
    }

    [[nodiscard]] std::vector<TrellisEdge> edgesInto(int frame, int state) const {
        std::vector<TrellisEdge> edges;
        if (frame == 0 || !of_->reach.reachable(frame, state))
            return edges;
        for (const Arc& arc : of_->graph.into[state]) {
            const bool inFocus = showing_.edges != Showing::Edges::none &&
                                 showing_.focus == (showing_.edges == Showing::Edges::into ? Cell{frame, state}
                                                                                           : Cell{frame - 1, arc.from});
            const bool dense = of_->mostArcsIn > mostDrawnArcs;
            if (!of_->reach.reachable(frame - 1, arc.from) || (dense && !inFocus && arc.from != state))
                continue;
            const auto label = [&] {
                return showing_.domain.value(showing_.edgesShowXi ? of_->sums.logXi(frame - 1, arc.from, state)
                                                                  : arc.logWeight);
            };
            edges.push_back({arc.from,
                             of_->reach.canFinish(frame, state) ? TrellisEdge::Kind::plain : TrellisEdge::Kind::lost,
                             inFocus && !dense ? label() : Text(),
                             {"edge", showing_.model, frame, arc.from, state},
                             inFocus && !dense});
        }
        return edges;
    }

    void heat(int frame, std::span<double> heat) const {
        constexpr double depth = 14;
        std::ranges::fill(heat, notGiven);
        if (!isFilled(frame, 0) && !isFilled(frame, of_->states() - 1))
            return;
        const Vector logs = column(frame);
        const double best = logs.maxCoeff();
        for (int state = 0; state < sizeOf(heat); ++state)
            if (logs[state] > logZero)
                heat[state] = showing_.quantity >= Quantity::filtered ? std::exp(logs[state] / 2)
                                                                      : 1 - (best - logs[state]) / depth;
    }

private:
    [[nodiscard]] bool isFilled(int frame, int state) const {
        return !of_->problem && Cell{frame, state} >= showing_.first && Cell{frame, state} <= showing_.last;
    }

    [[nodiscard]] Vector column(int frame) const {
        switch (showing_.quantity) {
        case Quantity::alpha: return of_->sums.logAlpha(frame);
        case Quantity::beta: return of_->sums.logBeta(frame);
        case Quantity::filtered: return of_->sums.logFiltered(frame);
        default: return of_->sums.logGamma(frame);
        }
    }

    const Inference* of_;
    Showing showing_;
};

} // namespace

TrellisTrack trellisTrack(const Inference& inference, const Showing& showing) {
    const PosteriorSource source(inference, showing);
    const bool accumulates = showing.quantity <= Quantity::beta && inference.hasPath();
    TrellisTrack track{.rows = stateRows(*inference.model),
                       .node = std::bind_front(&PosteriorSource::node, source),
                       .edgesInto = std::bind_front(&PosteriorSource::edgesInto, source),
                       .exits = exitEdges(inference, showing.model, showing.domain),
                       .heat = std::bind_front(&PosteriorSource::heat, source),
                       .tagAt = std::bind_front(&PosteriorSource::tagAt, source),
                       .widestLabel = widestNumber(accumulates ? inference.sums.logLikelihood() : 0, showing.domain)};
    if (showing.focus)
        track.focus = {showing.focus->frame, showing.focus->state};
    return track;
}

} // namespace trellis::posterior_lab
