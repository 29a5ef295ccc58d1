#pragma once

#include "ui/draw/theme.h"

#include <QIcon>
#include <QObject>

class QAction;
class QDBusVariant;
class QMenu;

namespace trellis {

/// The theme and the size of everything in every window. Both are remembered between runs.
class Look : public QObject {
    Q_OBJECT

public:
    /// The first call gives the application its names, font, colours and style.
    static Look& get();

    [[nodiscard]] const Theme& theme() const { return *theme_; }
    [[nodiscard]] double zoom() const { return zoom_; }
    [[nodiscard]] int scaled(int pixels) const { return qRound(pixels * zoom_); }
    /// A theme's name, or empty to follow the system.
    void chooseTheme(const QString& name);
    void setZoom(double zoom);
    /// Returns the actions that have keys.
    QList<QAction*> addActionsTo(QMenu& menu);

Q_SIGNALS:
    void changed();

private Q_SLOTS:
    void hearSetting(const QString& group, const QString& key, const QDBusVariant& value);

private:
    Look();
    void askDesktop();
    void apply();

    const Theme* theme_ = &lightTheme();
    QString chosen_;
    bool systemIsDark_ = false;
    double zoom_ = 1;
};

enum class Icon { first, back, play, pause, forward, last, close };
/// Drawn here, in the theme's ink, since no font has the player symbols.
QIcon iconOf(Icon icon);

} // namespace trellis
