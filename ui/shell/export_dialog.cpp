#include "ui/shell/export_dialog.h"

#include "ui/editors/field_editor.h"
#include "ui/editors/file_dialogs.h"
#include "ui/export/handout.h"
#include "ui/export/painted.h"
#include "ui/shell/exporting.h"
#include "ui/shell/look.h"

#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QGuiApplication>
#include <QLabel>
#include <QLineEdit>
#include <QPainter>
#include <QPushButton>
#include <QScreen>
#include <QSettings>
#include <QSlider>
#include <QSpinBox>
#include <QToolButton>

namespace trellis {
namespace {

QSize previewSizeOn(const QScreen& screen) {
    constexpr QSize largest{768, 432};
    return largest.scaled(
        largest.boundedTo(screen.availableSize() - QSize(Look::get().scaled(400), Look::get().scaled(190)))
            .expandedTo(largest / 3),
        Qt::KeepAspectRatio);
}

QBoxLayout* copyableRow(const QString& name, QLineEdit* line) {
    auto* copy = new QToolButton;
    copy->setText("Copy");
    copy->setAccessibleName("Copy the " + name.toLower());
    QObject::connect(copy, &QToolButton::clicked, line,
                     [line] { QGuiApplication::clipboard()->setText(line->text()); });
    line->setReadOnly(true);
    line->setAccessibleName(name);
    auto* row = new QHBoxLayout;
    row->addWidget(line);
    row->addWidget(copy);
    return row;
}

} // namespace

ExportDialog::ExportDialog(Shot shot, std::string title, QWidget* parent)
    : QDialog(parent), shot_(std::move(shot)), title_(std::move(title)), panelList_(new QVBoxLayout),
      format_(new QComboBox), content_(new QComboBox), first_(new QSpinBox), last_(new QSpinBox), size_(new QComboBox),
      theme_(new QComboBox), transparent_(new QCheckBox("Transparent &background")), scale_(new QDoubleSpinBox),
      preview_(new QLabel), page_(new QSlider(Qt::Horizontal)), status_(new QLabel), caption_(new QLineEdit),
      altText_(new QLineEdit) {
    setWindowTitle("Export");
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel);
    save_ = buttons->button(QDialogButtonBox::Save);
    save_->setText("Save…");
    QPushButton* copy = buttons->addButton("&Copy", QDialogButtonBox::ActionRole);
    auto* side = new QVBoxLayout;
    side->addLayout(choices());
    side->addStretch();
    side->addWidget(buttons);
    auto* layout = new QHBoxLayout(this);
    layout->addLayout(previewColumn());
    layout->addLayout(side);

    connect(format_, &QComboBox::currentIndexChanged, this, &ExportDialog::chooseFormat);
    connect(format_, &QComboBox::currentIndexChanged, copy, [this, copy] { copy->setEnabled(other() == Other::none); });
    for (const QComboBox* box : {content_, size_, theme_})
        connect(box, &QComboBox::currentIndexChanged, this, &ExportDialog::preview);
    for (const QSpinBox* box : {first_, last_})
        connect(box, &QSpinBox::valueChanged, this, &ExportDialog::preview);
    connect(transparent_, &QCheckBox::toggled, this, &ExportDialog::preview);
    connect(scale_, &QDoubleSpinBox::valueChanged, this, &ExportDialog::preview);
    connect(page_, &QSlider::valueChanged, this, &ExportDialog::preview);
    connect(buttons, &QDialogButtonBox::accepted, this, &ExportDialog::save);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(copy, &QPushButton::clicked, this, [this] {
        copyFigure(pageOf(shots().value_or(std::vector{shot_}).at(page_->value()), options()), options());
        outcome_ = "The figure is on the clipboard.";
        accept();
    });
    format_->setCurrentText(QSettings().value("exportFormat").toString());
    chooseFormat();
}

QBoxLayout* ExportDialog::previewColumn() {
    preview_->setFixedSize(previewSizeOn(*screen()));
    preview_->setAlignment(Qt::AlignCenter);
    preview_->setTextFormat(Qt::PlainText);
    preview_->setAccessibleName("Preview");
    page_->setAccessibleName("Step in the preview");
    status_->setTextFormat(Qt::PlainText);
    status_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* words = new QFormLayout;
    words->addRow("Caption", copyableRow("Caption", caption_));
    words->addRow("Alt text", copyableRow("Alt text", altText_));
    auto* column = new QVBoxLayout;
    for (QWidget* widget : std::initializer_list<QWidget*>{preview_, page_, status_})
        column->addWidget(widget);
    column->addLayout(words);
    return column;
}

QFormLayout* ExportDialog::choices() {
    for (const FigureFormat& format : figureFormats())
        format_->addItem(qs(format.label));
    format_->addItems({"Worked solution, PDF", "Tables, CSV", "Tables, LaTeX"});
    content_->addItems({"This step", "Solved", "Blank, for a handout", "This chapter in brief", "This chapter",
                        "Every step", "A range of steps"});
    for (const PageSize& size : pageSizes())
        size_->addItem(qs(size.label));
    for (const Theme& theme : themes())
        theme_->addItem(qs(capitalised(theme.name)));
    const Timeline& timeline = shot_.run->timeline();
    const Step step = timeline.stepOf(shot_.view.cursor);
    auto* range = new QHBoxLayout;
    for (const auto& [box, name, value] :
         {std::tuple{first_, "First step", timeline.chapterAt(step).first}, {last_, "Last step", step}}) {
        box->setRange(1, static_cast<int>(std::min<Step>(timeline.steps(), std::numeric_limits<int>::max())));
        box->setValue(static_cast<int>(std::min<Step>(value + 1, box->maximum())));
        box->setAccessibleName(name);
        range->addWidget(box);
    }
    scale_->setRange(smallestScale, largestScale);
    scale_->setValue(ExportOptions().scale);
    scale_->setSingleStep(0.5);
    scale_->setSuffix("×");
    form_ = new QFormLayout;
    form_->addRow("&Format", format_);
    form_->addRow("&Show", content_);
    form_->addRow("Steps", range);
    form_->addRow("Si&ze", size_);
    form_->addRow("PNG sca&le", scale_);
    form_->addRow("&Theme", theme_);
    form_->addRow("", transparent_);
    form_->addRow("Panels", panelList_);
    return form_;
}

ExportDialog::Content ExportDialog::content() const {
    return static_cast<Content>(content_->currentIndex());
}

ExportDialog::Other ExportDialog::other() const {
    return static_cast<Other>(std::max(-1, format_->currentIndex() - sizeOf(figureFormats())));
}

std::string ExportDialog::ending() const {
    return other() == Other::none      ? figureFormats()[format_->currentIndex()].ending
           : other() == Other::handout ? "pdf"
                                       : "";
}

ExportOptions ExportDialog::options() const {
    ExportOptions options{&themes()[theme_->currentIndex()],
                          &pageSizes()[size_->currentIndex()],
                          {},
                          transparent_->isChecked() && transparent_->isEnabled(),
                          scale_->value()};
    for (const auto& [name, box] : panels_)
        if (!box->isChecked())
            options.panels.without.insert(name);
    return options;
}

Result<std::vector<Shot>> ExportDialog::shots() const {
    const Timeline& timeline = shot_.run->timeline();
    const Step step = timeline.stepOf(shot_.view.cursor);
    switch (content()) {
    case Content::thisStep: return std::vector{shot_};
    case Content::highlights: return highlightsOf(shot_.run, shot_.view);
    case Content::chapter:
        return shotsOf(shot_.run, shot_.view, timeline.chapterAt(step).first, timeline.chapterAt(step).end - 1);
    case Content::allSteps: return shotsOf(shot_.run, shot_.view, 0, timeline.steps() - 1);
    case Content::range:
        return shotsOf(shot_.run, shot_.view, std::min(first_->value(), last_->value()) - 1,
                       std::max(first_->value(), last_->value()) - 1);
    default:
        // The answer of the chapter in view: from one model's trellis, that trellis is what is wanted.
        View view = shot_.view;
        view.blank = content() == Content::blank;
        return shotsOf(shot_.run, view, timeline.solvedNear(step), timeline.solvedNear(step));
    }
}

void ExportDialog::chooseFormat() {
    if (other() == Other::none && figureFormats()[format_->currentIndex()].plays && content() < Content::highlights)
        content_->setCurrentIndex(static_cast<int>(
            ending() == "gif" || shot_.run->timeline().steps() > mostExportedSteps ? Content::highlights
                                                                                   : Content::allSteps));
    preview();
}

void ExportDialog::listPanels(const Shot& shown) {
    const std::vector<std::string> names =
        other() == Other::none ? panelsOf(shown.run->show(shown.view)) : std::vector<std::string>();
    for (const auto& [name, box] : panels_)
        box->hide();
    for (const std::string& name : names) {
        QCheckBox*& box = panels_[name];
        if (box == nullptr) {
            box = new QCheckBox(qs(capitalised(name)), this);
            box->setChecked(true);
            connect(box, &QCheckBox::toggled, this, &ExportDialog::preview, Qt::QueuedConnection);
        }
        panelList_->removeWidget(box);
        panelList_->addWidget(box);
        box->show();
    }
}

void ExportDialog::showImage(const Drawing& drawing, const QRectF& crop) {
    const double fit = std::min(preview_->width() / crop.width(), preview_->height() / crop.height());
    const QImage figure = renderImage(drawing, crop, fit * devicePixelRatio());
    QImage image(figure.size(), QImage::Format_RGB32);
    QPainter painter(&image);
    // A chequerboard stands for what is transparent.
    for (int y = 0; y < image.height(); y += 12)
        for (int x = 0; x < image.width(); x += 12)
            painter.fillRect(x, y, 12, 12,
                             mixed(options().theme->paper, options().theme->rule, (x + y) % 24 == 0 ? 0 : 0.5));
    painter.drawImage(0, 0, figure);
    painter.end();
    image.setDevicePixelRatio(devicePixelRatio());
    preview_->setPixmap(QPixmap::fromImage(image));
}

void ExportDialog::setStatus(const std::string& text, bool isProblem) {
    status_->setForegroundRole(isProblem ? QPalette::BrightText : QPalette::WindowText);
    status_->setText(status_->fontMetrics().elidedText(qs(text), Qt::ElideMiddle, preview_->width()));
}

void ExportDialog::previewOther() {
    page_->setEnabled(false);
    if (other() == Other::handout) {
        Handout handout(shot_.run, shot_.view, title_);
        while (handout.pages().size() < 2 && handout.addStep()) {
        }
        showImage(handout.pages().front().drawing, Handout::paper());
        setStatus("Each figure, then every step's formula and sentence, on A4 pages", false);
        return;
    }
    QStringList lines;
    for (const DataTable& table : shot_.run->tables())
        if (lines.size() < 16)
            lines.append(qs(fmt::format("{}{}{}.{}:  {} by {}", table.folder, table.folder.empty() ? "" : "/",
                                        table.name, other() == Other::csv ? "csv" : "tex", counted(table.rows, "row"),
                                        counted(sizeOf(table.header), "column"))));
    preview_->setText(lines.join(u'\n'));
    setStatus("A file for each table, in a folder that you choose", false);
}

void ExportDialog::preview() {
    const bool isFigure = other() == Other::none;
    for (QWidget* widget : std::initializer_list<QWidget*>{content_, size_, theme_})
        widget->setEnabled(isFigure);
    transparent_->setEnabled(isFigure && !figureFormats()[format_->currentIndex()].plays);
    form_->setRowVisible(2, isFigure && content() == Content::range);
    form_->setRowVisible(scale_, ending() == "png");
    const auto all = shots();
    const QSignalBlocker silence(page_);
    page_->setMaximum(all ? sizeOf(*all) - 1 : 0);
    page_->setEnabled(page_->maximum() > 0);
    const Shot& shown = all ? (*all)[page_->value()] : shot_;
    listPanels(shown);
    save_->setEnabled(!isFigure || std::ranges::any_of(panels_, [](const auto& each) {
        return !each.second->isHidden() && each.second->isChecked();
    }));
    if (!isFigure) {
        previewOther();
        return;
    }
    const std::vector pages{pageOf(shown, options())};
    const QRectF crop = cropOf(pages);
    showImage(pages.front().drawing, crop);
    for (const auto& [line, text] :
         {std::pair{caption_, pages.front().description.caption}, {altText_, pages.front().description.altText}}) {
        line->setText(qs(text));
        line->home(false);
    }
    const QSizeF millimetres = crop.size() * options().size->pointsPerPixel * 25.4 / 72;
    std::string status = fmt::format("{:.0f} × {:.0f} mm", millimetres.width(), millimetres.height());
    if (ending() == "png")
        status +=
            fmt::format(", {:.0f} × {:.0f} pixels", crop.width() * scale_->value(), crop.height() * scale_->value());
    if (all && all->size() > 1)
        status += fmt::format("; {} {}", all->size(),
                              ending() == "pdf"                        ? "pages"
                              : ending() == "tex"                      ? "Beamer overlays"
                              : ending() == "svg" || ending() == "png" ? "numbered files"
                                                                       : "steps");
    const std::string warning = all ? typeWarning(pages, options()) : capitalised(all.error().message());
    setStatus(warning.empty() ? status : status + ". " + warning, !warning.empty());
}

void ExportDialog::save() {
    const auto path = ending().empty() ? askFolder(this, "A folder for the tables")
                                       : askFileToSave(this, windowTitle(), title_, qs(ending()),
                                                       format_->currentText() + " (*." + qs(ending()) + ")");
    if (path)
        writeTo(*path);
}

void ExportDialog::writeTo(const std::string& path) {
    const Status written =
        other() == Other::none
            ? shots().and_then([&](const auto& all) { return exportShots(this, all, path, options()); })
        : other() == Other::handout
            ? exportHandout(this, shot_, title_, path)
            : exportTables(this, shot_.run, path, other() == Other::csv ? TableFormat::csv : TableFormat::latex);
    if (!written) {
        setStatus(written.error().message(), true);
        return;
    }
    QSettings().setValue("exportFormat", format_->currentText());
    outcome_ = "Exported " + qs(path);
    accept();
}

} // namespace trellis
