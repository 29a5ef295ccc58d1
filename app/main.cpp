#include "app/commands.h"

#include <cstdio>
#include <exception>

int main(int argc, char** argv) {
    try {
        return static_cast<int>(trellis::runProgram({argv + 1, argv + argc}));
    } catch (const std::exception& error) {
        // Memory ran out, or standard output was closed.
        std::fprintf(stderr, "trellislab: %s\n", error.what());
        return static_cast<int>(trellis::Exit::badInput);
    }
}
