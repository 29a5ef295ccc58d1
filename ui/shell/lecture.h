#pragma once

#include "ui/shell/drafts.h"
#include "ui/shell/stepper.h"

namespace trellis {

/// The playlist in hand, and the slide of it that is on show. Like a lesson, it has a draft until it is saved.
class Lecture : public QObject {
    Q_OBJECT

public:
    /// `show` puts a lesson in the document, and says whether it could.
    Lecture(Document& document, Stepper& stepper, Drafts& drafts, std::function<bool(Lesson)> show);

    [[nodiscard]] const Playlist& playlist() const { return playlist_; }
    [[nodiscard]] int slides() const { return sizeOf(playlist_.slides); }
    /// The slide last shown or added, or −1.
    [[nodiscard]] int current() const { return current_; }
    /// Whether the document still holds that slide's lesson, edited or not.
    [[nodiscard]] bool isOnShow() const { return onShow_; }
    [[nodiscard]] bool isModified() const { return modified_; }
    [[nodiscard]] const std::string& origin() const { return origin_; }
    QUndoStack& history() { return history_; }

    /// With a `draft`, the playlist was read from that and goes on being kept there.
    void open(Playlist playlist, std::string origin, const QString& draft = {});
    Status saveAs(const std::string& path);
    /// Writes the draft now, if one is due.
    Status flush();
    void goTo(int slide, bool toItsEnd = false);
    /// Turns to the next or the last slide if the present one has no step left that way, and says whether it had none.
    bool turnAtEnd(bool forwards);

    /// Which slide, and how far through its steps.
    [[nodiscard]] std::string positionAt(const Timeline& timeline, Step step) const;
    /// In class, an edit holds for every slide of the same lesson, though the playlist stays as it is.
    void setInClass(bool on);

    /// Puts the document's edits into the slide on show.
    void takeEdits();
    /// After the current slide.
    void addView();
    void replaceWithView();
    /// Makes the current slide run on to the step on show.
    void endHere();
    void remove();
    void move(int from, int to);
    void setWords(const std::string& playlistTitle, const std::string& slideTitle, const std::string& notes);

Q_SIGNALS:
    void changed();
    void failed(const trellis::Problem& problem);

private:
    class Edit;
    void edit(Playlist playlist, int current, const QString& label, bool continues = false);
    [[nodiscard]] Slide slideOfView() const;

    Document& document_;
    Stepper& stepper_;
    Drafts& drafts_;
    std::function<bool(Lesson)> show_;
    Playlist playlist_;
    std::string origin_;
    int current_ = -1;
    bool onShow_ = false;
    bool modified_ = false;
    bool inClass_ = false;
    std::map<SetupRef, SetupRef> triedInClass_;
    QString draft_;
    QTimer pause_;
    QUndoStack history_;
};

} // namespace trellis
