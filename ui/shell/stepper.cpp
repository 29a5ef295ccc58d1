#include "ui/shell/stepper.h"

#include "ui/lesson/cover.h"
#include "ui/lesson/predict.h"

namespace trellis {

Stepper::Stepper(Document& document, QObject* parent) : QObject(parent), document_(document) {
    setSpeed(1);
    connect(&clock_, &QTimer::timeout, this, [this] {
        moveTo(step() + 1);
        if (step() + 1 == timeline()->steps())
            pause();
    });
    connect(&document, &Document::opened, this, [this] {
        leftAt_.clear();
        pause();
    });
}

const Timeline* Stepper::timeline() const {
    return document_.run() ? &document_.run()->timeline() : nullptr;
}

Step Stepper::step() const {
    return timeline() != nullptr ? timeline()->stepOf(document_.view().cursor) : 0;
}

void Stepper::moveTo(Step step, bool covered) {
    if (timeline() == nullptr)
        return;
    View view = document_.view();
    leftAt_[timeline()->phases()[timeline()->phaseAt(this->step())].chapter] = view.cursor;
    view.cursor = timeline()->cursorAt(step);
    view.selection = {};
    view.covered = covered && (predicting_ ? canPredict(*document_.run(), view) : canCover(*document_.run(), view));
    view.hidesWorking = view.covered && predicting_;
    document_.setView(std::move(view));
}

void Stepper::goTo(Step step) {
    pause();
    moveTo(step, predicting_);
}

void Stepper::advance(bool forwards) {
    pause();
    if (forwards && document_.view().covered)
        moveTo(step());
    else if (!pager_ || !pager_(forwards))
        moveTo(step() + (forwards ? 1 : -1),
               forwards && (covering_ || predicting_) && timeline() != nullptr && step() + 1 < timeline()->steps());
}

void Stepper::setCovering(bool on) {
    covering_ = on;
    moveTo(step(), on);
}

void Stepper::setPredicting(bool on) {
    predicting_ = on;
    goTo(step());
}

void Stepper::stepColumn(bool forwards) {
    if (timeline() != nullptr)
        goTo(timeline()->columnFrom(step(), forwards));
}

void Stepper::goToEnd() {
    if (timeline() != nullptr)
        goTo(step() < timeline()->solved() ? timeline()->solved() : timeline()->steps() - 1);
}

void Stepper::goToChapter(int index) {
    if (timeline() == nullptr || index < 0 || index >= sizeOf(timeline()->chapters()))
        return;
    const Timeline::Chapter chapter = timeline()->chapters()[index];
    const auto inChapter = [&](Step step) { return step >= chapter.first && step < chapter.end; };
    if (const auto left = leftAt_.find(chapter.title);
        left != leftAt_.end() && inChapter(timeline()->stepOf(left->second)))
        goTo(timeline()->stepOf(left->second));
    else
        goTo(inChapter(timeline()->solved()) ? timeline()->solved() : chapter.first);
}

void Stepper::togglePlay() {
    if (isPlaying() || timeline() == nullptr) {
        pause();
        return;
    }
    moveTo((step() + 1) % timeline()->steps());
    clock_.start();
    Q_EMIT playingChanged();
}

void Stepper::pause() {
    clock_.stop();
    Q_EMIT playingChanged();
}

void Stepper::setSpeed(double stepsPerSecond) {
    clock_.setInterval(qRound(1000 / stepsPerSecond));
    Q_EMIT playingChanged();
}

} // namespace trellis
