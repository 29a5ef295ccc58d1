#pragma once

#include "ui/lesson/lesson.h"

#include <QPointer>

class QWidget;

namespace trellis {

class MainWindow;

/// Carries values from a window's lesson to other labs. Each opens in a window of its own, so that the lesson that it
/// came from stays at hand.
class Errands {
public:
    Errands(const Labs& labs, QWidget* window) : labs_(labs), window_(window) {}

    Status run(const Errand& errand);
    MainWindow* openBeside(Lesson lesson) const; // NOLINT(modernize-use-nodiscard): the window looks after itself

private:
    Status adopt(const Adoption& adoption);

    const Labs& labs_;
    QWidget* window_;
    QPointer<MainWindow> adopter_; ///< so that models adopted one after another meet
};

} // namespace trellis
