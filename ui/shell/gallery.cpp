#include "ui/shell/gallery.h"

#include "ui/editors/field_editor.h"
#include "ui/lesson/playlist_file.h"
#include "ui/shell/lesson_card.h"
#include "ui/shell/look.h"

#include <QFileInfo>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QShortcut>
#include <QToolButton>

namespace trellis {
namespace {

constexpr int margin = 28;
constexpr int spacing = 16;
constexpr int narrowestCard = 280;
constexpr int mostRecentShown = 5;

QLabel* plainLabel(const QString& text, const char* style) {
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    label->setObjectName(style);
    return label;
}

/// A caption and links after it.
class LinkRow : public QHBoxLayout {
public:
    LinkRow(QBoxLayout& parent, const QString& caption) {
        parent.addLayout(this);
        QLabel* label = plainLabel(caption, "quiet");
        label->setMinimumWidth(Look::get().scaled(105));
        addWidget(label);
        addStretch();
    }

    void add(QWidget* widget) { insertWidget(count() - 1, widget); }

    template <class Action>
    void link(const QString& text, QObject* context, Action action) {
        auto* button = new QToolButton;
        button->setObjectName("link");
        button->setText(
            literal(button->fontMetrics().elidedText(text, Qt::ElideMiddle, Look::get().scaled(260)).toStdString()));
        button->setCursor(Qt::PointingHandCursor);
        // Queued, since what follows may rebuild the list and this button with it.
        connect(button, &QToolButton::clicked, context, std::move(action), Qt::QueuedConnection);
        for (const Qt::Key key : {Qt::Key_Return, Qt::Key_Enter})
            new QShortcut(key, button, button, &QToolButton::click, Qt::WidgetShortcut);
        add(button);
    }
};

} // namespace

Gallery::Gallery(const Labs& labs, QWidget* parent)
    : QScrollArea(parent), labs_(labs), column_(new QVBoxLayout), grid_(new QGridLayout), search_(new QLineEdit),
      nothing_(plainLabel("No lesson has all of those words.", "quiet")) {
    setFrameShape(NoFrame);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* content = new QWidget;
    content->setLayout(column_);
    column_->setContentsMargins(margin, 16, margin, margin);
    auto* head = new QHBoxLayout;
    head->addWidget(plainLabel("Trellis Lab", "title"), 2);
    head->addWidget(search_, 1);
    column_->addLayout(head);
    search_->setPlaceholderText("Search the lessons");
    search_->setAccessibleName("Search");
    search_->setClearButtonEnabled(true);
    setFocusProxy(search_);
    connect(search_, &QLineEdit::textChanged, this, &Gallery::arrangeCards);
    connect(search_, &QLineEdit::returnPressed, this, [this] {
        if (const auto first = std::ranges::find_if(cards_, &QWidget::isVisible); first != cards_.end())
            (*first)->click();
    });
    connect(&Look::get(), &Look::changed, this, &Gallery::arrangeCards);
    column_->addWidget(plainLabel("Choose a lesson, or drop your own models and data on this window.", "quiet"));
    column_->addSpacing(8);
    column_->addLayout(grid_);
    column_->addWidget(nothing_);
    column_->addStretch();
    grid_->setSpacing(spacing);
    setWidget(content);
}

void Gallery::list(const std::optional<QString>& openTitle, const std::vector<Draft>& drafts,
                   const QStringList& recent) {
    delete yours_;
    yours_ = new QWidget;
    column_->insertWidget(2, yours_);
    auto* rows = new QVBoxLayout(yours_);
    rows->setContentsMargins({});
    rows->setSpacing(0);
    (new LinkRow(*rows, "For a class"))->link("Pattern recognition through time", this, [this] {
        Q_EMIT chosen(qs(examplePath(wholeLecture)));
    });
    if (openTitle)
        (new LinkRow(*rows, "Open now"))->link(openTitle->isEmpty() ? "Untitled" : *openTitle, this, [this] {
            Q_EMIT returned();
        });
    for (const Draft& draft : drafts) {
        auto* row = new LinkRow(*rows, &draft == &drafts.front() ? "Unsaved edits" : "");
        row->link(draft.title.isEmpty() ? "Untitled" : draft.title, this, [this, draft] { Q_EMIT draftChosen(draft); });
        row->add(plainLabel(draft.edited.toString("d MMM yyyy, HH:mm"), "quiet"));
        row->link("Discard", this, [this, draft] { Q_EMIT draftDiscarded(draft); });
    }
    if (!recent.empty()) {
        auto* row = new LinkRow(*rows, "Recent");
        for (const QString& path : recent.mid(0, mostRecentShown))
            row->link(QFileInfo(path).fileName(), this, [this, path] { Q_EMIT chosen(path); });
    }
}

void Gallery::showEvent(QShowEvent* /*event*/) {
    if (cards_.empty())
        addCards();
}

void Gallery::addCards() {
    for (const std::string& name : exampleNames()) {
        auto* card = new LessonCard(examplePath(name), labs_, widget());
        card->setObjectName(qs(name));
        connect(card, &LessonCard::clicked, this, [this, name] { Q_EMIT chosen(qs(examplePath(name))); });
        connect(card, &LessonCard::described, this, [this] {
            if (!search_->text().isEmpty())
                arrangeCards();
        });
        cards_.append(card);
    }
    arrangeCards();
}

void Gallery::resizeEvent(QResizeEvent* event) {
    QScrollArea::resizeEvent(event);
    arrangeCards();
}

void Gallery::arrangeCards() {
    // The scroll bar's room is always left, so that its coming changes nothing.
    const int room = width() - 2 * margin - 16 + spacing;
    const int columns = std::clamp(room / (Look::get().scaled(narrowestCard) + spacing), 1, 5);
    const int cardWidth = room / columns - spacing;
    int shown = 0;
    for (LessonCard* card : std::as_const(cards_)) {
        card->setFixedSize(cardWidth, LessonCard::heightAt(cardWidth));
        grid_->removeWidget(card);
        const bool matches = card->matches(search_->text());
        if (matches)
            grid_->addWidget(card, shown / columns, shown % columns);
        shown += matches ? 1 : 0;
        card->setVisible(matches);
    }
    grid_->setAlignment(Qt::AlignLeft);
    nothing_->setVisible(shown == 0 && !cards_.empty());
}

} // namespace trellis
