#pragma once

#include "ui/export/figure_export.h"

#include <QDialog>

class QBoxLayout;
class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QSlider;
class QSpinBox;

namespace trellis {

/// Chooses what to export, with a preview of the very drawing that is written.
class ExportDialog : public QDialog {
public:
    ExportDialog(Shot shot, std::string title, QWidget* parent);

    /// What was done, once the dialog is accepted.
    [[nodiscard]] const QString& outcome() const { return outcome_; }
    void writeTo(const std::string& path);

private:
    enum class Content { thisStep, solved, blank, highlights, chapter, allSteps, range };
    /// They follow the figure formats in the list.
    enum class Other { none = -1, handout, csv, latex };

    QBoxLayout* previewColumn();
    QFormLayout* choices();
    [[nodiscard]] Content content() const;
    [[nodiscard]] Other other() const;
    [[nodiscard]] std::string ending() const;
    [[nodiscard]] ExportOptions options() const;
    [[nodiscard]] Result<std::vector<Shot>> shots() const;
    void chooseFormat();
    void listPanels(const Shot& shown);
    void preview();
    void previewOther();
    void showImage(const Drawing& drawing, const QRectF& crop);
    void setStatus(const std::string& text, bool isProblem);
    void save();

    Shot shot_;
    std::string title_;
    QString outcome_;
    std::map<std::string, QCheckBox*> panels_;
    QFormLayout* form_ = nullptr;
    QBoxLayout* panelList_;
    QComboBox* format_;
    QComboBox* content_;
    QSpinBox* first_;
    QSpinBox* last_;
    QComboBox* size_;
    QComboBox* theme_;
    QCheckBox* transparent_;
    QDoubleSpinBox* scale_;
    QPushButton* save_ = nullptr;
    QLabel* preview_;
    QSlider* page_;
    QLabel* status_;
    QLineEdit* caption_;
    QLineEdit* altText_;
};

} // namespace trellis
