#pragma once

#include "ui/draw/drawing.h"
#include "ui/draw/theme.h"
#include "ui/lesson/lab.h"

namespace trellis {

/// The size for which layouts are designed, and at which figures are exported.
constexpr QSizeF slideSize{1280, 720};

/// For type that reads from the back of a room.
constexpr double presentMagnification = 1.12;

struct DrawOptions {
    Viewport viewport;
    double scale = 0;         ///< of type and lines; 0 suits them to the size
    double magnification = 1; ///< on top of that
    std::string position;     ///< "Step 3 of 97", for the foot
    bool offers = false;      ///< buttons, which only the window can press
    Scales held;
};

/// Lays a frame out. It measures text and records a widget, so it belongs to the window's thread.
Drawing draw(const Frame& frame, QSizeF size, const Theme& theme, const DrawOptions& options = {});

} // namespace trellis
