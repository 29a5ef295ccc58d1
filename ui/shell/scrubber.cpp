#include "ui/shell/scrubber.h"

#include "ui/draw/theme.h"
#include "ui/shell/look.h"

#include <QMouseEvent>
#include <QPainter>

namespace trellis {
namespace {

constexpr double knobRadius = 6;
constexpr double segmentGap = 4;

} // namespace

Scrubber::Scrubber(Stepper& stepper, QWidget* parent) : QWidget(parent), stepper_(stepper) {
    const auto fit = [this] { setMinimumSize(120, Look::get().scaled(34)); };
    fit();
    connect(&Look::get(), &Look::changed, this, fit);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    setCursor(Qt::PointingHandCursor);
    setAccessibleName("Steps");
}

std::vector<Scrubber::Segment> Scrubber::segments() const {
    std::vector<Segment> result;
    const Timeline* timeline = stepper_.timeline();
    if (timeline == nullptr)
        return result;
    const std::string& chapter = timeline->phases()[timeline->phaseAt(stepper_.step())].chapter;
    for (int k = 0; k < sizeOf(timeline->phases()); ++k) {
        const Phase& phase = timeline->phases()[k];
        if (phase.chapter != chapter)
            continue;
        if (result.empty() || result.back().title.toStdString() != phase.title)
            result.push_back({QString::fromStdString(phase.title), timeline->firstStep(k)});
        result.back().steps += phase.steps;
    }
    if (result.size() == 1 && result.front().steps == 1)
        return {};
    // Each has room for its title; what is left goes by the number of steps.
    double titles = 0;
    double steps = 0;
    for (Segment& segment : result) {
        titles += segment.width = fontMetrics().horizontalAdvance(segment.title) + 12;
        steps += static_cast<double>(segment.steps);
    }
    const double room = width() - 2 * knobRadius;
    double left = knobRadius;
    for (Segment& segment : result) {
        segment.left = left;
        segment.width = titles > room ? segment.width * room / titles
                                      : segment.width + (room - titles) * static_cast<double>(segment.steps) / steps;
        left += segment.width;
    }
    return result;
}

void Scrubber::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const Theme& theme = Look::get().theme();
    const Step step = stepper_.step();
    const double y = height() - knobRadius - 2;
    for (const Segment& segment : segments()) {
        const bool current = step >= segment.first && step < segment.first + segment.steps;
        const double done = std::clamp(
            (static_cast<double>(step - segment.first) + 0.5) / static_cast<double>(segment.steps), 0.0, 1.0);
        const QRectF bar(segment.left, y - 2, segment.width - segmentGap, 4);
        painter.setPen(theme[current ? Ink::text : Ink::muted]);
        painter.drawText(QRectF(bar.left(), 0, bar.width(), y - knobRadius), Qt::AlignHCenter | Qt::AlignBottom,
                         fontMetrics().elidedText(segment.title, Qt::ElideRight, qRound(bar.width())));
        painter.setPen(Qt::NoPen);
        painter.setBrush(theme.rule);
        painter.drawRoundedRect(bar, 2, 2);
        painter.setBrush(theme[Ink::text]);
        painter.drawRoundedRect(QRectF(bar.topLeft(), QSizeF(done * bar.width(), bar.height())), 2, 2);
        if (current)
            painter.drawEllipse(QPointF(bar.left() + done * bar.width(), y), knobRadius, knobRadius);
    }
}

void Scrubber::mousePressEvent(QMouseEvent* event) {
    mouseMoveEvent(event);
}

void Scrubber::mouseMoveEvent(QMouseEvent* event) {
    const std::vector<Segment> all = segments();
    for (const Segment& segment : all) {
        const double fraction = (event->position().x() - segment.left) / segment.width;
        if (fraction < 1 || &segment == &all.back()) {
            const auto within = static_cast<Step>(fraction * static_cast<double>(segment.steps));
            stepper_.goTo(segment.first + std::clamp<Step>(within, 0, segment.steps - 1));
            return;
        }
    }
}

} // namespace trellis
