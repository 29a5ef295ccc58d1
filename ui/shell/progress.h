#pragma once

#include "ui/shell/document.h"

namespace trellis {

/// A bundled quiz as the student left it, less what should come back; any other lesson as it is.
Lesson withProgress(Lesson lesson, const std::string& origin, const Labs& labs);

/// Keeps the document for next time, if it is a bundled quiz; it then counts as saved.
Status keepProgress(Document& document);

} // namespace trellis
