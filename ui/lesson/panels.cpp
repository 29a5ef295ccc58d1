#include "ui/lesson/panels.h"

#include "core/problem.h"

namespace trellis {
namespace {

std::string panelName(const TimeFigure::Track& track) {
    constexpr std::array names{"observations", "trellis", "evidence", "words"};
    return names.at(track.index());
}

std::string panelName(const Figure& figure) {
    constexpr std::array names{"", "", "", "diagram", "chart", "table", "matrix", "matrix", "examples", "sliders"};
    static_assert(names.size() == std::variant_size_v<decltype(figure.content)>);
    return figure.panel.empty() ? names.at(figure.content.index()) : figure.panel;
}

void forEachLeaf(const Figure& figure, const std::function<void(const Figure&)>& visit) {
    if (const auto* split = std::get_if<Split>(&figure.content))
        for (const Figure& part : split->parts)
            forEachLeaf(part, visit);
    else
        visit(figure);
}

/// Returns whether anything is left.
bool prune(Figure& figure, const Panels& panels) {
    if (auto* time = std::get_if<TimeFigure>(&figure.content)) {
        std::erase_if(time->tracks, [&](const auto& track) { return !panels.shows(panelName(track)); });
        return !time->tracks.empty();
    }
    auto* split = std::get_if<Split>(&figure.content);
    if (split == nullptr)
        return panels.shows(panelName(figure));
    std::vector<Figure> kept;
    for (Figure& part : split->parts)
        if (prune(part, panels))
            kept.push_back(std::move(part));
    split->parts = std::move(kept);
    // A spacer alone is nothing.
    return std::ranges::any_of(split->parts, [](const Figure& part) {
        return !std::holds_alternative<Text>(part.content) || !std::get<Text>(part.content).empty();
    });
}

std::string inWords(const Figure& figure) {
    return std::visit(
        Overloaded{
            [](const TimeFigure& time) {
                int states = 0;
                for (const auto& track : time.tracks)
                    if (const auto* trellis = std::get_if<TrellisTrack>(&track))
                        states = sizeOf(trellis->rows);
                return (states > 0 ? "a trellis of " + counted(states, "state") + " by " : "a plot of ") +
                       counted(time.frames, "frame");
            },
            [](const GraphFigure& graph) {
                return "a diagram of " + counted(sizeOf(graph.vertices), "node") + " and " +
                       counted(sizeOf(graph.links), "arrow");
            },
            [](const Chart& chart) {
                return "a chart" + (chart.x.label.empty() ? "" : " along " + chart.x.label.plain());
            },
            [](const TableFigure& table) { return "a table of " + counted(sizeOf(table.rows), "row"); },
            [](const MatrixFigure& matrix) {
                return fmt::format("a {} by {} matrix", matrix.rowLabels.size(), matrix.columnLabels.size());
            },
            [](const GridFigure& grid) {
                return fmt::format("a {} by {} cost matrix with the two series along its sides", grid.region->n(),
                                   grid.region->m());
            },
            [](const StripsFigure& strips) { return counted(sizeOf(strips.strips), "example") + " coloured by state"; },
            [](const auto&) { return std::string(); }},
        figure.content);
}

} // namespace

std::vector<std::string> panelsOf(const Frame& frame) {
    std::vector<std::string> names{"title"};
    const auto add = [&](const std::string& name) {
        if (!name.empty() && std::ranges::count(names, name) == 0)
            names.push_back(name);
    };
    forEachLeaf(frame.figure, [&](const Figure& figure) {
        add(panelName(figure));
        if (const auto* time = std::get_if<TimeFigure>(&figure.content))
            for (const auto& track : time->tracks)
                add(panelName(track));
    });
    names.insert(names.end(), {"formula", "conventions"});
    return names;
}

Frame withPanels(Frame frame, const Panels& panels) {
    if (!panels.shows("title"))
        frame.title = frame.result = {};
    if (!panels.shows("formula"))
        frame.formula = frame.sentence = {};
    if (!panels.shows("conventions"))
        frame.conventions.clear();
    if (!prune(frame.figure, panels))
        frame.figure = {};
    return frame;
}

int stackPanels(Figure& figure) {
    auto* split = std::get_if<Split>(&figure.content);
    if (split == nullptr || split->tight)
        return std::holds_alternative<Text>(figure.content) ? 0 : 1;
    split->sideBySide = false;
    int count = 0;
    for (Figure& part : split->parts) {
        const int own = stackPanels(part);
        const bool large =
            std::holds_alternative<TimeFigure>(part.content) || std::holds_alternative<GridFigure>(part.content);
        part.weight = large ? 2 : own;
        count += large ? 2 : own;
    }
    return count;
}

Description describe(const Frame& frame) {
    std::vector<std::string> parts;
    forEachLeaf(frame.figure, [&](const Figure& figure) {
        if (const std::string words = inWords(figure); !words.empty() && std::ranges::count(parts, words) == 0)
            parts.push_back(words);
    });
    const std::string heading =
        frame.title.plain() +
        (frame.result.empty() ? "" : (frame.title.plain().ends_with('?') ? " " : ": ") + frame.result.plain());
    return {fmt::format("{} ({}).", heading, joined(frame.conventions, "; ").plain()),
            fmt::format("{}. It shows {}. {}. {}", heading,
                        parts.empty() ? "a message" : fmt::format("{}", fmt::join(parts, ", ")), frame.formula.plain(),
                        frame.sentence.plain())};
}

} // namespace trellis
