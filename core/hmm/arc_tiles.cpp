#include "core/hmm/arc_tiles.h"

#include <algorithm>

namespace trellis {
namespace {

ArcTiles tilesOfWidth(const StateGraph& graph, int width) {
    ArcTiles tiles{.states = graph.states(), .width = width, .firstSource = {0}};
    for (int first = 0; first < graph.states(); first += width) {
        std::vector<bool> leadsIn(graph.states());
        for (int to = first; to < std::min(first + width, graph.states()); ++to)
            for (const Arc& arc : graph.into[to])
                leadsIn[arc.from] = true;
        for (int from = 0; from < graph.states(); ++from)
            if (leadsIn[from])
                tiles.sources.push_back(from);
        tiles.firstSource.push_back(sizeOf(tiles.sources));
    }
    return tiles;
}

ScoreTable boundsOf(const StateGraph& graph, int paddedStates) {
    ScoreTable bounds(3, paddedStates, logZero);
    std::fill_n(bounds.data(1), graph.states(), infinity);
    for (int to = 0; to < graph.states(); ++to) {
        for (const auto [from, logWeight] : graph.into[to]) {
            double& strongest = bounds.data(from == to ? 0 : 2)[from];
            strongest = std::max(strongest, logWeight);
            bounds.data(1)[from] = std::min(bounds(1, from), logWeight);
        }
    }
    return bounds;
}

} // namespace

ArcTiles tilesOf(const StateGraph& graph) {
    ArcTiles narrow = tilesOfWidth(graph, vectorLanes());
    ArcTiles wide = tilesOfWidth(graph, 4 * vectorLanes());
    // Four independent maxima take about as long as two that wait for each other.
    ArcTiles tiles = 2 * wide.sources.size() <= narrow.sources.size() ? std::move(wide) : std::move(narrow);
    tiles.logWeights = ScoreTable(sizeOf(tiles.sources), tiles.width, logZero);
    for (int to = 0; to < graph.states(); ++to) {
        int k = tiles.firstSource[to / tiles.width];
        for (const Arc& arc : graph.into[to]) {
            while (tiles.sources[k] != arc.from)
                ++k;
            tiles.logWeights.data(k)[to % tiles.width] = arc.logWeight;
        }
    }
    if (graph.isConnected())
        tiles.bounds = boundsOf(graph, (sizeOf(tiles.firstSource) - 1) * tiles.width);
    return tiles;
}

} // namespace trellis
