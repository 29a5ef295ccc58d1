#pragma once

#include "ui/lesson/frame.h"

namespace trellis {

/// A formula with its real numbers, and a sentence on why.
struct Working {
    Text formula;
    Text sentence;
};

inline void setWorking(Frame& frame, Working working) {
    frame.formula = std::move(working.formula);
    frame.sentence = std::move(working.sentence);
}

} // namespace trellis
