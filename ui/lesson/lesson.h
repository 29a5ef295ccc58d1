#pragma once

#include "ui/lesson/lab.h"

namespace trellis {

/// A setup, the place in it, and words for the student: what a `.trellis` file holds.
struct Lesson {
    std::string title;
    std::string summary; ///< a line for the gallery
    std::string notes;   ///< what to try
    SetupRef setup;
    View view;
};

/// A view to show in class, and how far to step on from it before the next.
struct Slide {
    Lesson lesson;
    std::optional<Cursor> until;
};

struct Playlist {
    std::string title;
    std::vector<Slide> slides;
};

/// Of playlists too.
constexpr std::string_view lessonEnding = "trellis";

/// `path` is where the file lies, or is to lie: it refers to folders from there.
Result<Lesson> parseLesson(std::string_view text, const Labs& labs, const std::string& path = {});
Result<Lesson> readLessonFile(const std::string& path, const Labs& labs);
std::string lessonText(const Lesson& lesson, const std::string& path = {});

/// The bundled lessons' names, in teaching order.
std::vector<std::string> exampleNames();
/// Where readLessonFile() finds a bundled lesson.
std::string examplePath(const std::string& name);
bool isExamplePath(const std::string& path);
/// A bundled lesson's path for its name, unless a file has that name.
std::string resolveExample(const std::string& nameOrPath);

/// What opening some files came to.
struct OpenedFiles {
    Lesson lesson;
    bool editsCurrent = false;
    std::string lessonPath;           ///< if they were a saved lesson or playlist
    std::optional<Playlist> playlist; ///< in place of the lesson
    /// Where a lone table's meaning is open: its first lines, and what else it may be.
    std::string preview;
    std::vector<Reading> readings;
};

/// Opens a lesson file, or gives models and data to the first lab that takes them.
Result<OpenedFiles> openFiles(const std::vector<std::string>& paths, const Labs& labs, const Setup* current);

} // namespace trellis
