#include "ui/export/html.h"

#include "core/formats/files.h"
#include "ui/export/svg.h"

#include <QRegularExpression>
#include <nlohmann/json.hpp>

namespace trellis {

QByteArray htmlBytes(const std::vector<Page>& pages, const QRectF& crop, const Theme& theme) {
    // Steps share most of their shapes. Each is stored once, and a step lists runs of them: first, count, first, ….
    Json data;
    QByteArray shapes;
    QHash<QString, int> known;
    for (const Page& page : pages) {
        std::vector<int> runs;
        for (const QString& element : svgElements(page.drawing, false)) {
            const int index = known.value(element, sizeOf(known));
            if (index == sizeOf(known)) {
                known.insert(element, index);
                shapes += element.toUtf8() + '\n';
            }
            if (!runs.empty() && runs[runs.size() - 2] + runs.back() == index)
                ++runs.back();
            else
                runs.insert(runs.end(), {index, 1});
        }
        data["steps"].push_back({{"chapter", page.chapter}, {"words", page.working}, {"runs", runs}});
    }
    data["shapes"] = qCompress(shapes).mid(4).toBase64().toStdString();
    const Description& last = pages.back().description;
    const QHash<QString, QString> parts{
        {"title", xmlText(QString::fromStdString(last.caption))},
        {"description", xmlText(QString::fromStdString(last.altText))},
        {"colours", QString("--paper: %1; --panel: %2; --rule: %3; --text: %4; --accent: %5;")
                        .arg(theme.paper.name(), theme.panel.name(), theme.rule.name(), theme[Ink::text].name(),
                             theme[Ink::transition].name())},
        {"svg", svgAttributes(crop)},
        {"first", svgElements(pages.front().drawing, false).join(QString())},
        {"data",
         QString::fromStdString(data.dump(-1, ' ', false, Json::error_handler_t::replace)).replace(u'<', "\\u003c")}};
    // One pass, so that nothing in a user's text is taken for a slot.
    const QString player = QString::fromStdString(readText(":/resources/player.html").value_or(""));
    QString html;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& slot : QRegularExpression(R"(\{\{(\w+)\}\})").globalMatch(player)) {
        html += player.mid(done, slot.capturedStart() - done) + parts[slot.captured(1)];
        done = slot.capturedEnd();
    }
    return (html + player.mid(done)).toUtf8();
}

} // namespace trellis
