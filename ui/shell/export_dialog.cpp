#include "ui/shell/export_dialog.h"

#include "ui/editors/field_editor.h"
#include "ui/editors/file_dialogs.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>
#include <QSettings>

namespace trellis {
namespace {

constexpr QSize previewSize{768, 432};

} // namespace

ExportDialog::ExportDialog(RunRef run, View view, std::string title, QWidget* parent)
    : QDialog(parent), run_(std::move(run)), view_(std::move(view)), title_(std::move(title)), content_(new QComboBox),
      format_(new QComboBox), theme_(new QComboBox), scale_(new QDoubleSpinBox),
      withTitle_(new QCheckBox("Title and result")), withCaption_(new QCheckBox("Formula and conventions")),
      preview_(new QLabel), status_(new QLabel) {
    setWindowTitle("Export the figure");
    content_->addItems({"This step", "Solved", "Blank, for a handout"});
    if (run_->timeline().steps() <= mostExportedSteps)
        content_->addItem("Every step");
    format_->addItems({"PDF", "SVG", "PNG"});
    format_->setCurrentText(QSettings().value("exportFormat").toString());
    for (const Theme& theme : themes())
        theme_->addItem(qs(theme.name));
    scale_->setRange(smallestScale, largestScale);
    scale_->setValue(ExportOptions().scale);
    scale_->setSingleStep(0.5);
    scale_->setSuffix("×");
    withTitle_->setChecked(true);
    withCaption_->setChecked(true);
    preview_->setFixedSize(previewSize);
    preview_->setAlignment(Qt::AlignCenter);
    status_->setTextFormat(Qt::PlainText);

    auto* form = new QFormLayout;
    form->addRow("&Show", content_);
    form->addRow("&Format", format_);
    form->addRow("PNG sca&le", scale_);
    form->addRow("&Theme", theme_);
    form->addRow(withTitle_);
    form->addRow(withCaption_);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Save)->setText("Save…");
    const QPushButton* copy = buttons->addButton("&Copy", QDialogButtonBox::ActionRole);
    auto* layout = new QGridLayout(this);
    layout->addWidget(preview_, 0, 0);
    layout->addLayout(form, 0, 1);
    layout->addWidget(status_, 1, 0);
    layout->addWidget(buttons, 1, 1);

    for (const QComboBox* box : {content_, format_, theme_})
        connect(box, &QComboBox::currentIndexChanged, this, &ExportDialog::preview);
    for (const QCheckBox* box : {withTitle_, withCaption_})
        connect(box, &QCheckBox::toggled, this, &ExportDialog::preview);
    connect(scale_, &QDoubleSpinBox::valueChanged, this, &ExportDialog::preview);
    connect(buttons, &QDialogButtonBox::accepted, this, &ExportDialog::save);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(copy, &QPushButton::clicked, this, [this] {
        copyFigure(exportDrawing(*run_, chosenView(), options()), scale_->value());
        outcome_ = "The figure is on the clipboard.";
        accept();
    });
    preview();
}

ExportOptions ExportDialog::options() const {
    return {&themes()[theme_->currentIndex()], withTitle_->isChecked(), withCaption_->isChecked(), scale_->value()};
}

View ExportDialog::chosenView() const {
    const auto content = static_cast<Content>(content_->currentIndex());
    View view = view_;
    if (content == Content::solved || content == Content::blank) {
        // The answer of the chapter in view: from one model's trellis, that trellis is what is wanted.
        view.cursor = run_->timeline().cursorAt(run_->timeline().solvedNear(run_->timeline().stepOf(view.cursor)));
        view.selection = {};
        view.blank = content == Content::blank;
    }
    return view;
}

void ExportDialog::preview() {
    const Drawing drawing = exportDrawing(*run_, chosenView(), options());
    const QRectF crop = cropOf({drawing});
    const double fit = std::min(previewSize.width() / crop.width(), previewSize.height() / crop.height());
    QImage image = renderImage(drawing, crop, fit * devicePixelRatio());
    image.setDevicePixelRatio(devicePixelRatio());
    preview_->setPixmap(QPixmap::fromImage(image));
    const bool isPng = format_->currentText() == "PNG";
    const QSize pixels = (crop.size() * scale_->value()).toSize();
    QString status = isPng ? QString("%1 × %2 pixels").arg(pixels.width()).arg(pixels.height())
                           : "Vector graphics, cropped to the figure";
    if (static_cast<Content>(content_->currentIndex()) == Content::allSteps)
        status += QString("; %1 %2")
                      .arg(run_->timeline().steps())
                      .arg(format_->currentText() == "PDF" ? "pages" : "numbered files");
    scale_->setEnabled(isPng);
    status_->setText(status);
}

Result<std::vector<Drawing>> ExportDialog::drawings() {
    if (static_cast<Content>(content_->currentIndex()) == Content::allSteps)
        return drawEveryStep(*run_, view_, options());
    return std::vector{exportDrawing(*run_, chosenView(), options())};
}

void ExportDialog::save() {
    const QString ending = format_->currentText().toLower();
    if (const auto path =
            askFileToSave(this, windowTitle(), title_, ending, format_->currentText() + " (*." + ending + ")"))
        writeTo(*path);
}

void ExportDialog::writeTo(const std::string& path) {
    const Status written = drawings().and_then([&](const auto& pages) { return writeFigures(pages, path, options()); });
    if (!written) {
        status_->setText(
            status_->fontMetrics().elidedText(qs(written.error().message()), Qt::ElideLeft, previewSize.width()));
        return;
    }
    QSettings().setValue("exportFormat", format_->currentText());
    outcome_ = "Exported " + qs(path);
    accept();
}

} // namespace trellis
