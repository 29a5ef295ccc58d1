#include "ui/shell/errands.h"

#include "core/formats/files.h"
#include "core/formats/model_file.h"
#include "ui/editors/file_dialogs.h"
#include "ui/editors/source_editors.h"
#include "ui/shell/main_window.h"

#include <QPointer>

namespace trellis {

MainWindow* Errands::openBeside(Lesson lesson) const {
    auto* window = new MainWindow(labs_);
    window->setAttribute(Qt::WA_DeleteOnClose);
    window->openLesson(std::move(lesson), "");
    window->move(window_->pos() + QPoint(36, 36));
    window->show();
    return window;
}

Status Errands::run(const Errand& errand) const {
    return std::visit(
        Overloaded{[&](const SeriesPair& pair) {
                       const auto lab =
                           std::ranges::find_if(labs_, [](const Lab* each) { return each->acceptPair != nullptr; });
                       openBeside({.title = pair.title, .setup = (*lab)->acceptPair(pair)});
                       return Status();
                   },
                   [&](const Handover& handover) {
                       openBeside({.title = handover.title, .setup = setupOf(handover, labs_), .view = handover.view});
                       return Status();
                   },
                   [&](const Adoption& adoption) { return adopt(adoption); },
                   [&](const TextToSave& save) {
                       const QString ending = qs(save.ending);
                       const auto path = askFileToSave(window_, "Save", save.name, ending, "*." + ending);
                       return path ? writeFile(*path, save.text) : Status();
                   },
                   [&](const FolderWanted& wanted) { return askFor(wanted); },
                   [&](const ModelToSave& save) {
                       const auto path =
                           askFileToSave(window_, "Save the model", save.model->name, "json", "Models (*.json)");
                       return path ? writeModelFile(*path, *save.model) : Status();
                   }},
        errand);
}

Status Errands::askFor(const FolderWanted& wanted) const {
    auto* window = dynamic_cast<MainWindow*>(window_);
    chooseCollection(window, [window, wanted](const Result<CollectionRef>& collection) {
        if (collection)
            window->document().edit(withValue(*window->document().lesson().setup, wanted.key, *collection),
                                    "choose a folder");
        else
            window->showProblem(collection.error());
    });
    return {};
}

Status Errands::adopt(const Adoption& adoption) const {
    // Models that are adopted one after another meet, from whichever windows they come.
    static std::map<std::string, HmmRef> adopted;
    static QPointer<MainWindow> adopter;
    adopted[adoption.model->name] = adoption.model;
    auto lesson = readLessonFile(examplePath(adoption.lesson), labs_);
    TRELLIS_CHECK(lesson);
    lesson->title = "Your trained models";
    if (adopter.isNull() || !adopter->isVisible() || adopter->document().lesson().title != lesson->title) {
        lesson->notes = "What you adopt takes the place of the lecture's model. With both signs trained, are these "
                        "observations still told apart?";
        lesson->view = {};
        adopter = openBeside(std::move(*lesson));
    }
    Document& document = adopter->document();
    auto models = std::get<Models>(valueOf(*document.lesson().setup, "models").value_or(Models()));
    for (const auto& [name, model] : adopted) {
        const auto old = std::ranges::find(models, name, &Hmm::name);
        *(old != models.end() ? old : models.emplace(old)) = model;
    }
    document.edit(withValue(*document.lesson().setup, "models", models), "adopt a trained model");
    adopter->raise();
    adopter->activateWindow();
    return {};
}

} // namespace trellis
