#pragma once

#include "ui/shell/stepper.h"

#include <QFrame>

class QBoxLayout;
class QLabel;

namespace trellis {

/// The bar under every figure: the player's buttons, the scrubber, the step count and the lab's view options.
class Transport : public QFrame {
public:
    Transport(Document& document, Stepper& stepper, QWidget* parent);

    /// Every way to step, with its keys.
    [[nodiscard]] const QList<QAction*>& steps() const { return steps_; }

private:
    void addPlayer(QBoxLayout& layout);
    void showOptions();
    void showPosition();

    Document& document_;
    Stepper& stepper_;
    QList<QAction*> steps_;
    QWidget* scrubber_;
    QLabel* count_;
    QWidget* options_ = nullptr;
};

} // namespace trellis
