#pragma once

#include "ui/shell/stepper.h"

#include <QTabBar>

namespace trellis {

/// A tab for each chapter of the timeline.
class ChapterTabs : public QTabBar {
public:
    ChapterTabs(Document& document, Stepper& stepper, QWidget* parent);

private:
    void follow();

    Stepper& stepper_;
    bool following_ = false;
};

} // namespace trellis
