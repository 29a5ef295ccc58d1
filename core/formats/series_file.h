#pragma once

#include "core/density/outputs.h"
#include "core/formats/table.h"
#include "core/series.h"

namespace trellis {

/// What is known about a series before it is read.
struct SeriesHints {
    int dimension = 0;                ///< 0 where any will do
    std::vector<std::string> words;   ///< a model's symbols, where they are not all numbers
    std::vector<std::string> columns; ///< the features to take, by name or by number from 1; none takes all

    bool allowsGaps = false; ///< a missing value is read as NaN

    static SeriesHints of(const Outputs& outputs);
};

/// Reads a series as docs/formats.md describes.
Result<Series> parseSeries(std::string_view text, const SeriesHints& hints = {});
Result<Series> readSeriesFile(const std::string& path, const SeriesHints& hints = {});
/// Reads a file, or the values themselves.
Result<Series> readSeriesArgument(const std::string& argument, const SeriesHints& hints = {});

/// Text that parseSeries() reads back: one line for one feature, otherwise a line per frame.
std::string seriesText(const Series& series);

/// y with its features in the order of x, if both name the same ones.
SeriesRef inColumnOrderOf(const Series& x, const SeriesRef& y, std::string_view xName);

/// The parts of parseSeries(), for readers of files that hold more than one series.
ValueTest valueTestFor(const SeriesHints& hints);
Result<Series> seriesIn(const Table& table, const SeriesHints& hints, bool mayTranspose);
/// In any letter case, where none matches exactly.
std::optional<int> findName(const std::vector<std::string>& names, std::string_view name);

/// The label as `known` has it in another letter case; a new one is added. Single letters keep their case, since a and
/// A are drawn differently.
std::string spelledAsIn(std::vector<std::string>& known, const std::string& label);

} // namespace trellis
