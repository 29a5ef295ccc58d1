#include "ui/shell/transport.h"

#include "ui/editors/field_editor.h"
#include "ui/shell/look.h"
#include "ui/shell/scrubber.h"

#include <QAction>
#include <QBoxLayout>
#include <QButtonGroup>
#include <QComboBox>
#include <QLabel>
#include <QToolButton>

namespace trellis {

Transport::Transport(Document& document, Stepper& stepper, QWidget* parent)
    : QFrame(parent), document_(document), stepper_(stepper), scrubber_(new Scrubber(stepper, this)),
      count_(new QLabel(this)) {
    setObjectName("transport");
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(&Look::get(), &Look::changed, this, &Transport::showPosition);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(10, 3, 10, 3);
    layout->setSpacing(2);
    addPlayer(*layout);
    layout->addSpacing(10);
    layout->addWidget(scrubber_);
    layout->addSpacing(6);
    layout->addWidget(count_);
    count_->setAlignment(Qt::AlignCenter);
    connect(&document, &Document::opened, this, &Transport::showOptions);
    for (const auto signal : {&Document::opened, &Document::solved, &Document::viewChanged})
        connect(&document, signal, this, &Transport::showPosition);
}

void Transport::addPlayer(QBoxLayout& layout) {
    const auto add = [&](const QString& text, const QList<QKeySequence>& keys, std::optional<Icon> icon, auto run) {
        auto* action = new QAction(text, this);
        action->setShortcuts(keys);
        action->setToolTip(text + " (" + keys.front().toString(QKeySequence::NativeText) + ")");
        connect(action, &QAction::triggered, this, run);
        steps_.append(action);
        if (icon) {
            auto* button = new QToolButton(this);
            action->setIcon(iconOf(*icon));
            button->setDefaultAction(action);
            button->setFocusPolicy(Qt::TabFocus);
            button->setAutoRepeat(icon == Icon::back || icon == Icon::forward);
            layout.addWidget(button);
        }
        return action;
    };
    add("First step", {Qt::Key_Home}, Icon::first, [this] { stepper_.goTo(0); });
    add("Step back", {Qt::Key_Left, Qt::Key_PageUp, Qt::Key_Up}, Icon::back, [this] { stepper_.advance(false); });
    QAction* play = add("Play or pause", {Qt::Key_Space}, Icon::play, [this] { stepper_.togglePlay(); });
    add("Step forward", {Qt::Key_Right, Qt::Key_PageDown, Qt::Key_Down}, Icon::forward,
        [this] { stepper_.advance(true); });
    add("The answer", {Qt::Key_End}, Icon::last, [this] { stepper_.goToEnd(); });
    add("A column back", {Qt::SHIFT | Qt::Key_Left, Qt::SHIFT | Qt::Key_PageUp}, {},
        [this] { stepper_.stepColumn(false); });
    add("A column forward", {Qt::SHIFT | Qt::Key_Right, Qt::SHIFT | Qt::Key_PageDown}, {},
        [this] { stepper_.stepColumn(true); });
    connect(&stepper_, &Stepper::playingChanged, play,
            [this, play, icons = std::pair{iconOf(Icon::play), iconOf(Icon::pause)}] {
                play->setIcon(stepper_.isPlaying() ? icons.second : icons.first);
            });

    auto* speed = new QComboBox(this);
    speed->setToolTip("Steps a second");
    speed->setAccessibleName("Speed");
    speed->setFocusPolicy(Qt::TabFocus);
    for (const double rate : {0.5, 1.0, 2.0, 4.0, 10.0})
        speed->addItem(QString::number(rate) + "×", rate);
    speed->setCurrentIndex(1);
    connect(speed, &QComboBox::activated, this, [this, speed] { stepper_.setSpeed(speed->currentData().toDouble()); });
    layout.addSpacing(4);
    layout.addWidget(speed);
}

void Transport::showOptions() {
    delete options_;
    options_ = new QWidget(this);
    layout()->addWidget(options_);
    auto* row = new QHBoxLayout(options_);
    row->setContentsMargins({});
    row->setSpacing(1);
    for (const Lab::ViewOption& option : document_.lesson().setup->lab().viewOptions) {
        auto* group = new QButtonGroup(options_);
        row->addSpacing(12);
        for (int k = 0; k < sizeOf(option.alternatives); ++k) {
            auto* button = new QToolButton(options_);
            button->setText(literal(option.alternatives[k].label));
            button->setToolTip(qs(option.help));
            button->setCheckable(true);
            button->setFocusPolicy(Qt::TabFocus);
            group->addButton(button, k);
            row->addWidget(button);
        }
        const auto check = [this, group, &option] {
            group->button(chosenIndex(document_.view(), option))->setChecked(true);
        };
        check();
        connect(&document_, &Document::viewChanged, group, check);
        connect(group, &QButtonGroup::idClicked, this,
                [this, &option](int index) { document_.chooseOption(option, index); });
    }
}

void Transport::showPosition() {
    scrubber_->update();
    const Timeline* timeline = stepper_.timeline();
    const QString total = timeline != nullptr ? qs(grouped(timeline->steps())) : QString();
    count_->setFixedWidth(count_->fontMetrics().horizontalAdvance(QString(2 * total.size(), u'0') + "Step  of "));
    count_->setText(timeline != nullptr ? "Step " + qs(grouped(stepper_.step() + 1)) + " of " + total : QString());
}

} // namespace trellis
