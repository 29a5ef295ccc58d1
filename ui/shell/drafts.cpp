#include "ui/shell/drafts.h"

#include "core/formats/files.h"

#include <QDir>
#include <QStandardPaths>
#include <QUuid>

namespace trellis {
namespace {

constexpr int pauseMilliseconds = 200;

QDir draftFolder() {
    return {QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/drafts"};
}

/// Beside each draft, two lines give its title and origin, so that listing drafts reads none of them.
QString labelPath(const QString& draft) {
    return draft + ".txt";
}

Status writeDraft(const QString& path, const std::string& title, const std::string& origin, const std::string& text) {
    draftFolder().mkpath(".");
    TRELLIS_CHECK(writeFile(labelPath(path).toStdString(),
                            QString::fromStdString(title).simplified().toStdString() + '\n' + origin));
    return writeFile(path.toStdString(), text);
}

} // namespace

Drafts::Drafts(Document& document, QObject* parent) : QObject(parent), document_(document) {
    thread_.setMaxThreadCount(1);
    pause_.setSingleShot(true);
    pause_.setInterval(pauseMilliseconds);
    connect(&pause_, &QTimer::timeout, this, [this] {
        if (document_.isModified())
            keepSoon(path_, document_.lesson().title, document_.origin(),
                     [lesson = document_.lesson()] { return lessonText(lesson); });
    });
    connect(&document, &Document::edited, this, [this] {
        if (!pause_.isActive())
            pause_.start();
    });
    connect(&document, &Document::opened, this, [this] { path_ = freshPath(); });
    connect(&document, &Document::statusChanged, this, [this] {
        if (!document_.isModified())
            discardOwn();
    });
}

QString Drafts::freshPath() {
    return draftFolder().filePath(QUuid::createUuid().toString(QUuid::Id128) + ".trellis");
}

void Drafts::keepSoon(const QString& path, const std::string& title, const std::string& origin,
                      const std::function<std::string()>& text) {
    thread_.start([=, this] {
        if (const Status written = writeDraft(path, title, origin, text()); !written)
            QMetaObject::invokeMethod(this, [this, written] { Q_EMIT failed(written.error()); });
    });
}

Status Drafts::keepNow(const QString& path, const std::string& title, const std::string& origin,
                       const std::function<std::string()>& text) {
    thread_.waitForDone();
    return writeDraft(path, title, origin, text());
}

std::vector<Draft> Drafts::others() const {
    std::vector<Draft> drafts;
    for (const QFileInfo& file : draftFolder().entryInfoList({"*.trellis"}, QDir::Files, QDir::Time)) {
        const QString label =
            QString::fromStdString(readText(labelPath(file.filePath()).toStdString()).value_or("Untitled"));
        if (file.filePath() != path_)
            drafts.push_back(
                {file.filePath(), label.section(u'\n', 0, 0), label.section(u'\n', 1), file.lastModified()});
    }
    return drafts;
}

Status Drafts::flush() {
    pause_.stop();
    return document_.isModified() ? keepNow(path_, document_.lesson().title, document_.origin(),
                                            [this] { return lessonText(document_.lesson()); })
                                  : Status();
}

void Drafts::resume(const Draft& draft, Lesson lesson) {
    document_.open(std::move(lesson), draft.origin.toStdString());
    document_.history().resetClean();
    path_ = draft.path;
}

void Drafts::discard(const QString& path) {
    if (path == path_)
        pause_.stop();
    thread_.waitForDone();
    if (!path.isEmpty()) {
        QFile::remove(path);
        QFile::remove(labelPath(path));
    }
}

} // namespace trellis
