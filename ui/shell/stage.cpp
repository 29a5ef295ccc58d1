#include "ui/shell/stage.h"

#include "ui/draw/blend.h"
#include "ui/draw/paint.h"
#include "ui/lesson/cover.h"
#include "ui/shell/look.h"

#include <QPainter>
#include <QPushButton>
#include <QTimer>

namespace trellis {
namespace {

constexpr int progressMilliseconds = 150;

} // namespace

Stage::Stage(Document& document, QWidget* parent)
    : QWidget(parent), document_(document), progressClock_(new QTimer(this)), stop_(new QPushButton(this)) {
    stop_->hide();
    stop_->setFocusPolicy(Qt::TabFocus);
    connect(stop_, &QPushButton::clicked, &document.solver(), &Solver::toggle);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMinimumSize(480, 320);
    motion_.setStartValue(0.0);
    motion_.setEndValue(1.0);

    connect(&motion_, &QVariantAnimation::valueChanged, this, qOverload<>(&QWidget::update));
    progressClock_->setInterval(progressMilliseconds);
    connect(progressClock_, &QTimer::timeout, this, [this] {
        if (document_.isSolved())
            progressClock_->stop();
        const Solver& solver = document_.solver();
        stop_->setText(solver.isStopped() ? "Stopped. Go on" : "Working… Stop (Esc)");
        stop_->adjustSize();
        stop_->move(width() - stop_->width() - 8, height() - stop_->height() - 2);
        stop_->setVisible(solver.isSlow() || solver.isStopped());
        update();
    });
    for (const auto signal : {&Document::opened, &Document::edited})
        connect(&document, signal, progressClock_, qOverload<>(&QTimer::start));
    for (const auto signal : {&Document::opened, &Document::solved, &Document::viewChanged})
        connect(&document, signal, this, &Stage::invalidate);
    connect(&Look::get(), &Look::changed, this, &Stage::invalidate);
}

void Stage::setPresenting(bool on, std::function<std::string(const Timeline&, Step)> position) {
    presenting_ = on;
    position_ = std::move(position);
    invalidate();
}

void Stage::invalidate() {
    stale_ = true;
    update();
}

const Drawing& Stage::drawing() {
    if (stale_)
        layOut();
    return drawing_;
}

const RunRef& Stage::shownRun() {
    drawing();
    return run_;
}

void Stage::layOut() {
    // In class, one slide stays until the next is ready.
    if (presenting_ && run_ && !document_.run())
        return;
    const View& view = document_.view();
    const bool stepped = run_ == document_.run() && (view.cursor != view_.cursor || view.covered != view_.covered);
    const bool moves =
        run_ == document_.run() && view.viewport == view_.viewport && view != view_ && drawing_.size == size();
    const bool wasSlow = frame_.movesSlowly;
    motion_.stop();
    before_ = std::move(drawing_);
    stillIsStale_ = true;
    frame_ = document_.run() ? frameOf(*document_.run(), view) : Frame();
    run_ = document_.run();
    DrawOptions options{
        .magnification = Look::get().zoom() * (presenting_ ? presentMagnification : 1), .offers = true, .held = held_};
    if (presenting_ && run_)
        options.position = position_(run_->timeline(), run_->timeline().stepOf(view.cursor));
    // A class is not told the end before it has got there, unless the point is what an edit does to it.
    if (presenting_ && frame_.resultIsAhead && !document_.isModified())
        frame_.result = {};
    const auto drawn = [&] {
        options.viewport = view.viewport;
        return draw(frame_, size(), Look::get().theme(), options);
    };
    drawing_ = drawn();
    if (const auto onFocus = stepped ? viewportOnFocus() : std::nullopt) {
        setViewport(*onFocus);
        drawing_ = drawn();
    }
    view_ = view;
    stale_ = false;
    setAccessibleDescription(
        QString::fromStdString(frame_.title.plain() + ". " + frame_.formula.plain() + ". " + frame_.sentence.plain()));
    if (moves && isVisible() && isLight(before_) && isLight(drawing_)) {
        const Motion motion = motionOf(stepped && frame_.movesSlowly && wasSlow);
        motion_.setEasingCurve(motion.easing);
        motion_.setDuration(std::min(motion.milliseconds, longestMotion_));
        motion_.start();
    }
}

std::optional<Viewport> Stage::viewportOnFocus() const {
    if (!frame_.focus || drawing_.zones.empty() || document_.view().viewport.width == 0)
        return std::nullopt;
    const Zone& zone = drawing_.zones.front();
    const auto [x, y] = *frame_.focus;
    const auto shows = [](Range range, double at) {
        return at - 0.49 >= std::min(range.low, range.high) && at + 0.49 <= std::max(range.low, range.high);
    };
    if (shows(zone.columns, x) && shows(zone.rows, y))
        return std::nullopt;
    return Viewport{shows(zone.columns, x) ? zone.columns.low : std::round(x - zone.columns.size() / 2),
                    zone.columns.size(), y, 0.5};
}

void Stage::finishMotion() {
    drawing();
    motion_.stop();
    update();
}

std::optional<Zone> Stage::zoneAt(QPointF pixel) {
    const std::vector<Zone>& zones = drawing().zones;
    if (zones.empty())
        return std::nullopt;
    return std::ranges::min(zones, {}, [&](const Zone& zone) {
        return zone.rect.contains(pixel) ? 0 : QLineF(zone.rect.center(), pixel).length();
    });
}

void Stage::zoom(double factor, std::optional<QPointF> pixel) {
    const auto zone = zoneAt(pixel.value_or(QPointF()));
    if (!zone)
        return;
    Point fraction{0.5, 0.5};
    if (pixel)
        fraction = {std::clamp((pixel->x() - zone->rect.left()) / zone->rect.width(), 0.0, 1.0),
                    std::clamp((pixel->y() - zone->rect.top()) / zone->rect.height(), 0.0, 1.0)};
    Point anchor{zone->columns.low + fraction.x * zone->columns.size(),
                 zone->rows.low + fraction.y * zone->rows.size()};
    if (!pixel && frame_.focus)
        anchor = *frame_.focus;
    const double width = std::max(zone->columns.size() / factor, zone->fewestColumns);
    setViewport(width >= zone->allColumns ? Viewport()
                                          : Viewport{anchor.x - fraction.x * width, width, anchor.y, fraction.y});
}

void Stage::setViewport(const Viewport& viewport) {
    View view = document_.view();
    view.viewport = viewport;
    document_.setView(std::move(view));
}

void Stage::setGlow(std::vector<Tag> tags) {
    std::erase(tags, Tag());
    if (std::exchange(glow_, tags) != tags)
        update();
}

void Stage::holdScales(bool hold) {
    held_ = hold ? drawing().scales : Scales();
    if (!hold)
        invalidate();
}

void Stage::resizeEvent(QResizeEvent* /*event*/) {
    stale_ = true;
}

void Stage::paintEvent(QPaintEvent* /*event*/) {
    drawing();
    QPainter painter(this);
    if (motion_.state() == QAbstractAnimation::Running) {
        painter.fillRect(rect(), drawing_.paper);
        paint(blend(before_, drawing_, motion_.currentValue().toDouble()), painter, Medium::screen);
        return;
    }
    if (still_.size() != size() * devicePixelRatio()) {
        still_ = QImage(size() * devicePixelRatio(), QImage::Format_RGB32);
        still_.setDevicePixelRatio(devicePixelRatio());
        stillIsStale_ = true;
    }
    if (std::exchange(stillIsStale_, false)) {
        still_.fill(drawing_.paper);
        QPainter stillPainter(&still_);
        paint(drawing_, stillPainter, Medium::screen);
    }
    painter.drawImage(0, 0, still_);
    // Tinting the paper alone leaves the ink as it is, so the glow seems to lie beneath it.
    const bool dark = drawing_.paper.lightness() < 128;
    painter.setCompositionMode(dark ? QPainter::CompositionMode_Lighten : QPainter::CompositionMode_Darken);
    for (const Tag& tag : glow_)
        paintGlow(drawing_, tag, QColor(dark ? 0x5A4C12 : 0xFFEFA8), painter);
    painter.setCompositionMode(QPainter::CompositionMode_SourceOver);
    paintProgress(painter);
}

void Stage::paintProgress(QPainter& painter) const {
    if (document_.isOpen() && !document_.isSolved())
        painter.fillRect(QRectF(0, 0, width() * document_.progress(), 3), Look::get().theme()[Ink::transition]);
}

} // namespace trellis
