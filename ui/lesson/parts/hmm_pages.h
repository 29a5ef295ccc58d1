#pragma once

#include "ui/lesson/parts/hmm_trellis.h"
#include "ui/lesson/parts/output_formula.h"

/// The pages, and the parts of a trellis figure, that the labs on models share.
namespace trellis {

/// These models, side by side.
Frame modelsPage(const HmmSetup& setup, const std::vector<int>& shown);
Frame observationsPage(const HmmSetup& setup);
/// Puts a model's trouble in place of the working, with the ways out of it.
void showProblem(const HmmTrellis& trellis, bool showsTrellis, Frame& frame);
Text endConvention(EndRule rule);

/// The observations, ready for trellises to be added under them.
TimeFigure observedFigure(const HmmSetup& setup, int mostFeatures);
std::vector<TrellisTrack::Row> stateRows(const Hmm& model);
/// A node as the arcs and the table leave it, before any algorithm has given it a number.
TrellisNode bareNode(const HmmTrellis& trellis, Cell cell, const Tag& tag);
std::vector<TrellisEdge> exitEdges(const HmmTrellis& trellis, int model, Domain domain);
/// A trellis to be filled in by hand, over the numbers that this takes, if they are few.
Figure withGivens(Figure blank, const HmmTrellis& trellis);
/// As wide as any number down to about this log.
Text widestNumber(double logLeast, Domain domain);

} // namespace trellis
