#pragma once

#include "core/language/ngram.h"

namespace trellis {

/// The fewest edits that turn what was said into what was heard. Variants' digits are ignored.
struct WordErrors {
    enum class Edit { same, substitution, deletion, insertion };
    struct Column {
        Edit edit = Edit::same;
        std::string said;
        std::string heard;
    };
    std::vector<Column> columns;

    [[nodiscard]] int count(Edit edit) const;
    [[nodiscard]] int errors() const { return sizeOf(columns) - count(Edit::same); }
    [[nodiscard]] int words() const { return sizeOf(columns) - count(Edit::insertion); }
    [[nodiscard]] double rate() const { return 1.0 * errors() / std::max(1, words()); }
    void append(const WordErrors& more) { columns.insert(columns.end(), more.columns.begin(), more.columns.end()); }
};

WordErrors alignWords(const Sentence& said, const Sentence& heard);

} // namespace trellis
