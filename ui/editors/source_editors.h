#pragma once

#include "ui/editors/field_editor.h"

class QLabel;
class QLineEdit;
class QPlainTextEdit;
class QToolButton;

namespace trellis {

/// A line or a box of text; a box can be filled from a file.
class PassageEditor : public FieldEditor {
public:
    PassageEditor(const Field& field, QWidget* parent);
    void display(const Field& field) override;

private:
    void openFile();

    QLineEdit* line_ = nullptr;
    QPlainTextEdit* box_ = nullptr;
    QString name_;
    QString ifNone_;
    PassageRef shown_;
    bool typing_ = false;
};

/// A folder of recordings.
class FolderEditor : public FieldEditor {
public:
    FolderEditor(const Field& field, QWidget* parent);
    void display(const Field& field) override;

private:
    QLabel* label_;
    QToolButton* clear_;
};

/// Asks for a folder, and reads it off the window's thread.
void chooseCollection(QWidget* parent, std::function<void(const Result<CollectionRef>&)> take);

} // namespace trellis
