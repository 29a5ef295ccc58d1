#include "ui/shell/canvas.h"

#include "ui/editors/field_editor.h"
#include "ui/shell/look.h"

#include <QApplication>
#include <QLineEdit>
#include <QMenu>
#include <QMouseEvent>
#include <QPainter>
#include <QShortcut>
#include <QToolTip>

namespace trellis {
namespace {

using Grip = Affordance::Grip;
using Kind = Gesture::Kind;

constexpr int dragThreshold = 4;
constexpr double zoomPerNotch = 1.5;

Qt::CursorShape cursorFor(Grip grip) {
    switch (grip) {
    case Grip::horizontal: return Qt::SizeHorCursor;
    case Grip::vertical: return Qt::SizeVerCursor;
    case Grip::free: return Qt::SizeAllCursor;
    case Grip::drawOrPan: return Qt::OpenHandCursor;
    case Grip::link:
    case Grip::draw: return Qt::CrossCursor;
    default: return Qt::PointingHandCursor;
    }
}

Point inUnits(const Hotspot& spot, QPointF at, QPointF origin) {
    return {origin.x() + at.x() * spot.unitsPerPixel.x(), origin.y() + at.y() * spot.unitsPerPixel.y()};
}

Viewport panned(const Zone& zone, QPointF pixels) {
    return {zone.columns.low - pixels.x() / zone.rect.width() * zone.columns.size(), zone.columns.size(),
            zone.rows.low - pixels.y() / zone.rect.height() * zone.rows.size(), 0};
}

std::optional<int> chooseAmong(const std::vector<Alternative>& alternatives, int current, QPoint onScreen,
                               QWidget* parent) {
    QMenu menu(parent);
    for (int k = 0; k < sizeOf(alternatives); ++k) {
        QAction* action = menu.addAction(literal(alternatives[k].label));
        action->setCheckable(true);
        action->setChecked(k == current);
        action->setData(k);
    }
    const QAction* chosen = menu.exec(onScreen);
    return chosen != nullptr && chosen->data() != current ? std::optional(chosen->data().toInt()) : std::nullopt;
}

} // namespace

Canvas::Canvas(Document& document, QWidget* parent) : Stage(document, parent) {
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setAccessibleName("Figure");
    connect(&document, &Document::opened, this, [this] {
        press_.reset();
        marked_.reset();
        nudged_.reset();
        holdScales(false);
    });
    connect(&document, &Document::viewChanged, this, [this] {
        setGlow({});
        setBlanked(false);
    });
    connect(&document.history(), &QUndoStack::canRedoChanged, this, [this](bool undone) {
        if (undone)
            nudged_.reset();
    });
    pointerRest_.setSingleShot(true);
    connect(&pointerRest_, &QTimer::timeout, this, [this] {
        pointer_.reset();
        if (isPresenting())
            setCursor(Qt::BlankCursor);
        update();
    });
}

std::optional<Canvas::Target> Canvas::targetAt(QPointF pixel) {
    const auto spot = drawing().hotspotAt(pixel);
    if (!spot || !shownRun())
        return std::nullopt;
    return targetOf(*spot);
}

Canvas::Target Canvas::targetOf(const Hotspot& spot) {
    return {shownRun(), document().solvedSetup(), spot, shownRun()->affordance(document().view(), spot.tag)};
}

void Canvas::setBlanked(bool on) {
    blanked_ = on;
    update();
}

void Canvas::hover(QPointF pixel) {
    const auto target = targetAt(pixel);
    setGlow(target ? std::vector{target->spot.tag, target->affordance.lights} : std::vector<Tag>());
    setCursor(target ? cursorFor(target->affordance.grip) : Qt::ArrowCursor);
}

bool Canvas::perform(const Target& target, const Gesture& gesture, bool continues) {
    const Result<Change> change = target.run->edit(document().view(), gesture);
    // A drag simply stops where the value would be refused.
    if (!change && gesture.kind != Kind::drag)
        Q_EMIT refused(change.error());
    // An edit made on an outdated picture would undo the edits that came since.
    if (!change || (change->setup && !continues && target.setup != document().lesson().setup))
        return false;
    document().apply(*change, continues);
    return change->setup != nullptr;
}

void Canvas::mousePressEvent(QMouseEvent* event) {
    finishMotion();
    if (marked_)
        mark({});
    if (std::exchange(blanked_, false))
        return;
    if (event->button() == Qt::LeftButton)
        press_ = Press{event->position(), event->position(), targetAt(event->position()), zoneAt(event->position())};
}

void Canvas::mouseMoveEvent(QMouseEvent* event) {
    if (isPresenting()) {
        constexpr int restMilliseconds = 4000;
        pointer_ = event->position();
        pointerRest_.start(restMilliseconds);
        update();
    }
    if (!press_) {
        hover(event->position());
        return;
    }
    press_->to = event->position();
    if (!press_->dragging && (press_->to - press_->from).manhattanLength() >= dragThreshold) {
        press_->dragging = true;
        holdScales(true);
    }
    if (press_->dragging)
        drag(*press_);
}

void Canvas::drag(Press& press, bool isLast) {
    const QPointF pixels = press.to - press.from;
    if (press.grip() == Grip::link) {
        hover(press.to);
        update();
    } else if (press.target && press.grip() != Grip::none &&
               (press.grip() != Grip::drawOrPan || QGuiApplication::keyboardModifiers().testFlag(Qt::ShiftModifier))) {
        const Hotspot& spot = press.target->spot;

        if (press.trail.empty())
            press.trail.push_back(inUnits(spot, press.from, spot.origin));
        press.trail.push_back(inUnits(spot, press.to, spot.origin));
        const Gesture gesture{.kind = Kind::drag,
                              .tag = spot.tag,
                              .moved = inUnits(spot, pixels, {}),
                              .trail = press.trail,
                              .isLast = isLast};
        press.hasEdited = perform(*press.target, gesture, press.hasEdited) || press.hasEdited;
        finishMotion();
    } else if (press.zone && document().view().viewport.width > 0) {
        setCursor(Qt::ClosedHandCursor);
        setViewport(panned(*press.zone, pixels));
    }
}

void Canvas::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton)
        return;
    std::optional<Press> press = std::exchange(press_, std::nullopt);
    if (!press)
        return;
    if (press->dragging) {
        if (const auto end = targetAt(press->to); press->target && press->grip() == Grip::link && end)
            perform(*press->target, {.kind = Kind::link, .tag = press->target->spot.tag, .target = end->spot.tag});
        if (press->grip() == Grip::draw)
            drag(*press, true);
        holdScales(false);
    } else if (press->target) {
        click(*press->target, event->position());
    } else {
        document().apply({.selection = Tag()});
    }
}

void Canvas::click(const Target& target, QPointF pixel) {
    const QPoint onScreen = mapToGlobal(pixel.toPoint());
    if (target.affordance.isMenu)
        showMenu(target, onScreen);
    else if (target.affordance.isBlank)
        typeOver(target);
    else if (!offerConvention(target.spot.tag.kind, onScreen))
        perform(target, {.tag = target.spot.tag, .trail = {inUnits(target.spot, pixel, target.spot.origin)}});
}

bool Canvas::offerConvention(const std::string& key, QPoint onScreen) {
    const std::shared_ptr<Setup> setup = document().lesson().setup->copy();
    for (const Lab::ViewOption& option : setup->lab().viewOptions) {
        if (option.key != key)
            continue;
        if (const auto index = chooseAmong(option.alternatives, chosenIndex(document().view(), option), onScreen, this))
            document().chooseOption(option, *index);
        return true;
    }
    for (const Field& field : setup->fields()) {
        if (field.key != key || field.alternatives.empty())
            continue;
        if (const auto index = chooseAmong(field.alternatives, std::get<Choice>(field.get()).index, onScreen, this))
            document().edit(withValue(*setup, key, Choice{*index}), "change " + qs(field.label).toLower());
        return true;
    }
    return false;
}

void Canvas::mouseDoubleClickEvent(QMouseEvent* event) {
    if (const auto target = targetAt(event->position()); target && target->affordance.typed)
        typeOver(*target);
    else
        mousePressEvent(event);
}

void Canvas::typeOver(const Target& target) {
    auto* box = new QLineEdit(qs(target.affordance.typed.value_or("")), this);
    QFont large = box->font();
    large.setPixelSize(18);
    box->setFont(large);
    box->setAlignment(Qt::AlignCenter);
    QRect place(0, 0, 130, 34);
    place.moveCenter(target.spot.rect.center().toPoint());
    place.moveLeft(limited(place.left(), 0, width() - place.width()));
    box->setGeometry(place);
    box->selectAll();
    box->show();
    box->setFocus();
    const auto close = [this, box] {
        box->disconnect(this);
        box->hide();
        box->deleteLater();
        setFocus();
    };
    connect(new QShortcut(Qt::Key_Escape, box, nullptr, nullptr, Qt::WidgetShortcut), &QShortcut::activated, this,
            close);
    connect(qApp, &QApplication::focusChanged, box, [box](QWidget* old) {
        if (old == box)
            Q_EMIT box->editingFinished();
    });
    connect(box, &QLineEdit::editingFinished, this, [=, this] {
        close();
        if (box->isModified())
            perform(target, {.kind = Kind::type, .tag = target.spot.tag, .text = box->text().toStdString()});
    });
}

void Canvas::wheelEvent(QWheelEvent* event) {
    const QPointF notches = QPointF(event->angleDelta()) / QWheelEvent::DefaultDeltasPerStep;
    const bool sideways = std::abs(notches.x()) > std::abs(notches.y());
    if (!sideways && !event->modifiers().testFlag(Qt::ShiftModifier))
        zoom(std::pow(zoomPerNotch, notches.y()), event->position());
    else if (const auto zone = zoneAt(event->position()); zone && document().view().viewport.width > 0)
        setViewport(panned(*zone, {(sideways ? notches.x() : notches.y()) * zone->rect.width() / 10, 0}));
}

void Canvas::contextMenuEvent(QContextMenuEvent* event) {
    if (const auto target = event->reason() == QContextMenuEvent::Keyboard ? markedTarget() : targetAt(event->pos()))
        showMenu(*target, event->reason() == QContextMenuEvent::Keyboard
                              ? mapToGlobal(target->spot.rect.center().toPoint())
                              : event->globalPos());
}

void Canvas::showMenu(const Target& target, QPoint onScreen) {
    const Affordance& can = target.affordance;
    QMenu menu(this);
    if (can.typed)
        menu.addAction("Type over it…", this, [&] { typeOver(target); });
    for (const Offer& offer : can.offers)
        menu.addAction(literal(offer.label), this, [&] { perform(target, {Kind::click, offer.tag}); });
    if (!can.removal.empty())
        menu.addAction(literal(can.removal), this, [&] { perform(target, {Kind::remove, target.spot.tag}); });
    if (!menu.isEmpty())
        menu.exec(onScreen);
}

void Canvas::leaveEvent(QEvent* /*event*/) {
    setGlow({});
}

bool Canvas::event(QEvent* event) {
    // The marker takes its keys before the steps and the focus chain can.
    if (auto* key = dynamic_cast<QKeyEvent*>(event);
        key != nullptr && event->type() != QEvent::KeyRelease && takesKey(*key)) {
        event->accept();
        if (event->type() == QEvent::KeyPress)
            keyPressEvent(key);
        return true;
    }
    if (event->type() != QEvent::ToolTip)
        return Stage::event(event);
    const auto* help = dynamic_cast<QHelpEvent*>(event);
    const auto target = targetAt(help->pos());
    if (target && !target->affordance.tip.empty() && !isPresenting() && !document().view().covered)
        QToolTip::showText(help->globalPos(),
                           "<p style='white-space:pre'>" + qs(target->affordance.tip).toHtmlEscaped(), this,
                           target->spot.rect.toAlignedRect());
    else
        QToolTip::hideText();
    return true;
}

void Canvas::paintEvent(QPaintEvent* event) {
    if (blanked_) {
        QPainter(this).fillRect(rect(), Qt::black);
        return;
    }
    Stage::paintEvent(event);
    const Theme& theme = Look::get().theme();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    if (press_ && press_->dragging && press_->grip() == Grip::link) {
        painter.setPen(QPen(theme[Ink::transition], 2.5, Qt::DashLine, Qt::RoundCap));
        painter.drawLine(press_->from, press_->to);
    }
    if (const auto target = markedTarget()) {
        painter.setPen(QPen(theme[Ink::text], 2, Qt::DotLine));
        painter.drawRoundedRect(target->spot.rect.adjusted(-2, -2, 2, 2), 4, 4);
    }
    if (pointer_ && halo_ && isPresenting()) {
        painter.setPen(QPen(QColor(255, 40, 40, 200), 3));
        painter.setBrush(QColor(255, 220, 0, 70));
        painter.drawEllipse(*pointer_, height() / 22.0, height() / 22.0);
    }
}

} // namespace trellis
