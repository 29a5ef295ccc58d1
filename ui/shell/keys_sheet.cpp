#include "ui/shell/keys_sheet.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QMenu>
#include <QMenuBar>
#include <QTextBrowser>
#include <QVBoxLayout>

namespace trellis {
namespace {

using KeyRows = std::vector<std::pair<QString, QString>>;

QString sectionOf(const QString& title, const KeyRows& rows) {
    QString html = "<h3>" + title + "</h3><table cellspacing='2'>";
    for (const auto& [keys, meaning] : rows)
        html += "<tr><td style='padding-right:10px'><b>" + keys.toHtmlEscaped() + "</b></td><td>" +
                meaning.toHtmlEscaped() + "</td></tr>";
    return rows.empty() ? QString() : html + "</table>";
}

} // namespace

void showKeysSheet(const QMenuBar& menus, QWidget* parent) {
    std::array<QString, 3> columns;
    const auto add = [&](const QString& section) {
        *std::ranges::min_element(columns, {}, [](const QString& html) { return html.count("<tr>"); }) += section;
    };
    for (const QAction* menu : menus.actions()) {
        KeyRows rows;
        for (const QAction* action : menu->menu<QMenu*>()->actions()) {
            QStringList keys;
            for (const QKeySequence& key : action->shortcuts().mid(0, 2))
                keys.append(key.toString(QKeySequence::NativeText));
            if (!keys.empty())
                rows.emplace_back(keys.front().size() > 7 ? keys.front() : keys.join(" or "),
                                  action->text().remove(u'&'));
        }
        add(sectionOf(menu->text().remove(u'&'), rows));
    }
    add(sectionOf("On the figure", {{"Enter", "Put a marker on it; then, click"},
                                    {"Arrows or Tab", "Move the marker"},
                                    {"Shift+arrows", "Drag what is marked"},
                                    {"F2", "Type over it"},
                                    {"Del", "Delete it"},
                                    {"Menu", "More for it"},
                                    {"Esc", "Take the marker away"}}));
    QDialog dialog(parent);
    dialog.setWindowTitle("Keys");
    auto* sheet = new QTextBrowser;
    sheet->setAccessibleName("Keys");
    QFont larger = sheet->font();
    larger.setPixelSize(larger.pixelSize() * 6 / 5);
    sheet->setFont(larger);
    sheet->setHtml("<table width='100%' cellpadding='8'><tr><td>" +
                   QStringList(columns.begin(), columns.end()).join("</td><td>") + "</td></tr></table>");
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    auto* layout = new QVBoxLayout(&dialog);
    layout->addWidget(sheet);
    layout->addWidget(buttons);
    dialog.resize(parent->size() * 0.9);
    dialog.exec();
}

} // namespace trellis
