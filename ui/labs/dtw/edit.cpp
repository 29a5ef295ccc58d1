#include "ui/labs/dtw/run.h"

#include "ui/lesson/parts/series_figure.h"

#include <algorithm>

namespace trellis::dtw_lab {
namespace {

constexpr int controlsOfVaryingBand = 5;

Numbers draggedRadii(const DtwSetup& setup, const Gesture& gesture) {
    const int n = setup.x->frames();
    const int m = setup.y->frames();
    const double outwards = gesture.tag.a * offsetFromCentre(setup.shape, gesture.moved.x, gesture.moved.y, n, m);
    Numbers radii = setup.radii;
    if (setup.shape != BandShape::varying)
        radii.resize(1);
    else if (radii.size() == 1)
        radii.assign(controlsOfVaryingBand, setup.radii.front());
    double& radius = radii[std::lround(1.0 * gesture.tag.b * (sizeOf(radii) - 1) / std::max(1, n - 1))];
    radius = std::clamp<double>(std::round(radius + outwards) + 0.0, 0, std::max(n, m));
    return radii;
}

/// A cell beyond the path's end extends it; any other takes it back to where it can be reached from.
std::vector<Pair> pathThrough(std::vector<Pair> path, Pair cell, const StepPattern& pattern) {
    std::erase_if(path, [&](Pair old) { return old.i > cell.i || old.j > cell.j; });
    if (path.empty())
        path.emplace_back();
    const Pair start = path.back();
    const Pair gap = cell - start;
    if (const auto move = std::ranges::find(pattern.moves, gap, &Move::from); move != pattern.moves.end()) {
        for (const Move::Term& term : move->terms)
            path.push_back(cell - term.back);
        return path;
    }
    const int steps = std::max(gap.i, gap.j);
    for (int k = 1; k <= steps; ++k)
        path.push_back({start.i + static_cast<int>(std::lround(1.0 * gap.i * k / steps)),
                        start.j + static_cast<int>(std::lround(1.0 * gap.j * k / steps))});
    return path;
}

Indices flattened(const std::vector<Pair>& path) {
    Indices indices;
    for (const auto [i, j] : path)
        indices.insert(indices.end(), {i, j});
    return indices;
}

bool isSampleTag(const Tag& tag) {
    return tag.kind == "sample" || tag.kind == "side sample";
}

/// The cell in which the best path first meets a sample.
Tag cellOfSample(const std::vector<Pair>& path, const Tag& sample) {
    const auto cell = std::ranges::find(path, sample.b, sample.a == 0 ? &Pair::i : &Pair::j);
    return cell == path.end() ? Tag() : Tag{"cell", cell->i, cell->j};
}

Result<Change> editSamples(const DtwSetup& setup, Gesture gesture) {
    if (gesture.tag.kind == "side sample") {
        gesture.tag.kind = "sample";
        gesture.moved.y = gesture.moved.x;
    }
    const Series& series = gesture.tag.a == 0 ? *setup.x : *setup.y;
    // Whole numbers stay whole, so that the matrix can still be worked by hand.
    const auto column = series.values.col(gesture.tag.c).array();
    const Range range = valueRange(series, gesture.tag.c);
    const double step =
        (column == column.round()).all() && range.size() >= 4 ? std::max(1.0, dragStep(range)) : dragStep(range);
    const auto snap = [step](double value, int) { return snapped(value, step) + 0.0; };
    return editSeries(series, gesture, snap).map([&](const SeriesRef& edited) {
        const char* key = gesture.tag.a == 0 ? "x" : "y";
        return edited ? Change{withValue(setup, key, edited), fmt::format("change {}", key)} : Change();
    });
}

} // namespace

Affordance DtwRun::affordance(const View& view, const Tag& tag) const {
    if (tag.kind == "band edge")
        return {Affordance::Grip::free, "Drag to widen or narrow the band.", {}, "Remove the band"};
    if (tag.kind == "cell")
        return {
            .tip = view.cursor.phase == "own"
                       ? "Click to lead your path here."
                       : fmt::format("Cell ({}, {}). Click to see where its number comes from.", tag.a + 1, tag.b + 1)};
    if (tag.kind == "radius")
        return {.tip = fmt::format("Set the radius to {}.", tag.a)};
    Affordance result = seriesAffordance(tag.a == 0 ? *setup_.x : *setup_.y,
                                         {isSampleTag(tag) ? "sample" : tag.kind, tag.a, tag.b, tag.c})
                            .value_or(Affordance());
    if (isSampleTag(tag))
        result.lights = cellOfSample(warp_.path, tag);
    if (tag.kind == "side sample")
        result = {Affordance::Grip::horizontal,
                  "Drag sideways, or double-click to type.",
                  result.typed,
                  result.removal,
                  result.offers,
                  result.lights};
    return result;
}

Result<Change> DtwRun::edit(const View& view, const Gesture& gesture) const {
    const Tag& tag = gesture.tag;
    const bool clicked = gesture.kind == Gesture::Kind::click;
    DtwSetup next = setup_;
    const auto changed = [&](const char* label) { return Change{next.copy(), label}; };
    if (tag.kind == "cell" && clicked && view.cursor.phase == "own") {
        next.ownPath = flattened(pathThrough(ownPath_, {tag.a, tag.b}, *problem().pattern));
        return changed("change your path");
    }
    if (clicked && (tag.kind == "cell" || isSampleTag(tag))) {
        const Tag cell = tag.kind == "cell" ? tag : cellOfSample(warp_.path, tag);
        return Change{.selection = view.selection == cell ? Tag() : cell};
    }
    if (tag.kind == "clear path") {
        next.ownPath.clear();
        return changed("clear your path");
    }
    if (tag.kind == "like") {
        next = conventions()[tag.a].appliedTo(setup_);
        return changed("take a library's conventions");
    }
    if (tag.kind == "band edge" && gesture.kind == Gesture::Kind::drag) {
        next.radii = draggedRadii(setup_, gesture);
        return changed("drag the band");
    }
    if (tag.kind == "radius" || tag.kind == "no band" ||
        (tag.kind == "band edge" && gesture.kind == Gesture::Kind::remove)) {
        next.radii = tag.kind == "radius" ? Numbers{1.0 * tag.a} : Numbers();
        next.shape = setup_.shape == BandShape::itakura ? BandShape::slanted : setup_.shape;
        return changed("change the band");
    }
    return editSamples(setup_, gesture);
}

} // namespace trellis::dtw_lab
