#pragma once

#include "ui/lesson/field.h"

#include <QWidget>

namespace trellis {

/// Edits one kind of value. It never changes a setup: it proposes a value, and is shown whatever comes of it.
class FieldEditor : public QWidget {
    Q_OBJECT

public:
    using QWidget::QWidget;

    virtual void display(const Field& field) = 0;

Q_SIGNALS:
    /// `continues` joins the edit to the last one, as typing on does.
    void edited(const trellis::Value& value, const QString& label, bool continues = false);
    void refused(const trellis::Problem& problem);
};

/// Null for a field that is edited on the figure alone.
FieldEditor* makeEditor(const Field& field, QWidget* parent);

inline QString qs(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

/// A user's text for a menu, tab or button, where & would mark a shortcut.
inline QString literal(std::string_view text) {
    return qs(text).replace(u'&', "&&");
}

} // namespace trellis
