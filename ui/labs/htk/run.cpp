#include "ui/labs/htk/run.h"

#include "core/formats/files.h"
#include "core/formats/htk_file.h"
#include "core/formats/model_file.h"
#include "core/formats/series_file.h"
#include "core/hmm/editing.h"
#include "core/limits.h"
#include "ui/lesson/paged_run.h"
#include "ui/lesson/parts/layout.h"
#include "ui/lesson/parts/model_figure.h"
#include "ui/lesson/stopwatch.h"

namespace trellis::htk_lab {
namespace {

struct HtkSetup : Copyable<HtkSetup> {
    PassageRef file;
    PassageRef name;
    Models edited; ///< a copy of one of the file's, for the editor

    [[nodiscard]] const Lab& lab() const override { return htk_lab::lab(); }
    std::vector<Field> fields() override {
        return {
            Field{.key = "name",
                  .option = "name",
                  .label = "Model's name",
                  .help = "The model to show and to save. By default, the first.",
                  .optional = true,
                  .ifNone = "the one in the editor"}
                .bound(name),
            Field{.key = "model",
                  .label = "A copy to edit",
                  .observed = edited.empty() ? nullptr : std::make_shared<const Series>(typicalSeries(*edited.front())),
                  .optional = true,
                  .single = true,
                  .applies = !edited.empty()}
                .bound(edited),
            Field{.key = "file", .option = "file", .help = "HTK text models, such as hmmdefs.", .lines = 2}.bound(
                file)};
    }
    [[nodiscard]] RunRef solve(const RunRef& previous, const Job& job) const override;
};

struct ModelSet {
    std::vector<HtkModel> models;
    std::vector<std::string> names;
    std::map<std::string, std::vector<int>> users; ///< of each shared state
    int states = 0;
    int distinct = 0;
};

Result<ModelSet> modelSetOf(const Passage& file) {
    ModelSet set;
    TRELLIS_CHECK(within(file.source, parseHtk(file.text)).map([&](std::vector<HtkModel> read) {
        set.models = std::move(read);
    }));
    for (const HtkModel& each : set.models) {
        for (const std::string& state : each.model->stateNames) {
            ++set.states;
            set.distinct += state.empty() || !set.users.contains(state) ? 1 : 0;
            if (!state.empty())
                set.users[state].push_back(sizeOf(set.names));
        }
        set.names.push_back(each.model->name);
    }
    return set;
}

class HtkRun : public PagedRun {
public:
    HtkRun(HtkSetup setup, const HtkRun* previous) : setup_(std::move(setup)) {
        const Stopwatch stopwatch;
        if (const Status read = readSet(previous); !read) {
            refuse(read.error(), setup_);
            return;
        }
        seconds_ = stopwatch.seconds();
        const bool isEdited = !setup_.edited.empty() && setup_.edited.front()->name == set_->names[chosen_];
        shown_ = {isEdited ? setup_.edited.front() : set_->models[chosen_].model};
        typical_ = typicalSeries(*shown_.front());
        addPhase({"sharing", 0, "Shared states", "State by state", set_->models[chosen_].model->states()});
        markSolved();
        addPhase({"model", 0, "Model", "Arcs and outputs"});
    }

    [[nodiscard]] std::string summary() const override {
        std::string text = fmt::format("{}; {} use {} different ones\n\n", counted(sizeOf(set_->models), "model"),
                                       counted(set_->states, "state"), set_->distinct);
        for (const HtkModel& each : set_->models) {
            text += fmt::format("{:<16}", each.model->name);
            for (const std::string& state : each.model->stateNames)
                text += ' ' + (state.empty() ? "(own)" : state);
            text += '\n';
        }
        return text;
    }

    [[nodiscard]] Json report() const override {
        return {{"models", set_->names},
                {"states", set_->states},
                {"distinct_states", set_->distinct},
                {"model", toJson(*shown_.front())},
                {"compute_seconds", seconds_}};
    }

    [[nodiscard]] HmmRef learned() const override { return shown_.empty() ? nullptr : shown_.front(); }

private:
    Status readSet(const HtkRun* previous) {
        if (previous != nullptr && previous->set_ && previous->setup_.file == setup_.file)
            set_ = previous->set_;
        else
            TRELLIS_CHECK(modelSetOf(*setup_.file).map([&](ModelSet read) {
                set_ = std::make_shared<const ModelSet>(std::move(read));
            }));
        const std::string_view typed = trimmed(textOf(setup_.name));
        const auto found =
            findName(set_->names, typed.empty() && !setup_.edited.empty() ? setup_.edited.front()->name : typed);
        chosen_ = found.value_or(0);
        return found || typed.empty() ? Status() : fail("", "the file has no model “{}”", typed);
    }

    [[nodiscard]] Figure modelList() const {
        TableFigure table{.header = {"model", "states"}, .focus = chosen_};
        for (int k = 0; k < sizeOf(set_->models); ++k)
            table.rows.push_back({{set_->names[k], std::to_string(set_->models[k].model->states())}, {"choose", k}});
        return {std::move(table), 0.25};
    }

    [[nodiscard]] Frame page(const View& view) const override {
        const HtkModel& own = set_->models[chosen_];
        Frame frame{.title = "The model " + inQuotes(own.model->name),
                    .offers = {{"Open in the Viterbi lab", {"decode"}}}};
        if (view.cursor.phase == "model") {
            frame.figure = beside({modelList(), modelFigure(shown_, 0, typical_)});
            frame.formula = fmt::format(
                "{} of {}{}", counted(own.model->states(), "state"), counted(typical_.dimension(), "feature"),
                own.transitions.empty() ? "" : ", with the shared transitions " + own.transitions);
            frame.sentence = own.skip > 0 ? "HTK may also skip it, with probability " + number(own.skip) +
                                                "; here it takes a frame at least."
                                          : "HTK's first and last states, which have no output, are the entry and the "
                                            "exit. Edits change a copy, never the file.";
            return frame;
        }
        const int state = view.cursor.column;
        const std::string& macro = own.model->stateNames[state];
        const std::vector<int> users = macro.empty() ? std::vector{chosen_} : set_->users.at(macro);
        TableFigure table{.header = {"model"}, .textColumns = limits::states, .large = true};
        for (const int user : users) {
            table.rows.push_back({{Text(set_->names[user]).bold(user == chosen_)}, {"choose", user}});
            for (const std::string& name : std::span(set_->models[user].model->stateNames)
                                               .first(std::min(5, set_->models[user].model->states()))) {
                const auto same = std::ranges::find(own.model->stateNames, name);
                table.rows.back().cells.push_back(
                    name.empty() ? quiet("its own")
                    : same == own.model->stateNames.end()
                        ? quiet(name)
                        : Text(name)
                              .bold(name == macro)
                              .in(inkOfState(static_cast<int>(same - own.model->stateNames.begin()))));
                if (table.header.size() < table.rows.back().cells.size())
                    table.header.emplace_back(stateLabel(sizeOf(table.header) - 1));
            }
        }
        frame.figure =
            beside({modelList(), {std::move(table), 1, quiet("the models that share its " + stateLabel(state))}});
        frame.formula = equation("models that use " + (macro.empty() ? stateLabel(state) : macro),
                                 Text(std::to_string(users.size())).bold());
        frame.sentence = fmt::format("A shared state is defined once, and trained on the frames of all its users. In "
                                     "this file {} states need only {} densities.",
                                     grouped(set_->states), grouped(set_->distinct));
        return frame;
    }

    [[nodiscard]] Affordance afford(const View& /*view*/, const Tag& tag) const override {
        return modelAffordance(shown_, tag).value_or(Affordance());
    }

    [[nodiscard]] Result<Change> change(const View& /*view*/, const Gesture& gesture) const override {
        const auto next = std::make_shared<HtkSetup>(setup_);
        next->name.reset();
        if (gesture.tag.kind == "decode")
            return Change{.errand =
                              Handover{shown_.front()->name,
                                       "viterbi",
                                       {{"models", shown_}, {"observations", std::make_shared<const Series>(typical_)}},
                                       {.options = {{"nodes", "logs"}}}}};
        if (gesture.tag.kind == "choose") {
            next->edited = {set_->models[gesture.tag.a].model};
            return Change{next, "choose a model"};
        }
        return editModels(shown_, typical_, gesture).map([&](const std::optional<ModelEdit>& edit) {
            next->edited = edit ? edit->models : Models();
            return edit ? Change{next, edit->label} : Change();
        });
    }

    [[nodiscard]] std::vector<Text> conventions(const View& /*view*/) const override {
        return {counted(sizeOf(set_->models), "model"), "states count from 1 here, and from 2 in HTK"};
    }

    HtkSetup setup_;
    std::shared_ptr<const ModelSet> set_;
    int chosen_ = 0;
    Models shown_;
    Series typical_;
    double seconds_ = 0;
};

RunRef HtkSetup::solve(const RunRef& previous, const Job& /*job*/) const {
    return std::make_shared<HtkRun>(*this, dynamic_cast<const HtkRun*>(previous.get()));
}

std::optional<Result<Opened>> openModelSet(const std::vector<std::string>& paths, const Setup* /*current*/) {
    std::vector<std::string> files = paths.size() == 1 && isFolder(paths.front()) ? filesIn(paths.front()) : paths;
    std::erase_if(files, std::not_fn(isHtkFile));
    if (files.empty())
        return std::nullopt;
    // Macros must be defined before the models that use them.
    std::ranges::stable_partition(files,
                                  [](const std::string& path) { return lowerCase(stemOf(path)).starts_with("macro"); });
    const auto setup = std::make_shared<HtkSetup>();
    TRELLIS_CHECK(readPassage(files.back()).map([&](PassageRef file) { setup->file = std::move(file); }));
    auto set = modelSetOf(*setup->file);
    if (const auto macros = set || files.size() == 1 ? fail("", "") : readText(files.front())) {
        setup->file =
            passageOf(*macros + '\n' + setup->file->text, stemOf(files.front()) + " and " + setup->file->source);
        set = modelSetOf(*setup->file);
    }
    TRELLIS_CHECK(set);
    // The most shared state shows best what sharing is.
    const auto shared = std::ranges::max_element(set->users, {}, [](const auto& entry) { return entry.second.size(); });
    const HmmRef& first = set->models[set->users.empty() ? 0 : shared->second.front()].model;
    const int state = set->users.empty() ? 0 : findName(first->stateNames, shared->first).value_or(0);
    setup->edited = {first};
    return Opened{
        setup,
        false,
        "Click a model, or name one under Editors. Step through its states to see which other models share them.",
        {{"sharing", 0, state}}};
}

} // namespace

const Lab& lab() {
    static const Lab htk{
        .name = "htk",
        .summary = "List the models and shared states of an HTK file, and save one as a model file",
        .emptySetup = [] { return std::make_shared<HtkSetup>(); },
        .options = {{"save-model", "FILE", "Write the named model as a model file."}},
        .readOptions =
            [](Setup& setup, Arguments& arguments) {
                if (!arguments.contains("file"))
                    return Status();
                dynamic_cast<HtkSetup&>(setup).edited.clear();
                return readPassage(arguments.extract("file").mapped().back()).map([&](PassageRef file) {
                    dynamic_cast<HtkSetup&>(setup).file = std::move(file);
                });
            },
        .misuse = needsOneOf({"file"}, "give --file: HTK text models, such as hmmdefs"),
        .open = openModelSet};
    return htk;
}

} // namespace trellis::htk_lab
