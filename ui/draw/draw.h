#pragma once

#include "ui/draw/drawing.h"
#include "ui/draw/theme.h"
#include "ui/lesson/lab.h"

namespace trellis {

/// The size for which layouts are designed, and at which figures are exported.
constexpr QSizeF slideSize{1280, 720};

struct DrawOptions {
    Viewport viewport;
    bool title = true;
    bool caption = true; ///< the formula, its sentence and the conventions
    bool offers = false; ///< buttons, which only the window can press
    Scales held;
};

/// Lays a frame out. It measures text and records a widget, so it belongs to the window's thread.
Drawing draw(const Frame& frame, QSizeF size, const Theme& theme, const DrawOptions& options = {});

} // namespace trellis
