#pragma once

#include "core/problem.h"

#include <functional>
#include <string_view>
#include <vector>

/// Paths and text are UTF-8 throughout.
namespace trellis {

Result<std::string> readBytes(const std::string& path, std::int64_t limit);
/// A NumPy array comes as a table.
Result<std::string> readText(const std::string& path);

/// The first few lines of a file, by which to tell its kind; empty if it cannot be read.
std::string openingOf(const std::string& path);

/// Takes a file's content piece by piece.
using Sink = std::function<void(std::string_view)>;

/// Writes the whole file or, if anything fails, leaves what was there.
Status writeFile(const std::string& path, const std::function<void(const Sink&)>& produce);
Status writeFile(const std::string& path, std::string_view bytes);

/// "we" for "models/we.json".
std::string stemOf(const std::string& path);
/// "json" for "we.JSON".
std::string endingOf(const std::string& path);
/// "models" for "models/we.json"; empty for no path.
std::string folderOf(const std::string& path);

bool isFile(const std::string& path);
bool isFolder(const std::string& path);
/// The visible files of a folder, by name.
std::vector<std::string> filesIn(const std::string& folder);

std::string lowerCase(std::string_view text);
std::string upperCase(std::string_view text);
std::string_view trimmed(std::string_view text);

/// Reads a text file and parses it, naming the file in any problem.
template <class Parse>
auto parseFile(const std::string& path, Parse parse) -> decltype(parse(std::string())) {
    const Result<std::string> text = readText(path);
    TRELLIS_CHECK(text);
    return within(path, parse(*text));
}

} // namespace trellis
