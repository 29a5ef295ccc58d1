#pragma once

#include "ui/editors/field_editor.h"

class QLabel;
class QPlainTextEdit;

namespace trellis {

/// A series, or a list of examples, as text to type or paste over. It says how it read the text, or why it could not.
class SeriesEditor : public FieldEditor {
public:
    SeriesEditor(const Field& field, QWidget* parent);

    void display(const Field& field) override;

private:
    void readText();
    void openFile();
    void setStatus(const std::string& text, bool isProblem);

    QPlainTextEdit* text_;
    QLabel* status_;
    QString name_;
    Value value_;
    SeriesHints hints_;
    bool typing_ = false;
};

/// Reads typed or pasted text as a field's new series. With no header, it keeps the old one's column names.
Result<SeriesRef> replacementSeries(const std::string& text, const Series& old, const SeriesHints& hints);

} // namespace trellis
