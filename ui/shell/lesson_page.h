#pragma once

#include "ui/shell/lecture.h"
#include "ui/shell/stepper.h"

#include <QWidget>

class QMenu;

namespace trellis {

class Banner;
class Canvas;
class CheckBar;
class PredictBar;
class PlaylistPanel;
class SidePanel;
class Transport;

/// An open lesson: its notes, its figure and transport bar, and the editors at the side.
class LessonPage : public QWidget {
    Q_OBJECT

public:
    LessonPage(Document& document, Stepper& stepper, Lecture& lecture, QWidget* parent);

    /// Adds the page's own actions to the window's menus.
    void fillMenus(QMenu& step, QMenu& view, QMenu& present);
    /// Returns the actions, whose keys work anywhere on the page.
    QList<QAction*> fillStudyMenu(QMenu& menu);
    [[nodiscard]] PlaylistPanel& playlist() const { return *playlist_; }
    [[nodiscard]] QAction* editorsAction() const { return editors_; }
    /// Leaves nothing but the figure.
    void setPresenting(bool on);
    /// Takes the clipboard's text as the lesson's series.
    void paste();

Q_SIGNALS:
    void refused(const trellis::Problem& problem);

private:
    /// Keys such as the arrows act on the figure only while no editor has the focus.
    void addFigureAction(QMenu& menu, QAction* action);
    void showNotes();
    void arrange();
    void offerViewKeys();

    Document& document_;
    Stepper& stepper_;
    Lecture& lecture_;
    bool presenting_ = false;
    QWidget* figureSide_;
    Banner* notes_;
    Canvas* canvas_;
    PredictBar* predictBar_;
    CheckBar* checkBar_;
    Transport* transport_;
    SidePanel* panel_;
    PlaylistPanel* playlist_;
    QAction* editors_;
    QMenu* viewMenu_ = nullptr;
    QList<QAction*> viewKeys_;
};

} // namespace trellis
