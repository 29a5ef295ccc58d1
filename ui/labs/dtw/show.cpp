#include "ui/labs/dtw/pages.h"

#include "ui/labs/dtw/working.h"

namespace trellis::dtw_lab {
namespace {

std::vector<Text> conventionsOf(const DtwSetup& setup) {
    constexpr std::array normalised{"not normalised", "over n + m", "over n", "over path length"};
    const WarpProblem problem = setup.problem();
    std::vector<Text> notes{"x: " + setup.x->description(),
                            "y: " + setup.y->description(),
                            Text(costRule(setup.cost)).tagged({"cost"}),
                            Text(stepRule(*problem.pattern)).tagged({"steps"}),
                            bandRule(problem).tagged({"band_shape"}),
                            Text(normalised.at(static_cast<int>(setup.normalisation))).tagged({"normalise"})};
    if (setup.x->dimension() > 1)
        notes.emplace_back("curves beside the matrix show the first feature");
    return notes;
}

Frame pageAt(const DtwRun& run, const View& view, const Cursor& cursor) {
    if (cursor.phase == "series")
        return seriesPage(run);
    if (cursor.phase == "padded" || cursor.phase == "euclidean")
        return paddedPage(run, cursor.column, cursor.phase == "euclidean", view.blank);
    if (cursor.phase == "warp")
        return warpPage(run, cursor.column == 1);
    return cursor.phase == "conventions" ? librariesPage(run, view.blank) : matrixPage(run, view, cursor);
}

} // namespace

Text resultText(const DtwRun& run) {
    if (!run.hasPath())
        return "no path";
    return "distance " + distanceText(run, run.warp().cost(), divisorOf(run.setup().normalisation, run.warp()));
}

Frame DtwRun::show(const View& view) const {
    Frame frame = pageAt(*this, view, timeline_.cursorAt(timeline_.stepOf(view.cursor)));
    frame.conventions = conventionsOf(setup_);
    frame.result = view.blank ? Text() : frame.result.in(Ink::best);
    return frame;
}

} // namespace trellis::dtw_lab
