#include "core/formats/given_number.h"

#include "core/formats/number.h"
#include "core/formats/series_file.h"

#include <QRegularExpression>

#include <numbers>

namespace trellis {
namespace {

constexpr double exact = 1e-12;

/// With raised digits as ^, every minus as -, and a power of ten after a number as e.
QString plainForm(std::string_view typed) {
    static const QRegularExpression raised("([⁰¹²³⁴-⁹⁻]+)");
    static const QRegularExpression power(R"((?<=[\d.])\s*[x×*·]\s*10\s*(?:\^|\*\*)\s*[({]?([-+]?\d+)[)}]?)");
    static const QRegularExpression lead(R"(^.*[=≈]|\s+$)");
    QString text = QString::fromStdString(std::string(typed))
                       .replace(raised, "^\\1")
                       .normalized(QString::NormalizationForm_KC)
                       .toLower();
    return text.replace(u'−', u'-')
        .replace(u'–', u'-')
        .replace("**", "^")
        .replace("\\times", "*")
        .remove(lead)
        .replace(power, "e\\1")
        .trimmed();
}

std::optional<GivenNumber> factorOf(const QString& text) {
    static const QRegularExpression form(
        R"(^\(?\s*(√|sqrt)?\(?([-+]?[\d.,]*\d[.,]?)(?:e([-+]?\d{1,9}))?(%)?\s*\)?(?:\^[({]?([-+]?\d{1,9})[)}]?)?$)");
    const auto parts = form.match(text.trimmed());
    const auto mantissa = parseNumber(parts.captured(2).toStdString());
    if (!parts.hasMatch() || !mantissa)
        return std::nullopt;
    const double tens = parts.captured(3).toDouble() - (parts.hasCaptured(4) ? 2 : 0);
    const double power = (parts.hasCaptured(5) ? parts.captured(5).toDouble() : 1) / (parts.hasCaptured(1) ? 2 : 1);
    const qsizetype point = std::max(parts.captured(2).lastIndexOf(u'.'), parts.captured(2).lastIndexOf(u','));
    const double unit = std::pow(10.0, point < 0 ? 0 : static_cast<double>(point + 1 - parts.capturedLength(2)));
    return GivenNumber{std::pow(*mantissa * std::pow(10.0, tens), power),
                       (std::log(std::abs(*mantissa)) + tens * std::numbers::ln10) * power,
                       power != 1 || *mantissa == 0 ? exact : unit / 2 / std::abs(*mantissa)};
}

} // namespace

Result<GivenNumber> parseGivenNumber(std::string_view text) {
    static const QRegularExpression sign(R"([x×*·/])");
    const QString plain = plainForm(text);
    if (QStringList{"-inf", "-∞", "inf", "∞"}.contains(plain))
        return GivenNumber{plain.startsWith(u'-') ? -infinity : infinity, infinity, exact};
    const QStringList factors = plain.split(sign);
    auto signs = sign.globalMatch(plain);
    GivenNumber product{1, 0, exact};
    for (int k = 0; k < factors.size(); ++k) {
        const auto factor = factorOf(factors[k]);
        const bool divides = k > 0 && signs.next().captured() == "/";
        if (!factor || std::isnan(factor->value) || (divides && factor->logMagnitude == logZero))
            return fail("", "“{}” is not a number; try 0.25, 1/4, 2.5e-1 or 0.5 x 0.5", excerpt(text));
        product = {divides ? product.value / factor->value : product.value * factor->value,
                   product.logMagnitude + (divides ? -1 : 1) * factor->logMagnitude,
                   factors.size() == 1 ? factor->precision : exact,
                   factors.size() > 1 && plain.contains(QRegularExpression("[.,]"))};
    }
    return product;
}

Result<std::vector<int>> parseGivenPath(std::string_view text, const std::vector<std::string>& names) {
    static const QRegularExpression between(R"((?:->|[\s,;()\[\]→'"])+)");
    static const QRegularExpression counted(R"(^[sS]?(\d{1,9})(\.0*(e\+?0+)?)?$)");
    std::vector<int> path;
    for (const QString& word : QString::fromStdString(std::string(text)).split(between, Qt::SkipEmptyParts)) {
        bool isPlain = false;
        if (const int plain = word.toInt(&isPlain); isPlain && plain >= 0)
            path.push_back(plain);
        else if (const auto name = findName(names, word.toStdString()))
            path.push_back(*name + 1);
        else if (const auto number = counted.match(word); number.hasMatch())
            path.push_back(number.captured(1).toInt());
        else
            return fail(fmt::format("place {} of the path", path.size() + 1), "“{}” is no state",
                        excerpt(word.toStdString()));
    }
    if (path.empty())
        return fail("", "the path is empty");
    return path;
}

} // namespace trellis
