#include "ui/lesson/lesson.h"

#include "core/formats/files.h"
#include "core/formats/number.h"
#include "ui/lesson/lesson_json.h"
#include "ui/lesson/playlist_file.h"

#include <QFileInfo>
#include <nlohmann/json.hpp>

namespace trellis {
namespace {

constexpr std::string_view formatName = "trellis-lab-lesson";

constexpr std::string_view exampleFolder = ":/examples/";

Lesson lessonFrom(const JsonNode& root, const Labs& labs, const std::string& path) {
    checkFormat(root, formatName);
    const auto view = root.find("view");
    return {root.textAt("title"), root.textAt("summary"), root.textAt("notes"), setupFrom(root, labs, folderOf(path)),
            view ? viewFrom(*view) : View()};
}

void addReadings(OpenedFiles& files, const std::string& path, const Labs& labs) {
    constexpr qint64 largest = 20'000'000;
    constexpr int previewLines = 3;
    constexpr std::array tables{"csv", "tsv", "txt", "dat"};
    if (std::ranges::count(tables, endingOf(path)) == 0 || QFileInfo(QString::fromStdString(path)).size() > largest)
        return;
    for (const Lab* lab : labs)
        if (auto reading = lab->alsoReads && lab != &files.lesson.setup->lab() ? lab->alsoReads(path) : std::nullopt)
            files.readings.push_back(std::move(*reading));
    for (const QString& line :
         QString::fromStdString(openingOf(path)).split(u'\n', Qt::SkipEmptyParts).mid(0, previewLines))
        files.preview += (files.preview.empty() ? "" : "  ⏎  ") + excerpt(line.simplified().toStdString());
}

bool startsAsLesson(const std::string& path) {
    return openingOf(path).find(formatName) < 200;
}

} // namespace

Result<Lesson> parseLesson(std::string_view text, const Labs& labs, const std::string& path) {
    return parseJson(text, [&](const JsonNode& root) { return lessonFrom(root, labs, path); });
}

Result<Lesson> readLessonFile(const std::string& path, const Labs& labs) {
    return parseFile(path, [&](const std::string& text) { return parseLesson(text, labs, path); });
}

std::string lessonText(const Lesson& lesson, const std::string& path) {

    return jsonText({{"format", formatName},
                     {"version", formatVersion},
                     {"lab", lesson.setup->lab().name},
                     {"title", lesson.title},
                     {"summary", lesson.summary},
                     {"notes", lesson.notes},
                     {"view", viewJson(lesson.view)},
                     {"setup", setupJson(*lesson.setup, folderOf(path))}});
}

std::vector<std::string> exampleNames() {
    std::vector<std::string> names;
    const std::string index = readText(fmt::format("{}index.txt", exampleFolder)).value_or("");
    for (const QString& name : QString::fromStdString(index).simplified().split(u' ', Qt::SkipEmptyParts))
        names.push_back(name.toStdString());
    return names;
}

std::string examplePath(const std::string& name) {
    return fmt::format("{}{}.{}", exampleFolder, name, lessonEnding);
}

bool isExamplePath(const std::string& path) {
    return path.starts_with(exampleFolder);
}

std::string resolveExample(const std::string& nameOrPath) {
    return !isFile(nameOrPath) && isFile(examplePath(nameOrPath)) ? examplePath(nameOrPath) : nameOrPath;
}

Result<OpenedFiles> openFiles(const std::vector<std::string>& paths, const Labs& labs, const Setup* current) {
    for (const std::string& path : paths)
        if (!QFileInfo::exists(QString::fromStdString(path)))
            return fail(path, "there is no such file or folder");
    const std::string& first = paths.front();
    if (isPlaylistFile(first))
        return readPlaylistFile(first, labs).map([&](Playlist playlist) {
            return OpenedFiles{.lessonPath = first, .playlist = std::move(playlist)};
        });
    // A lesson may have been saved, or mailed on, under any ending.
    const bool isLesson = endingOf(first) == lessonEnding || (paths.size() == 1 && startsAsLesson(first));
    if (isLesson)
        return readLessonFile(first, labs).map([&](Lesson lesson) {
            return OpenedFiles{std::move(lesson), false, first};
        });
    for (const Lab* lab : labs) {
        const auto opened = lab->open ? lab->open(paths, current) : std::nullopt;
        if (!opened)
            continue;
        TRELLIS_CHECK(*opened);
        const QFileInfo file(QString::fromStdString(first));
        const QString source = paths.size() > 2 ? file.absolutePath() : file.absoluteFilePath();
        const std::string title = source.section(u'/', -1, -1, QString::SectionSkipEmpty).toStdString();
        OpenedFiles files{
            {.title = title, .notes = (*opened)->notes, .setup = (*opened)->setup, .view = (*opened)->view},
            (*opened)->editsCurrent};
        if (paths.size() == 1 && !files.editsCurrent)
            addReadings(files, first, labs);
        return files;
    }
    return fail(first, "there is no lesson, model or series here");
}

} // namespace trellis
