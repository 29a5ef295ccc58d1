#include "ui/shell/predict_bar.h"

#include "ui/editors/field_editor.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace trellis {

PredictBar::PredictBar(Document& document, Stepper& stepper, QWidget* parent)
    : QFrame(parent), document_(document), stepper_(stepper), guess_(new QLineEdit(this)), go_(new QPushButton(this)),
      hint_(new QPushButton("Hint", this)), outcome_(new QLabel(this)) {
    setObjectName("banner");
    hide();
    guess_->setAccessibleName("Your prediction");
    outcome_->setTextFormat(Qt::PlainText);
    outcome_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(28, 4, 8, 4);
    row->addWidget(guess_, 2);
    row->addWidget(go_);
    row->addWidget(hint_);
    row->addWidget(outcome_, 5);
    connect(guess_, &QLineEdit::returnPressed, this, &PredictBar::submit);
    connect(go_, &QPushButton::clicked, this, &PredictBar::submit);
    connect(hint_, &QPushButton::clicked, this, [this] {
        View view = document_.view();
        view.hidesWorking = false;
        document_.setView(std::move(view));
        guess_->setFocus();
    });
    for (const auto signal : {&Document::opened, &Document::edited})
        connect(&document, signal, this, [this] {
            own_.clear();
            tried_ = slips_ = 0;
        });
    for (const auto signal : {&Document::solved, &Document::viewChanged})
        connect(&document, signal, this, &PredictBar::refresh);
}

void PredictBar::setActive(bool on) {
    setVisible(on);
    stepper_.setPredicting(on);
    refresh();
    if (on)
        guess_->setFocus();
}

void PredictBar::say(const QString& words, bool isProblem) {
    outcome_->setForegroundRole(isProblem ? QPalette::BrightText : QPalette::WindowText);
    outcome_->setText(words);
}

void PredictBar::refresh() {
    if (isHidden() || !document_.run())
        return;
    const View& view = document_.view();
    guess_->setPlaceholderText(view.covered ? qs(promptOf(*document_.run(), view)) : "Enter goes on");
    guess_->setReadOnly(!view.covered);
    guess_->clear();
    go_->setText(view.covered ? "Check" : "Next");
    hint_->setEnabled(view.hidesWorking && document_.run()->show(view).ask.value_or(Ask()).termsAreOnFigure);
    say(tried_ == 0 ? QString() : qs(fmt::format("{} of {} right so far.", tried_ - slips_, tried_)), false);
}

void PredictBar::submit() {
    guess_->setFocus();
    if (!document_.run())
        return;
    if (!document_.view().covered) {
        stepper_.advance(true);
        return;
    }
    const QString typed = guess_->text();
    const auto guess = judgeGuess(*document_.run(), document_.view(), typed.toStdString(), own_);
    if (!guess) {
        say(qs(capitalised(guess.error().message())), true);
        return;
    }
    ++tried_;
    slips_ += *guess == Guess::wrong ? 1 : 0;
    stepper_.advance(true);
    constexpr std::array verdicts{"%1 is right.", "%1 follows rightly from your earlier slip, which counts once.",
                                  "%1 is not it; compare it with the working above."};
    say(QString(verdicts.at(static_cast<int>(*guess))).arg(typed) + "  " + outcome_->text(), *guess == Guess::wrong);
}

} // namespace trellis
