#include "ui/shell/lesson_files.h"

#include "ui/editors/background.h"
#include "ui/editors/field_editor.h"
#include "ui/editors/file_dialogs.h"
#include "ui/shell/progress.h"

#include <QFileInfo>
#include <QMessageBox>
#include <QSettings>

namespace trellis {
namespace {

constexpr int mostRecent = 10;

QString absolute(const std::string& path) {
    return QFileInfo(qs(path)).absoluteFilePath();
}

int ask(QWidget* window, const QString& question, QMessageBox::StandardButtons buttons) {
    QMessageBox box(QMessageBox::Question, "Unsaved edits", question, buttons, window);
    box.setTextFormat(Qt::PlainText);
    return box.exec();
}

} // namespace

LessonFiles::LessonFiles(Document& document, Stepper& stepper, const Labs& labs, QWidget* window)
    : document_(document), labs_(labs), window_(window), drafts_(document),
      lecture_(document, stepper, drafts_, [this](Lesson lesson) {
          if (!keepEdits())
              return false;
          document_.open(std::move(lesson), "");
          Q_EMIT ready();
          return true;
      }) {
    // Queued, since the undo stack counts an edit only after it has been made.
    connect(
        &document, &Document::edited, this,
        [this] {
            if (const Status kept = keepProgress(document_); !kept)
                Q_EMIT failed({"Your progress could not be kept", kept.error().message()});
        },
        Qt::QueuedConnection);
    connect(&lecture_, &Lecture::failed, this, &LessonFiles::failed);
    connect(&drafts_, &Drafts::failed, this, [this](const Problem& problem) {
        Q_EMIT failed({"Your edits are not backed up, so save them", problem.message()});
    });
}

void LessonFiles::remember(const QString& path) {
    QStringList paths = recent();
    paths.removeAll(path);
    paths.prepend(path);
    QSettings().setValue("recent", paths.mid(0, mostRecent));
}

QStringList LessonFiles::recent() {
    QStringList paths = QSettings().value("recent").toStringList();
    paths.removeIf([](const QString& path) { return !QFileInfo::exists(path); });
    return paths;
}

void LessonFiles::read(std::function<Result<OpenedFiles>()> reader, std::function<void(OpenedFiles)> use) {
    window_->setCursor(Qt::BusyCursor);
    inBackground(this, std::move(reader),
                 [this, use = std::move(use), ticket = ++latestRead_](const Result<OpenedFiles>& opened) {
                     if (ticket != latestRead_)
                         return;
                     window_->unsetCursor();
                     if (!opened)
                         Q_EMIT failed(opened.error());
                     else if (opened->editsCurrent || keepEdits())
                         use(*opened);
                 });
}

void LessonFiles::open(const std::vector<std::string>& paths, bool intoCurrent) {
    if (paths.empty())
        return;
    const SetupRef current = intoCurrent ? document_.lesson().setup : nullptr;
    read([paths, labs = labs_, current] { return openFiles(paths, labs, current.get()); },
         [this, paths, current](OpenedFiles opened) {
             if (opened.editsCurrent && current != document_.lesson().setup)
                 open(paths, true); // the lesson was edited meanwhile
             else
                 take(std::move(opened), paths.size() == 1 ? absolute(paths.front()) : QString());
         });
}

void LessonFiles::take(OpenedFiles opened, const QString& source) {
    if (opened.editsCurrent) {
        document_.edit(opened.lesson.setup, "open " + qs(opened.lesson.title));
        Q_EMIT ready();
        return;
    }
    const QString origin = opened.lessonPath.empty() ? QString() : absolute(opened.lessonPath);
    if (opened.playlist)
        takePlaylist(std::move(*opened.playlist), origin.toStdString(), {});
    else
        document_.open(withProgress(std::move(opened.lesson), opened.lessonPath, labs_), origin.toStdString());
    if (!source.isEmpty() && !isExamplePath(source.toStdString()))
        remember(source);
    Q_EMIT ready();
    if (!opened.readings.empty())
        Q_EMIT readingsFound(qs(opened.preview), opened.readings);
    const std::vector<Draft> drafts = drafts_.others();
    if (const auto draft = std::ranges::find(drafts, origin, &Draft::origin);
        draft != drafts.end() && !origin.isEmpty())
        Q_EMIT draftFound(*draft);
}

void LessonFiles::resume(const Draft& draft) {
    read([path = draft.path.toStdString(), labs = labs_] { return openFiles({path}, labs, nullptr); },
         [this, draft](OpenedFiles opened) {
             if (opened.playlist)
                 takePlaylist(std::move(*opened.playlist), draft.origin.toStdString(), draft.path);
             else
                 drafts_.resume(draft, std::move(opened.lesson));
             Q_EMIT ready();
         });
}

void LessonFiles::takePlaylist(Playlist playlist, const std::string& origin, const QString& draft) {
    if (!keepPlaylist())
        return;
    lecture_.open(std::move(playlist), origin, draft);
    Q_EMIT playlistOpened();
}

bool LessonFiles::keepPlaylist() {
    const Status kept = lecture_.flush();
    return kept || ask(window_, "Your playlist could not be kept for later.\n" + qs(kept.error().message()),
                       QMessageBox::Discard | QMessageBox::Cancel) == QMessageBox::Discard;
}

bool LessonFiles::keepEdits() {
    const Status kept = drafts_.flush();
    if (kept)
        return true;
    const int answer = ask(window_, "Your edits could not be kept for later.\n" + qs(kept.error().message()),
                           QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && saveAs());
}

bool LessonFiles::save() {
    return document_.hasOwnFile() ? saveTo(document_.origin()) : saveAs();
}

bool LessonFiles::saveAs() {
    const auto path =
        askFileToSave(window_, "Save the lesson", document_.lesson().title, qs(lessonEnding), "Lessons (*.trellis)");
    return path && saveTo(*path);
}

bool LessonFiles::saveTo(const std::string& path) {
    if (const Status written = document_.saveAs(path); !written) {
        Q_EMIT failed(written.error());
        return false;
    }
    remember(absolute(path));
    Q_EMIT saved(qs(path));
    return true;
}

bool LessonFiles::close() {
    if (const std::string file = lecture_.origin();
        lecture_.isModified() && lecture_.slides() > 0 && !file.empty() && !isExamplePath(file)) {
        const int answer = ask(window_, "Save the playlist to " + QFileInfo(qs(file)).fileName() + "?",
                               QMessageBox::Save | QMessageBox::No | QMessageBox::Cancel);
        if (answer == QMessageBox::Cancel)
            return false;
        if (const Status written = answer == QMessageBox::Save ? lecture_.saveAs(file) : Status(); !written) {
            Q_EMIT failed(written.error());
            return false;
        }
    }
    if (!keepPlaylist())
        return false;
    // Whoever has a file expects it to hold their edits. Edits to an example just wait among the drafts.
    if (!document_.isModified() || !document_.hasOwnFile())
        return keepEdits();
    const int answer = ask(window_, "Save your edits to " + QFileInfo(qs(document_.origin())).fileName() + "?",
                           QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    if (answer == QMessageBox::Discard)
        drafts_.discardOwn();
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

} // namespace trellis
