#pragma once

#include "ui/export/page.h"

namespace trellis {

/// One page as a TikZ picture; several as overlays of Beamer frames or, for sheets, as figures of an article.
QByteArray tikzBytes(const std::vector<Page>& pages, const QRectF& crop, const ExportOptions& options);

} // namespace trellis
