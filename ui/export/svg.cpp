#include "ui/export/svg.h"

#include "ui/draw/paint.h"
#include "ui/draw/type.h"

#include <QBuffer>
#include <QRegularExpression>
#include <QXmlStreamWriter>

namespace trellis {
namespace {

QString coordinate(double value) {
    return QString::number(std::round(value * 100) / 100, 'g', 10);
}

class SvgWriter {
public:
    explicit SvgWriter(QByteArray& bytes) : xml_(&bytes) { xml_.setAutoFormatting(true); }

    void write(const Drawing& drawing, const QRectF& crop) {
        xml_.writeStartDocument();
        xml_.writeStartElement("svg");
        xml_.writeDefaultNamespace("http://www.w3.org/2000/svg");
        xml_.writeNamespace("http://www.w3.org/1999/xlink", "xlink");
        xml_.writeAttribute("version", "1.1");
        numbers({{"width", crop.width()}, {"height", crop.height()}});
        xml_.writeAttribute("viewBox",
                            QString("%1 %2 %3 %4").arg(crop.x()).arg(crop.y()).arg(crop.width()).arg(crop.height()));
        xml_.writeAttribute("font-family", QString(fontFamily) + ", 'Segoe UI', Helvetica, Arial, sans-serif");
        xml_.writeAttribute("stroke-linecap", "round");
        xml_.writeAttribute("stroke-linejoin", "round");
        element(Box{crop}, {.fill = drawing.paper});
        for (const Item& item : drawing.items) {
            if (!item.isVisible())
                continue;
            clipTo(item.clip);
            std::visit([&](const auto& shape) { element(shape, item.style); }, item.shape);
        }
        xml_.writeEndDocument();
    }

private:
    void numbers(std::initializer_list<std::pair<const char*, double>> attributes) {
        for (const auto& [name, value] : attributes)
            xml_.writeAttribute(name, coordinate(value));
    }

    void place(const QRectF& rect) {
        numbers({{"x", rect.x()}, {"y", rect.y()}, {"width", rect.width()}, {"height", rect.height()}});
    }

    void clipTo(const QRectF& clip) {
        if (clip == clip_)
            return;
        if (!std::exchange(clip_, clip).isNull())
            xml_.writeEndElement();
        if (clip.isNull())
            return;
        const QString id = QString("clip%1").arg(++clips_);
        xml_.writeStartElement("clipPath");
        xml_.writeAttribute("id", id);
        xml_.writeEmptyElement("rect");
        place(clip);
        xml_.writeEndElement();
        xml_.writeStartElement("g");
        xml_.writeAttribute("clip-path", QString("url(#%1)").arg(id));
    }

    void paintWith(const Style& style) {
        xml_.writeAttribute("fill", style.fill.isValid() ? style.fill.name() : "none");
        if (!style.stroke.isValid())
            return;
        xml_.writeAttribute("stroke", style.stroke.name());
        numbers({{"stroke-width", style.width}});
        if (style.dash != Dash::solid) {
            const QList<qreal> pattern = dashPattern(style.dash);
            xml_.writeAttribute("stroke-dasharray",
                                coordinate(pattern[0] * style.width) + ' ' + coordinate(pattern[1] * style.width));
        }
    }

    void element(const Box& box, const Style& style) {
        xml_.writeEmptyElement("rect");
        place(box.rect);
        if (box.radius > 0)
            numbers({{"rx", box.radius}});
        paintWith(style);
    }

    void element(const Line& line, const Style& style) {
        QString path;
        for (int k = 0; k < line.points.size(); ++k) {
            const char* command = k == 0 ? "M" : k > 1 ? " " : line.cubic ? " C" : " L";
            path += command + coordinate(line.points[k].x()) + ',' + coordinate(line.points[k].y());
        }
        xml_.writeEmptyElement("path");
        xml_.writeAttribute("d", line.closed ? path + " Z" : path);
        paintWith(style);
    }

    void element(const Glyphs& glyphs, const Style& style) {
        static const QRegularExpression forbiddenInXml(R"([\x00-\x1f\x{fffe}\x{ffff}])");
        xml_.writeStartElement("text");
        numbers({{"x", glyphs.baseline.x()}, {"y", glyphs.baseline.y()}, {"font-size", glyphs.face.pixels}});
        if (glyphs.face.bold)
            xml_.writeAttribute("font-weight", "bold");
        if (glyphs.face.italic)
            xml_.writeAttribute("font-style", "italic");
        paintWith(style);
        xml_.writeAttribute("xml:space", "preserve");
        xml_.writeCharacters(QString(glyphs.text).replace(forbiddenInXml, " "));
        xml_.writeEndElement();
    }

    void element(const Picture& picture, const Style& /*style*/) {
        xml_.writeEmptyElement("image");
        place(picture.rect);
        xml_.writeAttribute("preserveAspectRatio", "none");
        xml_.writeAttribute("xlink:href", "data:image/png;base64," + pngBytes(picture.image).toBase64());
    }

    QXmlStreamWriter xml_;
    QRectF clip_;
    int clips_ = 0;
};

} // namespace

QByteArray svgBytes(const Drawing& drawing, const QRectF& crop) {
    QByteArray bytes;
    SvgWriter(bytes).write(drawing, crop);
    return bytes;
}

QByteArray pngBytes(const QImage& image) {
    constexpr int quickCompression = 80;
    QBuffer buffer;
    image.save(&buffer, "PNG", quickCompression);
    return buffer.data();
}

} // namespace trellis
