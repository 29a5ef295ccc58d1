#include "ui/lesson/paged_run.h"

#include "ui/lesson/cover.h"

namespace trellis {

View PagedRun::atStep(View view) const {
    view.cursor = timeline_.cursorAt(timeline_.stepOf(view.cursor));
    return view;
}

Frame PagedRun::show(const View& view) const {
    if (!status_) {
        Frame frame{.title = movedFolders_.empty() ? "This cannot be worked out" : "A folder is missing",
                    .figure = {Text(status_.error().message())},
                    .formula = Text("There is no answer yet").in(Ink::warning).bold(),
                    .sentence = movedFolders_.empty()
                                    ? "Mend it under Editors, or undo the last change."
                                    : "A lesson refers to its recordings by their folder, and does not hold them."};
        if (!movedFolders_.empty())
            frame.offers = {{"Find the folder", {"find folder"}}};
        return frame;
    }
    const View at = atStep(view);
    Frame frame = page(at);
    frame.result = view.blank ? Text() : frame.result.in(Ink::best);
    if (view.blank)
        frame.formula = masked(frame.formula);
    frame.conventions = conventions(at);
    return frame;
}

Affordance PagedRun::affordance(const View& view, const Tag& tag) const {
    return status_ ? afford(atStep(view), tag) : Affordance();
}

Result<Change> PagedRun::edit(const View& view, const Gesture& gesture) const {
    if (status_)
        return change(atStep(view), gesture);
    return gesture.tag.kind == "find folder" ? Change{.errand = FolderWanted{movedFolders_.front()}} : Change();
}

void PagedRun::refuse(const Problem& problem, const Setup& setup) {
    status_ = fail(problem);
    timeline_ = {};
    timeline_.add({"problem", 0, "Problem", "No answer"});
    timeline_.markSolved();
    const std::shared_ptr<Setup> copy = setup.copy();
    for (const Field& field : copy->fields()) {
        const Value value = field.get();
        if (const auto* folder = std::get_if<CollectionRef>(&value); folder != nullptr && *folder && !(*folder)->status)
            movedFolders_.push_back(field.key);
    }
}

Field seedField(Numbers& seed) {
    return Field{.key = "seed",
                 .option = "seed",
                 .label = "Seed",
                 .help = "The seed of anything random.",
                 .numbers = {.low = 0, .high = 1e19, .whole = true, .ifNone = "1"}}
        .bound(seed);
}

std::function<std::string(const Arguments&, bool)> needsOneOf(std::vector<std::string> options, std::string message) {
    return [options = std::move(options), message = std::move(message)](const Arguments& arguments, bool fresh) {
        return fresh && std::ranges::none_of(options,
                                             [&](const std::string& option) { return arguments.contains(option); })
                   ? message
                   : "";
    };
}

} // namespace trellis
