#include "ui/editors/sheet_view.h"

#include "ui/editors/field_editor.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QScrollBar>

namespace trellis {
namespace {

constexpr int shownDigits = 3;
constexpr int editedDigits = 12;
constexpr int mostVisibleRows = 9;
constexpr int mostMeasured = 30;

/// 1e-05 as 1e-5; and 0.9997 in full, since it is not 1.
QString shortened(const QString& exact, QString brief, bool isName) {
    if (isName || (brief == "1" && exact.startsWith("0.")))
        return isName ? exact : exact.left(8);
    return brief.replace("e-0", "e-");
}

} // namespace

class SheetView::Model : public QAbstractTableModel {
public:
    explicit Model(SheetView* view) : QAbstractTableModel(view), view_(view) {}

    [[nodiscard]] const Sheet& sheet() const { return sheet_; }

    /// Keeps the current cell unless the shape changes.
    void setSheet(Sheet sheet) {
        const bool sameShape = sheet.rows == sheet_.rows && sheet.columns == sheet_.columns;
        if (!sameShape)
            beginResetModel();
        sheet_ = std::move(sheet);
        if (sameShape)
            Q_EMIT dataChanged(index(0, 0), index(rowCount({}) - 1, columnCount({}) - 1));
        else
            endResetModel();
    }

    [[nodiscard]] int rowCount(const QModelIndex& /*parent*/) const override { return sizeOf(sheet_.rows); }
    [[nodiscard]] int columnCount(const QModelIndex& /*parent*/) const override { return sizeOf(sheet_.columns); }
    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& cell) const override {
        return QAbstractTableModel::flags(cell) | Qt::ItemIsEditable;
    }

    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        return role == Qt::DisplayRole ? qs((orientation == Qt::Vertical ? sheet_.rows : sheet_.columns)[section])
                                       : QVariant();
    }

    [[nodiscard]] QVariant data(const QModelIndex& cell, int role) const override {
        const auto text = [&](int digits) { return qs(sheet_.text(cell.row(), cell.column(), digits)); };
        switch (role) {
        case Qt::DisplayRole:
            return shortened(text(editedDigits), text(shownDigits), cell.column() < sheet_.nameColumns);
        case Qt::EditRole: return text(editedDigits);
        case Qt::TextAlignmentRole: return Qt::AlignCenter;
        case Qt::ForegroundRole:
            return sheet_.nameColumns > 0 && text(shownDigits) == "0"
                       ? QPalette().color(QPalette::Disabled, QPalette::Text)
                       : QVariant();
        default: return {};
        }
    }

    bool setData(const QModelIndex& cell, const QVariant& value, int /*role*/) override {
        if (value != data(cell, Qt::EditRole))
            view_->typeInto({cell.row(), cell.column(), value.toString().toStdString()});
        return true;
    }

private:
    SheetView* view_;
    Sheet sheet_;
};

SheetView::SheetView(std::function<Sheet(const HmmRef&)> sheetOf, Propose propose, QWidget* parent)
    : QTableView(parent), sheetOf_(std::move(sheetOf)), propose_(std::move(propose)), cells_(new Model(this)) {
    QTableView::setModel(cells_);
    setSelectionMode(ContiguousSelection);
    setWordWrap(false);
    setHorizontalScrollMode(ScrollPerPixel);
    horizontalHeader()->setMinimumSectionSize(30);
    horizontalHeader()->setHighlightSections(false);
    verticalHeader()->setHighlightSections(false);
    verticalHeader()->setMinimumSectionSize(1);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 8);
}

void SheetView::display(const HmmRef& model) {
    if (!isOwnEdit_ && model != shown_)
        typed_.clear();
    cells_->setSheet(sheetOf_(model));
    shown_ = model;
    fitSize();
}

void SheetView::fitSize() {
    const int columns = std::max(1, cells_->columnCount({}));
    const int rows = cells_->rowCount({});
    const int room = width() - verticalHeader()->sizeHint().width() - 2 * frameWidth() -
                     (rows > mostVisibleRows ? verticalScrollBar()->sizeHint().width() : 0);
    // A number cut short would read as another, so columns widen and scroll instead.
    int least = fontMetrics().horizontalAdvance("frames") + 5;
    for (int row = 0; row < std::min(rows, mostMeasured); ++row)
        for (int column = cells_->sheet().nameColumns; column < std::min(cells_->columnCount({}), mostMeasured);
             ++column)
            least = std::max(least, fontMetrics().horizontalAdvance(
                                        cells_->data(cells_->index(row, column), Qt::DisplayRole).toString()) +
                                        10);
    horizontalHeader()->setDefaultSectionSize(std::max(least, room / columns));
    setFixedHeight(horizontalHeader()->sizeHint().height() +
                   std::min(rows, mostVisibleRows) * verticalHeader()->defaultSectionSize() + 2 * frameWidth() +
                   (least * columns > room ? horizontalScrollBar()->sizeHint().height() : 0));
}

void SheetView::resizeEvent(QResizeEvent* event) {
    QTableView::resizeEvent(event);
    fitSize();
}

void SheetView::typeInto(const CellEdit& edit) {
    std::vector<CellEdit> edits = typed_;
    std::erase_if(edits, [&](const CellEdit& old) { return (old.row == edit.row) == (old.column == edit.column); });
    edits.push_back(edit);
    const Sheet& sheet = cells_->sheet();
    const Result<Hmm> model = within(sheet.rows[edit.row] + ", " + sheet.columns[edit.column], sheet.apply(edits));
    if (model)
        typed_ = edits;
    isOwnEdit_ = true;
    propose_(model);
    isOwnEdit_ = false;
}

void SheetView::copySelection() {
    if (!selectionModel()->hasSelection())
        return;
    const QItemSelectionRange range = selectionModel()->selection().front();
    std::string text;
    for (int row = range.top(); row <= range.bottom(); ++row)
        for (int column = range.left(); column <= range.right(); ++column)
            text += cells_->sheet().text(row, column, editedDigits) + (column < range.right() ? '\t' : '\n');
    QGuiApplication::clipboard()->setText(qs(text));
}

bool SheetView::event(QEvent* event) {
    // The window's own Copy and Paste give way to the table's.
    if (const auto* key = dynamic_cast<QKeyEvent*>(event);
        event->type() == QEvent::ShortcutOverride &&
        (key->matches(QKeySequence::Copy) || key->matches(QKeySequence::Paste))) {
        event->accept();
        return true;
    }
    return QTableView::event(event);
}

void SheetView::keyPressEvent(QKeyEvent* event) {
    const QModelIndex cell = selectionModel()->hasSelection()
                                 ? QModelIndex(selectionModel()->selection().front().topLeft())
                                 : currentIndex();
    if (event->matches(QKeySequence::Copy))
        copySelection();
    else if (event->matches(QKeySequence::Paste) && cell.isValid())
        propose_(pasteInto(cells_->sheet(), sheetOf_, cell.row(), cell.column(),
                           QGuiApplication::clipboard()->text().toStdString()));
    else if (event->matches(QKeySequence::Delete) && cell.isValid())
        typeInto({cell.row(), cell.column(), ""});
    else
        QTableView::keyPressEvent(event);
}

} // namespace trellis
