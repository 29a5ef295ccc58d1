#pragma once

#include "app/request.h"
#include "ui/lesson/lesson.h"

namespace trellis {

/// Writes the figure, or the steps, that a request asks for, and warns of small type. It needs a Graphics.
/// `shown` is the one view, and `opening` the lesson's own, whose chapter an animation shows.
Result<Description> exportFigure(const Shot& shown, const View& opening, const Request& request);
Status exportPlaylist(const Playlist& playlist, const Request& request);

} // namespace trellis
