#pragma once

#include "ui/shell/document.h"

#include <QFrame>

class QLabel;
class QLineEdit;

namespace trellis {

/// Under the figure: takes a student's number, path or file, says what it comes of, and lights the place.
class CheckBar : public QFrame {
public:
    CheckBar(Document& document, QWidget* parent);

private:
    /// With no file, it checks what is typed.
    void start(const std::string& file);

    Document& document_;
    QLineEdit* number_;
    QLineEdit* path_;
    QLineEdit* about_;
    QLabel* outcome_;
    int latest_ = 0; ///< of the checks begun; an earlier one's finding is dropped
};

} // namespace trellis
