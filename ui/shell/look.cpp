#include "ui/shell/look.h"

#include "core/formats/files.h"
#include "ui/draw/type.h"

#include <QActionGroup>
#include <QApplication>
#include <QDBusConnection>
#include <QDBusMessage>
#include <QDBusPendingCallWatcher>
#include <QDBusVariant>
#include <QMenu>
#include <QRegularExpression>
#include <QSettings>

namespace trellis {
namespace {

constexpr std::array zooms{0.8, 0.9, 1.0, 1.1, 1.25, 1.5, 1.75, 2.0};
constexpr const char* appearanceGroup = "org.freedesktop.appearance";
constexpr const char* schemeKey = "color-scheme";

QPalette paletteOf(const Theme& theme) {
    QPalette colours(theme.paper, theme.panel);
    colours.setColor(QPalette::Base, theme.paper);
    colours.setColor(QPalette::Highlight, theme[Ink::transition]);
    colours.setColor(QPalette::HighlightedText, theme.paper);
    colours.setColor(QPalette::Mid, theme.rule);
    colours.setColor(QPalette::Midlight, mixed(theme.panel, theme.rule, 0.55));
    colours.setColor(QPalette::Link, theme[Ink::transition]);
    colours.setColor(QPalette::PlaceholderText, theme[Ink::muted]);
    colours.setColor(QPalette::BrightText, theme[Ink::warning]);
    for (const auto role : {QPalette::Text, QPalette::WindowText, QPalette::ButtonText}) {
        colours.setColor(role, theme[Ink::text]);
        colours.setColor(QPalette::Disabled, role, theme.tint(Ink::muted, 0.6));
    }
    return colours;
}

QString styleSheetOf(const Theme& theme, double zoom) {
    QString sheet = QString::fromStdString(readText(":/resources/window.qss").value_or(""));
    for (const auto& [name, colour] : {std::pair{"@muted", theme[Ink::muted]},
                                       {"@note", mixed(theme.paper, 0xFFC400, 0.13)},
                                       {"@warning", theme.tint(Ink::warning, 0.12)}})
        sheet.replace(name, colour.name());
    const QRegularExpression size(R"((\d+)px)");
    for (auto found = size.match(sheet); found.hasMatch();) {
        const QString scaled = QString::number(qRound(found.captured(1).toInt() * zoom));
        const qsizetype at = found.capturedStart();
        found = size.match(sheet.replace(at, found.capturedLength(1), scaled), at + scaled.size());
    }
    return sheet;
}

} // namespace

Look& Look::get() {
    static auto* const look = new Look; // the application owns it
    return *look;
}

Look::Look() : QObject(qApp), systemIsDark_(QApplication::palette().window().color().lightness() < 128) {
    QApplication::setOrganizationName("trellislab");
    QApplication::setApplicationName("trellislab");
    QApplication::setApplicationDisplayName("Trellis Lab");
    QApplication::setStyle("Fusion");
    QApplication::setWindowIcon(QIcon(":/resources/trellislab.svg"));
    chosen_ = QSettings().value("theme").toString();
    zoom_ = std::clamp(QSettings().value("zoom", 1).toDouble(), zooms.front(), zooms.back());
    apply();
    askDesktop();
}

/// Qt 6.4 does not pass on the desktop's choice of light or dark; its settings portal has it.
void Look::askDesktop() {
    if (qEnvironmentVariableIsEmpty("DBUS_SESSION_BUS_ADDRESS"))
        return;
    QDBusMessage question = QDBusMessage::createMethodCall(
        "org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop", "org.freedesktop.portal.Settings", "Read");
    question << appearanceGroup << schemeKey;
    QDBusConnection bus = QDBusConnection::sessionBus();
    bus.connect({}, question.path(), question.interface(), "SettingChanged", this,
                SLOT(hearSetting(QString, QString, QDBusVariant)));
    connect(new QDBusPendingCallWatcher(bus.asyncCall(question), this), &QDBusPendingCallWatcher::finished, this,
            [this](const QDBusPendingCallWatcher* call) {
                if (!call->isError())
                    hearSetting(
                        appearanceGroup, schemeKey,
                        call->reply().arguments().value(0).value<QDBusVariant>().variant().value<QDBusVariant>());
            });
}

void Look::hearSetting(const QString& group, const QString& key, const QDBusVariant& value) {
    constexpr int prefersDark = 1;
    const bool dark = value.variant().toInt() == prefersDark;
    if (group == appearanceGroup && key == schemeKey && std::exchange(systemIsDark_, dark) != dark)
        apply();
}

void Look::apply() {
    const Theme* chosen = findTheme(chosen_.toStdString());
    theme_ = chosen != nullptr ? chosen : findTheme(systemIsDark_ ? "dark" : "light");
    QFont font(fontFamily);
    font.setPixelSize(scaled(13));
    // Widgets under a style sheet take a new font and palette only as the sheet is set.
    qApp->setStyleSheet({});
    QApplication::setFont(font);
    QApplication::setPalette(paletteOf(*theme_));
    qApp->setStyleSheet(styleSheetOf(*theme_, zoom_));
    Q_EMIT changed();
}

void Look::chooseTheme(const QString& name) {
    chosen_ = name;
    QSettings().setValue("theme", name);
    apply();
}

void Look::setZoom(double zoom) {
    zoom_ = zoom;
    QSettings().setValue("zoom", zoom);
    apply();
}

QList<QAction*> Look::addActionsTo(QMenu& menu) {
    QMenu* themeMenu = menu.addMenu("&Theme");
    auto* group = new QActionGroup(themeMenu);
    const auto offer = [&](const std::string& label, const QString& name) {
        QAction* action = group->addAction(
            themeMenu->addAction(QString::fromStdString(label), this, [this, name] { chooseTheme(name); }));
        action->setCheckable(true);
        connect(themeMenu, &QMenu::aboutToShow, action, [this, action, name] { action->setChecked(name == chosen_); });
    };
    offer("As the system", {});
    for (const Theme& theme : themes())
        offer(capitalised(theme.name), QString::fromStdString(theme.name));
    QAction* larger = menu.addAction("Everything &larger", this,
                                     [this] { setZoom(*std::upper_bound(zooms.begin(), zooms.end() - 1, zoom_)); });
    larger->setShortcuts({Qt::CTRL | Qt::Key_Plus, Qt::CTRL | Qt::Key_Equal});
    return {larger,
            menu.addAction("Everything &smaller", Qt::CTRL | Qt::Key_Minus, this,
                           [this] { setZoom(*std::prev(std::lower_bound(zooms.begin() + 1, zooms.end(), zoom_))); }),
            menu.addAction("&Usual size", Qt::CTRL | Qt::Key_0, this, [this] { setZoom(1); })};
}

} // namespace trellis
