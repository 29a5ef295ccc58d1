#pragma once

#include "ui/lesson/lab.h"

/// How users' files become an HmmSetup, from a command's options or from a drop on the window.
namespace trellis {

std::vector<Lab::Option> matrixOptions();
std::string misuseOfHmm(const Arguments& arguments, bool fresh);
Status readMatrixOptions(Setup& setup, Arguments& arguments);
std::optional<Result<Opened>> openHmmInputs(const std::vector<std::string>& paths, const Setup* current,
                                            const Lab& lab);

} // namespace trellis
