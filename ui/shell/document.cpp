#include "ui/shell/document.h"

#include "core/formats/files.h"

namespace trellis {

/// The one undo command: it exchanges the lesson's content with the content that it holds.
class Document::Swap : public QUndoCommand {
public:
    Swap(Document& document, Lesson other, const QString& label, bool continues)
        : QUndoCommand(label), document_(document), other_(std::move(other)), continues_(continues) {}

    void undo() override { exchange(); }
    void redo() override { exchange(); }
    [[nodiscard]] int id() const override { return 1; }
    /// This command already holds what came before both.
    bool mergeWith(const QUndoCommand* next) override {
        return dynamic_cast<const Swap&>(*next).continues_ && next->text() == text();
    }

private:
    void exchange() {
        Lesson& lesson = document_.lesson_;
        std::swap(lesson.setup, other_.setup);
        std::swap(lesson.title, other_.title);
        std::swap(lesson.notes, other_.notes);
        if (lesson.setup != other_.setup)
            document_.solver_.request(lesson.setup);
        Q_EMIT document_.edited();
    }

    Document& document_;
    Lesson other_;
    bool continues_;
};

Document::Document(QObject* parent) : QObject(parent) {
    connect(&history_, &QUndoStack::cleanChanged, this, &Document::statusChanged);
    connect(&solver_, &Solver::solved, this, [this](const SetupRef& setup, const RunRef& run) {
        solvedSetup_ = setup;
        run_ = run;
        Q_EMIT solved();
    });
}

Document::~Document() {
    history_.disconnect(this);
}

void Document::open(Lesson lesson, std::string origin) {
    lesson_ = std::move(lesson);
    origin_ = std::move(origin);
    run_.reset();
    solver_.reset();
    solver_.request(lesson_.setup);
    Q_EMIT opened();
    history_.clear();
    Q_EMIT statusChanged();
}

Status Document::saveAs(const std::string& path) {
    TRELLIS_CHECK(writeFile(path, lessonText(lesson_, path)));
    origin_ = path;
    history_.setClean();
    Q_EMIT statusChanged();
    return {};
}

void Document::edit(SetupRef setup, const QString& label, bool continues) {
    Lesson edited = lesson_;
    edited.setup = std::move(setup);
    history_.push(new Swap(*this, std::move(edited), label, continues));
}

void Document::editWords(const std::string& title, const std::string& notes) {
    history_.push(
        new Swap(*this, {.title = title, .notes = notes, .setup = lesson_.setup}, "edit the title and notes", true));
}

void Document::apply(const Change& change, bool continues) {
    if (change.setup)
        edit(change.setup, QString::fromStdString(change.label), continues);
    if (change.errand)
        Q_EMIT handedOver(*change.errand);
    View view = lesson_.view;
    view.selection = change.selection.value_or(view.selection);
    view.cursor = change.cursor.value_or(view.cursor);
    for (const auto& [key, value] : change.options)
        view.options[key] = value;
    setView(std::move(view));
}

void Document::setView(View view) {
    if (view == lesson_.view)
        return;
    lesson_.view = std::move(view);
    Q_EMIT viewChanged();
}

void Document::chooseOption(const Lab::ViewOption& option, int index) {
    View view = lesson_.view;
    view.options[option.key] = option.alternatives[index].key;
    setView(std::move(view));
}

} // namespace trellis
