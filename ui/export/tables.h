#pragma once

#include "ui/lesson/lab.h"

namespace trellis {

enum class TableFormat { csv, latex };

/// Writes each table as `folder/NAME.csv` or `.tex`, or in a folder of its own if it names one. CSV has every digit,
/// and -inf for the log of zero; LaTeX has four digits.
Status writeTables(const std::vector<DataTable>& tables, const std::string& folder,
                   TableFormat format = TableFormat::csv);

} // namespace trellis
