#include "app/commands.h"

int main(int argc, char** argv) {
    return static_cast<int>(trellis::runProgram({argv + 1, argv + argc}));
}
