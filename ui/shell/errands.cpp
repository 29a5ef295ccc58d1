#include "ui/shell/errands.h"

#include "core/formats/model_file.h"
#include "ui/editors/file_dialogs.h"
#include "ui/shell/main_window.h"

namespace trellis {

MainWindow* Errands::openBeside(Lesson lesson) const {
    auto* window = new MainWindow(labs_);
    window->setAttribute(Qt::WA_DeleteOnClose);
    window->openLesson(std::move(lesson), "");
    window->show();
    return window;
}

Status Errands::run(const Errand& errand) {
    return std::visit(Overloaded{[&](const SeriesPair& pair) {
                                     const auto lab = std::ranges::find_if(
                                         labs_, [](const Lab* each) { return each->acceptPair != nullptr; });
                                     openBeside({.title = pair.title, .setup = (*lab)->acceptPair(pair)});
                                     return Status();
                                 },
                                 [&](const Handover& handover) {
                                     SetupRef setup = findLab(labs_, handover.lab)->emptySetup();
                                     for (const auto& [key, value] : handover.values)
                                         setup = withValue(*setup, key, value);
                                     openBeside({.title = handover.title, .setup = setup});
                                     return Status();
                                 },
                                 [&](const Adoption& adoption) { return adopt(adoption); },
                                 [&](const ModelToSave& save) {
                                     const auto path = askFileToSave(window_, "Save the model", save.model->name,
                                                                     "json", "Models (*.json)");
                                     return path ? writeModelFile(*path, *save.model) : Status();
                                 }},
                      errand);
}

Status Errands::adopt(const Adoption& adoption) {
    const auto modelsOf = [](const MainWindow* window) {
        const auto value = window != nullptr && window->isVisible()
                               ? valueOf(*window->document().lesson().setup, "models")
                               : std::nullopt;
        return value ? std::get<Models>(*value) : Models();
    };
    if (std::ranges::count(modelsOf(adopter_), adoption.model->name, &Hmm::name) == 0) {
        auto lesson = readLessonFile(examplePath(adoption.lesson), labs_);
        TRELLIS_CHECK(lesson);
        lesson->notes = "A model here is one that you trained. Adopt the other sign too, and see whether they still "
                        "tell these observations apart.";
        lesson->view = {};
        adopter_ = openBeside(std::move(*lesson));
    }
    Models models = modelsOf(adopter_);
    std::ranges::replace(models, adoption.model->name, adoption.model, &Hmm::name);
    Document& document = adopter_->document();
    document.edit(withValue(*document.lesson().setup, "models", models), "adopt a trained model");
    adopter_->raise();
    adopter_->activateWindow();
    return {};
}

} // namespace trellis
