#include "ui/labs/quiz/figures.h"

namespace trellis::quiz_lab {
namespace {

/// The first part that is no split.
Figure& mainPart(Figure& figure) {
    auto* split = std::get_if<Split>(&figure.content);
    return split == nullptr ? figure : mainPart(split->parts.front());
}

TrellisTrack* trellisIn(Figure& figure) {
    auto* time = std::get_if<TimeFigure>(&mainPart(figure).content);
    return time == nullptr ? nullptr : std::get_if<TrellisTrack>(&time->tracks.back());
}

} // namespace

Figure withPath(Figure figure, const Attempt& attempt) {
    if (TrellisTrack* track = trellisIn(figure); track != nullptr && !attempt.states.empty()) {
        const auto fits = [&](int state) { return state >= -1 && state < sizeOf(track->rows); };
        if (std::ranges::all_of(attempt.states, fits))
            track->routes = {{attempt.states, attempt.inks.front()}};
    }
    if (auto* grid = std::get_if<GridFigure>(&mainPart(figure).content)) {
        grid->edgeTag = {};
        grid->corner = {};
        if (std::ranges::all_of(attempt.cells, [&](Pair cell) { return grid->region->contains(cell); }))
            grid->routes = {{attempt.cells, attempt.inks.front()}};
    }
    return figure;
}

Figure trellisWithBlanks(Figure figure, const std::vector<Blank>& blanks, const Attempt& attempt) {
    const auto blankAt = [blanks](const Tag& tag) -> std::optional<int> {
        const auto found = std::ranges::find(blanks, tag, &Blank::at);
        return found == blanks.end() ? std::nullopt : std::optional(static_cast<int>(found - blanks.begin()));
    };
    const bool ticks = blanks.front().kind == Blank::Kind::tick;
    TrellisTrack& track = *trellisIn(figure);
    track.node = [=, &attempt, plain = track.node](int frame, int state) {
        TrellisNode node{ticks ? TrellisNode::Kind::open : plain(frame, state).kind};
        if (const auto blank = blankAt({"node", 0, frame, state})) {
            node.tag = {"blank", *blank};
            node.label = attempt.shown(*blank);
        }
        return node;
    };
    track.tagAt = [node = track.node](int frame, int state) { return node(frame, state).tag; };
    track.edgesInto = [=, &attempt, plain = track.edgesInto](int frame, int state) {
        std::vector<TrellisEdge> edges = ticks ? std::vector<TrellisEdge>() : plain(frame, state);
        for (TrellisEdge& edge : edges) {
            const auto blank = blankAt({"edge", 0, frame, edge.from, state});
            edge.tag = blank ? Tag{"blank", *blank} : Tag();
            edge.label = blank ? attempt.shown(*blank) : Text();
            edge.inFocus = blank.has_value();
        }
        return edges;
    };
    track.labelsEveryEdge = blanks.front().at.kind == "edge";
    if (ticks)
        track.exits.clear();
    // Only a question on outputs needs the observations.
    if (ticks || track.labelsEveryEdge)
        return {TimeFigure{std::get<TimeFigure>(mainPart(figure).content).frames, {track}, {}, !ticks}};
    return {mainPart(figure).content};
}

Figure tickBoxes(std::vector<std::string> rows, std::vector<std::string> columns, const Attempt& attempt) {
    const int width = sizeOf(columns);
    const auto isTicked = [&attempt, width](int row, int column) {
        return !attempt.entries[row * width + column].empty();
    };
    return {MatrixFigure{
        std::move(rows), std::move(columns),
        [=](int row, int column) { return isTicked(row, column) ? 0.45 : 0.08 + 0.1 * ((row + column) % 2); },
        [=, &attempt](int row, int column) { return attempt.shown(row * width + column); },
        [=](int row, int column) { return Tag{"blank", row * width + column}; }}};
}

} // namespace trellis::quiz_lab
