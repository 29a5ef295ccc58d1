#include "ui/shell/check_bar.h"

#include "ui/editors/background.h"
#include "ui/editors/field_editor.h"
#include "ui/editors/file_dialogs.h"
#include "ui/lesson/checker.h"

#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace trellis {

CheckBar::CheckBar(Document& document, QWidget* parent)
    : QFrame(parent), document_(document), number_(new QLineEdit(this)), path_(new QLineEdit(this)),
      about_(new QLineEdit(this)), outcome_(new QLabel(this)) {
    setObjectName("banner");
    hide();
    auto* row = new QHBoxLayout(this);
    auto* grid = new QGridLayout;
    row->setContentsMargins(28, 4, 8, 4);
    row->addLayout(grid, 1);
    int column = 0;
    for (const auto& [line, name, sample] : {std::tuple{number_, "Your number", "1.42e-5"},
                                             {path_, "Your path", "1 1 2 3"},
                                             {about_, "What it is, if not the answer", "gamma 2 1"}}) {
        line->setAccessibleName(name);
        line->setPlaceholderText(QString("%1: %2").arg(name, sample));
        grid->addWidget(line, 0, column++);
        connect(line, &QLineEdit::returnPressed, this, [this] { start({}); });
    }
    auto* typed = new QPushButton("Check", this);
    auto* file = new QPushButton("Check a file…", this);
    grid->addWidget(typed, 0, column++);
    grid->addWidget(file, 0, column++);
    grid->addWidget(outcome_, 1, 0, 1, column);
    outcome_->setAccessibleName("Verdict");
    outcome_->setTextFormat(Qt::PlainText);
    outcome_->setWordWrap(true);
    setFocusProxy(number_);
    connect(typed, &QPushButton::clicked, this, [this] { start({}); });
    connect(file, &QPushButton::clicked, this, [this] {
        if (const auto paths = askFilesToOpen(this, "A table, a path or a model of yours",
                                              "Tables and models (*.csv *.tsv *.txt *.npy *.json)");
            !paths.empty())
            start(paths.front());
    });
    for (const auto signal : {&Document::opened, &Document::edited})
        connect(&document, signal, this, [this] {
            ++latest_;
            outcome_->clear();
        });
}

void CheckBar::start(const std::string& file) {
    if (!document_.isSolved())
        return;
    const TypedClaim typed{file.empty() ? number_->text().toStdString() : "",
                           file.empty() ? path_->text().toStdString() : "", file, about_->text().toStdString()};
    outcome_->setText("Checking…");
    const auto work = [typed, run = document_.run()] {
        return readClaim(typed).and_then([&](const Claim& claim) { return check(*run, claim); });
    };
    inBackground(this, work, [this, ticket = ++latest_](const Result<Finding>& finding) {
        if (ticket != latest_)
            return;

        outcome_->setForegroundRole(finding && finding->verdict.kind <= Verdict::Kind::convention
                                        ? QPalette::WindowText
                                        : QPalette::BrightText);
        outcome_->setText(qs(finding ? finding->inWords() : capitalised(finding.error().message())));
        if (const std::optional<View> place = finding ? finding->view : std::nullopt)
            document_.apply({.selection = place->selection, .cursor = place->cursor});
    });
}

} // namespace trellis
