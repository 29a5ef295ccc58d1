#include "ui/labs/posterior/trellis_track.h"
#include "ui/labs/posterior/working.h"
#include "ui/lesson/parts/hmm_checking.h"
#include "ui/lesson/parts/hmm_pages.h"
#include "ui/lesson/parts/model_figure.h"

#include <algorithm>

namespace trellis::posterior_lab {
namespace {

Text likelihoodText(const Inference& inference, Domain domain) {
    if (!inference.hasPath())
        return "no path";
    domain.logs = domain.logs || !std::isnormal(std::exp(inference.sums.logLikelihood()));
    return equation(domain.name(likelihoodSymbol()), domain.value(inference.sums.logLikelihood()));
}

/// The three stages of one update, for every state, as far as they have gone.
Figure beliefTable(const Inference& inference, int frame, int stage) {
    const Vector logPredicted = inference.sums.logPredicted(frame);
    const Vector logOutputs = inference.scores.column(frame);
    const Vector logFiltered = inference.sums.logFiltered(frame);
    TableFigure table{{"state", Text("predicted").bold(stage == 0), "× output", Text("weighed").bold(stage == 1),
                       Text("normalised").bold(stage == 2)}};
    for (int state = 0; state < inference.states(); ++state) {
        const auto from = [&](int first, double logValue) {
            return stage >= first ? fromLog(logValue).bold(stage == first) : Text();
        };
        table.rows.push_back(
            {{Text(stateLabel(state)).bold() + " " + Text(stateName(*inference.model, state)).in(Ink::muted),
              from(0, logPredicted[state]), stage >= 1 ? fromLog(logOutputs[state]).in(Ink::output) : Text(),
              from(1, logPredicted[state] + logOutputs[state]), from(2, logFiltered[state])}});
    }
    return {std::move(table), 0.11 * std::min(inference.states() + 1, 5)};
}

/// Builds a step on one model's trellis.
class TrellisPage {
public:
    TrellisPage(const PosteriorRun& run, const View& view, const Cursor& cursor, Domain domain)
        : run_(run), view_(view), phase_(cursor.phase), cell_{cursor.column, cursor.row},
          of_(run.inference(cursor.part)), narrator_(of_, cursor.part),
          showing_{.model = cursor.part, .domain = domain} {}

    Frame build() {
        frame_.title = phase_ == "total" || phase_ == "forward" ? "Forward: α"
                       : phase_ == "backward"                   ? "Backward: β"
                       : phase_ == "belief"                     ? "Filtered belief"
                       : phase_ == "question"                   ? fmt::format("Question {} of 4", cell_.frame + 1)
                       : phase_ == "xi"                         ? "Smoothed: γ and ξ"
                                                                : "Smoothed belief: γ";
        if (run_.models() > 1)
            frame_.title += " for " + inQuotes(of_.model->name);
        if (!of_.hasTrellis) {
            frame_.figure = {Text("There is no trellis until the model fits the observations.").in(Ink::muted)};
            return std::move(frame_);
        }
        if (!of_.problem) {
            work();
            explainSelection();
        }
        if (view_.blank) {
            showing_ = {.model = showing_.model, .quantity = showing_.quantity, .last = {-1, 0}};
            setWorking(frame_, {frame_.title + " = ?", "Fill in each node, from the model's transitions and outputs."});
        }
        addFigure();
        return std::move(frame_);
    }

private:
    void focusOn(Cell cell, Showing::Edges edges) {
        showing_.focus = cell;
        showing_.edges = edges;
    }

    /// The working of a node, for the quantity on show.
    void explainNode(Cell cell) {
        const Quantity quantity = showing_.quantity;
        focusOn(cell, quantity == Quantity::beta    ? Showing::Edges::outOf
                      : quantity == Quantity::gamma ? Showing::Edges::none
                                                    : Showing::Edges::into);
        setWorking(frame_,
                   quantity == Quantity::alpha  ? narrator_.alpha(cell)
                   : quantity == Quantity::beta ? narrator_.beta(cell)
                   : quantity == Quantity::gamma
                       ? narrator_.gamma(cell)
                       : narrator_.belief(cell, phase_ == "belief" && cell.frame == cell_.frame ? cell_.state : 2));
    }

    void explainXi(int frame, int from, int to) {
        focusOn({frame, to}, Showing::Edges::into);
        showing_.edgesShowXi = true;
        setWorking(frame_, narrator_.xi(frame, from, to));
    }

    void work() {
        showing_.quantity = phase_ == "forward" || phase_ == "total" ? Quantity::alpha
                            : phase_ == "backward"                   ? Quantity::beta
                            : phase_ == "belief"                     ? Quantity::filtered
                                                                     : Quantity::gamma;
        if (phase_ != "forward" && phase_ != "belief")
            frame_.result = likelihoodText(of_, showing_.domain);
        if (phase_ == "total") {
            setWorking(frame_, narrator_.total());
        } else if (phase_ == "states") {
            setWorking(frame_, narrator_.states());
        } else if (phase_ == "question") {
            setWorking(frame_, narrator_.question(cell_.frame, run_.picks(showing_.model)));
        } else if (phase_ == "xi") {
            const auto share = [&](const Arc& arc) { return of_.sums.logXi(cell_.frame - 1, arc.from, cell_.state); };
            explainXi(cell_.frame, std::ranges::max(of_.graph.into[cell_.state], {}, share).from, cell_.state);
        } else if (phase_ == "belief") {
            // Here the cursor's row is the stage, and the formula follows the first state that the belief allows.
            const Vector logPredicted = of_.sums.logPredicted(cell_.frame);
            const auto allowed = std::ranges::find_if(logPredicted, [](double log) { return log > logZero; });
            showing_.last = {cell_.state == 2 ? cell_.frame : cell_.frame - 1, of_.states()};
            explainNode({cell_.frame, static_cast<int>(allowed - logPredicted.begin()) % of_.states()});
        } else {
            (phase_ == "backward" ? showing_.first : showing_.last) = cell_;
            explainNode(cell_);
            if (showing_.quantity <= Quantity::beta)
                frame_.ask =
                    askOfCell(of_, phase_ == "forward" ? HmmTable::alpha : HmmTable::beta, showing_.model, cell_,
                              [&sums = of_.sums, forwards = phase_ == "forward"](Cell at) {
                                  return (forwards ? sums.logAlpha(at.frame) : sums.logBeta(at.frame))[at.state];
                              });
        }
    }

    void explainSelection() {
        const Tag& tag = view_.selection;
        const auto isState = [&](int state) { return state >= 0 && state < of_.states(); };
        if (tag.a != showing_.model || tag.b < 0 || !isState(tag.c) || !isState(tag.d))
            return;
        if (tag.kind == "edge" && showing_.quantity == Quantity::gamma && tag.b > 0 && tag.b < of_.frames())
            explainXi(tag.b, tag.c, tag.d);
        else if (tag.kind == "edge" && tag.b <= of_.frames())
            setWorking(frame_, explainEdge(of_, tag, showing_.domain));
        else if (tag.kind == "node" && tag.b < of_.frames())
            explainNode({tag.b, tag.c});
        else if (tag.kind == "output" && tag.b < of_.frames())
            setWorking(frame_, explainNodeOutput(of_, {tag.b, tag.c}, showing_.domain));
    }

    void addFigure() {
        TimeFigure time = observedFigure(run_.setup(), phase_ == "belief" ? 1 : 3);
        TrellisTrack track = trellisTrack(of_, showing_);
        if (phase_ == "states" && !view_.blank)
            track.routes = {{of_.best.path, Ink::best, 0, true}, {of_.sums.mostProbableStates(), Ink::rival}};
        if (phase_ == "question") {
            const Picks picks = run_.picks(showing_.model);
            for (int k = 0; k < 3; ++k)
                if (cell_.frame == 2 || k != (cell_.frame == 3 ? 1 : 2))
                    track.picked.emplace_back(picks.frame + k, picks.states.at(k));
            frame_.focus = Point{picks.frame + 1.5, picks.states[1] + 0.5};
        }
        if (showing_.focus) {
            time.currentFrame = showing_.focus->frame;
            frame_.focus = Point{showing_.focus->frame + 0.5, showing_.focus->state + 0.5};
        }
        const bool updating = phase_ == "belief" && !view_.blank;
        if (updating)
            std::get<SignalTrack>(time.tracks.front()).shown = cell_.frame + (cell_.state > 0 ? 1 : 0);
        time.tracks.emplace_back(std::move(track));
        frame_.figure = {std::move(time)};
        if (view_.blank)
            frame_.figure = withGivens(std::move(frame_.figure), of_);
        if (updating)
            frame_.figure = {Split{false, {std::move(frame_.figure), beliefTable(of_, cell_.frame, cell_.state)}}};
    }

    const PosteriorRun& run_;
    const View& view_;
    std::string phase_;
    Cell cell_;
    const Inference& of_;
    Narrator narrator_;
    Showing showing_;
    Frame frame_;
};

} // namespace

Frame PosteriorRun::show(const View& view) const {
    const Cursor cursor = timeline_.cursorAt(timeline_.stepOf(view.cursor));
    const Domain domain{chosenIndex(view, lab().viewOptions.front()) == 1};
    const bool showsTrellis = cursor.phase != "models" && cursor.phase != "observations";
    const Inference& shown = inference(cursor.part);
    Frame frame = showsTrellis               ? TrellisPage(*this, view, cursor, domain).build()
                  : cursor.phase == "models" ? modelsPage(setup_, {cursor.part})
                                             : observationsPage(setup_);
    if (!showsTrellis && !shown.problem)
        frame.result = likelihoodText(shown, domain);
    frame.result = view.blank ? Text() : frame.result.in(Ink::best);
    frame.resultIsAhead = !showsTrellis;
    frame.conventions = {setup_.observations->description(),
                         Text(domain.logs ? "nodes in natural logs" : "probabilities").tagged({"numbers"}),
                         endConvention(shown.endRule), "the sum over all paths"};
    if (shown.hasTrellis && !shown.scores.allGiven())
        frame.conventions.emplace_back("outputs not given count as 0");
    if (shown.problem)
        showProblem(shown, showsTrellis, frame);
    return frame;
}

} // namespace trellis::posterior_lab
