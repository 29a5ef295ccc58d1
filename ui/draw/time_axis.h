#pragma once

#include "ui/draw/sketch.h"

/// What the tracks of a TimeFigure share, and their layouts.
namespace trellis {

/// Frame t covers the columns from t to t + 1.
struct TimeAxis {
    int frames = 0;
    Range columns; ///< in view
    double left = 0;
    double right = 0;
    double exitRight = 0; ///< the exit's column lies between `right` and here
    bool zoomed = false;

    [[nodiscard]] double columnWidth() const { return (right - left) / columns.size(); }
    [[nodiscard]] double x(double column) const { return left + (column - columns.low) * columnWidth(); }
    [[nodiscard]] double centre(int frame) const {
        return frame < frames ? x(frame + 0.5) : (right + exitRight) / 2 + (exitRight - right) / 8;
    }
    [[nodiscard]] int frameAt(double pixel) const {
        return limited(static_cast<int>(columns.low + (pixel - left) / columnWidth()), 0, frames - 1);
    }
    [[nodiscard]] int firstFrame() const { return static_cast<int>(columns.low); }
    [[nodiscard]] int endFrame() const { return std::min(frames, static_cast<int>(std::ceil(columns.high))); }
    [[nodiscard]] bool showsExit() const { return exitRight > right && columns.high > frames - 1e-6; }
    /// The part of a track's area that lies under the axis.
    [[nodiscard]] QRectF under(const QRectF& area) const { return {left, area.top(), right - left, area.height()}; }
    /// Whether a label of this width, centred on a frame, is whole.
    [[nodiscard]] bool holds(int frame, double width) const {
        return centre(frame) - width / 2 >= left - 0.5 && centre(frame) + width / 2 <= right + 0.5;
    }
};

/// `index` tells a track from the others of its figure.
void layOutTrack(const SignalTrack& track, int index, const TimeAxis& axis, const QRectF& area, Sketch& sketch);
void layOutTrack(const BalanceTrack& track, int index, const TimeAxis& axis, const QRectF& area, Sketch& sketch);
void layOutTrack(const SegmentTrack& track, int index, const TimeAxis& axis, const QRectF& area, Sketch& sketch);
void layOutTrack(const TrellisTrack& track, int index, const TimeAxis& axis, const QRectF& area, Sketch& sketch);

/// A row per state, of which some are in view.
struct StateAxis {
    int states = 0;
    double top = 0;
    double rowHeight = 0;
    Range rows; ///< in view

    [[nodiscard]] double y(double row) const { return top + (row - rows.low) * rowHeight; }
    [[nodiscard]] double centre(int state) const { return y(state + 0.5); }
    [[nodiscard]] int stateAt(double pixel) const {
        return limited(static_cast<int>(rows.low + (pixel - top) / rowHeight), 0, states - 1);
    }
    [[nodiscard]] int firstState() const { return static_cast<int>(rows.low); }
    [[nodiscard]] int endState() const { return std::min(states, static_cast<int>(std::ceil(rows.high))); }
};

/// A trellis from close by: nodes and edges, with numbers where they fit.
void layOutNodes(const TrellisTrack& track, int index, const TimeAxis& time, const StateAxis& states,
                 const QRectF& area, Sketch& sketch);
/// A trellis from afar: its scores as a heat map, under its routes.
void layOutHeat(const TrellisTrack& track, int index, const TimeAxis& time, const StateAxis& states, const QRectF& area,
                Sketch& sketch);

} // namespace trellis
