#pragma once

#include "ui/export/page.h"

namespace trellis {

/// The pages in a loop, with the window's own motion between those that move most.
QByteArray gifBytes(const std::vector<Page>& pages, const QRectF& crop, const Theme& theme, const Job& job);

} // namespace trellis
