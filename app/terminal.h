#pragma once

#include "app/commands.h"
#include "core/problem.h"

namespace trellis {

inline Exit badInput(const Problem& problem) {
    fmt::print(stderr, "trellislab: {}\n", problem.message());
    return Exit::badInput;
}

inline Exit wrongCall(const std::string& cause) {
    fmt::print(stderr, "trellislab: {}; see --help\n", cause);
    return Exit::wrongCall;
}

} // namespace trellis
