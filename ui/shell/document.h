#pragma once

#include "ui/lesson/lesson.h"
#include "ui/shell/solver.h"

#include <QUndoStack>

namespace trellis {

/// The open lesson: its one undo history, its latest run and how it is being looked at.
class Document : public QObject {
    Q_OBJECT

public:
    explicit Document(QObject* parent = nullptr);
    ~Document() override;

    /// `origin` is the file or example that it came from, if any.
    void open(Lesson lesson, std::string origin);
    Status saveAs(const std::string& path);

    [[nodiscard]] bool isOpen() const { return lesson_.setup != nullptr; }
    [[nodiscard]] const Lesson& lesson() const { return lesson_; }
    [[nodiscard]] const View& view() const { return lesson_.view; }
    [[nodiscard]] const std::string& origin() const { return origin_; }
    /// Whether Save can write back to where the lesson came from.
    [[nodiscard]] bool hasOwnFile() const { return !origin_.empty() && !isExamplePath(origin_); }
    [[nodiscard]] bool isModified() const { return !history_.isClean(); }
    QUndoStack& history() { return history_; }

    /// Null until the first is solved. It may lag behind the setup.
    [[nodiscard]] const RunRef& run() const { return run_; }
    /// The setup of run(), which may be partial.
    [[nodiscard]] const SetupRef& solvedSetup() const { return solvedSetup_; }
    [[nodiscard]] bool isSolved() const {
        return run_ && solvedSetup_ == lesson_.setup && !solver_.busy() && !solver_.isStopped();
    }
    Solver& solver() { return solver_; }
    [[nodiscard]] double progress() const { return solver_.progress(); }

    /// `continues` merges the edit into the last if that has the same label, as within one drag.
    void edit(SetupRef setup, const QString& label, bool continues = false);
    void editWords(const std::string& title, const std::string& notes);
    void apply(const Change& change, bool continues = false);
    void setView(View view);
    void chooseOption(const Lab::ViewOption& option, int index);

Q_SIGNALS:
    void opened();
    void edited();
    void solved();
    void viewChanged();
    void handedOver(const trellis::Errand& errand);
    /// The origin or isModified() has changed.
    void statusChanged();

private:
    class Swap;

    Lesson lesson_;
    std::string origin_;
    QUndoStack history_;
    Solver solver_;
    RunRef run_;
    SetupRef solvedSetup_;
};

} // namespace trellis
