#include "ui/editors/source_editors.h"

#include "core/formats/collection_file.h"
#include "ui/editors/background.h"
#include "ui/editors/file_dialogs.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QToolButton>

namespace trellis {
namespace {

QToolButton* addButton(QBoxLayout& layout, const QString& text, const QString& accessibleName) {
    auto* button = new QToolButton;
    button->setText(text);
    button->setAccessibleName(accessibleName);
    layout.addWidget(button, 0, Qt::AlignTop);
    return button;
}

} // namespace

PassageEditor::PassageEditor(const Field& field, QWidget* parent)
    : FieldEditor(parent), name_(qs(field.label).toLower()), ifNone_(qs(field.ifNone)) {
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    if (field.lines == 1) {
        line_ = new QLineEdit;
        line_->setAccessibleName(qs(field.label));
        line_->setPlaceholderText(ifNone_);
        layout->addWidget(line_);
        connect(line_, &QLineEdit::editingFinished, this, [this] {
            if (line_->text() != qs(textOf(shown_)))
                Q_EMIT edited(passageOf(line_->text().toStdString()), "type the " + name_);
        });
        return;
    }
    box_ = new QPlainTextEdit;
    box_->setAccessibleName(qs(field.label));
    box_->setPlaceholderText(ifNone_);
    box_->setTabChangesFocus(true);
    box_->setLineWrapMode(QPlainTextEdit::NoWrap);
    box_->setFixedHeight(field.lines * fontMetrics().lineSpacing() + 14);
    layout->addWidget(box_);
    connect(addButton(*layout, "Open…", "Open a file as " + name_), &QToolButton::clicked, this,
            &PassageEditor::openFile);
    connect(box_, &QPlainTextEdit::textChanged, this, [this] {
        shown_ = passageOf(box_->toPlainText().toStdString());
        Q_EMIT edited(shown_, "type the " + name_, std::exchange(typing_, true));
    });
}

void PassageEditor::display(const Field& field) {
    // A text box takes seconds to lay out much more than this.
    constexpr int mostShown = 100'000;
    const auto passage = std::get<PassageRef>(field.get());
    if (std::exchange(shown_, passage) == passage)
        return;
    const std::string_view text = textOf(passage);
    if (line_ != nullptr) {
        line_->setText(qs(text));
        return;
    }
    const QSignalBlocker silence(box_);
    typing_ = false;
    box_->setPlainText(text.size() > mostShown ? QString() : qs(text));
    box_->setPlaceholderText(text.size() > mostShown ? qs(passage->source + " is too long to show. Typing replaces it.")
                                                     : ifNone_);
}

void PassageEditor::openFile() {
    const std::vector<std::string> paths = askFilesToOpen(this, "Open the " + name_, "Text (*)");
    if (paths.empty())
        return;
    inBackground(
        this, [path = paths.front()] { return readPassage(path); },
        [this](const Result<PassageRef>& passage) {
            if (passage)
                Q_EMIT edited(*passage, "open the " + name_);
            else
                Q_EMIT refused(passage.error());
        });
}

FolderEditor::FolderEditor(const Field& field, QWidget* parent) : FieldEditor(parent), label_(new QLabel) {
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    label_->setTextFormat(Qt::PlainText);
    label_->setWordWrap(true);
    layout->addWidget(label_, 1);
    const QString name = qs(field.label).toLower();
    connect(addButton(*layout, "Choose…", "Choose the " + name), &QToolButton::clicked, this, [this, name] {
        chooseCollection(this, [this, name](const Result<CollectionRef>& collection) {
            if (collection)
                Q_EMIT edited(*collection, "choose the " + name);
            else
                Q_EMIT refused(collection.error());
        });
    });
    clear_ = addButton(*layout, "None", "Do without the " + name);
    connect(clear_, &QToolButton::clicked, this,
            [this, name] { Q_EMIT edited(CollectionRef(), "remove the " + name); });
}

void FolderEditor::display(const Field& field) {
    const auto collection = std::get<CollectionRef>(field.get());
    clear_->setVisible(collection && field.optional);
    label_->setForegroundRole(!collection           ? QPalette::PlaceholderText
                              : !collection->status ? QPalette::BrightText
                                                    : QPalette::WindowText);
    label_->setText(!collection ? qs(field.ifNone)
                                : QFileInfo(qs(collection->folder)).fileName() + ": " +
                                      qs(!collection->status ? collection->status.error().cause
                                                             : counted(sizeOf(collection->takes), "recording")));
}

void chooseCollection(QWidget* parent, std::function<void(const Result<CollectionRef>&)> take) {
    if (const auto folder = askFolder(parent, "Choose a folder of recordings"))
        inBackground(
            parent,
            [path = *folder] {
                return readCollection(path).map(
                    [](Collection read) { return std::make_shared<const Collection>(std::move(read)); });
            },
            std::move(take));
}

} // namespace trellis
