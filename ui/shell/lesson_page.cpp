#include "ui/shell/lesson_page.h"

#include "ui/editors/series_editor.h"
#include "ui/shell/banner.h"
#include "ui/shell/canvas.h"
#include "ui/shell/check_bar.h"
#include "ui/shell/look.h"
#include "ui/shell/playlist_panel.h"
#include "ui/shell/predict_bar.h"
#include "ui/shell/side_panel.h"
#include "ui/shell/transport.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>
#include <QToolButton>

namespace trellis {

LessonPage::LessonPage(Document& document, Stepper& stepper, Lecture& lecture, QWidget* parent)
    : QWidget(parent), document_(document), stepper_(stepper), lecture_(lecture), figureSide_(new QWidget(this)),
      notes_(new Banner(this)), canvas_(new Canvas(document, this)),
      predictBar_(new PredictBar(document, stepper, this)), checkBar_(new CheckBar(document, this)),
      transport_(new Transport(document, stepper, this)), panel_(new SidePanel(document, this)),
      playlist_(new PlaylistPanel(lecture, this)), editors_(new QAction("Editors", this)) {
    auto* column = new QVBoxLayout(figureSide_);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(notes_);
    column->addWidget(canvas_, 1);
    column->addWidget(predictBar_);
    column->addWidget(checkBar_);
    auto* layout = new QGridLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(playlist_, 0, 0);
    layout->addWidget(figureSide_, 0, 1);
    layout->addWidget(panel_, 0, 2);
    layout->addWidget(transport_, 1, 0, 1, 3);
    layout->setColumnStretch(1, 1);
    layout->setRowStretch(0, 1);
    setFocusProxy(canvas_);

    panel_->hide();
    editors_->setCheckable(true);
    editors_->setShortcut(Qt::Key_F4);
    editors_->setToolTip("Show the numbers in tables, to type and paste (F4)");
    for (const QAction* toggle : {editors_, playlist_->toggle()})
        connect(toggle, &QAction::toggled, this, [this] {
            arrange();
            canvas_->setFocus();
        });
    connect(&lecture, &Lecture::changed, this, &LessonPage::arrange);
    stepper.setPager([this](bool forwards) {
        // The first key after a blank screen only brings the figure back.
        const bool wasBlanked = canvas_->isBlanked();
        canvas_->setBlanked(false);
        return wasBlanked || (presenting_ && lecture_.turnAtEnd(forwards));
    });
    connect(canvas_, &Canvas::refused, this, &LessonPage::refused);
    connect(&stepper, &Stepper::playingChanged, this, [this] { canvas_->limitMotion(stepper_.pace() - 30); });
    connect(panel_, &SidePanel::refused, this, &LessonPage::refused);
    connect(&document, &Document::opened, this, [this] {
        if (!presenting_ || notes_->isVisible())
            showNotes();
    });
    connect(&document, &Document::opened, this, &LessonPage::offerViewKeys);
    connect(&document, &Document::edited, this, [this] {
        if (notes_->isVisible())
            showNotes();
    });
}

void LessonPage::showNotes() {
    notes_->tell(qs(document_.lesson().notes));
}

void LessonPage::arrange() {
    panel_->setVisible(!presenting_ && editors_->isChecked());
    playlist_->setVisible(!presenting_ && playlist_->toggle()->isChecked());
    transport_->setVisible(!presenting_);
    canvas_->setPresenting(presenting_, std::bind_front(&Lecture::positionAt, &lecture_));
}

void LessonPage::addFigureAction(QMenu& menu, QAction* action) {
    action->setShortcutContext(Qt::WidgetShortcut);
    canvas_->addAction(action);
    menu.addAction(action);
}

void LessonPage::fillMenus(QMenu& step, QMenu& view, QMenu& present) {
    const auto add = [this](QMenu& menu, const QString& text, const QList<QKeySequence>& keys, auto run) {
        auto* action = new QAction(text, this);
        action->setShortcuts(keys);
        connect(action, &QAction::triggered, this, run);
        addFigureAction(menu, action);
        return action;
    };
    const auto turnChapter = [this](int by) {
        if (stepper_.timeline() == nullptr)
            return;
        const auto before = std::ranges::count_if(stepper_.timeline()->chapters(),
                                                  [&](const auto& c) { return c.end <= stepper_.step(); });
        stepper_.goToChapter(static_cast<int>(before) + by);
    };
    for (QAction* action : transport_->steps())
        addFigureAction(step, action);
    add(step, "Previous chapter", {Qt::CTRL | Qt::Key_Left}, [=] { turnChapter(-1); });
    add(step, "Next chapter", {Qt::CTRL | Qt::Key_Right}, [=] { turnChapter(1); });

    viewMenu_ = &view;
    view.addAction(editors_);
    add(view, "The notes", {Qt::Key_N}, [this] {
        if (notes_->isVisible())
            notes_->hide();
        else
            showNotes();
    });
    add(present, "Cover each result until the next key", {Qt::Key_C}, [this](bool on) {
        stepper_.setCovering(on);
    })->setCheckable(true);
    add(present, "Blank the screen", {Qt::Key_B, Qt::Key_Period},
        [this] { canvas_->setBlanked(!canvas_->isBlanked()); });
    QAction* halo = add(present, "Highlight the pointer", {Qt::Key_P}, [this](bool on) { canvas_->setHalo(on); });
    halo->setCheckable(true);
    halo->setChecked(true);
    view.addSeparator();
    add(view, "Zoom in", {Qt::Key_Plus, Qt::Key_Equal}, [this] { canvas_->zoom(2); });
    add(view, "Zoom out", {Qt::Key_Minus}, [this] { canvas_->zoom(0.5); });
    add(view, "Show all", {Qt::Key_0}, [this] { canvas_->showAll(); });
    view.addSeparator();
}

QList<QAction*> LessonPage::fillStudyMenu(QMenu& menu) {
    QAction* predict = menu.addAction("&Predict each step", Qt::CTRL | Qt::Key_T);
    QAction* check = menu.addAction("&Check my work", Qt::CTRL | Qt::Key_M);
    for (const auto& [action, bar] : {std::pair<QAction*, QWidget*>{predict, predictBar_}, {check, checkBar_}}) {
        action->setCheckable(true);
        auto* close = new QToolButton(bar);
        close->setIcon(iconOf(Icon::close));
        close->setAccessibleName("Close");
        close->setFocusPolicy(Qt::TabFocus);
        connect(close, &QToolButton::clicked, action, &QAction::toggle);
        dynamic_cast<QBoxLayout&>(*bar->layout()).addWidget(close, 0, Qt::AlignTop);
        // One bar at a time: the checker would show what predict mode hides.
        connect(action, &QAction::toggled, this, [this, other = action == predict ? check : predict](bool on) {
            if (on)
                other->setChecked(false);
            canvas_->setFocus();
        });
    }
    connect(predict, &QAction::toggled, predictBar_, &PredictBar::setActive);
    connect(check, &QAction::toggled, this, [this](bool on) {
        checkBar_->setVisible(on);
        if (on)
            checkBar_->setFocus();
    });
    return {predict, check};
}

void LessonPage::offerViewKeys() {
    qDeleteAll(std::exchange(viewKeys_, {}));
    for (const Lab::ViewOption& option : document_.lesson().setup->lab().viewOptions) {
        if (option.shortcut == 0)
            continue;
        auto* action = new QAction(literal(option.alternatives.back().label + " on or off"), this);
        action->setShortcut(QString(QChar::fromLatin1(option.shortcut)));
        connect(action, &QAction::triggered, this, [this, &option] {
            const int last = sizeOf(option.alternatives) - 1;
            document_.chooseOption(option, chosenIndex(document_.view(), option) == last ? 0 : last);
        });
        addFigureAction(*viewMenu_, action);
        viewKeys_.append(action);
    }
}

void LessonPage::setPresenting(bool on) {
    presenting_ = on;
    lecture_.setInClass(on);
    if (on)
        notes_->hide();
    canvas_->setBlanked(false);
    canvas_->unsetCursor();
    arrange();
    canvas_->setFocus();
}

void LessonPage::paste() {
    const std::shared_ptr<Setup> setup = document_.lesson().setup->copy();
    for (const Field& field : setup->fields()) {
        const Value value = field.get();
        const auto* old = std::get_if<SeriesRef>(&value);
        if (old == nullptr)
            continue;
        if (const auto series =
                replacementSeries(QGuiApplication::clipboard()->text().toStdString(), **old, field.hints))
            document_.edit(withValue(*setup, field.key, *series), "paste the " + qs(field.label).toLower());
        else
            Q_EMIT refused(series.error().within("the pasted text"));
        return;
    }
    Q_EMIT refused({"", "This lab has no single series to paste over; drop a file on the window instead."});
}

} // namespace trellis
