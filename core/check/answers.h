#pragma once

#include "core/density/outputs.h"
#include "core/hmm/reach.h"

#include <functional>

/// A problem's right answer, and those that known mistakes give.
namespace trellis {

/// The rows of a table from `first`: frames by states, or for DTW, i by j.
using TableRows = std::function<Matrix(int first, int count)>;

struct Outcome {
    std::vector<std::string> ids; ///< of the mistakes that lead to it; none for a right answer
    std::string remark;           ///< what sets it apart, where its ids do not say
    double value = notGiven;
    std::vector<int> path;                              ///< a state per frame, or for DTW i and j of each cell in turn
    std::function<bool(std::span<const int>)> isAsGood; ///< for paths that tie with it
    TableRows table;
};

struct Answers {
    std::string subject; ///< "the best path of “we”"
    bool areLogs = true; ///< values and tables are the natural logs of probabilities
    int rows = 0;
    int columns = 0;
    bool fillsBackwards = false;
    Outcome right;
    /// The likeliest explanations first. Their tables need hold only the first `rows` that are filled, or with 0, none;
    /// their values and paths are wanted only then.
    std::function<std::vector<Outcome>(int rows)> others;
    /// Two slips at once: tried only where nothing else fits.
    std::function<std::vector<Outcome>()> compounds;
    std::function<bool(Cell)> mayBeSkipped; ///< a cell that cannot affect the answer, and that people leave at zero
};

/// One number, and what some mistakes make of it.
Answers answersOf(std::string subject, bool isLog, double right, std::vector<Outcome> wrong);

} // namespace trellis
