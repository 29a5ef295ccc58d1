#include "ui/lesson/playlist_file.h"

#include "core/formats/files.h"
#include "core/limits.h"
#include "ui/lesson/lesson_json.h"

#include <QFile>
#include <nlohmann/json.hpp>

namespace trellis {
namespace {

constexpr std::string_view playlistFormat = "trellis-lab-playlist";

Playlist playlistFrom(const JsonNode& root, const Labs& labs, const std::string& path) {
    checkFormat(root, playlistFormat);
    std::vector<SetupRef> setups;
    for (const JsonNode& node : root["setups"].items("setup")) {
        if (!node.isText()) {
            setups.push_back(setupFrom(node, labs, folderOf(path)));
            continue;
        }
        const auto lesson = readLessonFile(examplePath(node.text()), labs);
        if (!lesson)
            node.refuse(fmt::format("there is no bundled lesson “{}”", node.text()));
        setups.push_back(lesson->setup);
    }
    Playlist playlist{root.textAt("title")};
    for (const JsonNode& node : root["slides"].items("slide")) {
        const int number = node["setup"].integer();
        if (number < 1 || number > sizeOf(setups))
            node["setup"].refuse(fmt::format("there is no setup {} among {}", number, setups.size()));
        const auto view = node.find("view");
        const auto until = node.find("until");
        playlist.slides.push_back(
            {{node.textAt("title"), "", node.textAt("notes"), setups[number - 1], view ? viewFrom(*view) : View()},
             until ? std::optional(cursorFrom(*until)) : std::nullopt});
    }
    if (playlist.slides.empty() || sizeOf(playlist.slides) > limits::slides)
        root["slides"].refuse(fmt::format("there may be 1 to {}", limits::slides));
    return playlist;
}

} // namespace

bool isPlaylistFile(const std::string& path) {
    return openingOf(path).find(playlistFormat) < 200;
}

Result<Playlist> readPlaylistFile(const std::string& path, const Labs& labs) {
    return parseFile(path, [&](const std::string& text) {
        return parseJson(text, [&](const JsonNode& root) { return playlistFrom(root, labs, path); });
    });
}

std::string playlistText(const Playlist& playlist, const std::string& path) {
    Json json{{"format", playlistFormat},
              {"version", formatVersion},
              {"title", playlist.title},
              {"slides", Json::array()},
              {"setups", Json::array()}};
    std::vector<SetupRef> setups;
    for (const auto& [lesson, until] : playlist.slides) {
        if (std::ranges::count(setups, lesson.setup) == 0) {
            setups.push_back(lesson.setup);
            json["setups"].push_back(
                {{"lab", lesson.setup->lab().name}, {"setup", setupJson(*lesson.setup, folderOf(path))}});
        }
        Json slide{{"title", lesson.title},
                   {"notes", lesson.notes},
                   {"setup", std::ranges::find(setups, lesson.setup) - setups.begin() + 1},
                   {"view", viewJson(lesson.view)}};
        if (until)
            slide["until"] = cursorJson(*until);
        json["slides"].push_back(std::move(slide));
    }
    return jsonText(json);
}

} // namespace trellis
