#pragma once

#include "ui/editors/field_editor.h"

class QBoxLayout;
class QComboBox;
class QMenu;

namespace trellis {

class SheetView;

/// A list of competing models, and the numbers and shape of the chosen one.
class ModelsEditor : public FieldEditor {
public:
    ModelsEditor(const Field& field, QWidget* parent);

    void display(const Field& field) override;

private:
    QBoxLayout* modelRow();
    QBoxLayout* stateRow();
    QBoxLayout* outputRow();
    void fillOutputMenu(QMenu& menu);

    void showChosen();
    [[nodiscard]] const Hmm& model() const { return *models_[chosen_]; }
    [[nodiscard]] int currentState() const;
    void propose(const Result<Hmm>& model, const QString& label);
    void proposeOutputs(const Result<Outputs>& outputs, const QString& label);
    void add(const Result<Hmm>& model);
    void rename();
    void remove();
    void moveState(int by);
    void convert(OutputKind kind);

    bool single_; ///< a new model replaces the old one, and there may be none
    Models models_;
    SeriesRef observed_;
    int chosen_ = 0;
    QComboBox* names_;
    QComboBox* kinds_;
    SheetView* transitions_;
    SheetView* outputs_;
};

} // namespace trellis
