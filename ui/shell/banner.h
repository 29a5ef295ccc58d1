#pragma once

#include <QFrame>

class QLabel;
class QPushButton;

namespace trellis {

/// A strip of text that can be closed: a lesson's notes, or news that should not stop the user with a dialog.
class Banner : public QFrame {
public:
    explicit Banner(QWidget* parent);

    struct Button {
        QString text;
        std::function<void()> action;
    };

    /// Empty text hides the banner.
    void tell(const QString& text, const std::vector<Button>& buttons = {});
    void warn(const QString& text);

private:
    void setWarning(bool on);

    QLabel* label_;
    std::vector<QPushButton*> buttons_;
};

} // namespace trellis
