#include "core/language/word_errors.h"

#include <algorithm>

namespace trellis {

int WordErrors::count(Edit edit) const {
    return static_cast<int>(std::ranges::count(columns, edit, &Column::edit));
}

WordErrors alignWords(const Sentence& said, const Sentence& heard) {
    using Edit = WordErrors::Edit;
    const auto differs = [&](int i, int j) {
        return withoutVariant(said[i - 1]) == withoutVariant(heard[j - 1]) ? 0 : 1;
    };
    Eigen::MatrixXi edits(sizeOf(said) + 1, sizeOf(heard) + 1);
    for (int i = 0; i < edits.rows(); ++i)
        for (int j = 0; j < edits.cols(); ++j)
            edits(i, j) =
                i == 0 || j == 0
                    ? i + j
                    : std::min({edits(i - 1, j - 1) + differs(i, j), edits(i - 1, j) + 1, edits(i, j - 1) + 1});
    WordErrors result;
    for (int i = sizeOf(said), j = sizeOf(heard); i + j > 0;) {
        const bool diagonal = i > 0 && j > 0 && edits(i, j) == edits(i - 1, j - 1) + differs(i, j);
        const bool deleted = i > 0 && edits(i, j) == edits(i - 1, j) + 1;
        const bool inserted = j > 0 && edits(i, j) == edits(i, j - 1) + 1;
        // Of alignments that tie, one that pairs equal words reads best.
        if (diagonal && (differs(i, j) == 0 || !(deleted || inserted))) {
            result.columns.push_back({differs(i, j) == 0 ? Edit::same : Edit::substitution, said[i - 1], heard[j - 1]});
            --i;
            --j;
        } else if (deleted) {
            result.columns.push_back({Edit::deletion, said[--i], ""});
        } else {
            result.columns.push_back({Edit::insertion, "", heard[--j]});
        }
    }
    std::ranges::reverse(result.columns);
    return result;
}

} // namespace trellis
