#include "ui/lesson/cover.h"

namespace trellis {
namespace {

Text questionMark() {
    return Text("?").bold().in(Ink::warning);
}

/// Its left side alone.
Text unworked(const Text& formula) {
    Text left;
    for (Span span : formula.spans) {
        const std::size_t sign = std::min(span.text.find(" = "), span.text.find(" ≈ "));
        span.text = span.text.substr(0, sign);
        left.spans.push_back(span);
        if (sign != std::string::npos)
            break;
    }
    return left + " = " + questionMark();
}

std::string resultOf(const Text& formula) {
    Text result;
    std::ranges::copy_if(formula.spans, std::back_inserter(result.spans), &Span::isResult);
    return result.plain();
}

void pointAhead(TrellisTrack& shown, const TrellisTrack& next, const std::string& result) {
    // On the way back, the node in focus is the answer.
    if (next.routes.empty())
        shown.focus = next.focus;
    shown.picked = next.picked;
    shown.node = [before = shown.node, after = next.node, focus = next.focus, result](int frame, int state) {
        TrellisNode node = before(frame, state);
        const bool isAsked = focus == std::pair{frame, state};
        if (isAsked && (node.label.empty() ? !after(frame, state).label.empty()
                                           : node.label.plain() == result && node.label == after(frame, state).label))
            node.label = questionMark();
        return node;
    };
    shown.edgesInto = [before = shown.edgesInto, after = next.edgesInto, result](int frame, int state) {
        std::vector<TrellisEdge> edges = after(frame, state);
        const bool isAsked = std::ranges::any_of(edges, &TrellisEdge::inFocus);
        if (!isAsked)
            edges = before(frame, state);
        for (TrellisEdge& edge : edges) {
            // Shares on the edges into one node give each other away; the model's own numbers do not.
            if (edge.inFocus && (!isAsked || std::ranges::any_of(after(frame, state), [&](const TrellisEdge& e) {
                    return e.label.plain() == result;
                })))
                edge.label = {};
            edge.kind = isAsked ? TrellisEdge::Kind::plain : edge.kind;
            edge.inFocus = edge.inFocus && isAsked;
        }
        return edges;
    };
}

void pointAhead(Figure& shown, const Figure& next, const std::string& result) {
    std::visit(Overloaded{[&](Split& own, const Split& other) {
                              for (std::size_t k = 0; k < std::min(own.parts.size(), other.parts.size()); ++k)
                                  pointAhead(own.parts[k], other.parts[k], result);
                          },
                          [&](TimeFigure& own, const TimeFigure& other) {
                              own.currentFrame = other.currentFrame;
                              for (std::size_t k = 0; k < std::min(own.tracks.size(), other.tracks.size()); ++k) {
                                  if (own.tracks[k].index() != other.tracks[k].index())
                                      continue;
                                  if (auto* trellis = std::get_if<TrellisTrack>(&own.tracks[k]))
                                      pointAhead(*trellis, std::get<TrellisTrack>(other.tracks[k]), result);
                                  else if (std::holds_alternative<SignalTrack>(own.tracks[k]))
                                      own.tracks[k] = other.tracks[k];
                              }
                          },
                          [&](GridFigure& own, const GridFigure& other) {
                              own.focus = other.focus;
                              own.arrows = other.arrows;
                              for (GridArrow& arrow : own.arrows)
                                  arrow.wins = false;
                              if (other.routes.empty())
                                  own.isFilled = [filled = own.isFilled, focus = other.focus](Pair cell) {
                                      return cell != focus && filled(cell);
                                  };
                          },
                          [&](Chart& own, const Chart& other) {
                              if (other.links.size() == 1)
                                  own.links = other.links;
                          },
                          [&](StripsFigure& own, const StripsFigure& other) { own.focus = other.focus; },
                          [](auto&, const auto&) {}},
               shown.content, next.content);
}

} // namespace

Text masked(const Text& formula) {
    Text result;
    bool inResult = false;
    for (Span span : formula.spans) {
        span.bold = false; // it would give the winning term away
        if (!span.isResult)
            result.spans.push_back(span);
        else if (!inResult)
            result += questionMark();
        inResult = span.isResult;
    }
    return result;
}

bool canCover(const Run& run, View view) {
    view.selection = {};
    const Timeline& timeline = run.timeline();
    const Step step = timeline.stepOf(view.cursor);
    const Frame frame = run.show(view);
    // A chapter's first step has none before it, unless it is about one cell that can be left out.
    const bool follows = step > timeline.chapterAt(step).first;
    return frame.formula.hasResult() && (follows || (frame.focus && timeline.phases()[timeline.phaseAt(step)].cellAt));
}

Frame frameOf(const Run& run, const View& view) {
    if (!view.covered || !canCover(run, view))
        return run.show(view);
    const Timeline& timeline = run.timeline();
    const Step step = timeline.stepOf(view.cursor);
    View plain = view;
    plain.selection = {};
    const Frame next = run.show(plain);
    if (step > timeline.chapterAt(step).first)
        plain.cursor = timeline.cursorAt(step - 1);
    Frame frame = run.show(plain);
    pointAhead(frame.figure, next.figure, resultOf(next.formula));
    frame.title = next.title;
    frame.result = resultOf(frame.result) == resultOf(next.formula) ? Text() : frame.result;
    frame.formula =
        view.hidesWorking && next.ask && next.ask->termsAreOnFigure ? unworked(next.formula) : masked(next.formula);
    frame.sentence = "What will it be?";
    frame.offers.clear();
    frame.focus = next.focus;
    frame.movesSlowly = next.movesSlowly;
    return frame;
}

} // namespace trellis
