#include "ui/editors/series_editor.h"

#include "ui/draw/theme.h"
#include "ui/editors/file_dialogs.h"

#include <QLabel>
#include <QPlainTextEdit>
#include <QToolButton>
#include <QVBoxLayout>
#include <QtConcurrentRun>

namespace trellis {
namespace {

/// A text box takes seconds to lay out much more than this.
constexpr int mostValuesAsText = 5000;

} // namespace

SeriesEditor::SeriesEditor(const Field& field, QWidget* parent)
    : FieldEditor(parent), text_(new QPlainTextEdit(this)), status_(new QLabel(this)),
      name_(qs(field.label).toLower()) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(3);
    layout->addWidget(text_);
    auto* open = new QToolButton(this);
    open->setText("Open…");
    open->setAccessibleName("Open a file as " + name_);
    auto* row = new QHBoxLayout;
    row->addWidget(status_, 1);
    row->addWidget(open, 0, Qt::AlignTop);
    layout->addLayout(row);
    connect(open, &QToolButton::clicked, this, &SeriesEditor::openFile);
    text_->setObjectName(qs(field.key));
    text_->setAccessibleName(qs(field.label));
    text_->setTabChangesFocus(true);
    text_->setPlaceholderText("Type or paste values, or drop a file on the window");
    status_->setTextFormat(Qt::PlainText);
    status_->setWordWrap(true);
    connect(text_, &QPlainTextEdit::textChanged, this, &SeriesEditor::readText);
}

void SeriesEditor::display(const Field& field) {
    hints_ = field.hints;
    const SeriesRef series = std::get<SeriesRef>(field.get());
    if (std::exchange(series_, series) == series)
        return;
    const QSignalBlocker silence(text_);
    typing_ = false;
    text_->setPlainText(series->values.size() <= mostValuesAsText ? qs(seriesText(*series)) : QString());
    text_->setFixedHeight((series->dimension() > 1 ? 6 : 2) * fontMetrics().lineSpacing() + 14);
    setStatus(series->description(), false);
}

void SeriesEditor::readText() {
    const auto series = replacementSeries(text_->toPlainText().toStdString(), *series_, hints_);
    if (!series) {
        setStatus(series.error().message(), true);
        return;
    }
    setStatus((*series)->description(), false);
    series_ = *series;
    Q_EMIT edited(series_, "type the " + name_, std::exchange(typing_, true));
}

void SeriesEditor::openFile() {
    const std::vector<std::string> paths = askFilesToOpen(this, "Open a series", "Series (*.csv *.tsv *.txt *.dat)");
    if (paths.empty())
        return;
    QtConcurrent::run([path = paths.front(), hints = hints_] {
        return readSeriesFile(path, hints);
    }).then(this, [this](const Result<Series>& series) {
        if (series)
            Q_EMIT edited(std::make_shared<const Series>(*series), "open the " + name_);
        else
            Q_EMIT refused(series.error());
    });
}

void SeriesEditor::setStatus(const std::string& text, bool isProblem) {
    QPalette colours = status_->palette();
    colours.setColor(QPalette::WindowText, lightTheme()[isProblem ? Ink::warning : Ink::muted]);
    status_->setPalette(colours);
    status_->setText(qs(text));
}

Result<SeriesRef> replacementSeries(const std::string& text, const Series& old, const SeriesHints& hints) {
    auto series = parseSeries(text, hints);
    TRELLIS_CHECK(series);
    if (series->columns.empty() && series->dimension() == old.dimension())
        series->columns = old.columns;
    return std::make_shared<const Series>(std::move(*series));
}

} // namespace trellis
