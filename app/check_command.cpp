#include "app/check_command.h"

#include "app/lab_command.h"
#include "app/request.h"
#include "app/terminal.h"
#include "app/window_command.h"
#include "core/formats/files.h"
#include "ui/labs/catalogue.h"
#include "ui/lesson/checker.h"
#include "ui/lesson/stopwatch.h"

#include <nlohmann/json.hpp>

namespace trellis {
namespace {

constexpr const char* checkUsage =
    "trellislab check [LESSON] [OPTIONS]\nSay whether your own work is right, and if not, what mistake it is "
    "consistent with.\n\n"
    "  --topic LAB                  viterbi (the default), or another lab. Its options follow.\n"
    "  --answer NUMBER              Your probability, its log or your distance. The digits given set the tolerance.\n"
    "  --path VALUES                Your states, or i and j of each cell in turn.\n"
    "  --mine FILE                  Your table or path as CSV or .npy, or your trained model.\n"
    "  --about WHAT                 What it is, if not the lab's answer: alpha, \"gamma 2 1\", \"mean 3\".";

/// Takes `--name value` or `--name=value` out of the arguments.
std::string takeValue(std::vector<std::string>& arguments, const std::string& name) {
    std::string value;
    for (auto word = arguments.begin(); word != arguments.end();) {
        const int words = word->starts_with(name + '=') ? 1 : *word == name && word + 1 != arguments.end() ? 2 : 0;
        value = words == 0 ? value : words == 1 ? word->substr(name.size() + 1) : word[1];
        word = words == 0 ? word + 1 : arguments.erase(word, word + words);
    }
    return value;
}

Json findingJson(const Finding& finding, double seconds) {
    const Verdict& verdict = finding.verdict;
    Json difference;
    if (verdict.place)
        difference = {{"frame", verdict.place->frame + 1}, {"state", verdict.place->state + 1}};
    if (verdict.place && !std::isnan(verdict.expected))
        difference.update({{"yours", verdict.given}, {"right", verdict.expected}});
    return {{"verdict", nameOf(verdict.kind)}, {"matches", verdict.matches},       {"first_difference", difference},
            {"about", finding.subject},        {"explanation", finding.inWords()}, {"compute_seconds", seconds}};
}

Exit checkLesson(const Lesson& lesson, const TypedClaim& typed, const Request& request) {
    const Job job{.threads = request.threads, .answerOnly = true};
    const auto setup = withInputs(*lesson.setup, request.inputs);
    const auto claim = setup ? readClaim(typed, job) : fail(setup.error());
    if (!claim)
        return badInput(claim.error());
    const Stopwatch stopwatch;
    const auto finding = check(*(*setup)->solve(nullptr, job), *claim, job);
    if (!finding)
        return badInput(typed.file.empty() ? finding.error() : finding.error().within(typed.file));
    fmt::print("{}", request.json ? jsonText(findingJson(*finding, stopwatch.seconds())) : finding->inWords() + '\n');
    if (!request.open)
        return Exit::result;
    if (const Status display = checkDisplay(); !display)
        return badInput(display.error());
    const Graphics graphics(true);
    return showLesson(
        {.title = lesson.title, .notes = finding->inWords(), .setup = *setup, .view = finding->view.value_or(View())},
        "", request.present);
}

} // namespace

Exit runCheck(const std::vector<std::string>& arguments) {
    std::vector<std::string> rest = arguments;
    const std::string topic = takeValue(rest, "--topic");
    const TypedClaim typed{takeValue(rest, "--answer"), takeValue(rest, "--path"), takeValue(rest, "--mine"),
                           takeValue(rest, "--about")};
    const Lab* lab = findLab(catalogue(), topic.empty() ? "viterbi" : lowerCase(topic));
    if (lab == nullptr)
        return wrongCall(fmt::format(
            "--topic: “{}” is not one of viterbi|posterior|dtw|train|decode|ngram|context|mixture|kalman|generate",
            topic));
    Lesson lesson{.title = "Your work", .setup = lab->emptySetup()};
    const bool isFresh = rest.empty() || rest.front().starts_with('-');
    if (!isFresh) {
        const auto read = readLessonFile(resolveExample(rest.front()), catalogue());
        if (!read)
            return badInput(read.error());
        const SetupRef carried =
            topic.empty() || lab == &read->setup->lab() ? read->setup : carriedTo(*lab, *read->setup);
        if (!carried)
            return wrongCall(fmt::format("--topic: the lesson has no inputs for {}", topic));
        lesson = {.title = read->title, .setup = carried};
        rest.erase(rest.begin());
    }
    const auto request = parseRequest({&lesson.setup->lab()}, checkUsage, rest);
    if (!request)
        return wrongCall(request.error().message());
    if (!request->help.empty()) {
        fmt::print("{}", request->help);
        return Exit::result;
    }
    if (!request->positional.empty())
        return wrongCall(
            fmt::format("“{}” follows no option; put a series of values in quotes", request->positional.front()));
    if ((typed.number + typed.path).empty() == typed.file.empty())
        return wrongCall("give --answer, --path or both; or else --mine");
    if (!(request->exportPath + request->handoutPath + request->tablesFolder + request->latexFolder + request->savePath)
             .empty())
        return wrongCall("check writes no files; the lab's own command does");
    if (const std::string misuse = lesson.setup->lab().misuse(request->inputs, isFresh); !misuse.empty())
        return wrongCall(misuse);
    return checkLesson(lesson, typed, *request);
}

} // namespace trellis
