#include "ui/lesson/text.h"

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <numbers>

namespace trellis {
namespace {

constexpr double exactness = 1e-11;

std::string withMinus(std::string digits) {
    return digits.starts_with('-') ? digits.replace(0, 1, "−") : digits;
}

/// A rounded number keeps its trailing zeros, which are significant; an exact one drops them.
Text decimal(double value, int decimals) {
    std::string digits = fmt::format("{:.{}f}", value, decimals);
    const double scaled = value * std::pow(10.0, decimals);
    const bool rounded = std::abs(scaled - std::round(scaled)) > exactness * std::max(1.0, std::abs(scaled));
    if (!rounded && decimals > 0) {
        digits.erase(digits.find_last_not_of('0') + 1);
        if (digits.ends_with('.'))
            digits.pop_back();
    }
    Text text = withMinus(digits == "-0" ? "0" : digits);
    text.rounded = rounded;
    return text;
}

/// The power of ten of a magnitude once it is rounded: 9.996 counts as 10.0.
double decadeOf(double log10Value, int digits) {
    return std::floor(log10Value - std::log10(1 - 0.5 * std::pow(10.0, -digits)));
}

Text scientific(double log10Value, bool negative, int digits) {
    const double decade = decadeOf(log10Value, digits);
    const Text mantissa = decimal(std::pow(10.0, log10Value - decade) * (negative ? -1 : 1), digits - 1);
    const Text power =
        super(withMinus(std::abs(decade) < 1e12 ? fmt::format("{:.0f}", decade) : fmt::format("{:.3g}", decade)));
    return mantissa == Text("1") ? "10" + power : mantissa + "×10" + power;
}

bool isPlainDecade(double decade, int digits) {
    return decade >= -3 && decade < std::max(digits, 4);
}

std::string scripted(const Span& span) {
    constexpr std::string_view ordinary = "0123456789-+";
    constexpr std::array raised{"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹", "⁻", "⁺"};
    constexpr std::array lowered{"₀", "₁", "₂", "₃", "₄", "₅", "₆", "₇", "₈", "₉", "₋", "₊"};
    std::string source = span.text;
    if (source.starts_with("−"))
        source.replace(0, std::string_view("−").size(), "-");
    std::string result;
    for (const char c : source) {
        const std::size_t index = ordinary.find(c);
        if (index == std::string_view::npos)
            return (span.script == Script::sub ? "_" : "^") + span.text;
        result += (span.script == Script::sub ? lowered : raised).at(index);
    }
    return result;
}

Text ofSpan(Span span) {
    Text text;
    text.spans.push_back(std::move(span));
    return text;
}

} // namespace

Text::Text(std::string text) {
    if (!text.empty())
        spans.push_back({.text = std::move(text)});
}

Text Text::in(Ink ink) const {
    Text result = *this;
    for (Span& span : result.spans)
        span.ink = span.ink == Ink::text ? ink : span.ink;
    return result;
}

Text Text::bold(bool on) const {
    Text result = *this;
    for (Span& span : result.spans)
        span.bold = span.bold || on;
    return result;
}

Text Text::tagged(const Tag& tag) const {
    Text result = *this;
    for (Span& span : result.spans)
        span.tag = span.tag ? span.tag : tag;
    return result;
}

Text Text::asResult() const {
    Text result = *this;
    for (Span& span : result.spans)
        span.isResult = span.isResult || !hasResult();
    return result;
}

bool Text::hasResult() const {
    return std::ranges::any_of(spans, &Span::isResult);
}

std::string Text::plain() const {
    std::string result;
    for (const Span& span : spans)
        result += span.script == Script::normal ? span.text : scripted(span);
    return result;
}

Text& Text::operator+=(const Text& more) {
    spans.insert(spans.end(), more.spans.begin(), more.spans.end());
    rounded = rounded || more.rounded;
    return *this;
}

Text operator+(Text left, const Text& right) {
    left += right;
    return left;
}

Text sub(const std::string& text) {
    return ofSpan({.text = text, .script = Script::sub});
}

Text super(const std::string& text) {
    return ofSpan({.text = text, .script = Script::super});
}

Text italic(const std::string& text) {
    return ofSpan({.text = text, .italic = true});
}

Text joined(const std::vector<Text>& parts, const Text& separator) {
    Text result;
    for (const Text& part : parts)
        result += result.empty() ? part : separator + part;
    return result;
}

std::string inQuotes(const std::string& name) {
    return "“" + name + "”";
}

std::string capitalised(std::string text) {
    // A sentence may start with the series x, which stays as it is.
    if (text.size() > 1 && text[0] >= 'a' && text[0] <= 'z' && !text.starts_with("x "))
        text[0] = static_cast<char>(text[0] - 'a' + 'A');
    return text;
}

Text equation(const Text& left, const Text& right) {
    return left + (left.rounded || right.rounded ? " ≈ " : " = ") + right.asResult();
}

Text number(double value, int digits) {
    if (std::isinf(value))
        return value > 0 ? "∞" : "−∞";
    if (value == 0)
        return "0";
    // A probability of 0.9997 is not certainty, and must not look like it. Past seven digits, 1.00 must do.
    if (const double shortfall = 1 - value; shortfall > 1e-6 && shortfall < 1e-3)
        digits = std::max(digits, 1 - static_cast<int>(std::floor(std::log10(shortfall))));
    const double log10Value = std::log10(std::abs(value));
    const double decade = decadeOf(log10Value, digits);
    if (!isPlainDecade(decade, digits))
        return scientific(log10Value, value < 0, digits);
    return decimal(value, std::max(0, digits - 1 - static_cast<int>(decade)));
}

Text fromLog(double logValue) {
    const double log10Value = logValue / std::numbers::ln10;
    if (std::isinf(logValue) || isPlainDecade(decadeOf(log10Value, 3), 3))
        return number(std::exp(logValue));
    return scientific(log10Value, false, 3);
}

Text logNumber(double logValue) {
    if (std::abs(logValue) > exactness && std::abs(logValue) < 0.005)
        return number(logValue, 1);
    return std::abs(logValue) < 1e9 ? decimal(logValue, 2) : number(logValue, 4);
}

Text fixed(double value, int decimals) {
    return decimal(value, decimals);
}

Text numberAmid(double value, double spread) {
    const double ratio = std::abs(value) / spread;
    if (ratio > 0 && ratio < 1e-3) {
        Text zero = "0.00";
        zero.rounded = true;
        return zero;
    }
    return number(value, ratio > 20 ? std::min(12, 2 + static_cast<int>(std::ceil(std::log10(ratio)))) : 3);
}

std::string grouped(long long count) {
    std::string digits = std::to_string(std::abs(count));
    for (auto at = static_cast<int>(digits.size()) - 3; at > 0; at -= 3)
        digits.insert(at, ",");
    return count < 0 ? "−" + digits : digits;
}

} // namespace trellis
