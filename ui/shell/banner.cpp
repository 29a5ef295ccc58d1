#include "ui/shell/banner.h"

#include "ui/shell/look.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QStyle>
#include <QToolButton>

namespace trellis {

Banner::Banner(QWidget* parent) : QFrame(parent), label_(new QLabel(this)) {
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
    layout->addWidget(close);
    connect(close, &QToolButton::clicked, this, &QWidget::hide);
    hide();
}

void Banner::tell(const QString& text, const std::vector<Button>& buttons) {
    setWarning(false);
    label_->setText(text);
    for (QPushButton* old : std::exchange(buttons_, {})) {
        old->hide();
        old->deleteLater();
    }
    for (const Button& each : buttons) {
        buttons_.push_back(new QPushButton(each.text));
        dynamic_cast<QBoxLayout*>(layout())->insertWidget(layout()->count() - 1, buttons_.back());
        connect(buttons_.back(), &QPushButton::clicked, this, [this, action = each.action] {
            hide();
            action();
        });
    }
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
