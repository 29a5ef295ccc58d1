#include "ui/lesson/lesson.h"

#include "core/formats/files.h"

#include <QFileInfo>
#include <nlohmann/json.hpp>

namespace trellis {
namespace {

constexpr std::string_view formatName = "trellis-lab-lesson";
constexpr int formatVersion = 1;
constexpr std::string_view exampleFolder = ":/examples/";

Json viewJson(const View& view) {
    Json json = Json::object();
    if (const Cursor& at = view.cursor; !at.phase.empty())
        json["cursor"] = {{"phase", at.phase}, {"part", at.part + 1}, {"column", at.column + 1}, {"row", at.row + 1}};
    if (!view.options.empty())
        json["options"] = view.options;
    if (const Viewport& port = view.viewport; port.width > 0)
        json["viewport"] = {port.left, port.width, port.anchorRow, port.anchorFraction};
    if (const Tag& tag = view.selection)
        json["selection"] = {{"kind", tag.kind}, {"at", {tag.a + 1, tag.b + 1, tag.c + 1, tag.d + 1}}};
    return json;
}

std::vector<JsonNode> exactly(int count, const JsonNode& list) {
    std::vector<JsonNode> items = list.items("value");
    if (sizeOf(items) != count)
        list.refuse(fmt::format("expected {} values", count));
    return items;
}

View viewFrom(const JsonNode& node) {
    View view;
    if (const auto cursor = node.find("cursor")) {
        const auto index = [&](const char* key) {
            const auto value = cursor->find(key);
            return value ? value->integer() - 1 : 0;
        };
        view.cursor = {(*cursor)["phase"].text(), index("part"), index("column"), index("row")};
    }
    if (const auto options = node.find("options"))
        for (const auto& [key, value] : options->members())
            view.options[key] = value.text();
    if (const auto viewport = node.find("viewport")) {
        const auto values = exactly(4, *viewport);
        view.viewport = {values[0].number(), values[1].number(), values[2].number(), values[3].number()};
    }
    if (const auto selection = node.find("selection")) {
        const auto at = exactly(4, (*selection)["at"]);
        view.selection = {(*selection)["kind"].text(), at[0].integer() - 1, at[1].integer() - 1, at[2].integer() - 1,
                          at[3].integer() - 1};
    }
    return view;
}

bool startsAsLesson(const std::string& path) {
    QFile file(QString::fromStdString(path));
    return file.open(QIODevice::ReadOnly) && file.read(200).contains(QByteArrayView(formatName));
}

Lesson lessonFrom(const JsonNode& root, const Labs& labs) {
    if (root.textAt("format") != formatName)
        root.refuse("this is not a Trellis Lab lesson");
    if (const int version = root["version"].integer(); version > formatVersion)
        root.refuse(fmt::format("a newer Trellis Lab saved this lesson (format {}); this one reads up to format {}",
                                version, formatVersion));
    const Lab* lab = findLab(labs, root["lab"].text());
    if (lab == nullptr)
        root["lab"].refuse(fmt::format("there is no lab “{}” in this version", root["lab"].text()));
    const std::shared_ptr<Setup> setup = lab->emptySetup();
    for (const Field& field : setup->fields())
        if (isRequired(field) || root["setup"].find(field.key))
            readField(field, root["setup"][field.key]);
    const auto view = root.find("view");
    return {root.textAt("title"), root.textAt("summary"), root.textAt("notes"), setup, view ? viewFrom(*view) : View()};
}

} // namespace

Result<Lesson> parseLesson(std::string_view text, const Labs& labs) {
    return parseJson(text, [&](const JsonNode& root) { return lessonFrom(root, labs); });
}

Result<Lesson> readLessonFile(const std::string& path, const Labs& labs) {
    return parseFile(path, [&](const std::string& text) { return parseLesson(text, labs); });
}

std::string lessonText(const Lesson& lesson) {
    Json setup;
    const std::shared_ptr<Setup> copy = lesson.setup->copy();
    for (const Field& field : copy->fields())
        setup[field.key] = toJson(field);
    return jsonText({{"format", formatName},
                     {"version", formatVersion},
                     {"lab", lesson.setup->lab().name},
                     {"title", lesson.title},
                     {"summary", lesson.summary},
                     {"notes", lesson.notes},
                     {"view", viewJson(lesson.view)},
                     {"setup", std::move(setup)}});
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
    // A lesson may have been saved, or mailed on, under any ending.
    const bool isLesson = endingOf(first) == lessonEnding || (paths.size() == 1 && startsAsLesson(first));
    if (isLesson)
        return readLessonFile(first, labs).map([&](Lesson lesson) {
            return OpenedFiles{std::move(lesson), false, first};
        });
    for (const Lab* lab : labs) {
        const auto opened = lab->open(paths, current);
        if (!opened)
            continue;
        TRELLIS_CHECK(*opened);
        const QFileInfo file(QString::fromStdString(first));
        const QString source = paths.size() > 2 ? file.absolutePath() : file.absoluteFilePath();
        const std::string title = source.section(u'/', -1, -1, QString::SectionSkipEmpty).toStdString();
        return OpenedFiles{
            {.title = title, .notes = (*opened)->notes, .setup = (*opened)->setup, .view = (*opened)->view},
            (*opened)->editsCurrent};
    }
    return fail(first, "there is no lesson, model or series here");
}

} // namespace trellis
