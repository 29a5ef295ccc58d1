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
    /// One step, as a key or a clicker takes it: forwards, it first uncovers what is covered.
    void advance(bool forwards);
    void stepColumn(bool forwards);
    /// To the answer, or from there to the last step.
    void goToEnd();
    /// To where the chapter was left, or else to its answer or its start.
    void goToChapter(int index);

    void togglePlay();
    void setSpeed(double stepsPerSecond);
    /// Whether each step that is reached forwards comes with its result covered.
    void setCovering(bool on);
    /// Each result that can be worked out stays covered, however its step is reached.
    void setPredicting(bool on);
    [[nodiscard]] bool isPredicting() const { return predicting_; }
    /// Asked before each step; it returns true if it has gone elsewhere instead.
    void setPager(std::function<bool(bool forwards)> pager) { pager_ = std::move(pager); }

Q_SIGNALS:
    void playingChanged();

private:
    void moveTo(Step step, bool covered = false);
    void pause();

    Document& document_;
    QTimer clock_;
    bool covering_ = false;
    bool predicting_ = false;
    std::function<bool(bool)> pager_;
    std::map<std::string, Cursor> leftAt_;
};

} // namespace trellis
