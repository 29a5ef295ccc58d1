#include "app/commands.h"

#include "app/check_command.h"
#include "app/lab_command.h"
#include "app/terminal.h"
#include "app/window_command.h"
#include "ui/labs/catalogue.h"
#include "ui/lesson/playlist_file.h"

#include <QFileInfo>
#include <nlohmann/json.hpp>

#include <ranges>

namespace trellis {
namespace {

Exit printUsage() {
    fmt::print("Trellis Lab teaches hidden Markov models and dynamic time warping, step by step.\n\n"
               "  trellislab [FILE|FOLDER]    Open the window: on the lessons, or on a lesson, a model or data\n"
               "  trellislab [FILE] --present Show it to a class; with no file, the whole lecture\n"
               "  trellislab examples          List the bundled lessons\n"
               "  trellislab run FILE|NAME    Print the answer of a saved or a bundled lesson\n"
               "  trellislab check …          Say what mistake, if any, your own answer comes of\n");
    for (const Lab* lab : std::views::reverse(catalogue()))
        fmt::print("  trellislab {:<16} {}\n", lab->name + " …", lab->summary);
    fmt::print("\nEach command lists its options with --help.\n");
    return Exit::result;
}

Exit listExamples(const std::vector<std::string>& arguments) {
    const bool asJson = arguments == std::vector<std::string>{"--json"};
    if (arguments == std::vector<std::string>{"--help"})
        return printUsage();
    if (!asJson && !arguments.empty())
        return wrongCall("examples takes only --json");
    Json list = Json::array();
    for (const std::string& name : exampleNames()) {
        const auto lesson = readLessonFile(examplePath(name), catalogue());
        if (!lesson)
            return badInput(lesson.error());
        list.push_back({{"name", name},
                        {"lab", lesson->setup->lab().name},
                        {"title", lesson->title},
                        {"summary", lesson->summary}});
        if (!asJson)
            fmt::print("{:<18} {}  {}\n", name, lesson->title, lesson->summary);
    }
    if (asJson)
        fmt::print("{}", jsonText({{"examples", list}, {"playlists", Json::array({{{"name", wholeLecture}}})}}));
    else
        fmt::print("\nThe playlist {} strings them into one lecture.\n", wholeLecture);
    return Exit::result;
}

Exit openInWindow(const std::vector<std::string>& arguments) {
    std::vector<std::string> paths;
    const bool present = std::ranges::count(arguments, "--present") > 0;
    for (const std::string& argument : arguments) {
        if (argument == "--present")
            continue;
        paths.push_back(resolveExample(argument));
        if (QFileInfo::exists(QString::fromStdString(paths.back())))
            continue;
        if (argument.starts_with('-') || argument.find_first_of("./") == std::string::npos)
            return wrongCall(fmt::format("“{}” is no command, lesson or file", argument));
        return badInput({argument, "there is no such file or folder"});
    }
    return showFiles(paths.empty() ? std::vector{examplePath(wholeLecture)} : paths, present);
}

} // namespace

Exit runProgram(const std::vector<std::string>& arguments) {
    if (arguments.empty())
        return showFiles({});
    const std::string& command = arguments.front();
    const std::vector rest(arguments.begin() + 1, arguments.end());
    if (command == "--help" || command == "-h" || command == "help")
        return printUsage();
    if (command == "--version") {
        fmt::print("Trellis Lab {}\n", TRELLIS_VERSION);
        return Exit::result;
    }
    if (command == "examples")
        return listExamples(rest);
    if (command == "check")
        return runCheck(rest);
    if (command == "run")
        return runLesson(rest);
    if (const Lab* lab = findLab(catalogue(), command))
        return runLab(*lab, rest);
    return openInWindow(arguments);
}

} // namespace trellis
