#include "ui/editors/series_editor.h"

#include "core/formats/sequences_file.h"
#include "core/train/corpus.h"

#include "ui/editors/background.h"
#include "ui/editors/file_dialogs.h"

#include <QLabel>
#include <QPlainTextEdit>
#include <QToolButton>
#include <QVBoxLayout>

namespace trellis {
namespace {

/// A text box takes seconds to lay out much more than this.
constexpr int mostValuesAsText = 5000;

SeriesRef namedAs(const Series& old, Series series) {
    if (series.columns.empty() && series.dimension() == old.dimension())
        series.columns = old.columns;
    return std::make_shared<const Series>(std::move(series));
}

const void* identityOf(const Value& value) {
    return std::visit(Overloaded{[](const SeriesRef& one) -> const void* { return one.get(); },
                                 [](const ExamplesRef& all) -> const void* { return all.get(); },
                                 [](const auto&) -> const void* { return nullptr; }},
                      value);
}

std::string descriptionOf(const Value& value) {
    if (const auto* one = std::get_if<SeriesRef>(&value))
        return (*one)->description();
    const auto corpus = corpusOf(*std::get<ExamplesRef>(value));
    return corpus ? corpus->description() : corpus.error().message();
}

Result<Value> replacementExamples(const std::string& text, const Examples& old, const SeriesHints& hints) {
    auto examples = parseSequences(text, hints);
    TRELLIS_CHECK(examples);
    for (Example& example : *examples)
        example.series = namedAs(*old.front().series, *example.series);
    return std::make_shared<const Examples>(std::move(*examples));
}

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
    const Value value = field.get();
    if (identityOf(std::exchange(value_, value)) == identityOf(value))
        return;
    const auto* one = std::get_if<SeriesRef>(&value);
    const Examples all = one != nullptr ? Examples{{.series = *one}} : *std::get<ExamplesRef>(value);
    const auto values = std::transform_reduce(all.begin(), all.end(), 0LL, std::plus(),
                                              [](const Example& each) { return each.series->values.size(); });
    const QSignalBlocker silence(text_);
    typing_ = false;
    text_->setPlainText(values > mostValuesAsText ? QString()
                                                  : qs(one != nullptr ? seriesText(**one) : sequencesText(all)));
    text_->setLineWrapMode(all.size() > 1 ? QPlainTextEdit::NoWrap : QPlainTextEdit::WidgetWidth);
    text_->setFixedHeight((one == nullptr || (*one)->dimension() > 1 ? 6 : 2) * fontMetrics().lineSpacing() + 14);
    setStatus(descriptionOf(value), false);
}

void SeriesEditor::readText() {
    const std::string text = text_->toPlainText().toStdString();
    const auto* old = std::get_if<SeriesRef>(&value_);
    const Result<Value> value = old != nullptr ? Result<Value>(replacementSeries(text, **old, hints_))
                                               : replacementExamples(text, *std::get<ExamplesRef>(value_), hints_);
    setStatus(value ? descriptionOf(*value) : value.error().message(), !value);
    if (!value)
        return;
    value_ = *value;
    Q_EMIT edited(*value, "type the " + name_, std::exchange(typing_, true));
}

void SeriesEditor::openFile() {
    const std::vector<std::string> paths =
        askFilesToOpen(this, "Open the " + name_, "Series (*.csv *.tsv *.txt *.dat *.npy)");
    if (paths.empty())
        return;
    inBackground(
        this,
        [paths, hints = hints_, one = std::holds_alternative<SeriesRef>(value_)] {
            const auto share = []<class T>(T read) { return Value(std::make_shared<const T>(std::move(read))); };
            return one ? readSeriesFile(paths.front(), hints).map(share)
                       : (paths.size() == 1 ? readSequences(paths.front(), hints) : readSequenceFiles(paths, hints))
                             .map(share);
        },
        [this](const Result<Value>& value) {
            if (value)
                Q_EMIT edited(*value, "open the " + name_);
            else
                Q_EMIT refused(value.error());
        });
}

void SeriesEditor::setStatus(const std::string& text, bool isProblem) {
    status_->setForegroundRole(isProblem ? QPalette::BrightText : QPalette::PlaceholderText);
    status_->setText(qs(text));
}

Result<SeriesRef> replacementSeries(const std::string& text, const Series& old, const SeriesHints& hints) {
    return parseSeries(text, hints).map([&](Series series) { return namedAs(old, std::move(series)); });
}

} // namespace trellis
