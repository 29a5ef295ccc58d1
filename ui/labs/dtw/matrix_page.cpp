#include "ui/labs/dtw/pages.h"

#include "ui/labs/dtw/working.h"
#include "ui/lesson/parts/series_figure.h"
#include "ui/lesson/parts/warp_figure.h"

#include <algorithm>

namespace trellis::dtw_lab {
namespace {

/// A view of more cells times features than this is drawn from the checkpoints alone.
constexpr double mostRedoneWork = 1.2e7;

GridFigure::Margin marginOf(const Series& series, int index) {
    return {italic(index == 0 ? "x" : "y"), index == 0 ? inkOfX : inkOfY,
            [&series](int k) { return series.values(k, 0); },
            [index](int k) { return Tag{index == 0 ? "sample" : "side sample", index, k}; }, valueRange(series, 0)};
}

Matrix accumulatedIn(const CostTable& table, Pair first, Pair last, int stride) {
    const Region& region = table.region();
    const auto inBand = static_cast<double>(region.numberNear(last) - region.numberNear(first));
    const double work =
        std::min(inBand, (last.i - first.i + 1.0) * (last.j - first.j + 1.0)) * table.problem().x->dimension();
    return work > mostRedoneWork && stride > 1 ? table.roughBlock(first, last, stride)
                                               : table.block(first, last, stride);
}

Matrix localIn(const WarpProblem& problem, const Region& region, Pair first, Pair last, int stride) {
    return Matrix::NullaryExpr((last.i - first.i) / stride + 1, (last.j - first.j) / stride + 1,
                               [&](int row, int column) {
                                   const Pair cell{first.i + row * stride, first.j + column * stride};
                                   return region.contains(cell) ? problem.localCost(cell) : infinity;
                               });
}

Ask askOfAccumulated(const CostTable& table, Pair cell) {
    return {.value = table.block(cell, cell)(0, 0),
            .cell = {"cell", cell.i, cell.j},
            .termsAreOnFigure = true,
            .after = [&table, cell](const Ask::Earlier& earlier) {
                double least = infinity;
                for (const WarpCandidate& way : candidatesInto(table, cell)) {
                    const Pair from = cell - way.move->from;
                    least = std::min(least, way.total - way.before + earlier({"cell", from.i, from.j}, way.before));
                }
                return least;
            }};
}

/// Builds the frame of one step.
class MatrixPage {
public:
    MatrixPage(const DtwRun& run, const View& view, Cursor cursor)
        : run_(run), setup_(run.setup()), view_(view), cursor_(std::move(cursor)) {}

    Frame build() {
        GridFigure grid = plainGrid();
        const bool showsLocal = !grid.corner;
        frame_.title = matrixTitle();
        workMatrix(grid);
        const Tag& selection = view_.selection;
        if (selection.kind == "cell" && std::min(selection.a, selection.b) >= 0 && selection.a < run_.region().n() &&
            selection.b < run_.region().m()) {
            grid.focus = {selection.a, selection.b};
            setWorking(frame_, showsLocal ? explainLocalCost(run_.problem(), *grid.focus)
                                          : explainAccumulated(run_, *grid.focus));
        }
        if (view_.blank) {
            grid.isFilled = [](Pair) { return false; };
            grid.routes.clear();
            grid.focus.reset();
            frame_.offers.clear();
            setWorking(
                frame_,
                {recurrence(*run_.problem().pattern),
                 "Fill in each cell from the lower left corner, then trace the best path back from the upper right."});
        }
        if (grid.focus) {
            frame_.focus = Point{grid.focus->i + 0.5, grid.focus->j + 0.5};
            const bool competes =
                !showsLocal && (cursor_.phase != "backtrace" || selection) && run_.region().contains(*grid.focus);
            for (const WarpCandidate& candidate :
                 competes ? candidatesInto(run_.warp().table, *grid.focus) : std::vector<WarpCandidate>())
                grid.arrows.push_back({*grid.focus - candidate.move->from, candidate.isBest});
        }
        const std::span<const Pair> matched = grid.routes.empty()
                                                  ? std::span<const Pair>()
                                                  : grid.routes.back().cells.subspan(grid.routes.back().firstShown);
        Split side{false, {{matchChart(*setup_.x, *setup_.y, matched, {.focus = grid.focus, .tagged = true})}}};
        if (!view_.blank && cursor_.phase == "band")
            side.parts.push_back(radiusChart());
        else
            side.parts.push_back(cursor_.phase == "result" && !view_.blank ? summaryTable() : Figure{.weight = 0.38});
        // A wide matrix takes more of the page.
        const double share = std::clamp(2.2 * run_.region().n() / run_.region().m() - 1.1, 1.3, 2.7);
        frame_.figure = {Split{true, {{std::move(grid), share}, {std::move(side)}}}};
        return std::move(frame_);
    }

private:
    [[nodiscard]] GridFigure plainGrid() const {
        const DtwRun& run = run_;
        GridFigure grid{.region = &run.region(),
                        .x = marginOf(*setup_.x, 0),
                        .y = marginOf(*setup_.y, 1),
                        .values = std::bind_front(accumulatedIn, std::cref(run.warp().table)),
                        .isFilled = [](Pair) { return true; },
                        .corner = [&run](Pair cell) { return run.problem().localCost(cell); },
                        .tagAt = [](Pair cell) { return Tag{"cell", cell.i, cell.j}; }};
        if (cursor_.phase == "costs" || cursor_.phase == "own") {
            grid.values = std::bind_front(localIn, std::cref(run.problem()), std::cref(run.region()));
            grid.corner = {};
        }
        if (cursor_.phase == "costs" || cursor_.phase == "accumulate")
            grid.isFilled = [at = std::pair{cursor_.column, cursor_.row}](Pair cell) {
                return std::pair{cell.i, cell.j} <= at;
            };
        // Edges would be in the way of clicks on the page for one's own path.
        if (!setup_.radii.empty() && setup_.shape != BandShape::itakura && cursor_.phase != "own")
            grid.edgeTag = [](int side, int i) { return Tag{"band edge", side, i}; };
        return grid;
    }

    /// Sets the title, the working, the routes and the focus of a step on the matrix.
    void workMatrix(GridFigure& grid) {
        const std::string& phase = cursor_.phase;
        const Warp& warp = run_.warp();
        if (phase == "costs" || phase == "accumulate") {
            grid.focus = {cursor_.column, cursor_.row};
            setWorking(frame_, phase == "costs" ? explainLocalCost(run_.problem(), *grid.focus)
                                                : explainAccumulated(run_, *grid.focus));
            frame_.ask = phase == "costs" ? Ask{.value = run_.problem().localCost(*grid.focus)}
                                          : askOfAccumulated(warp.table, *grid.focus);
        } else if (phase == "backtrace") {
            const int move = sizeOf(warp.moves) - 1 - cursor_.column;
            grid.focus = warp.path[warp.moves[move]];
            grid.routes = {{warp.path, Ink::best, warp.moves[move - 1]}};
            setWorking(frame_, explainBacktrace(run_, *grid.focus, warp.path[warp.moves[move - 1]]));
        } else if (phase == "own") {
            const bool complete =
                !run_.ownPath().empty() && run_.ownPath().back() == Pair{run_.region().n() - 1, run_.region().m() - 1};
            grid.routes = {{complete ? warp.path : std::span<const Pair>()}, {run_.ownPath(), Ink::own}};
            setWorking(frame_, explainOwnPath(run_));
            if (!run_.ownPath().empty())
                frame_.offers = {{"Clear", {"clear path"}}};
        } else {
            if (const auto& unbounded = run_.comparisons().unbounded; unbounded && phase == "band")
                grid.routes.push_back({unbounded->path, Ink::rival});
            grid.routes.push_back({warp.path});
            frame_.result = resultText(run_);
            setWorking(frame_, explainDistance(run_));
            if (phase == "band")
                explainBand();
            if (const auto least = run_.leastRadius())
                frame_.offers = {{fmt::format("Widen to {}", *least), {"radius", *least}}};
        }
    }

    void explainBand() {
        const std::int64_t all = std::int64_t{run_.region().n()} * run_.region().m();
        const std::int64_t used = run_.region().cells();
        const bool bounded = run_.problem().band.isBounded();
        const std::optional<Warp>& ghost = run_.comparisons().unbounded;
        frame_.formula = bandRule(run_.problem()).bold() +
                         fmt::format(":  {} of {} cells, ", grouped(used), grouped(all)) +
                         number(100.0 * static_cast<double>(all - used) / static_cast<double>(all), 2) + "% saved";
        if (run_.hasPath())
            frame_.sentence =
                !bounded
                    ? Text("Unbounded, a path may stretch one sample over many, and make unlike series seem alike.")
                    : "The band forbids extreme warps. " +
                          (ghost && ghost->path != run_.warp().path
                               ? "The " + Text("dashed").in(Ink::rival) + " path is the best without it. "
                               : Text()) +
                          (setup_.shape == BandShape::itakura   ? ""
                           : setup_.shape == BandShape::varying ? "Drag any part of its edge."
                                                                : "Drag its edge.");
        frame_.offers = {bounded ? Offer{"No band", {"no band"}}
                                 : Offer{"Add a band",
                                         {"radius", std::max(2, std::min(run_.region().n(), run_.region().m()) / 10)}}};
    }

    [[nodiscard]] Figure radiusChart() const {
        Chart chart{.x = {.label = "radius", .wholeNumbers = true}, .curves = {{.ink = Ink::muted}}};
        Range range{infinity, -infinity};
        const auto mark = [&](double radius, double distance, Ink ink, const Text& label, const Tag& tag) {
            chart.x.range.high = std::max(chart.x.range.high, 1.04 * radius);
            if (std::isinf(distance))
                return;
            range = {std::min(range.low, distance), std::max(range.high, distance)};
            chart.markers.push_back({{radius, distance}, ink, label, tag});
        };
        for (const auto& [radius, distance] : run_.comparisons().distanceByRadius) {
            mark(radius, distance, Ink::muted, {}, {"radius", radius});
            if (std::isfinite(distance))
                chart.curves[0].points.push_back({1.0 * radius, distance});
        }
        if (chart.markers.empty())
            return {Text("There is no distance to chart against the radius.").in(Ink::muted)};
        if (setup_.radii.size() == 1 && setup_.shape != BandShape::itakura)
            mark(setup_.radii.front(), run_.distance(run_.warp()), Ink::best, number(run_.distance(run_.warp())).bold(),
                 {});
        chart.y.range = roomy({range.low, range.high + 0.12 * range.size()});
        return {std::move(chart), 1.15, Text("distance against radius").in(Ink::muted)};
    }

    [[nodiscard]] Figure summaryTable() const {
        TableFigure table;
        const auto row = [&](const Text& name, double distance, Ink ink) {
            table.rows.push_back(
                {{name.in(ink).bold(ink == Ink::best),
                  (std::isinf(distance) ? Text("no path") : number(distance)).in(ink).bold(ink == Ink::best)}});
        };
        const Band& band = run_.problem().band;
        if (setup_.normalisation == Normalisation::none)
            row("zero-padded, no warping", distanceOf(run_.comparisons().padded.back(), setup_.cost), Ink::text);
        row(!band.isBounded() ? "warped"
            : band.radii.size() == 1 && band.shape != BandShape::itakura
                ? fmt::format("warped, radius {:.0f}", band.radii[0])
                : "warped, in the band",
            run_.distance(run_.warp()), Ink::best);
        if (const auto& unbounded = run_.comparisons().unbounded; unbounded && band.isBounded())
            row("warped, no band", run_.distance(*unbounded), Ink::text);
        return {std::move(table), 0.38};
    }

    [[nodiscard]] std::string matrixTitle() const {
        if (cursor_.phase == "costs" || cursor_.phase == "own")
            return cursor_.phase == "own" ? "Your path through the local costs" : "Local costs";
        if (!run_.problem().band.isBounded())
            return "Dynamic time warping";
        if (setup_.shape == BandShape::itakura || (setup_.shape == BandShape::varying && setup_.radii.size() > 1))
            return setup_.shape == BandShape::itakura ? "DTW in the Itakura parallelogram"
                                                      : "DTW with a band that varies";
        return fmt::format("DTW with a Sakoe–Chiba band, R = {:.0f}", setup_.radii.front());
    }

    const DtwRun& run_;
    const DtwSetup& setup_;
    const View& view_;
    Cursor cursor_;
    Frame frame_;
};

} // namespace

Frame matrixPage(const DtwRun& run, const View& view, const Cursor& cursor) {
    return MatrixPage(run, view, cursor).build();
}

} // namespace trellis::dtw_lab
