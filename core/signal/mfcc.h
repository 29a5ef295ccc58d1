#pragma once

#include "core/series.h"
#include "core/signal/spectrogram.h"

namespace trellis {

constexpr int cepstra = 13;
constexpr double speechFrameSeconds = 0.01;

/// 13 mel cepstra, c0 first, for each 25 ms Hamming window, 10 ms apart. The filters reach to `topHertz` and are laid
/// out in hertz, so recordings at different rates agree. Levels are relative to the loudest frame, with a floor far
/// below it.
Series mfccOf(const Recording& recording, double topHertz);

/// The first frame and the number of frames between the silences at either end of those cepstra.
std::pair<int, int> spokenFrames(const Series& cepstral);

/// The slope of each feature, by regression over `reach` frames either side; the ends are repeated.
Matrix slopesOf(const Matrix& values, int reach);

} // namespace trellis
