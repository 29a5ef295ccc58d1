#pragma once

#include "core/hmm/model.h"

namespace trellis {

/// One model of an HTK text file, without its two states that have no output. A state from a ~s macro has that name.
struct HtkModel {
    HmmRef model;
    std::string transitions; ///< the name of its ~t macro, if any
    double skip = 0;         ///< of going from entry to exit with no frame, which is left out of the model
};

bool isHtkFile(const std::string& path);

/// One stream, with diagonal variances or full inverse covariances.
Result<std::vector<HtkModel>> parseHtk(std::string_view text);

} // namespace trellis
