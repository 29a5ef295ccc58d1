#pragma once

#include "ui/draw/drawing.h"

#include <QEasingCurve>

namespace trellis {

struct Motion {
    int milliseconds = 0;
    QEasingCurve easing;
};

/// `slow` where the motion is the step's point.
Motion motionOf(bool slow);

/// Whether it can be blended and painted at the rate of the screen.
bool isLight(const Drawing& drawing);

/// Whether what comes or goes does so gradually, or halfway through.
enum class Fade { gradual, cut };

/// The picture `progress` (0 to 1) of the way from one step to another. Items with the same key move; others fade, or
/// grow if they are lines that do. Text never morphs, so every number shown is one that a step has.
Drawing blend(const Drawing& from, const Drawing& to, double progress, Fade fade = Fade::gradual);

} // namespace trellis
