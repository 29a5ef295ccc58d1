#pragma once

#include "core/hmm/model.h"
#include "core/recognize/collection.h"
#include "ui/lesson/figure.h"

namespace trellis {

/// A signer at one frame, with the hands' trails since an earlier one. The right hand has the first state's colour.
Figure signerFigure(const Series& positions, int firstFrame, int frame);

/// A sound's waveform, with one frame's window marked.
Figure soundFigure(const Recording& sound, int frame);

/// A model's Viterbi trellis in whole logs, with its best path. The track holds what it needs.
TrellisTrack bestPathTrack(const HmmRef& model, const SeriesRef& frames, Ink ink);

} // namespace trellis
