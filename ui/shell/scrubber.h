#pragma once

#include "ui/shell/stepper.h"

#include <QWidget>

namespace trellis {

/// The current chapter's phases as a bar to click and drag along.
class Scrubber : public QWidget {
public:
    Scrubber(Stepper& stepper, QWidget* parent);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    /// Neighbouring phases with one title.
    struct Segment {
        QString title;
        Step first = 0;
        Step steps = 0;
        double left = 0;
        double width = 0;
    };

    [[nodiscard]] std::vector<Segment> segments() const;

    Stepper& stepper_;
};

} // namespace trellis
