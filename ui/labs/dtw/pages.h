#pragma once

#include "ui/labs/dtw/run.h"

/// The lab's pages. Each makes a whole frame but for its conventions.
namespace trellis::dtw_lab {

Frame seriesPage(const DtwRun& run);
/// The comparison without warping, up to a sample or, if `summed`, complete.
Frame paddedPage(const DtwRun& run, int sample, bool summed, bool blank);
Frame matrixPage(const DtwRun& run, const View& view, const Cursor& cursor);
Frame warpPage(const DtwRun& run, bool warped);
Frame librariesPage(const DtwRun& run, bool blank);

/// "distance √26 ≈ 5.10".
Text resultText(const DtwRun& run);

} // namespace trellis::dtw_lab
