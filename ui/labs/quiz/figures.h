#pragma once

#include "ui/labs/quiz/question.h"

namespace trellis::quiz_lab {

/// Another lab's blank figure, with the student's path on its trellis or its matrix.
Figure withPath(Figure figure, const Attempt& attempt);

/// The trellis of another lab's blank figure alone, with the blanks that stand on its nodes and edges.
/// Where nodes are to be ticked, it does not show which can be reached.
Figure trellisWithBlanks(Figure figure, const std::vector<Blank>& blanks, const Attempt& attempt);

/// The attempt's blanks as boxes to tick, row by row.
Figure tickBoxes(std::vector<std::string> rows, std::vector<std::string> columns, const Attempt& attempt);

} // namespace trellis::quiz_lab
