#pragma once

#include <string>
#include <vector>

namespace trellis {

enum class Exit { result = 0, badInput = 1, wrongCall = 2 };

/// Does what the arguments, without the program's name, ask for.
Exit runProgram(const std::vector<std::string>& arguments);

} // namespace trellis
