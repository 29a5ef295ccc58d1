#pragma once

#include "ui/lesson/predict.h"
#include "ui/shell/stepper.h"

#include <QFrame>

class QLabel;
class QLineEdit;
class QPushButton;

namespace trellis {

/// Under the figure in predict mode: asks for each step's result, and says how the guess did.
class PredictBar : public QFrame {
public:
    PredictBar(Document& document, Stepper& stepper, QWidget* parent);

    void setActive(bool on);

private:
    void submit();
    void refresh();
    void say(const QString& words, bool isProblem);

    Document& document_;
    Stepper& stepper_;
    QLineEdit* guess_;
    QPushButton* go_;
    QPushButton* hint_;
    QLabel* outcome_;
    OwnValues own_;
    int tried_ = 0;
    int slips_ = 0;
};

} // namespace trellis
