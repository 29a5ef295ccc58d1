#pragma once

#include "tests/support/fixtures.h"

#include <nlohmann/json.hpp>

namespace trellis::test {

inline Finished trellislab(const std::vector<std::string>& arguments) {
    return runProgram(TRELLIS_PROGRAM, arguments);
}

inline Json jsonOf(std::vector<std::string> arguments) {
    arguments.emplace_back("--json");
    const Finished run = trellislab(arguments);
    if (run.status != 0)
        throw std::runtime_error(run.error);
    return Json::parse(run.out);
}

inline std::string exampleFile(const std::string& name) {
    return TRELLIS_SOURCE_DIR "/examples/" + name;
}

} // namespace trellis::test
