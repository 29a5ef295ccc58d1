#pragma once

#include "ui/lesson/text.h"

#include <QString>

namespace trellis {

/// Text as LaTeX, for pdflatex with no package but TikZ: its formulas as mathematics, and all else exactly as typed.
/// The colour and the weight of `base` are left to the surroundings. What TeX's fonts lack is drawn as outlines.
QString texOf(const Text& text, const Span& base = {});
/// A user's words, never as mathematics.
QString texWords(const std::string& words);

/// "tlBest".
QString texColour(Ink ink);

/// A file that compiles as it stands and can also be \input: the preamble acts only where no document has begun.
QByteArray texFile(const QString& comment, const QString& preamble, const QString& body);

} // namespace trellis
