#pragma once

#include "core/formats/series_file.h"

namespace trellis {

/// Training examples, as docs/formats.md describes: a one-dimensional sequence per line, a table whose `sequence`
/// column groups its rows, or one series. With no model's dimension in the hints, symbols may be any words.
Result<Examples> parseSequences(std::string_view text, const SeriesHints& hints = {});
/// Such a file, or a folder with a file per sequence.
Result<Examples> readSequences(const std::string& path, const SeriesHints& hints = {});
/// A sequence from each file, in the order of their names. Notes, models and pictures among them are passed over.
Result<Examples> readSequenceFiles(const std::vector<std::string>& files, const SeriesHints& hints = {});
/// Whether a text holds several sequences beyond doubt: by a `sequence` column, or by lines of different lengths.
bool holdsSequences(std::string_view text);
/// Text that parseSequences() reads back.
std::string sequencesText(const Examples& examples);

} // namespace trellis
