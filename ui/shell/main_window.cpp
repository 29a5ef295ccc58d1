#include "ui/shell/main_window.h"

#include "ui/editors/field_editor.h"
#include "ui/editors/file_dialogs.h"
#include "ui/shell/banner.h"
#include "ui/shell/export_dialog.h"
#include "ui/shell/exporting.h"
#include "ui/shell/gallery.h"
#include "ui/shell/lesson_page.h"
#include "ui/shell/playlist_panel.h"

#include <QBoxLayout>
#include <QCloseEvent>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QScreen>
#include <QStackedWidget>

namespace trellis {
namespace {

constexpr int newsMilliseconds = 4000;

} // namespace

MainWindow::MainWindow(Labs labs)
    : labs_(std::move(labs)), stepper_(document_), files_(document_, stepper_, labs_, this), errands_(labs_, this),
      pages_(new QStackedWidget(this)), gallery_(new Gallery(labs_, this)),
      page_(new LessonPage(document_, stepper_, files_.lecture(), this)), messages_(new Banner(this)) {
    pages_->addWidget(gallery_);
    pages_->addWidget(page_);
    topBar_ = makeTopBar();
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(topBar_);
    layout->addWidget(messages_);
    layout->addWidget(pages_, 1);
    setAcceptDrops(true);
    const QSize room = screen()->availableSize();
    resize(room.width() >= 1800 ? QSize(1600, 900).boundedTo(room) : QSize(1280, 720).boundedTo(room));

    newsClock_.setSingleShot(true);
    connect(&newsClock_, &QTimer::timeout, messages_, &QWidget::hide);
    connect(page_, &LessonPage::refused, this, &MainWindow::showProblem);
    connect(&document_, &Document::statusChanged, this, &MainWindow::showTitle);
    connect(&document_, &Document::edited, this, &MainWindow::showTitle);
    connect(&document_, &Document::edited, messages_, &QWidget::hide);
    connect(&document_, &Document::handedOver, this, [this](const Errand& errand) {
        if (const Status done = errands_.run(errand); !done)
            showProblem(done.error());
    });
    connectFiles();
    setWindowTitle("Trellis Lab");
    showPage(false);
}

MainWindow::~MainWindow() {
    // A box being typed in hands the focus back to the canvas, which must still be there.
    if (QWidget* focused = focusWidget())
        focused->clearFocus();
    // The widgets refer to the document, which would otherwise go first.
    delete topBar_;
    delete pages_;
}

void MainWindow::connectFiles() {
    connect(gallery_, &Gallery::chosen, this,
            [this](const QString& path) { files_.open({path.toStdString()}, false); });
    connect(gallery_, &Gallery::returned, this, [this] { showPage(true); });
    connect(gallery_, &Gallery::draftChosen, &files_, &LessonFiles::resume);
    connect(gallery_, &Gallery::draftDiscarded, this, [this](const Draft& draft) {
        if (QMessageBox::question(this, "Unsaved edits", "Discard these edits for good?",
                                  QMessageBox::Discard | QMessageBox::Cancel) == QMessageBox::Discard)
            files_.drafts().discard(draft.path);
        showPage(false);
    });
    connect(&files_, &LessonFiles::ready, this, [this] { showPage(true); });
    connect(&files_, &LessonFiles::failed, this, [this](const Problem& problem) {
        if (!document_.isOpen())
            showPage(false);
        showProblem(problem);
    });
    connect(&files_, &LessonFiles::playlistOpened, this, [this] { page_->playlist().toggle()->setChecked(true); });
    connect(&page_->playlist(), &PlaylistPanel::saved, this, [this](const QString& path) {
        LessonFiles::remember(path);
        showNews("Saved " + path);
    });
    connect(&page_->playlist(), &PlaylistPanel::exportWanted, this, &MainWindow::exportLecture);
    connect(&files_, &LessonFiles::saved, this, [this](const QString& path) { showNews("Saved " + path); });
    connect(&files_, &LessonFiles::draftFound, this, [this](const Draft& draft) {
        newsClock_.stop();
        messages_->tell("You have unsaved edits to this lesson, from " + draft.edited.toString("d MMM, HH:mm") + ".",
                        {{"Go back to them", [this, draft] { files_.resume(draft); }}});
    });
    connect(&files_, &LessonFiles::readingsFound, this,
            [this](const QString& preview, const std::vector<Reading>& readings) {
                std::vector<Banner::Button> buttons;
                buttons.reserve(readings.size());
                for (const Reading& reading : readings)
                    buttons.push_back({literal(reading.meaning), [this, reading] {
                                           openLesson({.title = document_.lesson().title, .setup = reading.setup}, "");
                                       }});
                newsClock_.stop();
                messages_->tell("The file begins:  " + preview + "     It could also be", buttons);
            });
}

void MainWindow::openFiles(const std::vector<std::string>& paths) {
    // The gallery need not be drawn only to be replaced by the first lesson.
    if (!isVisible())
        pages_->setCurrentWidget(page_);
    files_.open(paths, pages_->currentWidget() == page_);
}

void MainWindow::openLesson(Lesson lesson, std::string origin) {
    document_.open(std::move(lesson), std::move(origin));
    showPage(true);
}

void MainWindow::save() {
    const bool isSlide = lecture().isOnShow() && lecture().current() >= 0 && !document_.hasOwnFile();
    if (isSlide)
        lecture().takeEdits();
    const bool savesPlaylist = isSlide || (lecture().slides() > 0 && lecture().isModified());
    if (savesPlaylist)
        page_->playlist().save(false);
    if (isSlide && !lecture().isModified())
        document_.history().setClean();
    if (!isSlide && (!savesPlaylist || document_.isModified()))
        files_.save();
}

void MainWindow::offerOtherLabs(QMenu& menu) {
    menu.clear();
    const Lesson& lesson = document_.lesson();
    for (const Lab* lab : labs_)
        if (const SetupRef carried =
                lesson.setup && lab != &lesson.setup->lab() ? carriedTo(*lab, *lesson.setup) : nullptr)
            menu.addAction(
                literal("The " + (lab->title.empty() ? lab->name : lab->title) + " lab"), this,
                [this, carried] { errands_.openBeside({.title = document_.lesson().title, .setup = carried}); });
    menu.setEnabled(!menu.isEmpty());
}

void MainWindow::showPage(bool lesson) {
    if (!lesson)
        gallery_->list(document_.isOpen() ? std::optional(qs(document_.lesson().title)) : std::nullopt,
                       files_.drafts().others(), LessonFiles::recent());
    if (!lesson && topBar_->isHidden())
        setPresenting(false);
    pages_->setCurrentWidget(lesson ? static_cast<QWidget*>(page_) : gallery_);
    pages_->currentWidget()->setFocus();
    messages_->hide();
    for (QAction* action : std::as_const(lessonActions_))
        action->setEnabled(lesson);
    for (QWidget* widget : std::as_const(lessonWidgets_))
        widget->setVisible(lesson);
}

void MainWindow::showTitle() {
    setWindowTitle(qs(document_.lesson().title).replace("[*]", "[*][*]") + "[*]");
    setWindowModified(document_.isModified());
}

void MainWindow::showProblem(const Problem& problem) {
    newsClock_.stop();
    messages_->warn(qs(problem.message()));
}

void MainWindow::showNews(const QString& text) {
    messages_->tell(text);
    newsClock_.start(newsMilliseconds);
}

void MainWindow::setPresenting(bool on) {
    topBar_->setVisible(!on);
    page_->setPresenting(on);
    setWindowState(windowState().setFlag(Qt::WindowFullScreen, on));
}

bool MainWindow::mayExport() {
    if (stepper_.isPredicting())
        showNews("An export would give the answers away. Ctrl+T ends predict mode.");
    return document_.run() && !stepper_.isPredicting();
}

void MainWindow::exportQuestions() {
    const RunRef run = document_.run();
    if (const auto path = askFileToSave(this, "Export question sheets", document_.lesson().title, "pdf",
                                        "PDF, LaTeX or Moodle XML (*.pdf *.tex *.xml)"))
        showOutcome(exportSheets(this, run, *path), *path);
}

void MainWindow::exportFigure() {
    if (!mayExport())
        return;
    ExportDialog dialog({document_.run(), document_.view()}, document_.lesson().title, this);
    if (dialog.exec() == QDialog::Accepted)
        showNews(dialog.outcome());
}

void MainWindow::showOutcome(const Status& written, const std::string& path) {
    if (written)
        showNews("Exported " + qs(path));
    else
        showProblem(written.error());
}

void MainWindow::exportBeamer() {
    const RunRef run = document_.run();
    const auto path =
        mayExport() ? askFileToSave(this, "Export a Beamer frame", document_.lesson().title, "tex", "LaTeX (*.tex)")
                    : std::nullopt;
    if (!path)
        return;
    const Timeline::Chapter chapter = run->timeline().chapterAt(run->timeline().stepOf(document_.view().cursor));
    showOutcome(shotsOf(run, document_.view(), chapter.first, chapter.end - 1).and_then([&](const auto& shots) {
        return exportShots(this, shots, *path, {.forBeamer = true});
    }),
                *path);
}

void MainWindow::exportLecture() {
    if (const auto path = askFileToSave(this, "Export the playlist", lecture().playlist().title, "pdf",
                                        "PDF, web page or Beamer (*.pdf *.html *.tex)"))
        showOutcome(exportPlaylist(this, lecture().playlist(), *path), *path);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(files_.close());
}

void MainWindow::keyPressEvent(QKeyEvent* event) {
    if (event->key() != Qt::Key_Escape)
        QWidget::keyPressEvent(event);
    else if (document_.solver().isSlow() && !document_.solver().isStopped())
        document_.solver().toggle();
    else if (topBar_->isHidden())
        setPresenting(false);
    else if (document_.isOpen())
        showPage(true);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (std::ranges::any_of(event->mimeData()->urls(), &QUrl::isLocalFile))
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    std::vector<std::string> paths;
    for (const QUrl& url : event->mimeData()->urls())
        if (url.isLocalFile())
            paths.push_back(url.toLocalFile().toStdString());
    event->acceptProposedAction();
    openFiles(paths);
}

} // namespace trellis
