#pragma once

#include "ui/export/figure_export.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QLabel;

namespace trellis {

/// Chooses what to export, with a preview of the very drawing that is written.
class ExportDialog : public QDialog {
public:
    ExportDialog(RunRef run, View view, std::string title, QWidget* parent);

    /// What was done, once the dialog is accepted.
    [[nodiscard]] const QString& outcome() const { return outcome_; }
    void writeTo(const std::string& path);

private:
    enum class Content { thisStep, solved, blank, allSteps };

    [[nodiscard]] ExportOptions options() const;
    [[nodiscard]] View chosenView() const;
    void preview();
    void save();
    [[nodiscard]] Result<std::vector<Drawing>> drawings();

    RunRef run_;
    View view_;
    std::string title_;
    QString outcome_;
    QComboBox* content_;
    QComboBox* format_;
    QComboBox* theme_;
    QDoubleSpinBox* scale_;
    QCheckBox* withTitle_;
    QCheckBox* withCaption_;
    QLabel* preview_;
    QLabel* status_;
};

} // namespace trellis
