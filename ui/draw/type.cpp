#include "ui/draw/type.h"

#include <QCoreApplication>
#include <QFontMetricsF>
#include <QHash>
#include <QTextLayout>

namespace trellis {
namespace {

constexpr int referencePixels = 200;

/// A word with the spaces after it; scripts and changes of style do not end one.
std::vector<Text> wordsOf(const Text& text) {
    std::vector<Text> words(1);
    for (const Span& span : text.spans) {
        for (std::size_t at = 0; at < span.text.size();) {
            const std::size_t space = span.text.find(' ', at);
            const std::size_t end = std::min(span.text.size(), span.text.find_first_not_of(' ', space));
            words.back().spans.push_back(span);
            words.back().spans.back().text = span.text.substr(at, end - at);
            if (space != std::string::npos)
                words.emplace_back();
            at = end;
        }
    }
    return words;
}

} // namespace

const QFont& fontOf(const Face& face) {
    static thread_local std::map<std::tuple<int, bool, bool>, QFont> fonts;
    const auto [entry, isNew] = fonts.try_emplace({face.pixels, face.bold, face.italic}, fontFamily);
    if (isNew) {
        entry->second.setPixelSize(std::max(1, face.pixels));
        entry->second.setBold(face.bold);
        entry->second.setItalic(face.italic);
        entry->second.setHintingPreference(QFont::PreferNoHinting);
        entry->second.setStyleStrategy(QFont::NoSubpixelAntialias);
    }
    return entry->second;
}

double widthOf(const QString& text, const Face& face) {
    constexpr int mostRemembered = 50'000;
    static std::array<QHash<QString, double>, 4> widths;
    auto& known = widths.at((face.bold ? 1 : 0) + (face.italic ? 2 : 0));
    if (known.size() > mostRemembered)
        known.clear();
    auto entry = known.find(text);
    if (entry == known.end())
        entry = known.insert(text,
                             QFontMetricsF(fontOf({referencePixels, face.bold, face.italic})).horizontalAdvance(text));
    return *entry * face.pixels / referencePixels;
}

const Shaped& shapedText(const QString& text, const Face& face) {
    constexpr int mostRemembered = 5000;
    static QHash<std::pair<QString, const QFont*>, Shaped> known;
    // Glyphs belong to the application's fonts, and must not outlive them.
    [[maybe_unused]] static const bool forgets = (qAddPostRoutine([] { known.clear(); }), true);
    if (known.size() > mostRemembered)
        known.clear();
    Shaped& shaped = known[{text, &fontOf(face)}];
    if (shaped.runs.empty()) {
        QTextLayout layout(text, fontOf(face));
        QTextOption option;
        option.setTextDirection(Qt::LeftToRight);
        layout.setTextOption(option);
        layout.beginLayout();
        const QTextLine line = layout.createLine();
        layout.endLayout();
        shaped = {layout.glyphRuns(), line.ascent()};
    }
    return shaped;
}

Face faceOf(const Span& span, int pixels) {
    return {span.script == Script::normal ? pixels : qRound(0.7 * pixels), span.bold, span.italic};
}

double dropOf(const Span& span, int pixels) {
    if (span.script == Script::normal)
        return 0;
    return (span.script == Script::sub ? 0.2 : -0.36) * pixels;
}

double widthOf(const Text& text, int pixels) {
    double width = 0;
    for (const Span& span : text.spans)
        width += widthOf(QString::fromStdString(span.text), faceOf(span, pixels));
    return width;
}

int sizeToFit(const Text& text, double width, int pixels) {
    if (const double natural = widthOf(text, pixels); natural > width)
        pixels = std::max(1, static_cast<int>(pixels * width / natural) + 1);
    while (pixels > 1 && widthOf(text, pixels) > width)
        --pixels;
    return pixels;
}

Text elided(Text text, double width, int pixels) {
    if (widthOf(text, pixels) <= width)
        return text;
    const double room = width - widthOf(Text("…").bold(), pixels);
    while (!text.empty()) {
        Span last = text.spans.back();
        text.spans.pop_back();
        const double left = room - widthOf(text, pixels);
        QString kept = QString::fromStdString(last.text).left(static_cast<int>(std::max(0.0, 5 * left / pixels)));
        while (!kept.isEmpty() && (widthOf(kept, faceOf(last, pixels)) > left || kept.back().isHighSurrogate()))
            kept.chop(1);
        if (!kept.isEmpty()) {
            last.text = kept.toStdString() + "…";
            text.spans.push_back(last);
            break;
        }
    }
    return text;
}

std::vector<Text> wrapped(const Text& text, double width, int pixels, int mostLines) {
    if (widthOf(text, pixels) <= width)
        return {text};
    std::vector<Text> lines(1);
    double used = 0;
    for (const Text& word : wordsOf(text)) {
        const double own = widthOf(word, pixels);
        if (used > 0 && used + own > width) {
            if (std::ssize(lines) == mostLines) {
                lines.back() += word;
                break;
            }
            lines.emplace_back();
            used = 0;
        }
        lines.back() += word;
        used += own;
    }
    for (Text& line : lines)
        line = elided(line, width, pixels);
    return lines;
}

} // namespace trellis
