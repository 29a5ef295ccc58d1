#include "ui/shell/main_window.h"

#include "ui/editors/field_editor.h"
#include "ui/editors/file_dialogs.h"
#include "ui/export/figure_export.h"
#include "ui/shell/chapter_tabs.h"
#include "ui/shell/keys_sheet.h"
#include "ui/shell/lesson_page.h"
#include "ui/shell/look.h"
#include "ui/shell/playlist_panel.h"

#include <QApplication>
#include <QBoxLayout>
#include <QFrame>
#include <QMenuBar>
#include <QToolButton>

/// The main window's top bar and menus.
namespace trellis {

QWidget* MainWindow::makeTopBar() {
    auto* bar = new QFrame(this);
    bar->setObjectName("top");
    bar->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* menus = new QMenuBar(bar);
    menus->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    addFileMenu(*menus);
    addOtherMenus(*menus);
    auto* row = new QHBoxLayout(bar);
    row->setContentsMargins(6, 0, 10, 0);
    row->setSpacing(4);
    row->addWidget(menus, 0, Qt::AlignVCenter);
    const auto addButton = [&](QAction* action) {
        auto* button = new QToolButton(bar);
        button->setDefaultAction(action);
        button->setFocusPolicy(Qt::TabFocus);
        row->addWidget(button);
        lessonWidgets_.append(button);
    };
    row->addStretch();
    lessonWidgets_.append(new ChapterTabs(document_, stepper_, bar));
    row->addWidget(lessonWidgets_.back());
    row->addStretch();
    addButton(lessonActions_.front());
    addButton(page_->editorsAction());
    addButton(export_);
    bar->setMinimumHeight(34);
    return bar;
}

QAction* MainWindow::forLesson(QAction* action) {
    lessonActions_.append(action);
    addAction(action); // so that its key works while the menus are hidden
    return action;
}

void MainWindow::addFileMenu(QMenuBar& bar) {
    QMenu* menu = bar.addMenu("&File");
    forLesson(menu->addAction("&Lessons", Qt::CTRL | Qt::Key_L, this, [this] { showPage(false); }));
    menu->addAction("&Open…", QKeySequence::Open, this, [this] {
        openFiles(askFilesToOpen(this, "Open", "Lessons, models and data (*.trellis *.json *.csv *.tsv *.txt *.dat)"));
    });
    menu->addAction("Open a &folder…", this, [this] {
        if (const auto folder = askFolder(this, "Open a folder"))
            openFiles({*folder});
    });
    QMenu* recent = menu->addMenu("Open &recent");
    connect(menu, &QMenu::aboutToShow, this, [this, recent] {
        recent->clear();
        for (const QString& path : LessonFiles::recent())
            recent->addAction(literal(path.toStdString()), this,
                              [this, path] { files_.open({path.toStdString()}, false); });
        recent->setEnabled(!recent->isEmpty());
    });
    QMenu* others = menu->addMenu("Open this &in");
    connect(menu, &QMenu::aboutToShow, this, [this, others] { offerOtherLabs(*others); });
    menu->addSeparator();
    forLesson(menu->addAction("&Save", QKeySequence::Save, this, &MainWindow::save));
    forLesson(menu->addAction("Save the lesson &as…", Qt::CTRL | Qt::SHIFT | Qt::Key_S, &files_, &LessonFiles::saveAs));
    export_ = forLesson(menu->addAction("&Export…", Qt::CTRL | Qt::Key_E, this, &MainWindow::exportFigure));
    forLesson(
        menu->addAction("Export this chapter for &Beamer…", Qt::CTRL | Qt::Key_B, this, &MainWindow::exportBeamer));
    menu->addSeparator();
    menu->addAction("&Quit", Qt::CTRL | Qt::Key_Q, qApp, &QApplication::closeAllWindows);
}

void MainWindow::addStudyMenu(QMenuBar& bar) {
    QMenu* menu = bar.addMenu("S&tudy");
    for (const auto& [text, lesson] : {std::pair{"The lecture's &quizzes", "quizzes"}, {"P&ractice", "practice"}})
        menu->addAction(text, this, [this, path = examplePath(lesson)] { files_.open({path}, false); });
    QAction* sheets = menu->addAction("Export question &sheets…", this, &MainWindow::exportQuestions);
    connect(menu, &QMenu::aboutToShow, this,
            [this, sheets] { sheets->setEnabled(document_.run() && !document_.run()->questions().empty()); });
    menu->addSeparator();
    for (QAction* action : page_->fillStudyMenu(*menu))
        forLesson(action);
}

void MainWindow::addOtherMenus(QMenuBar& bar) {
    QMenu* edit = bar.addMenu("&Edit");
    QAction* undo = document_.history().createUndoAction(edit, "&Undo");
    QAction* redo = document_.history().createRedoAction(edit, "&Redo");
    undo->setShortcut(QKeySequence::Undo);
    redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    edit->addActions({undo, redo});
    page_->addActions({undo, redo});
    edit->addSeparator();
    forLesson(edit->addAction("&Copy the figure", QKeySequence::Copy, this, [this] {
        if (!document_.run())
            return;
        copyFigure(pageOf({document_.run(), document_.view()}, {}), {});
        showNews("The figure is on the clipboard.");
    }));
    forLesson(edit->addAction("&Paste a series", QKeySequence::Paste, page_, &LessonPage::paste));
    QMenu* step = bar.addMenu("&Step");
    QMenu* view = bar.addMenu("&View");
    addStudyMenu(bar);
    QMenu* present = bar.addMenu("&Present");
    QAction* start = forLesson(present->addAction("&Present", this, [this] { setPresenting(!topBar_->isHidden()); }));
    start->setShortcuts({Qt::Key_F5, Qt::SHIFT | Qt::Key_F5});
    addActions(Look::get().addActionsTo(*view));
    addAction(view->addAction("&Keys", Qt::Key_F1, this, [this, &bar] { showKeysSheet(bar, this); }));
    view->addSeparator();
    page_->fillMenus(*step, *view, *present);
    present->addSeparator();
    page_->addActions(page_->playlist().fillMenu(*present));
    lessonActions_ << edit->menuAction() << step->menuAction() << present->menuAction();
}

} // namespace trellis
