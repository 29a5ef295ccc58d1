#pragma once

#include "ui/lesson/lab.h"

/// What lesson files and playlist files have in common. Readers refuse as JsonNode does.
namespace trellis {

constexpr int formatVersion = 1;

void checkFormat(const JsonNode& root, std::string_view name);

Json cursorJson(const Cursor& at);
Cursor cursorFrom(const JsonNode& node);
Json viewJson(const View& view);
View viewFrom(const JsonNode& node);
/// `base` is the folder of the file that holds it; with none, folders are given by their whole paths.
Json setupJson(const Setup& setup, const std::string& base = {});
/// From the keys "lab" and "setup".
SetupRef setupFrom(const JsonNode& holder, const Labs& labs, const std::string& base);

} // namespace trellis
