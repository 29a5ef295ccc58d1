#pragma once

#include "ui/lesson/lab.h"

namespace trellis {

/// The frame of a view. Where the view is covered, each result in the formula is a question mark, and the figure is
/// that of the step before, pointing at what comes next. So it holds nothing that the step itself works out.
Frame frameOf(const Run& run, const View& view);

/// The formula with a question mark for each result.
Text masked(const Text& formula);

/// Whether the view's step has a result to cover.
bool canCover(const Run& run, View view);

} // namespace trellis
