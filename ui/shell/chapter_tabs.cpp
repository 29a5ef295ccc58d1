#include "ui/shell/chapter_tabs.h"

#include "ui/editors/field_editor.h"

#include <QScopedValueRollback>

namespace trellis {

ChapterTabs::ChapterTabs(Document& document, Stepper& stepper, QWidget* parent) : QTabBar(parent), stepper_(stepper) {
    setAccessibleName("Chapters");
    setDrawBase(false);
    setExpanding(false);
    setFocusPolicy(Qt::TabFocus);
    for (const auto signal : {&Document::opened, &Document::solved, &Document::viewChanged})
        connect(&document, signal, this, &ChapterTabs::follow);
    connect(this, &QTabBar::currentChanged, this, [this](int index) {
        if (!following_)
            stepper_.goToChapter(index);
    });
}

void ChapterTabs::follow() {
    constexpr int widestTitle = 140;
    const QScopedValueRollback guard(following_, true);
    const auto chapters =
        stepper_.timeline() != nullptr ? stepper_.timeline()->chapters() : std::vector<Timeline::Chapter>();
    while (count() > sizeOf(chapters))
        removeTab(count() - 1);
    const Step step = stepper_.step();
    for (int k = 0; k < sizeOf(chapters); ++k) {
        const QString title =
            literal(fontMetrics().elidedText(qs(chapters[k].title), Qt::ElideRight, widestTitle).toStdString());
        if (k == count())
            addTab(title);
        else if (tabText(k) != title)
            setTabText(k, title);
        if (step >= chapters[k].first && step < chapters[k].end)
            setCurrentIndex(k);
    }
}

} // namespace trellis
