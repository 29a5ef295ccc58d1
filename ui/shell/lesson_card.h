#pragma once

#include "ui/lesson/lesson.h"

#include <QAbstractButton>

namespace trellis {

/// A lesson's thumbnail, title and summary. It reads and solves the lesson off the window's thread.
class LessonCard : public QAbstractButton {
public:
    LessonCard(const std::string& path, const Labs& labs, QWidget* parent);

    static int heightAt(int width);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    struct Solved {
        Lesson lesson;
        RunRef run;
    };

    Solved solved_;
    QImage thumbnail_;
};

} // namespace trellis
