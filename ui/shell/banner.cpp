#include "ui/shell/banner.h"

#include "ui/shell/look.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QStyle>
#include <QToolButton>

namespace trellis {

Banner::Banner(QWidget* parent) : QFrame(parent), label_(new QLabel(this)), button_(new QPushButton(this)) {
    setObjectName("banner");
    auto* close = new QToolButton(this);
    close->setIcon(iconOf(Icon::close));
    close->setToolTip("Close");
    close->setAccessibleName("Close");
    close->setFocusPolicy(Qt::TabFocus);
    label_->setTextFormat(Qt::PlainText);
    label_->setWordWrap(true);
    label_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    label_->setMaximumHeight(120);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(28, 2, 8, 2);
    layout->addWidget(label_, 1);
    layout->addWidget(button_);
    layout->addWidget(close);
    connect(close, &QToolButton::clicked, this, &QWidget::hide);
    connect(button_, &QPushButton::clicked, this, [this] {
        hide();
        std::exchange(action_, {})();
    });
    hide();
}

void Banner::tell(const QString& text, const QString& buttonText, std::function<void()> action) {
    setWarning(false);
    label_->setText(text);
    button_->setText(buttonText);
    button_->setVisible(action != nullptr);
    action_ = std::move(action);
    setVisible(!text.isEmpty());
}

void Banner::warn(const QString& text) {
    tell(text);
    setWarning(true);
}

void Banner::setWarning(bool on) {
    setProperty("warning", on);
    style()->polish(this);
}

} // namespace trellis
