#pragma once

#include "core/check/answers.h"

namespace trellis {

/// A number as it was given, with the precision that its digits claim.
struct GivenNumber {
    double value = 0;
    double logMagnitude = logZero; ///< which reaches below the least double
    double precision = 0;          ///< half a unit of the last digit, as a share of the value
    bool isProduct = false;        ///< of factors that may each be rounded
};

struct GivenTable {
    Matrix values; ///< NaN where a cell is blank
    double absoluteError = 0;
    double relativeError = 0;
};

struct Verdict {
    /// From the best to the worst.
    enum class Kind { right, convention, mistake, unknown };

    Kind kind = Kind::unknown;
    std::vector<std::string> matches;
    std::string remark;
    std::optional<Cell> place;  ///< where the work first departs
    double given = notGiven;    ///< in a table, the value there
    double expected = notGiven; ///< and the right one, in the table's own terms
    int agreement = 0;          ///< of a table: how many of its first cells are right
};

/// Adds an outcome that fits. Where a convention and a mistake both do, the student has the benefit of the doubt.
void addMatch(Verdict& verdict, const Outcome& outcome);

/// Whether a number is a value to within `slack` times its precision. A probability may be given as itself or its log.
bool agrees(const GivenNumber& given, double value, bool isLog, double slack = 1);

/// A number, a path, or both.
Verdict judge(const Answers& answers, const std::optional<GivenNumber>& number, const std::vector<int>& path);

} // namespace trellis
