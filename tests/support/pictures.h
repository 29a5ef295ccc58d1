#pragma once

#include "ui/draw/draw.h"
#include "ui/lesson/cover.h"

namespace trellis::test {

inline Drawing drawingOf(const Run& run, const View& view) {
    return draw(frameOf(run, view), slideSize, lightTheme());
}

/// Each line of text in a drawing.
inline QStringList labelsOf(const Drawing& drawing) {
    QStringList labels;
    for (std::span items(drawing.items); !items.empty(); items = items.subspan(runsOfFirst(items)))
        if (const auto* glyphs = std::get_if<Glyphs>(&items.front().shape))
            labels.append(QString::fromStdString(glyphs->label->text.plain()));
    return labels;
}

/// The greatest difference in grey between two pictures seen from afar.
inline int distantDifference(const QImage& a, const QImage& b) {
    const auto blurred = [](const QImage& image) {
        return image.scaled(64, 36, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    };
    const QImage first = blurred(a);
    const QImage second = blurred(b);
    int worst = a.isNull() || b.isNull() ? 255 : 0;
    for (int y = 0; y < std::min(first.height(), second.height()); ++y)
        for (int x = 0; x < first.width(); ++x)
            worst = std::max(worst, std::abs(qGray(first.pixel(x, y)) - qGray(second.pixel(x, y))));
    return worst;
}

} // namespace trellis::test
