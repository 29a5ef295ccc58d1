#pragma once

#include "ui/shell/document.h"

#include <QDateTime>
#include <QThreadPool>
#include <QTimer>

namespace trellis {

struct Draft {
    QString path; ///< a lesson file
    QString title;
    QString origin;
    QDateTime edited;
};

/// Keeps a copy of unsaved edits on disk until they are saved, undone or discarded. It is the one guard against a
/// crash, against opening another lesson and against quitting.
class Drafts : public QObject {
    Q_OBJECT

public:
    explicit Drafts(Document& document, QObject* parent = nullptr);

    /// All but the open lesson's own, newest first.
    [[nodiscard]] std::vector<Draft> others() const;
    /// Writes the open lesson's draft now. Call it before the lesson is replaced.
    Status flush();
    /// Opens a lesson that was read from a draft, and goes on keeping it there.
    void resume(const Draft& draft, Lesson lesson);
    /// Drafts of anything else that a .trellis file can hold.
    static QString freshPath();
    void keepSoon(const QString& path, const std::string& title, const std::string& origin,
                  const std::function<std::string()>& text);
    Status keepNow(const QString& path, const std::string& title, const std::string& origin,
                   const std::function<std::string()>& text);
    void discard(const QString& path);
    void discardOwn() { discard(path_); }

Q_SIGNALS:
    void failed(const trellis::Problem& problem);

private:
    Document& document_;
    QString path_;
    QTimer pause_;
    QThreadPool thread_; ///< one, so that writes keep their order
};

} // namespace trellis
