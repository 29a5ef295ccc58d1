#pragma once

#include "core/hmm/model.h"

#include <functional>

/// A model's numbers as tables to type and paste into.
namespace trellis {

struct CellEdit {
    int row = 0;
    int column = 0;
    std::string text;
};

struct Sheet {
    std::vector<std::string> rows;
    std::vector<std::string> columns;
    int nameColumns = 0; ///< at the left; the rest hold numbers
    std::function<std::string(int row, int column, int digits)> text;
    /// Sets the cells in order. Probabilities that are not among them give way first, then the oldest that are.
    std::function<Result<Hmm>(const std::vector<CellEdit>&)> apply;
};

/// A row per state: name, start, an arc to each state, exit and expected duration.
Sheet transitionSheet(const HmmRef& model);
/// A row per state, or in a mixture per component.
Sheet outputSheet(const HmmRef& model);

/// Sets a pasted block, all of it or none.
Result<Hmm> pasteInto(const Sheet& sheet, const std::function<Sheet(const HmmRef&)>& sheetOf, int row, int column,
                      const std::string& text);

/// The state and component on a row of the output sheet.
std::pair<int, int> componentOnRow(const Hmm& model, int row);

} // namespace trellis
