#pragma once

#include "ui/lesson/lab.h"

/// Asking a student for each step's result before it shows.
namespace trellis {

/// The student's own values so far, by the cells that they were for.
using OwnValues = std::map<std::array<int, 4>, double>;

/// Whether the step has something that can be worked out from what is on show.
bool canPredict(const Run& run, const View& view);
/// What to type, in words.
std::string promptOf(const Run& run, const View& view);

enum class Guess { right, followsOn, wrong };

/// `followsOn` is right after the student's own earlier slips, which therefore count once. The guess joins `own`.
Result<Guess> judgeGuess(const Run& run, const View& view, const std::string& typed, OwnValues& own);

} // namespace trellis
