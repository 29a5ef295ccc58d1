#pragma once

namespace trellis {

/// The doubles in a vector of the instruction set in use.
int vectorLanes();

/// Rounded up to whole vectors.
inline int wholeVectors(int count) {
    return (count + vectorLanes() - 1) / vectorLanes() * vectorLanes();
}

} // namespace trellis
