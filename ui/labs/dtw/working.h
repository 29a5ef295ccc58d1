#pragma once

#include "ui/labs/dtw/run.h"
#include "ui/lesson/working.h"

/// The lab's steps in formulas and sentences. Users see i and j from 1.
namespace trellis::dtw_lab {

Working explainLocalCost(const WarpProblem& problem, Pair cell);
Working explainAccumulated(const DtwRun& run, Pair cell);
Working explainBacktrace(const DtwRun& run, Pair cell, Pair from);
Working explainDistance(const DtwRun& run);
Working explainOwnPath(const DtwRun& run);
Working explainPadded(const DtwRun& run, int sample);

/// "√26 ≈ 5.10".
Text distanceText(const DtwRun& run, double total, double divisor = 1);
/// The step pattern as a formula.
Text recurrence(const StepPattern& pattern);
/// The inequality that the band's cells meet, or "no band".
Text bandRule(const WarpProblem& problem);
std::string costRule(Cost cost);
std::string stepRule(const StepPattern& pattern);

} // namespace trellis::dtw_lab
