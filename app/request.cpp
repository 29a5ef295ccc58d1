#include "app/request.h"

#include "core/formats/files.h"
#include "core/formats/number.h"

#include <QCommandLineParser>
#include <QRegularExpression>

namespace trellis {
namespace {

const std::vector<Lab::Option>& sharedOptions() {
    static const std::vector<Lab::Option> options{
        {"columns", "NAMES", "The features to read, by name or number, with commas between."},
        {"json", "", "Print one JSON object, at full precision."},
        {"explain", "", "Print the working of each step, or of --step."},
        {"export", "FILE", "Write the figure; the ending picks the format: .pdf, .svg, .png, .tex, .gif or .html."},
        {"handout", "FILE", "Write the whole worked solution as a PDF."},
        {"copy", "", "Put the figure on the clipboard."},
        {"step", "N|N-M|all", "The steps to show, as the window counts. The default is the answer."},
        {"blank", "", "Leave the answers out of the figure, for a handout."},
        {"theme", "light|dark|projector", "The figure's colours."},
        {"transparent", "", "Leave out the figure's background."},
        {"size", "slide|page|column", "What the figure is laid out for."},
        {"panels", "NAMES", "Only these parts, such as trellis,formula."},
        {"scale", "X", "The pixels of a PNG for each of the layout; a slide has 1280 × 720. The default is 2."},
        {"no-title", "", "Leave out the figure's title and result."},
        {"no-caption", "", "Leave out the formula and the conventions."},
        {"tables", "DIR", "Write each table as NAME.csv."},
        {"latex-tables", "DIR", "Write each table as NAME.tex."},
        {"save", "FILE", "Save everything as a lesson."},
        {"open", "", "Show it in the window."},
        {"present", "", "Show it on the whole screen, for a class."},
        {"seed", "N", "The seed of anything random."},
        {"threads", "N", "The most threads to use. Results do not depend on it."},
        {"help", "", "Print this."}};
    return options;
}

/// The options of all the labs, each once.
std::vector<Lab::Option> optionsOf(const Labs& labs) {
    std::vector<Lab::Option> options;
    const auto add = [&](const Lab::Option& option) {
        if (!option.name.empty() && std::ranges::count(options, option.name, &Lab::Option::name) == 0)
            options.push_back(option);
    };
    for (const Lab* lab : labs) {
        const std::shared_ptr<Setup> setup = lab->emptySetup();
        for (const Field& field : setup->fields())
            add({field.option, optionValueName(field), field.help});
        std::ranges::for_each(lab->options, add);
        for (const Lab::ViewOption& option : lab->viewOptions)
            add({option.key, keysOf(option.alternatives), option.help});
    }
    std::ranges::for_each(sharedOptions(), add);
    return options;
}

std::string helpText(const std::string& usage, const std::vector<Lab::Option>& options) {
    constexpr std::size_t width = 28;
    std::string text = usage + "\n\n";
    for (const Lab::Option& option : options) {
        const std::string call = "--" + option.name + ' ' + option.valueName;
        text += fmt::format("  {:<{}}{} {}\n", call, width,
                            call.size() > width ? '\n' + std::string(width + 2, ' ') : "", option.help);
    }
    return text;
}

/// Takes options out of the arguments, so that those left over are the lab's.
class Taker {
public:
    explicit Taker(Arguments& arguments) : arguments_(arguments) {}

    std::optional<std::string> text(const std::string& name) {
        const auto entry = arguments_.extract(name);
        return entry.empty() ? std::nullopt : std::optional(entry.mapped().empty() ? "" : entry.mapped().back());
    }
    bool flag(const std::string& name) { return text(name).has_value(); }

    Result<std::optional<double>> number(const std::string& name, Range allowed, bool whole) {
        const auto typed = text(name);
        const auto value = typed ? parseNumber(*typed) : std::nullopt;
        if (typed &&
            (!value || *value < allowed.low || *value > allowed.high || (whole && *value != std::floor(*value))))
            return fail("--" + name, "“{}” is not a {}number from {} {}", *typed, whole ? "whole " : "", allowed.low,
                        whole ? "up" : fmt::format("to {}", allowed.high));
        return value;
    }

private:
    Arguments& arguments_;
};

std::vector<std::string> namesIn(const std::string& list) {
    std::vector<std::string> names;
    for (const QString& name : QString::fromStdString(list).split(u',', Qt::SkipEmptyParts))
        names.push_back(name.trimmed().toStdString());
    return names;
}

Status takeFigureOptions(Taker& take, Request& request) {
    request.copy = take.flag("copy");
    request.blank = take.flag("blank");
    request.exportPath = take.text("export").value_or("");
    if (!request.exportPath.empty() && endingOf(request.exportPath) != "xml")
        TRELLIS_CHECK(figureFormatOf(request.exportPath));
    const std::string theme = take.text("theme").value_or("light");
    const auto scale = take.number("scale", {smallestScale, largestScale}, false);
    TRELLIS_CHECK(scale);
    const std::string size = take.text("size").value_or("slide");
    const auto sized = std::ranges::find(pageSizes(), size, &PageSize::key);
    if (findTheme(theme) == nullptr)
        return fail("--theme", "“{}” is not one of light|dark|projector", theme);
    if (sized == pageSizes().end())
        return fail("--size", "“{}” is not one of slide|page|column", size);
    request.figure = {findTheme(theme), &*sized, {}, take.flag("transparent"), scale->value_or(request.figure.scale)};
    for (const std::string& name : namesIn(take.text("panels").value_or("")))
        request.figure.panels.only.insert(name);
    if (take.flag("no-title"))
        request.figure.panels.without.insert("title");
    if (take.flag("no-caption"))
        request.figure.panels.without.insert({"formula", "conventions"});
    request.handoutPath = take.text("handout").value_or("");
    if (!request.handoutPath.empty() && endingOf(request.handoutPath) != "pdf")
        return fail("--handout", "its name must end in .pdf");
    return {};
}

Status takeSteps(Taker& take, Request& request) {
    const std::string typed = take.text("step").value_or("");
    const auto range =
        QRegularExpression(R"(^(\d{1,15})(?:(?:-|–|:|\.\.)(\d{1,15}))?$)").match(QString::fromStdString(typed));
    const Step first = range.captured(1).toLongLong();
    if (typed == "all")
        request.lastStep = std::numeric_limits<Step>::max();
    else if (!typed.empty() && (first < 1 || (range.hasCaptured(2) && range.captured(2).toLongLong() < first)))
        return fail("--step", "“{}” is not a whole number from 1 up, a range such as 3-9, or all", typed);
    if (first > 0)
        request.step = first - 1;
    if (range.hasCaptured(2))
        request.lastStep = range.captured(2).toLongLong() - 1;
    return {};
}

Status takeSharedOptions(Request& request) {
    Taker take(request.inputs);
    request.json = take.flag("json");
    request.explain = take.flag("explain");
    request.present = take.flag("present");
    request.open = take.flag("open") || request.present;
    request.latexFolder = take.text("latex-tables").value_or("");
    request.tablesFolder = take.text("tables").value_or("");
    request.savePath = take.text("save").value_or("");
    const auto threads = take.number("threads", {0, 1e6}, true);
    TRELLIS_CHECK(takeSteps(take, request));
    TRELLIS_CHECK(threads);
    // The seed stays among the inputs, for the labs that have a field for it.
    Arguments copy = request.inputs;
    TRELLIS_CHECK(Taker(copy).number("seed", {0, 1e19}, true));
    request.modelPath = take.text("save-model").value_or("");

    request.threads = static_cast<int>(threads->value_or(0));
    if (request.inputs.contains("columns"))
        request.inputs["columns"] = namesIn(fmt::format("{}", fmt::join(request.inputs["columns"], ",")));
    return takeFigureOptions(take, request);
}

Status takeChoices(const Lab& lab, Request& request) {
    const std::shared_ptr<Setup> setup = lab.emptySetup();
    for (const Field& field : setup->fields())
        if ((!field.alternatives.empty() || std::holds_alternative<Numbers>(field.get())) &&
            request.inputs.contains(field.option))
            TRELLIS_CHECK(readOption(field, request.inputs[field.option]));
    for (const Lab::ViewOption& option : lab.viewOptions) {
        const auto key = Taker(request.inputs).text(option.key);
        if (key && !indexOfKey(option.alternatives, *key))
            return fail("--" + option.key, "“{}” is not one of {}", *key, keysOf(option.alternatives));
        if (key)
            request.viewOptions[option.key] = *key;
    }
    return {};
}

} // namespace

Result<Request> parseRequest(const Labs& labs, const std::string& usage, const std::vector<std::string>& arguments) {
    const std::vector<Lab::Option> options = optionsOf(labs);
    QCommandLineParser parser;
    for (const Lab::Option& option : options)
        parser.addOption({QString::fromStdString(option.name), "", QString::fromStdString(option.valueName)});
    QStringList words{"trellislab"};
    for (const std::string& argument : arguments)
        words.append(QString::fromStdString(argument == "-h" ? "--help" : argument));
    if (!parser.parse(words))
        return fail("", "{}", parser.errorText().chopped(1).toStdString());
    Request request;
    if (parser.isSet("help")) {
        request.help = helpText(usage, options);
        return request;
    }
    for (const QString& name : parser.optionNames()) {
        std::vector<std::string> values;
        for (const QString& value : parser.values(name))
            values.push_back(value.toStdString());
        if (std::ranges::count(values, "") > 0)
            return fail("--" + name.toStdString(), "its value is empty");
        request.inputs[name.toStdString()] = values;
    }
    for (const QString& word : parser.positionalArguments())
        request.positional.push_back(word.toStdString());
    TRELLIS_CHECK(takeSharedOptions(request));
    // Labs give one option different meanings, so its value can be judged only once the lab is known.
    if (labs.size() == 1)
        TRELLIS_CHECK(takeChoices(*labs.front(), request));
    return request;
}

} // namespace trellis
