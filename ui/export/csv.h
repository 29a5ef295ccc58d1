#pragma once

#include "ui/lesson/lab.h"

namespace trellis {

/// Writes each table as `folder/NAME.csv`, or in a folder of its own if it names one. The log of zero is -inf.
Status writeTables(const std::vector<DataTable>& tables, const std::string& folder);

} // namespace trellis
