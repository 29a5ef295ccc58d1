#include "ui/lesson/parts/word_figure.h"

#include "ui/lesson/parts/layout.h"

#include <fmt/ranges.h>

namespace trellis {

Figure alignedWords(const WordErrors& errors, double weight) {
    constexpr std::array edits{"", "substituted", "deleted", "inserted"};
    constexpr int mostShown = 10;
    TableFigure table{.rows = {{{quiet("said")}}, {{quiet("heard")}}, {{Text()}}}, .textColumns = mostShown + 2};
    for (const WordErrors::Column& column :
         std::span(errors.columns).first(std::min(mostShown, sizeOf(errors.columns)))) {
        const Ink ink = column.edit == WordErrors::Edit::same ? Ink::text : Ink::warning;
        table.rows[0].cells.emplace_back(column.said.empty() ? "–" : column.said);
        table.rows[1].cells.push_back(Text(column.heard.empty() ? "–" : column.heard).in(ink).bold());
        table.rows[2].cells.push_back(Text(edits.at(static_cast<int>(column.edit))).in(ink));
    }
    if (sizeOf(errors.columns) > mostShown)
        table.rows[1].cells.emplace_back("…");
    return {std::move(table), weight, {}, "words"};
}

Text errorRateText(const WordErrors& errors) {
    using Edit = WordErrors::Edit;
    return equation(fmt::format("({} substituted + {} deleted + {} inserted) / {}", errors.count(Edit::substitution),
                                errors.count(Edit::deletion), errors.count(Edit::insertion), errors.words()),
                    percent(errors.rate()).bold());
}

Text sentenceText(const Sentence& words) {
    constexpr int mostShown = 12;
    return words.empty()
               ? "nothing"
               : fmt::format("{}{}", fmt::join(std::span(words).first(std::min(mostShown, sizeOf(words))), " "),
                             sizeOf(words) > mostShown ? " …" : "");
}

} // namespace trellis
