#pragma once

#include "ui/lesson/parts/hmm_trellis.h"
#include "ui/lesson/parts/output_formula.h"

/// What the labs on models say alike, in the window and in commands.
namespace trellis {

/// The factor on a tagged edge.
Working explainEdge(const HmmTrellis& trellis, const Tag& edge, Domain domain);
Working explainNodeOutput(const HmmTrellis& trellis, Cell cell, Domain domain);
/// `deadFrame` is as Viterbi gives it.
std::string noPathReason(const HmmTrellis& trellis, int deadFrame);
/// "S2 or S3", "any state".
std::string statesWhere(int states, const std::function<bool(int)>& test);
/// "S1 S1 S2", with the middle left out of a long one.
std::string pathText(std::span<const int> path, int most);

const char* nameOf(EndRule rule);
std::vector<int> fromOne(std::vector<int> path);
std::string modelLine(const HmmTrellis& trellis);
/// "1 1 2", or for a long path its visits: "20×4839 8×5121".
std::string pathLine(const std::vector<int>& path);
std::string probabilityLine(double logProbability);
/// A row per frame and a column per state; `inFolder` where there are several models.
DataTable stateTable(const HmmTrellis& trellis, bool inFolder, std::string name,
                     std::function<std::vector<double>(int)> row);

} // namespace trellis
