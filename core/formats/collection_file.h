#pragma once

#include "core/job.h"
#include "core/recognize/collection.h"

namespace trellis {

/// Whether a folder, or its `data` folder, holds the sign project's tables.
bool isSignFolder(const std::string& folder);

/// The folder with this name, in any letter case, inside another.
std::optional<std::string> subfolderNamed(const std::string& folder, std::string_view name);

/// Whether a folder's sounds or tables are named as LABEL_anything, or sorted into a folder for each label, with more
/// than one label that is no mere numbering.
bool looksLabelled(const std::string& folder);

Result<Collection> readSignFolder(const std::string& folder);

/// The sign project's folder, or one of labelled sounds or tables.
Result<Collection> readCollection(const std::string& folder, const std::vector<std::string>& columns = {});

} // namespace trellis
