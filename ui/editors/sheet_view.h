#pragma once

#include "ui/editors/model_sheets.h"

#include <QTableView>

namespace trellis {

/// One of a model's sheets, with typing, Delete, copy and paste.
class SheetView : public QTableView {
public:
    using Propose = std::function<void(const Result<Hmm>&)>;

    SheetView(std::function<Sheet(const HmmRef&)> sheetOf, Propose propose, QWidget* parent);

    void display(const HmmRef& model);

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    class Model;

    void typeInto(const CellEdit& edit);
    void copySelection();
    void fitSize();

    std::function<Sheet(const HmmRef&)> sheetOf_;
    Propose propose_;
    Model* cells_;
    HmmRef shown_;
    /// What has just been typed along one row or column, so that each new number leaves the earlier ones alone.
    std::vector<CellEdit> typed_;
    bool isOwnEdit_ = false;
};

} // namespace trellis
