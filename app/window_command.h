#pragma once

#include "app/commands.h"
#include "ui/draw/drawing.h"
#include "ui/lesson/lesson.h"

class QApplication;

namespace trellis {

/// Fails where there is no display, at which Qt would abort.
Status checkDisplay();

/// Qt's application, which drawing needs. Without `onScreen` it needs no display.
class Graphics {
public:
    explicit Graphics(bool onScreen);
    ~Graphics();

private:
    std::unique_ptr<QApplication> application_;
};

/// Runs the window until it closes.
Exit showFiles(const std::vector<std::string>& paths, bool present = false);

/// These two need a Graphics on screen.
Exit showLesson(const Lesson& lesson, const std::string& origin, bool present);
/// On X11 and Wayland a clipboard is served by its owner, so this waits until something else is copied.
void keepClipboard();

} // namespace trellis
