#include "core/formats/cells.h"

#include "core/formats/files.h"
#include "core/formats/number.h"

#include <algorithm>
#include <array>

namespace trellis {
namespace {

constexpr auto none = std::string_view::npos;

struct Line {
    std::string_view text;
    int number;
};

bool isDigit(char c) {
    return c >= '0' && c <= '9';
}

/// The bytes of the space at the start of a text, if any; text from web pages has no-break spaces.
std::size_t spaceAt(std::string_view text) {
    if (text.front() == ' ' || text.front() == '\t')
        return 1;
    return text.starts_with("\u00A0") ? 2 : 0;
}

std::vector<Line> linesOf(std::string_view text) {
    std::vector<Line> lines;
    for (int number = 1; !text.empty(); ++number) {
        const auto length = static_cast<std::size_t>(
            std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }) - text.begin());
        if (text.substr(0, length).find_first_not_of(" \t,;") != none && !text.starts_with("```"))
            lines.push_back({text.substr(0, length), number});
        text.remove_prefix(std::min(text.size(), length + (text.substr(length).starts_with("\r\n") ? 2 : 1)));
    }
    // Comments among the data go. Those above it stay, since NumPy writes its header as one.
    const auto isComment = [](const Line& line) {
        const std::string_view start = trimmed(line.text);
        constexpr std::array spreadsheetErrors{"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"};
        return start.starts_with('%') ||
               (start.starts_with('#') &&
                std::ranges::none_of(spreadsheetErrors, [&](const char* error) { return start.starts_with(error); }));
    };
    const auto firstPlain = std::ranges::find_if_not(lines, isComment);
    const auto comments = firstPlain - lines.begin();
    lines.erase(std::remove_if(firstPlain, lines.end(), isComment), lines.end());
    for (Line& line : std::span(lines).first(comments)) {
        line.text = trimmed(trimmed(line.text).substr(1));
        if (line.text.find_first_not_of("0123456789+-.,;eE \t") == none)
            line.text = {};
    }
    return lines;
}

std::string_view unquoted(std::string_view cell) {
    cell = trimmed(cell);
    const bool quoted =
        cell.size() >= 2 && cell.front() == cell.back() && (cell.front() == '"' || cell.front() == '\'');
    return quoted ? trimmed(cell.substr(1, cell.size() - 2)) : cell;
}

void cutAtSeparator(std::string_view line, char separator, Cells& cells) {
    bool quoted = false;
    std::size_t start = 0;
    for (std::size_t i = 0; i <= line.size(); ++i) {
        if (i == line.size() || (line[i] == separator && !quoted)) {
            cells.add(unquoted(line.substr(start, i - start)));
            start = i + 1;
        } else if (line[i] == '"') {
            quoted = !quoted;
        }
    }
}

template <class Visitor>
void forEachWord(std::string_view line, Visitor visit) {
    while (!line.empty()) {
        std::size_t length = 0;
        for (bool quoted = false; length < line.size() && (quoted || spaceAt(line.substr(length)) == 0); ++length)
            quoted = quoted != (line[length] == '"');
        if (length > 0)
            visit(line.substr(0, length));
        line.remove_prefix(length > 0 ? length : spaceAt(line));
    }
}

/// A space as the separator stands for any run of spaces and tabs, with or without a comma before it.
Cells cutLines(const std::vector<Line>& lines, char separator) {
    Cells cells;
    for (const Line& line : lines) {
        if (separator != ' ')
            cutAtSeparator(line.text, separator, cells);
        else
            forEachWord(line.text, [&](std::string_view word) {
                cells.add(unquoted(word.ends_with(',') ? word.substr(0, word.size() - 1) : word));
            });
        cells.endRow(line.number);
    }
    return cells;
}

/// What the commas in a text's rows of data can be.
struct Commas {
    bool present = false;
    bool inside = false; ///< of a line, as against at its end
    bool betweenDigits = false;
    bool maySeparate = true;
    bool mayBeDecimal = true;

    void judge(std::string_view line) {
        bool afterNumber = false;
        inside = inside || trimmed(line).find(',') < trimmed(line).size() - 1;
        forEachWord(line, [&](std::string_view word) {
            maySeparate = maySeparate && (!afterNumber || !isDigit(word.back()) || word.starts_with(','));
            afterNumber = isDigit(word.back());
            present = present || word.find(',') != none;
            if (word.ends_with(','))
                word.remove_suffix(1);
            const std::size_t comma = word.find(',');
            if (comma == none) {
                mayBeDecimal = mayBeDecimal && !word.empty() && word.find('.') == none;
                return;
            }
            const bool decimal = comma > 0 && comma + 1 < word.size() && isDigit(word[comma + 1]) &&
                                 comma == word.rfind(',') && word.find('.') == none && parseNumber(unquoted(word));
            betweenDigits = betweenDigits || decimal;
            mayBeDecimal = mayBeDecimal && decimal;
            // No list has an item 05, and no quoted cell is cut.
            if (decimal && (word.starts_with('"') ||
                            (word[comma + 1] == '0' && comma + 2 < word.size() && isDigit(word[comma + 2]))))
                maySeparate = false;
        });
    }
};

bool isAllNumbers(std::string_view line) {
    return std::ranges::none_of(
               line,
               [](char c) { return ((c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z')) && c != 'e' && c != 'E'; }) &&
           std::ranges::any_of(line, isDigit);
}

/// Titles and headers may hold any punctuation, so the rows of numbers decide, or failing those the last row.
std::vector<char> separatorsOf(const std::vector<Line>& lines) {
    const auto lastNumbers = std::ranges::find_if(lines.rbegin(), lines.rend(), isAllNumbers, &Line::text);
    const std::string_view sample = (lastNumbers == lines.rend() ? lines.back() : *lastNumbers).text;
    for (const char separator : {';', '|'})
        if (sample.find(separator) != none)
            return {separator};
    if (trimmed(sample).find('\t') != none && sample.find(",\t") == none &&
        (!isAllNumbers(sample) || trimmed(sample).find(' ') == none))
        return {'\t'};
    if (std::ranges::none_of(lines, [](const Line& line) { return line.text.find(',') != none; }))
        return {' '};
    Commas commas;
    commas.judge(sample);
    for (const Line& line : lines)
        if (isAllNumbers(line.text))
            commas.judge(line.text);
    if (commas.betweenDigits && commas.mayBeDecimal)
        return commas.maySeparate ? std::vector{',', ' '} : std::vector{' '};
    return {commas.present && (commas.inside || commas.maySeparate) ? ',' : ' '};
}

bool isArray(std::string_view text) {
    const std::size_t open = text.find('[');
    if (open == none)
        return false;
    const std::string_view before = trimmed(text.substr(0, open));
    return before.empty() || before.ends_with('(') || before.ends_with('=');
}

/// A row ends at its closing bracket, however the lines are wrapped, or at MATLAB's semicolon.
Result<std::vector<Cells>> cutArray(std::string_view text) {
    constexpr std::string_view breaks = "[](),; \t\r\n";
    Cells cells;
    int depth = 0;
    std::size_t at = text.find('[');
    auto line = static_cast<int>(std::ranges::count(text.substr(0, at), '\n')) + 1;
    while (at < text.size()) {
        const char c = text[at];
        const std::size_t end = std::min(text.size(), text.find_first_of(breaks, at));
        const std::string_view word = text.substr(at, end - at);
        line += c == '\n' ? 1 : 0;
        depth += static_cast<int>(c == '[') - static_cast<int>(c == ']');
        if (c == ']' || c == ';' || (c == ')' && text.substr(at).starts_with("), (")))
            cells.endRow(line);
        else if (depth > 0 && !word.empty() && !text.substr(end).starts_with('(')) // np.float64(3.0)
            cells.add(unquoted(word));
        else if (depth <= 0 && parseNumber(word))
            return fail(fmt::format("line {}", line), "{} stands outside the brackets", excerpt(word));
        at = std::max(at + 1, end);
    }
    if (depth != 0)
        return fail(fmt::format("line {}", line), "the brackets do not match; the array may have been cut short");
    return std::vector{std::move(cells)};
}

Status checkComplete(const Cells& cells) {
    for (int row = 0; row < cells.rows(); ++row)
        for (const std::string_view cell : cells.row(row))
            if (cell == "..." || cell == "…")
                return fail(fmt::format("line {}", cells.line(row)),
                            "“...” stands for values that were left out in printing; save the whole array, as "
                            "numpy.savetxt does");
    if (cells.rows() == 0)
        return fail("", "there are no values");
    return {};
}

} // namespace

void Cells::endRow(int line) {
    const auto start = cells_.begin() + static_cast<std::ptrdiff_t>(starts_.back());
    // A lone "" is how CSV writes a missing value in a single column; a row of separators is an empty row.
    if (cells_.end() - start != 1 &&
        std::all_of(start, cells_.end(), [](std::string_view cell) { return cell.empty(); })) {
        cells_.erase(start, cells_.end());
        return;
    }
    starts_.push_back(cells_.size());
    lines_.push_back(line);
}

Result<std::vector<Cells>> cutIntoCells(std::string_view text) {
    Result<std::vector<Cells>> readings;
    if (isArray(text)) {
        readings = cutArray(text);
        TRELLIS_CHECK(readings);
    } else {
        std::vector<Line> lines = linesOf(text);
        std::erase_if(lines, [](const Line& line) { return line.text.empty(); });
        if (lines.empty())
            return fail("", "there are no values");
        for (const char separator : separatorsOf(lines))
            readings->push_back(cutLines(lines, separator));
    }
    TRELLIS_CHECK(checkComplete(readings->back()));
    return readings;
}

} // namespace trellis
