#pragma once

#include "ui/shell/errands.h"
#include "ui/shell/lesson_files.h"
#include "ui/shell/stepper.h"

#include <QWidget>

class QMenu;
class QMenuBar;
class QStackedWidget;

namespace trellis {

class Banner;
class Gallery;
class LessonPage;

/// Joins the gallery, the open lesson and the menus. It knows no lab by name.
class MainWindow : public QWidget {
    Q_OBJECT

public:
    explicit MainWindow(Labs labs);
    ~MainWindow() override;

    void openFiles(const std::vector<std::string>& paths);
    void openLesson(Lesson lesson, std::string origin);
    void setPresenting(bool on);
    Lecture& lecture() { return files_.lecture(); }
    Document& document() { return document_; }
    [[nodiscard]] const Document& document() const { return document_; }
    Stepper& stepper() { return stepper_; }
    void showProblem(const Problem& problem);

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QWidget* makeTopBar();
    void addFileMenu(QMenuBar& bar);
    void addStudyMenu(QMenuBar& bar);
    void addOtherMenus(QMenuBar& bar);
    /// An action that needs a lesson on show.
    QAction* forLesson(QAction* action);
    void connectFiles();

    /// The lesson, the playlist or both, whichever the user is working on.
    void save();
    void offerOtherLabs(QMenu& menu);

    void showPage(bool lesson);
    void showTitle();

    void showNews(const QString& text);

    /// Not while a student predicts: other steps hold the answers.
    bool mayExport();
    void exportQuestions();
    void exportFigure();
    void exportBeamer();
    void exportLecture();
    /// Of an export to a file.
    void showOutcome(const Status& written, const std::string& path);

    Labs labs_;
    Document document_;
    Stepper stepper_;
    LessonFiles files_;
    Errands errands_;
    QStackedWidget* pages_;
    Gallery* gallery_;
    LessonPage* page_;
    Banner* messages_;
    QWidget* topBar_ = nullptr;
    QAction* export_ = nullptr;
    QList<QAction*> lessonActions_;
    QList<QWidget*> lessonWidgets_;
    QTimer newsClock_;
};

} // namespace trellis
