#pragma once

#include "core/problem.h"
#include "core/signal/spectrogram.h"

namespace trellis {

/// WAV, FLAC and whatever else libsndfile reads, at any rate and with any number of channels.
Result<Recording> parseAudio(std::string bytes, std::string name);
Result<Recording> readAudioFile(const std::string& path);

bool isAudioPath(const std::string& path);

} // namespace trellis
