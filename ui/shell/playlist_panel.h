#pragma once

#include "ui/shell/lecture.h"

#include <QFrame>

class QLineEdit;
class QListWidget;
class QMenu;
class QPlainTextEdit;

namespace trellis {

/// The playlist's slides with the current one's notes, beside the figure.
class PlaylistPanel : public QFrame {
    Q_OBJECT

public:
    PlaylistPanel(Lecture& lecture, QWidget* parent);

    /// Adds the playlist's actions to a menu, and returns them.
    QList<QAction*> fillMenu(QMenu& menu);
    void save(bool asAnother);
    /// Whether the user wants it on show.
    [[nodiscard]] QAction* toggle() const { return toggle_; }

Q_SIGNALS:
    void saved(const QString& path);
    void exportWanted();

private:
    void addCommand(const QString& text, const QString& buttonText, const QKeySequence& key,
                    const std::function<bool()>& applies, const std::function<void()>& run);

    void refresh();

    Lecture& lecture_;
    QAction* toggle_;
    QLineEdit* title_;
    QListWidget* list_;
    QLineEdit* slideTitle_;
    QPlainTextEdit* notes_;
    QList<QAction*> commands_;
};

} // namespace trellis
