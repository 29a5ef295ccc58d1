#include "core/formats/number.h"

#include "core/formats/files.h"
#include "core/limits.h"

#include <QRegularExpression>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace trellis {
namespace {

constexpr std::size_t longestNumber = 400;

std::optional<double> plainNumber(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-"))
        text.remove_prefix(1);
    double value = 0;
    const char* end = std::to_address(text.end());
    const auto [stop, error] = std::from_chars(std::to_address(text.begin()), end, value);
    return error == std::errc{} && stop == end && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

QString asQString(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

std::optional<double> typedNumber(QString text) {
    static const QRegularExpression power(R"((?<=\d)\s*[x×*·]\s*10\s*(?:\^|\*\*)\s*[({]?([-+]?\d+)[)}]?$)");
    static const QRegularExpression groupedByCommas(R"(^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*|,\d{3})$)");
    static const QRegularExpression groupedByPoints(R"(^[-+]?[1-9]\d{0,2}(\.\d{3})+,\d*$)");
    text = text.trimmed().replace(u'−', u'-').replace(u'–', u'-').replace(power, "e\\1");
    if (text.startsWith("10^"))
        text.replace(0, 3, "1e");
    if (groupedByCommas.match(text).hasMatch())
        text.remove(u',');
    else if (groupedByPoints.match(text).hasMatch())
        text.remove(u'.');
    return plainNumber(text.replace(u',', u'.').toStdString());
}

} // namespace

std::optional<double> parseNumber(std::string_view text) {
    if (const auto value = plainNumber(text))
        return value;
    text = trimmed(text);
    if (text.size() > longestNumber || text.find_first_of("0123456789") == std::string_view::npos)
        return std::nullopt;
    // Decimal commas come by the hundred thousand, so they do not wait for the patterns.
    std::string pointed(text);
    std::ranges::replace(pointed, ',', '.');
    if (const auto value = plainNumber(pointed))
        return value;
    double divisor = 1;
    if (const std::size_t slash = text.find('/'); slash != std::string_view::npos) {
        divisor = typedNumber(asQString(text.substr(slash + 1))).value_or(0);
        text = text.substr(0, slash);
    } else if (text.ends_with('%')) {
        divisor = 100;
        text.remove_suffix(1);
    }
    const auto value = typedNumber(asQString(text));
    return value && std::isfinite(*value / divisor) ? std::optional(*value / divisor) : std::nullopt;
}

Result<double> readNumber(std::string_view text) {
    const auto value = parseNumber(text);
    if (value && std::abs(*value) <= limits::magnitude)
        return *value;
    if (value)
        return fail("", "{} is past the limit of {:g}", excerpt(text), limits::magnitude);
    if (trimmed(text).empty())
        return fail("", "a value is missing");
    if (isMissingValue(text))
        return fail("", "“{}” marks a missing value; fill it in or remove it", excerpt(text));
    return fail("", "“{}” is not a number", excerpt(text));
}

bool looksLikeNumber(std::string_view text) {
    static const QRegularExpression slip(
        R"(^[-+−.]*\d[-+.,\d]*([^\d\s_][-+.,\d]*){0,2}$|^[-+−]?[OolI]?[.,]\d+$|^[-+−]?inf$|^[-+−][OolI]$|^#[A-Z/0]+[!?]$)",
        QRegularExpression::CaseInsensitiveOption);
    return (!text.empty() && isMissingValue(text)) ||
           (text.size() <= longestNumber && slip.match(asQString(text)).hasMatch());
}

bool isMissingValue(std::string_view text) {
    constexpr std::array marks{"", "nan", "na", "n/a", "#n/a", "null", "none", "?"};
    return text.size() < 8 && std::ranges::count(marks, lowerCase(trimmed(text))) > 0;
}

std::string excerpt(std::string_view text) {
    constexpr int longest = 30;
    const QString start = asQString(text.substr(0, longestNumber));
    return (start.size() > longest ? start.left(longest) + u'…' : start).toStdString();
}

} // namespace trellis
