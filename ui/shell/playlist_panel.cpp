#include "ui/shell/playlist_panel.h"

#include "ui/editors/field_editor.h"
#include "ui/editors/file_dialogs.h"
#include "ui/shell/look.h"

#include <QGridLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QPlainTextEdit>
#include <QToolButton>

namespace trellis {

PlaylistPanel::PlaylistPanel(Lecture& lecture, QWidget* parent)
    : QFrame(parent), lecture_(lecture), toggle_(new QAction("Show the &playlist", this)), title_(new QLineEdit(this)),
      list_(new QListWidget(this)), slideTitle_(new QLineEdit(this)), notes_(new QPlainTextEdit(this)) {
    setObjectName("playlist");
    hide();
    toggle_->setCheckable(true);
    toggle_->setShortcut(Qt::Key_F3);
    const auto fit = [this] {
        setFixedWidth(Look::get().scaled(270));
        notes_->setFixedHeight(Look::get().scaled(120));
    };
    fit();
    connect(&Look::get(), &Look::changed, this, fit);
    for (const auto& [line, name] : {std::pair{title_, "The playlist's title"}, {slideTitle_, "The slide's title"}}) {
        line->setAccessibleName(name);
        line->setPlaceholderText(name);
    }
    notes_->setAccessibleName("The slide's notes");
    notes_->setPlaceholderText("What to say. In class, N shows it.");
    notes_->setTabChangesFocus(true);
    list_->setAccessibleName("Slides");
    list_->setDragDropMode(QAbstractItemView::InternalMove);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(8, 8, 8, 8);
    grid->setSpacing(4);
    grid->addWidget(title_, 0, 0, 1, 3);
    grid->addWidget(list_, 1, 0, 1, 3);
    grid->addWidget(slideTitle_, 4, 0, 1, 3);
    grid->addWidget(notes_, 5, 0, 1, 3);

    const auto always = [] { return true; };
    const auto any = [this] { return lecture_.current() >= 0; };
    addCommand("&Add this view", "Add view", Qt::CTRL | Qt::Key_D, always, [this] {
        lecture_.addView();
        toggle_->setChecked(true);
    });
    addCommand(
        "&End the slide at this step", "End here", {},
        [this] { return lecture_.isOnShow() && lecture_.current() >= 0; }, [this] { lecture_.endHere(); });
    addCommand("&Replace the slide with this view", "Replace", {}, any, [this] { lecture_.replaceWithView(); });
    addCommand("Re&move the slide", "Remove", {}, any, [this] { lecture_.remove(); });
    addCommand(
        "&Undo in the playlist", "Undo", {}, [this] { return lecture_.history().canUndo(); },
        [this] { lecture_.history().undo(); });
    addCommand(
        "&Save the playlist", "Save", {}, [this] { return lecture_.slides() > 0 && lecture_.isModified(); },
        [this] { save(false); });
    addCommand("Save the playlist as…", {}, {}, any, [this] { save(true); });
    addCommand("E&xport the playlist…", {}, {}, any, [this] { Q_EMIT exportWanted(); });
    addCommand("&Next slide", {}, Qt::CTRL | Qt::Key_PageDown, any, [this] { lecture_.goTo(lecture_.current() + 1); });
    addCommand("Pre&vious slide", {}, Qt::CTRL | Qt::Key_PageUp, any,
               [this] { lecture_.goTo(lecture_.current() - 1); });
    addCommand("Move the slide up", {}, Qt::CTRL | Qt::SHIFT | Qt::Key_PageUp, any,
               [this] { lecture_.move(lecture_.current(), lecture_.current() - 1); });
    addCommand("Move the slide down", {}, Qt::CTRL | Qt::SHIFT | Qt::Key_PageDown, any,
               [this] { lecture_.move(lecture_.current(), lecture_.current() + 1); });
    addCommand("&Close the playlist", {}, {}, any, [this] {
        if (const Status kept = lecture_.flush(); kept)
            lecture_.open({}, "");
        else
            Q_EMIT lecture_.failed(kept.error());
    });

    const auto type = [this] {
        lecture_.setWords(title_->text().toStdString(), slideTitle_->text().toStdString(),
                          notes_->toPlainText().toStdString());
    };
    connect(title_, &QLineEdit::textEdited, this, type);
    connect(slideTitle_, &QLineEdit::textEdited, this, type);
    connect(notes_, &QPlainTextEdit::textChanged, this, type);
    for (const auto signal : {&QListWidget::itemClicked, &QListWidget::itemActivated})
        connect(list_, signal, this, [this] { lecture_.goTo(list_->currentRow()); }, Qt::QueuedConnection);
    connect(list_->model(), &QAbstractItemModel::rowsMoved, this,
            [this](const QModelIndex&, int from, int, const QModelIndex&, int before) {
                QTimer::singleShot(0, this,
                                   [this, from, before] { lecture_.move(from, before > from ? before - 1 : before); });
            });
    connect(&lecture, &Lecture::changed, this, &PlaylistPanel::refresh);
    refresh();
}

void PlaylistPanel::addCommand(const QString& text, const QString& buttonText, const QKeySequence& key,
                               const std::function<bool()>& applies, const std::function<void()>& run) {
    auto* action = new QAction(text, this);
    action->setShortcut(key);
    action->setEnabled(applies());
    connect(action, &QAction::triggered, this, run);
    // Queued, since the undo stack counts an edit only after it has been made.
    connect(
        &lecture_, &Lecture::changed, action, [action, applies] { action->setEnabled(applies()); },
        Qt::QueuedConnection);
    if (!buttonText.isEmpty()) {
        auto* button = new QToolButton(this);
        action->setIconText(buttonText);
        action->setToolTip(QString(text).remove(u'&'));
        button->setDefaultAction(action);
        button->setFocusPolicy(Qt::TabFocus);
        button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        dynamic_cast<QGridLayout&>(*layout()).addWidget(button, 2 + sizeOf(commands_) / 3, sizeOf(commands_) % 3);
    }
    commands_.append(action);
}

QList<QAction*> PlaylistPanel::fillMenu(QMenu& menu) {
    menu.addAction(toggle_);
    menu.addSeparator();
    menu.addActions(commands_);
    return commands_ + QList{toggle_};
}

void PlaylistPanel::save(bool asAnother) {
    const bool hasFile = !asAnother && !lecture_.origin().empty() && !isExamplePath(lecture_.origin());
    const auto path = hasFile ? lecture_.origin()
                              : askFileToSave(this, "Save the playlist", lecture_.playlist().title, qs(lessonEnding),
                                              "Playlists (*.trellis)");
    if (!path)
        return;
    if (const Status written = lecture_.saveAs(*path))
        Q_EMIT saved(qs(*path));
    else
        Q_EMIT lecture_.failed(written.error());
}

void PlaylistPanel::refresh() {
    const std::vector<Slide>& slides = lecture_.playlist().slides;
    while (list_->count() > sizeOf(slides))
        delete list_->takeItem(list_->count() - 1);
    for (int k = 0; k < sizeOf(slides); ++k) {
        if (k == list_->count())
            list_->addItem(QString());
        list_->item(k)->setText(
            QString("%1   %2%3").arg(QString::number(k + 1), qs(slides[k].lesson.title), slides[k].until ? "  →" : ""));
    }
    list_->setCurrentRow(lecture_.current());
    const Lesson none;
    const Lesson& lesson = lecture_.current() >= 0 ? slides[lecture_.current()].lesson : none;
    for (const auto& [line, text] : {std::pair{title_, lecture_.playlist().title}, {slideTitle_, lesson.title}}) {
        if (line->text() != qs(text)) {
            line->setText(qs(text));
            line->home(false);
        }
    }
    if (const QSignalBlocker silence(notes_); notes_->toPlainText() != qs(lesson.notes))
        notes_->setPlainText(qs(lesson.notes));
    slideTitle_->setEnabled(lecture_.current() >= 0);
    notes_->setEnabled(lecture_.current() >= 0);
}

} // namespace trellis
