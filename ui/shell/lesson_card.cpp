#include "ui/shell/lesson_card.h"

#include "ui/editors/field_editor.h"

#include "ui/editors/background.h"
#include "ui/export/painted.h"
#include "ui/shell/look.h"

#include <QCoreApplication>
#include <QKeyEvent>
#include <QPainter>

namespace trellis {
namespace {

constexpr int padding = 12;
constexpr int wordsHeight = 72;
/// Smaller than a slide, so that its type survives being shrunk.
constexpr QSizeF thumbnailLayout{960, 440};

/// Apart from the global one, so that a lesson that is chosen never queues behind thumbnails.
QThreadPool& thumbnailPool() {
    static auto* pool = new QThreadPool(QCoreApplication::instance());
    return *pool;
}

QSize thumbnailSize(int cardWidth) {
    const int width = cardWidth - 2 * padding;
    return {width, qRound(width * thumbnailLayout.height() / thumbnailLayout.width())};
}

} // namespace

LessonCard::LessonCard(const std::string& path, const Labs& labs, QWidget* parent) : QAbstractButton(parent) {
    setCursor(Qt::PointingHandCursor);
    setAttribute(Qt::WA_Hover);
    connect(&Look::get(), &Look::changed, this, [this] { thumbnail_ = {}; });
    inBackground(
        this, [path, labs] { return readLessonFile(path, labs).value_or(Lesson()); },
        [this](const Lesson& lesson) {
            solved_.lesson = lesson;
            setText(literal(lesson.title));
            setAccessibleDescription(qs(lesson.summary));
            Q_EMIT described();
            update();
        },
        &thumbnailPool());
}

LessonCard::~LessonCard() {
    stop_.request_stop();
}

void LessonCard::solve() {
    inBackground(
        this,
        [setup = solved_.lesson.setup, job = Job{.stop = stop_.get_token(), .threads = 1}] {
            return job.stop.stop_requested() ? nullptr : setup->solve(nullptr, job);
        },
        [this](const RunRef& run) {
            solved_.run = run;
            update();
        },
        &thumbnailPool());
}

bool LessonCard::matches(const QString& query) const {
    const Lesson& lesson = solved_.lesson;
    const QString words =
        qs(fmt::format("{} {} {} {}", lesson.title, lesson.summary, lesson.notes,
                       lesson.setup ? lesson.setup->lab().name + ' ' + lesson.setup->lab().summary : "")) +
        ' ' + objectName();
    return std::ranges::all_of(query.split(u' ', Qt::SkipEmptyParts),
                               [&](const QString& word) { return words.contains(word, Qt::CaseInsensitive); });
}

void LessonCard::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        click();
    else
        QAbstractButton::keyPressEvent(event);
}

int LessonCard::heightAt(int width) {
    return thumbnailSize(width).height() + 2 * padding + Look::get().scaled(wordsHeight);
}

void LessonCard::paintEvent(QPaintEvent* /*event*/) {
    // Only a card that comes into view is solved.
    if (solved_.lesson.setup && !std::exchange(isWanted_, true))
        solve();
    const Theme& theme = Look::get().theme();
    const QRect picture(QPoint(padding, padding), thumbnailSize(width()));
    if (solved_.run && thumbnail_.width() != qRound(2 * picture.width() * devicePixelRatio())) {
        const Drawing drawing =
            draw(withPanels(solved_.run->show(solved_.lesson.view), {.without = {"title", "formula", "conventions"}}),
                 thumbnailLayout, theme);
        thumbnail_ = renderImage(drawing, {{0, 0}, thumbnailLayout},
                                 2 * picture.width() * devicePixelRatio() / thumbnailLayout.width());
    }
    QPainter painter(this);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    const bool lit = underMouse() || hasFocus();
    painter.setPen(QPen(lit ? theme[Ink::transition] : theme.rule, lit ? 2 : 1));
    painter.setBrush(theme.paper);
    painter.drawRoundedRect(QRectF(rect()).adjusted(1.5, 1.5, -1.5, -1.5), 9, 9);
    painter.drawImage(picture, thumbnail_);

    const QRect words(padding + 2, picture.bottom() + 10, picture.width() - 4, Look::get().scaled(wordsHeight));
    painter.setPen(theme[Ink::muted]);
    painter.drawText(words.adjusted(0, Look::get().scaled(25), 0, 0), Qt::TextWordWrap, qs(solved_.lesson.summary));
    QFont heading = font();
    heading.setPixelSize(Look::get().scaled(17));
    heading.setBold(true);
    painter.setFont(heading);
    painter.setPen(theme[Ink::text]);
    painter.drawText(words, 0,
                     painter.fontMetrics().elidedText(qs(solved_.lesson.title), Qt::ElideRight, words.width()));
}

} // namespace trellis
