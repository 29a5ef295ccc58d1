#include "ui/shell/lecture.h"

#include "core/formats/files.h"
#include "core/limits.h"
#include "ui/lesson/playlist_file.h"

namespace trellis {

namespace {

std::string draftTitle(const Playlist& playlist) {
    return "Playlist: " + (playlist.title.empty() ? counted(sizeOf(playlist.slides), "slide") : playlist.title);
}

} // namespace

/// Exchanges the playlist with the one that it holds.
class Lecture::Edit : public QUndoCommand {
public:
    Edit(Lecture& lecture, Playlist other, int current, const QString& label, bool continues)
        : QUndoCommand(label), lecture_(lecture), other_(std::move(other)), current_(current), continues_(continues) {}

    void undo() override { redo(); }
    void redo() override {
        std::swap(lecture_.playlist_, other_);
        std::swap(lecture_.current_, current_);
        lecture_.modified_ = true;
        lecture_.pause_.start();
        Q_EMIT lecture_.changed();
    }
    [[nodiscard]] int id() const override { return continues_ ? 2 : -1; }
    bool mergeWith(const QUndoCommand* next) override { return dynamic_cast<const Edit&>(*next).current_ == current_; }

private:
    Lecture& lecture_;
    Playlist other_;
    int current_;
    bool continues_;
};

Lecture::Lecture(Document& document, Stepper& stepper, Drafts& drafts, std::function<bool(Lesson)> show)
    : document_(document), stepper_(stepper), drafts_(drafts), show_(std::move(show)), draft_(Drafts::freshPath()) {
    pause_.setSingleShot(true);
    pause_.setInterval(300);
    connect(&pause_, &QTimer::timeout, this, [this] {
        if (!playlist_.slides.empty())
            drafts_.keepSoon(draft_, draftTitle(playlist_), origin_,
                             [playlist = playlist_] { return playlistText(playlist); });
    });
    connect(&document, &Document::opened, this, [this] {
        onShow_ = false;
        Q_EMIT changed();
    });
}

void Lecture::open(Playlist playlist, std::string origin, const QString& draft) {
    history_.clear();
    playlist_ = std::move(playlist);
    origin_ = std::move(origin);
    modified_ = !draft.isEmpty();
    draft_ = modified_ ? draft : Drafts::freshPath();
    current_ = -1;
    onShow_ = false;
    goTo(0);
    Q_EMIT changed();
}

Status Lecture::saveAs(const std::string& path) {
    TRELLIS_CHECK(writeFile(path, playlistText(playlist_, path)));
    origin_ = path;
    modified_ = false;
    pause_.stop();
    drafts_.discard(draft_);
    Q_EMIT changed();
    return {};
}

Status Lecture::flush() {
    pause_.stop();
    if (modified_ && !playlist_.slides.empty())
        return drafts_.keepNow(draft_, draftTitle(playlist_), origin_, [this] { return playlistText(playlist_); });
    drafts_.discard(draft_);
    return {};
}

void Lecture::goTo(int slide, bool toItsEnd) {
    if (slide < 0 || slide >= slides())
        return;
    if (inClass_ && onShow_ && current_ >= 0)
        triedInClass_[playlist_.slides[current_].lesson.setup] = document_.lesson().setup;
    Lesson lesson = playlist_.slides[slide].lesson;
    if (const auto tried = triedInClass_.find(lesson.setup); tried != triedInClass_.end())
        lesson.setup = tried->second;
    if (toItsEnd)
        lesson.view.cursor = playlist_.slides[slide].until.value_or(lesson.view.cursor);
    if (!show_(std::move(lesson)))
        return;
    current_ = slide;
    onShow_ = true;
    Q_EMIT changed();
}

bool Lecture::turnAtEnd(bool forwards) {
    if (!onShow_ || current_ < 0)
        return false;
    const Slide& slide = playlist_.slides[current_];
    if (const Timeline* timeline = stepper_.timeline()) {
        const Cursor& first = slide.lesson.view.cursor;
        if (forwards ? stepper_.step() < timeline->stepOf(slide.until.value_or(first))
                     : stepper_.step() > timeline->stepOf(first))
            return false;
    }
    goTo(current_ + (forwards ? 1 : -1), !forwards);
    return true;
}

std::string Lecture::positionAt(const Timeline& timeline, Step step) const {
    if (!onShow_ || current_ < 0)
        return "Step " + grouped(step + 1) + " / " + grouped(timeline.steps());
    const auto& [lesson, until] = playlist_.slides[current_];
    const Step first = timeline.stepOf(lesson.view.cursor);
    const Step last = timeline.stepOf(until.value_or(lesson.view.cursor));
    return fmt::format("Slide {} / {}", current_ + 1, slides()) +
           (last > first && step >= first && step <= last
                ? "   ·   step " + grouped(step - first + 1) + " / " + grouped(last - first + 1)
                : "");
}

void Lecture::setInClass(bool on) {
    inClass_ = on;
    triedInClass_.clear();
}

void Lecture::takeEdits() {
    if (!onShow_ || current_ < 0 || playlist_.slides[current_].lesson.setup == document_.lesson().setup)
        return;
    Playlist playlist = playlist_;
    playlist.slides[current_].lesson.setup = document_.lesson().setup;
    edit(std::move(playlist), current_, "edit a slide");
}

void Lecture::edit(Playlist playlist, int current, const QString& label, bool continues) {
    history_.push(new Edit(*this, std::move(playlist), current, label, continues));
}

Slide Lecture::slideOfView() const {
    Slide slide{document_.lesson()};
    slide.lesson.view.covered = false;
    if (const Timeline* timeline = stepper_.timeline())
        slide.lesson.view.cursor = timeline->cursorAt(stepper_.step());
    return slide;
}

void Lecture::addView() {
    if (slides() == limits::slides) {
        Q_EMIT failed({"", fmt::format("A playlist may have {} slides at most.", limits::slides)});
        return;
    }
    Playlist playlist = playlist_;
    Slide slide = slideOfView();
    slide.lesson.notes.clear();
    if (document_.run())
        slide.lesson.title = document_.run()->show(slide.lesson.view).title.plain();
    if (std::ranges::any_of(playlist.slides,
                            [&](const Slide& other) { return other.lesson.title == slide.lesson.title; }))
        slide.lesson.title += ", step " + grouped(stepper_.step() + 1);
    playlist.slides.insert(playlist.slides.begin() + (current_ + 1), std::move(slide));
    onShow_ = true;
    edit(std::move(playlist), current_ + 1, "add a slide");
}

void Lecture::replaceWithView() {
    Playlist playlist = playlist_;
    Slide& slide = playlist.slides.at(current_);
    slide.until = onShow_ ? slide.until : std::nullopt;
    slide.lesson.setup = document_.lesson().setup;
    slide.lesson.view = slideOfView().lesson.view;
    onShow_ = true;
    edit(std::move(playlist), current_, "replace a slide");
}

void Lecture::endHere() {
    Playlist playlist = playlist_;
    Slide& slide = playlist.slides.at(current_);
    const bool isLater =
        stepper_.timeline() != nullptr && stepper_.step() > stepper_.timeline()->stepOf(slide.lesson.view.cursor);
    slide.until = isLater ? std::optional(slideOfView().lesson.view.cursor) : std::nullopt;
    edit(std::move(playlist), current_, "set a slide's last step");
}

void Lecture::remove() {
    Playlist playlist = playlist_;
    playlist.slides.erase(playlist.slides.begin() + current_);
    onShow_ = false;
    edit(std::move(playlist), std::min(current_, slides() - 2), "remove a slide");
}

void Lecture::move(int from, int to) {
    if (std::min(from, to) < 0 || std::max(from, to) >= slides() || from == to)
        return;
    Playlist playlist = playlist_;
    playlist.slides.erase(playlist.slides.begin() + from);
    playlist.slides.insert(playlist.slides.begin() + to, playlist_.slides[from]);
    onShow_ = onShow_ && from == current_;
    edit(std::move(playlist), to, "move a slide");
}

void Lecture::setWords(const std::string& playlistTitle, const std::string& slideTitle, const std::string& notes) {
    Playlist playlist = playlist_;
    playlist.title = playlistTitle;
    if (current_ >= 0) {
        playlist.slides[current_].lesson.title = slideTitle;
        playlist.slides[current_].lesson.notes = notes;
    }
    edit(std::move(playlist), current_, "edit the words", true);
}

} // namespace trellis
