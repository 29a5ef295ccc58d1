#pragma once

#include "ui/draw/drawing.h"

/// Moving among a drawing's tagged things without a mouse. An area of many cells counts as its cells.
namespace trellis {

/// The thing at a pixel, with the whole of its extent.
std::optional<Hotspot> thingAt(const Drawing& drawing, QPointF pixel);
/// The thing nearest a pixel.
std::optional<Hotspot> thingNear(const Drawing& drawing, QPointF pixel);
/// The next thing in a direction such as (1, 0).
std::optional<Hotspot> thingBeyond(const Drawing& drawing, const Hotspot& from, QPoint direction);
/// The next or the last thing in reading order, which reaches those that no direction does.
std::optional<Hotspot> thingAfter(const Drawing& drawing, const Hotspot& from, bool forwards);
/// The text that stands on it.
QString wordsOn(const Drawing& drawing, const Hotspot& thing);

} // namespace trellis
