#pragma once

#include "ui/lesson/lesson.h"

namespace trellis {

/// The name of the bundled playlist, for examplePath().
constexpr const char* wholeLecture = "pattern-recognition-through-time";

bool isPlaylistFile(const std::string& path);
Result<Playlist> readPlaylistFile(const std::string& path, const Labs& labs);
/// Holds every setup, once, so that it needs no other file.
std::string playlistText(const Playlist& playlist, const std::string& path = {});

} // namespace trellis
