#include "app/lab_command.h"

#include "app/exports.h"
#include "app/patient_job.h"
#include "app/request.h"
#include "app/terminal.h"
#include "app/window_command.h"
#include "core/formats/files.h"
#include "core/formats/model_file.h"
#include "ui/export/handout.h"
#include "ui/export/tables.h"
#include "ui/labs/catalogue.h"
#include "ui/lesson/playlist_file.h"

#include <nlohmann/json.hpp>

namespace trellis {
namespace {

/// With more steps than this, --explain gives the first and last of each phase.
constexpr Step mostExplainedSteps = 20'000;

Json explanation(const Run& run, View view, const Request& request) {
    std::vector<Step> wanted = request.step ? std::vector<Step>() : stepsToList(run.timeline(), mostExplainedSteps);
    for (Step step = request.step.value_or(0);
         request.step && step <= request.lastStep.value_or(*request.step) && sizeOf(wanted) < mostExplainedSteps;
         ++step)
        wanted.push_back(step);
    Json steps = Json::array();
    for (const Step step : wanted) {
        view.cursor = run.timeline().cursorAt(step);
        const Frame frame = run.show(view);
        steps.push_back({{"step", step + 1},
                         {"title", frame.title.plain()},
                         {"formula", frame.formula.plain()},
                         {"sentence", frame.sentence.plain()}});
    }
    return steps;
}

void printAnswer(const Run& run, const View& view, const Description& figure, const Request& request) {
    const Json steps = request.explain ? explanation(run, view, request) : Json();
    if (request.json) {
        Json report = run.report();
        if (request.explain)
            report["steps"] = steps;
        if (!figure.caption.empty())
            report["figure"] = {{"caption", figure.caption}, {"alt_text", figure.altText}};
        fmt::print("{}", jsonText(report));
        return;
    }
    Json title;
    for (const Json& step : steps) {
        if (std::exchange(title, step["title"]) != step["title"])
            fmt::print("{}\n", title.get<std::string>());
        fmt::print("{:>5}  {}\n       {}\n", step["step"].get<Step>(), step["formula"].get<std::string>(),
                   step["sentence"].get<std::string>());
    }
    if (request.explain && !request.step && run.timeline().steps() > mostExplainedSteps)
        fmt::print("These are the ends of each phase of {} steps; --step N explains any other.\n",
                   grouped(run.timeline().steps()));
    fmt::print("{}{}", request.explain ? "\n" : "", run.summary());
}

Status writeFiles(const RunRef& solved, const Lesson& lesson, const Request& request) {
    const Run& run = *solved;
    if (!request.handoutPath.empty()) {
        Handout handout(solved, lesson.view, lesson.title == "Untitled" ? "Worked solution" : lesson.title);
        while (handout.addStep()) {
        }
        TRELLIS_CHECK(handout.write(request.handoutPath));
    }
    if (!request.latexFolder.empty())
        TRELLIS_CHECK(writeTables(run.tables(), request.latexFolder, TableFormat::latex));
    if (!request.tablesFolder.empty())
        TRELLIS_CHECK(writeTables(run.tables(), request.tablesFolder));
    if (const HmmRef model = request.modelPath.empty() ? nullptr : run.learned())
        TRELLIS_CHECK(writeModelFile(request.modelPath, *model));
    else if (!request.modelPath.empty())
        TRELLIS_CHECK(writeFile(request.modelPath, run.learnedText()));
    return request.savePath.empty() ? Status() : writeFile(request.savePath, lessonText(lesson, request.savePath));
}

/// The files that a problem found in solving can lie in; nothing if it names one itself, or a typed input.
std::string sourcesOf(const Request& request, const Problem& problem) {
    std::vector<std::string> files = request.positional;
    for (const auto& [option, values] : request.inputs) {
        if (std::ranges::none_of(values, isFile) && problem.place.starts_with("the " + option))
            return "";
        std::ranges::copy_if(values, std::back_inserter(files), isFile);
    }
    const bool isNamed = std::ranges::any_of(
        files, [&](const std::string& file) { return problem.place.starts_with(stemOf(file) + '.' + endingOf(file)); });
    return isNamed ? "" : fmt::format("{}", fmt::join(files, " with "));
}

bool drawsFigures(const Request& request) {
    return request.copy || !request.exportPath.empty() || !request.handoutPath.empty();
}

/// Work that can be watched and stopped is left to the window, if nothing else waits for it.
bool onlyOpens(const Lab& lab, const Request& request) {
    return request.open && lab.keepsStoppedWork && !drawsFigures(request) && !request.json && !request.explain &&
           !request.step && (request.tablesFolder + request.latexFolder + request.modelPath + request.savePath).empty();
}

Exit answer(Lesson lesson, const Request& request) {
    const auto setup = withInputs(*lesson.setup, request.inputs);
    if (!setup)
        return badInput(setup.error());
    lesson.setup = *setup;
    for (const auto& [key, value] : request.viewOptions)
        lesson.view.options[key] = value;
    const bool onScreen = request.open || request.copy;
    if (const Status display = onScreen ? checkDisplay() : Status(); !display)
        return badInput(display.error());
    std::optional<Graphics> graphics;
    if (onScreen || drawsFigures(request))
        graphics.emplace(onScreen);
    if (onlyOpens(lesson.setup->lab(), request))
        return showLesson(lesson, "", request.present);

    const RunRef run =
        solveForCommand(*lesson.setup, {.threads = request.threads,
                                        .answerOnly = !drawsFigures(request) && !request.explain && !request.step});
    // The window can show what is wrong with the inputs, and help to mend it.
    const Status solved = run->status();
    if (!solved && !request.open)
        return badInput(solved.error().within(sourcesOf(request, solved.error())));
    const Timeline& timeline = run->timeline();
    if (request.step && request.lastStep.value_or(*request.step) >= timeline.steps())
        return wrongCall(fmt::format("--step: there are only {} steps", timeline.steps()));
    const Shot shown{run,
                     {.cursor = timeline.cursorAt(request.step.value_or(timeline.solved())),
                      .options = lesson.view.options,
                      .blank = request.blank}};
    if (request.step)
        lesson.view = {shown.view.cursor, shown.view.options};
    const auto figure = request.exportPath.empty() ? Description() : exportFigure(shown, lesson.view, request);
    if (const Status written = figure ? writeFiles(run, lesson, request) : fail(figure.error()); !written)
        return badInput(written.error());
    if (solved)
        printAnswer(*run, shown.view, figure.value_or(Description()), request);
    if (std::fflush(stdout) != 0)
        return badInput({"standard output", "cannot be written"});
    if (request.copy)
        copyFigure(pageOf(shown, request.figure), request.figure);
    if (request.open)
        return showLesson(lesson, request.savePath, request.present);
    if (request.copy)
        keepClipboard();
    return Exit::result;
}

Exit answerPlaylist(const std::string& path, const Request& request) {
    if (request.open)
        return showFiles({path}, request.present);
    const auto playlist = readPlaylistFile(path, catalogue());
    if (!playlist)
        return badInput(playlist.error());
    if (!request.exportPath.empty()) {
        const Graphics graphics(false);
        if (const Status written = exportPlaylist(*playlist, request); !written)
            return badInput(written.error());
    }
    if (const Status written = request.savePath.empty()
                                   ? Status()
                                   : writeFile(request.savePath, playlistText(*playlist, request.savePath));
        !written)
        return badInput(written.error());
    Json json{{"title", playlist->title}};
    std::string text = playlist->title + '\n';
    for (const auto& [lesson, until] : playlist->slides) {
        json["slides"].push_back({{"title", lesson.title}, {"lab", lesson.setup->lab().name}, {"notes", lesson.notes}});
        text += fmt::format("{:>4}  {}\n      {}\n", json["slides"].size(), lesson.title, lesson.notes);
    }
    fmt::print("{}", request.json ? jsonText(json) : text);
    return Exit::result;
}

Exit printHelp(const Request& request) {
    fmt::print("{}", request.help);
    return Exit::result;
}

} // namespace

Result<SetupRef> withInputs(const Setup& base, Arguments inputs) {
    std::shared_ptr<Setup> setup = base.copy();
    if (setup->lab().readOptions)
        TRELLIS_CHECK(setup->lab().readOptions(*setup, inputs));
    // The list is fetched again for each field, since how a series is read depends on the models before it.
    for (std::size_t k = 0; k < setup->fields().size(); ++k) {
        Field field = setup->fields()[k];
        field.hints.columns = inputs["columns"];
        if (inputs.contains(field.option))
            TRELLIS_CHECK(readOption(field, inputs[field.option]));
    }
    return setup;
}

Exit runLab(const Lab& lab, const std::vector<std::string>& arguments) {
    const auto request =
        parseRequest({&lab}, fmt::format("trellislab {} [OPTIONS]\n{}.", lab.name, lab.summary), arguments);
    if (!request)
        return wrongCall(request.error().message());
    if (!request->help.empty())
        return printHelp(*request);
    if (!request->positional.empty())
        return wrongCall(
            fmt::format("“{}” follows no option; put a series of values in quotes", request->positional.front()));
    if (const std::string misuse = lab.misuse(request->inputs, true); !misuse.empty())
        return wrongCall(misuse);
    return answer(
        {.title = request->savePath.empty() ? "Untitled" : stemOf(request->savePath), .setup = lab.emptySetup()},
        *request);
}

Exit runLesson(const std::vector<std::string>& arguments) {
    const std::string usage = "trellislab run FILE|NAME [OPTIONS]\nPrint the answer of a saved or a bundled lesson. "
                              "Its lab's options replace its own inputs.";
    auto request = parseRequest(catalogue(), usage, arguments);
    if (!request)
        return wrongCall(request.error().message());
    if (!request->help.empty())
        return printHelp(*request);
    if (request->positional.size() != 1)
        return wrongCall("run takes one lesson: a file, or a name from `trellislab examples`");
    const std::string& name = request->positional.front();
    const std::string path = resolveExample(name);
    if (!isFile(path))
        return badInput({name, "there is no such file, and `trellislab examples` lists no such lesson"});
    if (isPlaylistFile(path))
        return answerPlaylist(path, *request);
    const auto lesson = readLessonFile(path, catalogue());
    if (!lesson)
        return badInput(lesson.error());
    // Only now is the lab known, and with it which options make sense.
    const Lab& lab = lesson->setup->lab();
    request = parseRequest({&lab}, usage, arguments);
    if (const std::string misuse = request ? lab.misuse(request->inputs, false) : request.error().message();
        !misuse.empty())
        return wrongCall(misuse);
    return answer(*lesson, *request);
}

} // namespace trellis
