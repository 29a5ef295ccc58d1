#include "ui/export/svg.h"

#include "ui/draw/paint.h"
#include "ui/draw/type.h"
#include "ui/export/painted.h"

#include <QRegularExpression>

namespace trellis {
namespace {

QString coordinate(double value) {
    return QString::fromStdString(fmt::to_string(std::round(value * 100) / 100 + 0.0));
}

QString attribute(const char* name, const QString& value) {
    return u' ' + QString(name) + "=\"" + value + u'"';
}

QString attribute(const char* name, double value) {
    return attribute(name, coordinate(value));
}

QString placeOf(const QRectF& rect) {
    return attribute("x", rect.x()) + attribute("y", rect.y()) + attribute("width", rect.width()) +
           attribute("height", rect.height());
}

QString paintOf(const Style& style) {
    QString text = attribute("fill", style.fill.isValid() ? style.fill.name() : "none");
    if (style.fill.isValid() && style.fill.alpha() < 255)
        text += attribute("fill-opacity", QString::number(style.fill.alphaF(), 'f', 2));
    if (!style.stroke.isValid())
        return text;
    text += attribute("stroke", style.stroke.name()) + attribute("stroke-width", style.width);
    const QList<qreal> pattern = dashPattern(style.dash);
    return style.dash == Dash::solid ? text
                                     : text + attribute("stroke-dasharray", coordinate(pattern[0] * style.width) + ' ' +
                                                                                coordinate(pattern[1] * style.width));
}

QString element(const Box& box, const Style& style) {
    return "<rect" + placeOf(box.rect.normalized()) + (box.radius > 0 ? attribute("rx", box.radius) : "") +
           paintOf(style) + "/>";
}

QString element(const Line& line, const Style& style) {
    QString path;
    for (int k = 0; k < line.points.size(); ++k) {
        const char* command = k == 0 ? "M" : k > 1 ? " " : line.cubic ? " C" : " L";
        path += command + coordinate(line.points[k].x()) + ',' + coordinate(line.points[k].y());
    }
    return "<path" + attribute("d", line.closed ? path + " Z" : path) + paintOf(style) + "/>";
}

QString imageElement(const Picture& picture, bool smoothed) {
    return "<image" + placeOf(picture.rect) + attribute("preserveAspectRatio", "none") +
           attribute("xlink:href",
                     "data:image/png;base64," + pngBytes(smoothed ? sharpened(picture) : picture.image).toBase64()) +
           "/>";
}

/// One element for a whole line, so that its runs still follow each other where the font is another.
QString textElement(std::span<const Item> runs) {
    constexpr std::array anchors{"start", "middle", "end"};
    const Label& label = *std::get<Glyphs>(runs.front().shape).label;
    QString text = "<text" + attribute("x", label.anchor.x()) + attribute("y", label.anchor.y()) +
                   attribute("font-size", label.pixels) +
                   attribute("text-anchor", anchors.at(static_cast<int>(label.align))) +
                   attribute("xml:space", "preserve");
    double baseline = label.anchor.y();
    for (const Item& run : runs) {
        const auto& glyphs = std::get<Glyphs>(run.shape);
        const double drop = glyphs.baseline.y() - std::exchange(baseline, glyphs.baseline.y());
        const QString look = (glyphs.face.bold ? attribute("font-weight", "bold") : "") +
                             (glyphs.face.italic ? attribute("font-style", "italic") : "") + paintOf(run.style);
        if (runs.size() == 1 && drop == 0)
            return text + look + '>' + xmlText(glyphs.text) + "</text>";
        text += (&run == runs.data() ? "><tspan" : "<tspan") + (drop != 0 ? attribute("dy", drop) : "") +
                (glyphs.face.pixels != label.pixels ? attribute("font-size", glyphs.face.pixels) : "") + look + '>' +
                xmlText(glyphs.text) + "</tspan>";
    }
    return text + "</text>";
}

} // namespace

QString xmlText(const QString& text) {
    static const QRegularExpression forbidden(R"([\x00-\x1f\x{fffe}\x{ffff}])");
    return text.toHtmlEscaped().replace(forbidden, " ");
}

QString svgAttributes(const QRectF& crop) {
    return attribute("xmlns", "http://www.w3.org/2000/svg") + attribute("xmlns:xlink", "http://www.w3.org/1999/xlink") +
           attribute("version", "1.1") +
           attribute("viewBox",
                     QString("%1 %2 %3 %4").arg(crop.x()).arg(crop.y()).arg(crop.width()).arg(crop.height())) +
           attribute("font-family", QString(fontFamily) + ", 'Segoe UI', Helvetica, Arial, sans-serif") +
           attribute("stroke-linecap", "round") + attribute("stroke-linejoin", "round");
}

QStringList svgElements(const Drawing& drawing, bool smoothed) {
    QStringList elements;
    QStringList clips;
    for (std::span items(drawing.items); !items.empty();) {
        const std::span<const Item> own = items.first(runsOfFirst(items));
        items = items.subspan(own.size());
        const Item& item = own.front();
        if (!item.isVisible())
            continue;
        QString text = std::visit(Overloaded{[&](const Glyphs&) { return textElement(own); },
                                             [&](const Picture& picture) { return imageElement(picture, smoothed); },
                                             [&](const auto& shape) { return element(shape, item.style); }},
                                  item.shape);
        if (item.isClipped()) {
            const QRect box = item.clip.toRect();
            const QString id = QString("clip-%1-%2-%3-%4").arg(box.x()).arg(box.y()).arg(box.width()).arg(box.height());
            if (!clips.contains(id)) {
                clips.append(id);
                elements.append("<clipPath" + attribute("id", id) + "><rect" + placeOf(item.clip) + "/></clipPath>");
            }
            text.insert(text.indexOf(u' '), attribute("clip-path", "url(#" + id + ')'));
        }
        elements.append(text);
    }
    return elements;
}

QByteArray svgBytes(const Page& page, const QRectF& crop, double pointsPerPixel) {
    QStringList lines{R"(<?xml version="1.0" encoding="UTF-8"?>)",
                      "<svg" + svgAttributes(crop) + attribute("width", crop.width() * pointsPerPixel / 0.75) +
                          attribute("height", crop.height() * pointsPerPixel / 0.75) + '>',
                      "<title>" + xmlText(QString::fromStdString(page.description.caption)) + "</title>",
                      "<desc>" + xmlText(QString::fromStdString(page.description.altText)) + "</desc>"};
    if (page.drawing.paper.isValid())
        lines.append(element(Box{crop}, {.fill = page.drawing.paper}));
    return (lines << svgElements(page.drawing, true) << "</svg>\n").join(u'\n').toUtf8();
}

} // namespace trellis
