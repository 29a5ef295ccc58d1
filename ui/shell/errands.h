#pragma once

#include "ui/lesson/lesson.h"

class QWidget;

namespace trellis {

class MainWindow;

/// Carries values from a window's lesson to other labs. Each opens in a window of its own, so that the lesson that it
/// came from stays at hand.
class Errands {
public:
    Errands(const Labs& labs, QWidget* window) : labs_(labs), window_(window) {}

    [[nodiscard]] Status run(const Errand& errand) const;
    MainWindow* openBeside(Lesson lesson) const; // NOLINT(modernize-use-nodiscard): the window looks after itself

private:
    [[nodiscard]] Status askFor(const FolderWanted& wanted) const;
    [[nodiscard]] Status adopt(const Adoption& adoption) const;

    const Labs& labs_;
    QWidget* window_;
};

} // namespace trellis
