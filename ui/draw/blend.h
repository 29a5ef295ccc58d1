#pragma once

#include "ui/draw/drawing.h"

namespace trellis {

/// The picture `progress` (0 to 1) of the way from one step to another. Items with the same key move; others fade, or
/// grow if they are lines that do. Text never morphs, so every number shown is one that a step has.
Drawing blend(const Drawing& from, const Drawing& to, double progress);

} // namespace trellis
