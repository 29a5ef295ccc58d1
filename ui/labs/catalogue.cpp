#include "ui/labs/catalogue.h"

#include "ui/labs/viterbi/setup.h"

namespace trellis {

const Labs& catalogue() {
    static const Labs labs{&viterbi_lab::lab()};
    return labs;
}

} // namespace trellis
