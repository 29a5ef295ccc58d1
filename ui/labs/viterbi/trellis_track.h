#pragma once

#include "ui/labs/viterbi/run.h"

namespace trellis::viterbi_lab {

/// How far one model's trellis has been worked.
struct Progress {
    int model = 0;
    Stage stage = Stage::result;
    Cell cell; ///< the last one worked, in the stages that go by cell or by column
    NodeMode mode = NodeMode::scores;
    std::optional<Cell> focus;
    bool focusOnOutput = false; ///< the focus is explained by its output, so no edges compete
    bool blank = false;
    bool compact = false; ///< it shares the page with another
};

TrellisTrack trellisTrack(const ViterbiRun& run, const Progress& progress);

} // namespace trellis::viterbi_lab
