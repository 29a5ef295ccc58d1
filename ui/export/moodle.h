#pragma once

#include "ui/export/page.h"

namespace trellis {

/// Moodle XML: a numerical question for each, with its figure inside and feedback for each likely mistake. Fails where
/// a question's answer is not one number.
Result<QByteArray> moodleBytes(const std::vector<SheetQuestion>& questions, const std::vector<Page>& figures);

} // namespace trellis
