#pragma once

#include "core/formats/json.h"
#include "core/hmm/model.h"

/// The model file of docs/formats.md.
namespace trellis {

/// A valid model, or a refusal as JsonNode makes them.
Hmm modelFrom(const JsonNode& node);
Json toJson(const Hmm& model);

Result<Hmm> parseModel(std::string_view text);
/// A model with no name takes its file's.
Result<Hmm> readModelFile(const std::string& path);
Status writeModelFile(const std::string& path, const Hmm& model);

/// A symbol as look-ups hold it: a number in its one spelling, or else the word.
std::string canonicalSymbol(std::string_view text);

/// As the file's `type` spells it.
std::string_view nameOf(OutputKind kind);

} // namespace trellis
