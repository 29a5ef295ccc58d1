#include "ui/export/moodle.h"

#include "ui/export/painted.h"

#include <QXmlStreamWriter>

namespace trellis {
namespace {

/// Work by hand rounds on the way.
constexpr double moodleTolerance = 0.015;

QString paragraph(const std::string& words) {
    return "<p>" + QString::fromStdString(words).toHtmlEscaped() + "</p>";
}

/// Leaves the element open.
void beginHtml(QXmlStreamWriter& xml, const char* element, const QString& html) {
    xml.writeStartElement(element);
    xml.writeAttribute("format", "html");
    xml.writeTextElement("text", html);
}

void writeAnswer(QXmlStreamWriter& xml, double value, bool isRight, const std::string& feedback) {
    xml.writeStartElement("answer");
    xml.writeAttribute("fraction", isRight ? "100" : "0");
    xml.writeTextElement("text", QString::number(value, 'g', 6));
    xml.writeTextElement("tolerance", QString::number(moodleTolerance * std::abs(value), 'g', 3));
    beginHtml(xml, "feedback", paragraph(feedback));
    xml.writeEndElement();
    xml.writeEndElement();
}

void writeQuestion(QXmlStreamWriter& xml, const SheetQuestion& question, const Page& figure, int number) {
    // Course platforms mishandle very small numbers, so the power of ten is given.
    const double unit =
        question.answer > 0 && question.answer < 0.01 ? std::pow(10.0, std::floor(std::log10(question.answer))) : 1;
    const QRectF crop = cropOf({figure});
    xml.writeStartElement("question");
    xml.writeAttribute("type", "numerical");
    xml.writeStartElement("name");
    xml.writeTextElement("text", QString::fromStdString(fmt::format("{} {}", question.title, number)));
    xml.writeEndElement();
    const std::string wanted = unit == 1 ? question.name : fmt::format("{} × {:.0f}", question.name, 1 / unit);
    beginHtml(xml, "questiontext",
              QString(R"(<p><img src="@@PLUGINFILE@@/figure.png" width="%1" alt="%2"></p>)")
                      .arg(crop.width())
                      .arg(QString::fromStdString(question.task).toHtmlEscaped()) +
                  paragraph("Type " + wanted + ", to three digits."));
    xml.writeStartElement("file");
    xml.writeAttribute("name", "figure.png");
    xml.writeAttribute("path", "/");
    xml.writeAttribute("encoding", "base64");
    xml.writeCharacters(QString::fromLatin1(pngBytes(renderImage(figure.drawing, crop, 1.5)).toBase64()));
    xml.writeEndElement();
    xml.writeEndElement();
    beginHtml(xml, "generalfeedback", paragraph(question.working));
    xml.writeEndElement();
    xml.writeTextElement("defaultgrade", "1");
    writeAnswer(xml, question.answer / unit, true, "Right.");
    for (const WrongAnswer& wrong : question.wrong)
        writeAnswer(xml, wrong.value / unit, false, "This is consistent with " + wrong.cause + ".");
    xml.writeEndElement();
}

} // namespace

Result<QByteArray> moodleBytes(const std::vector<SheetQuestion>& questions, const std::vector<Page>& figures) {
    QByteArray bytes;
    QXmlStreamWriter xml(&bytes);
    xml.setAutoFormatting(true);
    xml.writeStartDocument();
    xml.writeStartElement("quiz");
    for (int k = 0; k < sizeOf(questions); ++k) {
        if (std::isnan(questions[k].answer))
            return fail("", "question {} is answered on its figure, which Moodle cannot do; choose a practice topic",
                        k + 1);
        writeQuestion(xml, questions[k], figures[k], k + 1);
    }
    xml.writeEndDocument();
    return bytes;
}

} // namespace trellis
