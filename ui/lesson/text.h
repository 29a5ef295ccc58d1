#pragma once

#include <string>
#include <vector>

namespace trellis {

/// Names a thing in a figure, such as {"node", model, frame, state}. Only the lab that made a tag knows its meaning.
struct Tag {
    std::string kind;
    int a = 0;
    int b = 0;
    int c = 0;
    int d = 0;

    explicit operator bool() const { return !kind.empty(); }
    bool operator==(const Tag&) const = default;
};

/// What a colour means. The theme says what it is.
enum class Ink : int { text, muted, best, transition, output, rival, own, warning, firstState };
/// Where colour tells states apart, it repeats after this many.
constexpr int stateInks = 8;
constexpr Ink inkOfState(int state) {
    return static_cast<Ink>(static_cast<int>(Ink::firstState) + state % stateInks);
}

enum class Script { normal, sub, super };

struct Span {
    std::string text;
    Ink ink = Ink::text;
    Script script = Script::normal;
    bool bold = false;
    bool italic = false;
    Tag tag;
    bool isResult = false; ///< what a step works out, and so what can be covered

    bool operator==(const Span&) const = default;
};

/// Words and mathematics. It is never parsed as markup, so users' names are safe in it.
struct Text {
    std::vector<Span> spans;
    bool rounded = false; ///< some number in it is not shown exactly

    Text() = default;
    Text(std::string text);                             // NOLINT(google-explicit-constructor)
    Text(const char* text) : Text(std::string(text)) {} // NOLINT(google-explicit-constructor)

    [[nodiscard]] bool empty() const { return spans.empty(); }
    /// Colours the parts that have no colour yet.
    [[nodiscard]] Text in(Ink ink) const;
    [[nodiscard]] Text bold(bool on = true) const;
    /// Tags the parts that have no tag yet.
    [[nodiscard]] Text tagged(const Tag& tag) const;
    /// Marks it as a result, unless some part of it already is one.
    [[nodiscard]] Text asResult() const;
    [[nodiscard]] bool hasResult() const;
    /// For a terminal or a screen reader: δ₃(S2) ≈ 1.74×10⁻⁴.
    [[nodiscard]] std::string plain() const;

    Text& operator+=(const Text& more);
    bool operator==(const Text&) const = default;
};

Text operator+(Text left, const Text& right);
Text sub(const std::string& text);
Text super(const std::string& text);
Text italic(const std::string& text);
Text joined(const std::vector<Text>& parts, const Text& separator);
std::string inQuotes(const std::string& name);
std::string capitalised(std::string text);

/// `left = right`, or ≈ where either shows a rounded number. The right side is a result.
Text equation(const Text& left, const Text& right);

/// Three significant digits unless told otherwise, with a real minus sign and power of ten.
Text number(double value, int digits = 3);
/// The number whose natural log is given, however far below the smallest double it lies.
Text fromLog(double logValue);
/// A log itself, to two decimals: its leading digits say little.
Text logNumber(double logValue);
/// To so many decimals.
Text fixed(double value, int decimals);
/// With as many digits as matter beside a spread: 1000003.2 or 0.000 where the spread is 1.
Text numberAmid(double value, double spread);
/// 430,000.
std::string grouped(long long count);

} // namespace trellis
