#pragma once

#include "ui/lesson/figure.h"

/// A step of a lab: its figure, the words around it, and what it offers and asks.
namespace trellis {

/// Something that the user may choose to do.
struct Offer {
    std::string label;
    Tag tag;
};

/// What a student is asked for at a step, where the formula's result does not say it all.
struct Ask {
    /// The student's own value for a cell, or else the right one.
    using Earlier = std::function<double(const Tag& cell, double right)>;

    std::string prompt;
    std::vector<std::string> words; ///< any of which is right, in place of a number
    double value = 0;
    bool isLog = false;
    double precision = 0; ///< of the value, as a share of it
    Tag cell;
    bool termsAreOnFigure = false;

    std::function<double(const Earlier&)> after; ///< the value that follows from the student's own cells
};

/// One step of a lab, complete.
struct Frame {
    Text title;
    Text result;
    Figure figure;
    Text formula;
    Text sentence;
    std::vector<Text> conventions; ///< one that is tagged with a field's or an option's key changes it when clicked
    std::vector<Offer> offers;
    bool movesSlowly = false;   ///< the motion to this step is its point
    std::optional<Point> focus; ///< where a zoomed figure must look to see the step
    bool resultIsAhead = false; ///< it is shown for whoever edits, though later steps work it out
    std::optional<Ask> ask;
};

} // namespace trellis
