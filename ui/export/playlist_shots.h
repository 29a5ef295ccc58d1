#pragma once

#include "ui/export/page.h"
#include "ui/lesson/lesson.h"

namespace trellis {

/// Solves each slide, and gives every step that paging through the playlist would show.
Result<std::vector<Shot>> shotsOf(const Playlist& playlist, const Job& job = {});

} // namespace trellis
