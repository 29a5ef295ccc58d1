#pragma once

#include "core/problem.h"

#include <span>
#include <string_view>
#include <vector>

namespace trellis {

/// Text cut into rows of cells, which point into it. Empty rows are left out.
class Cells {
public:
    using Row = std::span<const std::string_view>;

    [[nodiscard]] int rows() const { return static_cast<int>(lines_.size()); }
    [[nodiscard]] Row row(int index) const {
        return std::span(cells_).subspan(starts_[index], starts_[index + 1] - starts_[index]);
    }
    /// The line of the text, from 1, on which a row stands.
    [[nodiscard]] int line(int index) const { return lines_[index]; }

    void add(std::string_view cell) { cells_.push_back(cell); }
    void endRow(int line);

private:
    std::vector<std::string_view> cells_;
    std::vector<std::size_t> starts_{0};
    std::vector<int> lines_;
};

/// The ways to cut a text: at tabs, semicolons, commas or spaces, or as a Python, NumPy or MATLAB array. There are
/// two where its commas may either separate values (first) or mark decimals (second).
Result<std::vector<Cells>> cutIntoCells(std::string_view text);

} // namespace trellis
