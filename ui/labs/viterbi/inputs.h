#pragma once

#include "ui/lesson/lab.h"

/// How users' files become a setup, from a command's options or from a drop on the window.
namespace trellis::viterbi_lab {

std::string misuseOf(const Arguments& arguments, bool fresh);
Status readMatrixOptions(Setup& setup, Arguments& arguments);
std::optional<Result<Opened>> openInputs(const std::vector<std::string>& paths, const Setup* current);

} // namespace trellis::viterbi_lab
