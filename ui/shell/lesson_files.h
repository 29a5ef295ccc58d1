#pragma once

#include "ui/shell/drafts.h"
#include "ui/shell/lecture.h"

namespace trellis {

/// Opens, saves and remembers the document's files, and sees to it that no edit is lost on the way.
class LessonFiles : public QObject {
    Q_OBJECT

public:
    LessonFiles(Document& document, Stepper& stepper, const Labs& labs, QWidget* window);

    /// Reads off the window's thread. With `intoCurrent`, models and series may join the open lesson.
    void open(const std::vector<std::string>& paths, bool intoCurrent);
    void resume(const Draft& draft);
    bool save();
    bool saveAs();
    /// Whether the window may close.
    bool close();

    Drafts& drafts() { return drafts_; }
    Lecture& lecture() { return lecture_; }
    static void remember(const QString& path);
    static QStringList recent();

Q_SIGNALS:
    /// Something was opened, and the lesson should be shown.
    void ready();
    void failed(const trellis::Problem& problem);
    void saved(const QString& path);
    void playlistOpened();
    /// The lesson just opened has edits from an earlier time.
    void draftFound(const trellis::Draft& draft);
    /// The table just opened could mean something else.
    void readingsFound(const QString& preview, const std::vector<trellis::Reading>& readings);

private:
    void read(std::function<Result<OpenedFiles>()> reader, std::function<void(OpenedFiles)> use);
    void take(OpenedFiles opened, const QString& source);
    bool saveTo(const std::string& path);
    bool keepEdits();
    bool keepPlaylist();
    void takePlaylist(Playlist playlist, const std::string& origin, const QString& draft);

    Document& document_;
    const Labs& labs_;
    QWidget* window_;
    Drafts drafts_;
    Lecture lecture_;
    int latestRead_ = 0;
};

} // namespace trellis
