#pragma once

#include "ui/lesson/lab.h"

namespace trellis {

/// Solves for a command. On a terminal, long work shows how far it is. In a lab that keeps stopped work, the first
/// Ctrl+C ends it with what it has.
RunRef solveForCommand(const Setup& setup, Job job);

} // namespace trellis
