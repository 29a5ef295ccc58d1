#pragma once

#include "ui/export/page.h"

namespace trellis {

/// One page as a TikZ picture, or several as a Beamer frame with an overlay for each.
QByteArray tikzBytes(const std::vector<Page>& pages, const QRectF& crop, const ExportOptions& options);

} // namespace trellis
