#include "ui/draw/explore.h"
#include "ui/editors/field_editor.h"
#include "ui/shell/canvas.h"

#include <QKeyEvent>

/// The canvas by keyboard: Enter puts a marker on the figure, and the keys then do to it what the mouse can.
namespace trellis {
namespace {

constexpr double nudgePixels = 8;

QPoint directionOf(int key) {
    return {(key == Qt::Key_Right ? 1 : 0) - (key == Qt::Key_Left ? 1 : 0),
            (key == Qt::Key_Down ? 1 : 0) - (key == Qt::Key_Up ? 1 : 0)};
}

} // namespace

bool Canvas::takesKey(const QKeyEvent& event) const {
    return marked_ && !event.modifiers().testFlag(Qt::ControlModifier) &&
           (!directionOf(event.key()).isNull() || event.key() == Qt::Key_Tab || event.key() == Qt::Key_Backtab);
}

std::optional<Canvas::Target> Canvas::markedTarget() {
    if (!marked_ || !shownRun())
        return std::nullopt;
    // The figure may have been drawn anew since, with the marked thing elsewhere or gone.
    const QPointF place = marked_->rect.center();
    std::optional<Hotspot> spot = thingAt(drawing(), place);
    if (!spot || spot->tag != marked_->tag) {
        spot.reset();
        for (const Hotspot& each : drawing().hotspots)
            if (each.tag == marked_->tag && (!spot || (each.rect.center() - place).manhattanLength() <
                                                          (spot->rect.center() - place).manhattanLength()))
                spot = each;
    }
    marked_ = spot ? spot : thingNear(drawing(), place);
    return marked_ ? std::optional(targetOf(*marked_)) : std::nullopt;
}

void Canvas::mark(const std::optional<Hotspot>& thing) {
    marked_ = thing;
    nudged_ = {};
    const auto target = markedTarget();
    setGlow(target ? std::vector{target->affordance.lights} : std::vector<Tag>());
    setAccessibleName(target ? qs(target->spot.tag.kind) + ' ' + wordsOn(drawing(), target->spot) + ". " +
                                   qs(target->affordance.tip)
                             : "Figure");
    update();
}

void Canvas::nudge(const Target& target, QPoint direction) {
    // As in one drag, each nudge is measured from where the first began, so that small ones add up.
    if (!nudged_)
        nudged_ = Press{
            .from = target.spot.rect.center(), .to = target.spot.rect.center(), .target = target, .dragging = true};
    nudged_->to += nudgePixels * QPointF(direction);
    drag(*nudged_);
}

bool Canvas::useKey(const QKeyEvent& event) {
    const bool enters = event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter;
    const auto target = markedTarget();
    if (!target) {
        const auto focus =
            std::ranges::find_if(drawing().items, [](const Item& item) { return item.part.kind.ends_with("focus"); });
        if (enters)
            mark(thingNear(drawing(), focus != drawing().items.end() ? focus->bounds().center() : rect().center()));
        return enters;
    }
    const Affordance& can = target->affordance;
    const QPoint direction = directionOf(event.key());
    const bool shifted = event.modifiers().testFlag(Qt::ShiftModifier);
    if (!direction.isNull() && shifted && can.grip != Affordance::Grip::none && can.grip != Affordance::Grip::link)
        nudge(*target, direction);
    else if (!direction.isNull())
        mark(thingBeyond(drawing(), target->spot, direction).value_or(target->spot));
    else if (event.key() == Qt::Key_Tab || event.key() == Qt::Key_Backtab)
        mark(thingAfter(drawing(), target->spot, event.key() == Qt::Key_Tab));
    else if (enters)
        click(*target, target->spot.rect.center());
    else if (event.key() == Qt::Key_F2 && can.typed)
        typeOver(*target);
    else if (event.key() == Qt::Key_Escape)
        mark({});
    else
        return false;
    return true;
}

void Canvas::keyPressEvent(QKeyEvent* event) {
    finishMotion();
    if (useKey(*event))
        return;
    const auto target = marked_ ? markedTarget() : targetAt(mapFromGlobal(QCursor::pos()));
    if (event->key() == Qt::Key_Escape && document().view().selection)
        document().apply({.selection = Tag()});
    else if (event->key() == Qt::Key_Delete && target && !target->affordance.removal.empty())
        perform(*target, {Gesture::Kind::remove, target->spot.tag});
    else
        Stage::keyPressEvent(event);
}

} // namespace trellis
