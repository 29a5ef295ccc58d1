#pragma once

#include "ui/shell/drafts.h"

#include <QScrollArea>

class QBoxLayout;
class QGridLayout;
class QLabel;
class QLineEdit;

namespace trellis {

class LessonCard;

/// The first page: the bundled lessons with their thumbnails, after any unsaved edits and recent files.
class Gallery : public QScrollArea {
    Q_OBJECT

public:
    Gallery(const Labs& labs, QWidget* parent);

    /// `openTitle` is the title of the open lesson, if there is one to go back to.
    void list(const std::optional<QString>& openTitle, const std::vector<Draft>& drafts, const QStringList& recent);

Q_SIGNALS:
    void chosen(const QString& path);
    void draftChosen(const trellis::Draft& draft);
    void draftDiscarded(const trellis::Draft& draft);
    void returned();

protected:
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    void addCards();
    void arrangeCards();

    const Labs& labs_;
    QBoxLayout* column_;
    QWidget* yours_ = nullptr;
    QGridLayout* grid_;
    QLineEdit* search_;
    QLabel* nothing_;
    QList<LessonCard*> cards_;
};

} // namespace trellis
