#pragma once

#include "ui/shell/document.h"

#include <QTimer>

namespace trellis {

/// Moves the document's cursor along its timeline, by hand or by the clock.
class Stepper : public QObject {
    Q_OBJECT

public:
    explicit Stepper(Document& document, QObject* parent = nullptr);

    /// Null until the lesson is solved.
    [[nodiscard]] const Timeline* timeline() const;
    [[nodiscard]] Step step() const;
    [[nodiscard]] bool isPlaying() const { return clock_.isActive(); }

    /// The milliseconds until the next step, if the clock makes it.
    [[nodiscard]] int pace() const { return isPlaying() ? clock_.interval() : std::numeric_limits<int>::max(); }

    /// All of these stop the clock.
    void goTo(Step step);
    void stepBy(int steps) { goTo(step() + steps); }
    void stepColumn(bool forwards);
    /// To the answer, or from there to the last step.
    void goToEnd();
    /// To where the chapter was left, or else to its answer or its start.
    void goToChapter(int index);

    void togglePlay();
    void setSpeed(double stepsPerSecond);

Q_SIGNALS:
    void playingChanged();

private:
    void moveTo(Step step);
    void pause();

    Document& document_;
    QTimer clock_;
    std::map<std::string, Cursor> leftAt_;
};

} // namespace trellis
