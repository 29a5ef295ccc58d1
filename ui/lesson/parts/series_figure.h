#pragma once

#include "ui/lesson/lab.h"

/// Series as every lab shows and edits them. Tags carry the series' place among a lab's:
/// {"sample", series, frame, feature}, {"sketch", series, 0, feature} for a chart's surface, and {"height", series,
/// frame} for the running sum after a frame.
namespace trellis {

/// The column's name, or "o" and its number among `dimension`.
Text featureName(const Series& series, int feature, int dimension);
/// The values of a frame: "3", "rain" or "(3, −1)".
Text frameText(const Series& series, int frame);
/// A feature's values with room to spare, and with zero if that is near.
Range valueRange(const Series& series, int feature);

SignalTrack signalTrack(const Series& series, int index, int feature);

struct SeriesLook {
    Text name; ///< in place of the columns' names
    Ink ink = Ink::text;
    int frames = 0;      ///< of the time axis, if it is longer than the series
    bool summed = false; ///< adds the running sum of the only feature
};

/// Each feature against time, to be dragged or drawn over.
Figure seriesFigure(const Series& series, int index, const SeriesLook& look);

std::optional<Affordance> seriesAffordance(const Series& series, const Tag& tag);

/// Rounds a dragged value of a feature to one that the lab can use.
using Snap = std::function<double(double value, int feature)>;

/// The edited series, or null if the gesture does not edit one.
Result<SeriesRef> editSeries(const Series& series, const Gesture& gesture, const Snap& snap);

} // namespace trellis
