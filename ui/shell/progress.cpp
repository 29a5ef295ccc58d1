#include "ui/shell/progress.h"

#include "core/formats/files.h"

#include <QDir>
#include <QStandardPaths>

namespace trellis {
namespace {

QDir progressFolder() {
    return {QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/progress"};
}

/// Empty where none is kept.
std::string progressPath(const Lesson& lesson, const std::string& origin) {
    return lesson.setup && lesson.setup->lab().resumed && isExamplePath(origin)
               ? fmt::format("{}/{}.{}", progressFolder().path().toStdString(), stemOf(origin), lessonEnding)
               : "";
}

} // namespace

Lesson withProgress(Lesson lesson, const std::string& origin, const Labs& labs) {
    const std::string path = progressPath(lesson, origin);
    const auto kept = path.empty() ? Lesson() : readLessonFile(path, labs);
    if (!kept || !kept->setup || &kept->setup->lab() != &lesson.setup->lab())
        return lesson;
    const Change resumed = kept->setup->lab().resumed(*kept->setup);
    lesson.setup = resumed.setup;
    lesson.view.cursor = resumed.cursor.value_or(lesson.view.cursor);
    return lesson;
}

Status keepProgress(Document& document) {
    const std::string path = progressPath(document.lesson(), document.origin());
    if (path.empty() || !document.isModified())
        return {};
    progressFolder().mkpath(".");
    TRELLIS_CHECK(writeFile(path, lessonText(document.lesson())));
    document.history().setClean();
    return {};
}

} // namespace trellis
