#pragma once

#include "ui/lesson/lesson.h"

#include <QAbstractButton>

namespace trellis {

/// A lesson's thumbnail, title and summary. It reads and solves the lesson off the window's thread.
class LessonCard : public QAbstractButton {
    Q_OBJECT

public:
    LessonCard(const std::string& path, const Labs& labs, QWidget* parent);
    ~LessonCard() override;

    /// Whether its words have come, and its picture if it has been in view.
    [[nodiscard]] bool isReady() const { return solved_.lesson.setup && (!isWanted_ || solved_.run); }

    static int heightAt(int width);
    /// Whether the lesson has every word of the query.
    [[nodiscard]] bool matches(const QString& query) const;

Q_SIGNALS:
    /// Its words have been read.
    void described();

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    struct Solved {
        Lesson lesson;
        RunRef run;
    };

    void solve();

    Solved solved_;
    bool isWanted_ = false;
    std::stop_source stop_;
    QImage thumbnail_;
};

} // namespace trellis
