#pragma once

#include "ui/editors/field_editor.h"
#include "ui/shell/document.h"

#include <QScrollArea>

class QBoxLayout;
class QLineEdit;
class QPlainTextEdit;

namespace trellis {

/// An editor for each field of the open setup, and for the lesson's own words.
class SidePanel : public QScrollArea {
    Q_OBJECT

public:
    SidePanel(Document& document, QWidget* parent);

Q_SIGNALS:
    void refused(const trellis::Problem& problem);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void build();
    void addWords(QBoxLayout& layout);
    void refresh();

    Document& document_;
    bool built_ = false;
    std::map<std::string, std::pair<QWidget*, FieldEditor*>> editors_; ///< each under its heading
    QLineEdit* title_ = nullptr;
    QPlainTextEdit* notes_ = nullptr;
};

} // namespace trellis
