#pragma once

#include "ui/export/page.h"

namespace trellis {

/// One file that replays the pages with buttons and keys, and fetches nothing.
QByteArray htmlBytes(const std::vector<Page>& pages, const QRectF& crop, const Theme& theme);

} // namespace trellis
