#include "ui/shell/side_panel.h"

#include "ui/shell/look.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>

namespace trellis {
namespace {

QLabel* addHeading(QBoxLayout& layout, const QString& text) {
    auto* heading = new QLabel(text);
    heading->setObjectName("heading");
    layout.addWidget(heading);
    return heading;
}

} // namespace

SidePanel::SidePanel(Document& document, QWidget* parent) : QScrollArea(parent), document_(document) {
    setObjectName("panel");
    setAccessibleName("Editors");
    setWidgetResizable(true);
    setFixedWidth(Look::get().scaled(420));
    connect(&Look::get(), &Look::changed, this, [this] {
        setFixedWidth(Look::get().scaled(420));
        built_ = false;
        refresh();
    });
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(&document, &Document::opened, this, [this] {
        built_ = false;
        refresh();
    });
    connect(&document, &Document::edited, this, &SidePanel::refresh);
}

void SidePanel::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void SidePanel::build() {
    auto* content = new QWidget;
    auto* layout = new QVBoxLayout(content);
    layout->setContentsMargins(12, 2, 12, 10);
    editors_.clear();
    const std::shared_ptr<Setup> setup = document_.lesson().setup->copy();
    for (const Field& field : setup->fields()) {
        FieldEditor* editor = makeEditor(field, content);
        if (editor == nullptr)
            continue;
        editors_[field.key] = {addHeading(*layout, qs(field.label)), editor};
        layout->addWidget(editor);
        connect(editor, &FieldEditor::refused, this, &SidePanel::refused);
        connect(editor, &FieldEditor::edited, this,
                [this, key = field.key](const Value& value, const QString& label, bool continues) {
                    document_.edit(withValue(*document_.lesson().setup, key, value), label, continues);
                });
    }
    addWords(*layout);
    layout->addStretch();
    setWidget(content);
    built_ = true;
}

void SidePanel::addWords(QBoxLayout& layout) {
    addHeading(layout, "Title and notes");
    title_ = new QLineEdit;
    title_->setAccessibleName("Title");
    notes_ = new QPlainTextEdit;
    notes_->setAccessibleName("Notes");
    notes_->setPlaceholderText("What should a student try?");
    notes_->setTabChangesFocus(true);
    notes_->setFixedHeight(4 * fontMetrics().lineSpacing() + 14);
    layout.addWidget(title_);
    layout.addWidget(notes_);
    const auto edit = [this] {
        document_.editWords(title_->text().toStdString(), notes_->toPlainText().toStdString());
    };
    connect(title_, &QLineEdit::textEdited, this, edit);
    connect(notes_, &QPlainTextEdit::textChanged, this, edit);
}

void SidePanel::refresh() {
    if (!isVisible() || !document_.isOpen())
        return;
    if (!built_)
        build();
    const Lesson& lesson = document_.lesson();
    const std::shared_ptr<Setup> setup = lesson.setup->copy();
    for (const Field& field : setup->fields()) {
        const auto found = editors_.find(field.key);
        if (found == editors_.end())
            continue;
        const auto [heading, editor] = found->second;
        heading->setVisible(field.applies);
        editor->setVisible(field.applies);
        if (field.applies)
            editor->display(field);
    }
    if (title_->text() != qs(lesson.title))
        title_->setText(qs(lesson.title));
    if (const QSignalBlocker silence(notes_); notes_->toPlainText() != qs(lesson.notes))
        notes_->setPlainText(qs(lesson.notes));
}

} // namespace trellis
