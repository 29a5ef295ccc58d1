#pragma once

#include "ui/labs/catalogue.h"
#include "ui/shell/canvas.h"
#include "ui/shell/main_window.h"

#include <QAbstractButton>
#include <QMimeData>
#include <QTest>

#include <ranges>

namespace trellis::test {

/// Works the real window with mouse and keys, for the tests and the benchmark.
class Driver {
public:
    explicit Driver(QSize size = {1280, 720}) : window(catalogue()), canvas(*window.findChild<Canvas*>()) {
        window.resize(size);
        window.show();
        window.activateWindow();
        waitUntil([&] { return window.isActiveWindow(); });
    }

    template <class Condition>
    static void waitUntil(Condition condition) {
        for (const QDeadlineTimer deadline(30'000); !condition(); QThread::usleep(50)) {
            QCoreApplication::processEvents();
            if (deadline.hasExpired())
                throw std::runtime_error("the window never got there");
        }
    }

    Document& document() { return window.document(); }
    Frame frame() { return settle().run()->show(document().view()); }
    Document& settle() {
        waitUntil([&] { return document().isSolved(); });
        QCoreApplication::processEvents();
        return document();
    }

    /// Drops files on the window, without waiting for them to be read.
    void drop(const std::vector<std::string>& paths) {
        QMimeData data;
        QList<QUrl> urls;
        for (const std::string& path : paths)
            urls.append(QUrl::fromLocalFile(QString::fromStdString(path)));
        data.setUrls(urls);
        QDragEnterEvent enter({9, 9}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent release({9, 9}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QCoreApplication::sendEvent(&window, &enter);
        QCoreApplication::sendEvent(&window, &release);
    }

    template <class Action>
    void untilReplaced(Action action) {
        const SetupRef before = document().lesson().setup;
        action();
        waitUntil([&] { return document().lesson().setup != before; });
        settle();
    }

    void open(const std::string& nameOrPath) {
        untilReplaced([&] { window.openFiles({resolveExample(nameOrPath)}); });
    }

    void goTo(const Cursor& cursor) { window.stepper().goTo(settle().run()->timeline().stepOf(cursor)); }

    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
        QTest::keyClick(window.windowHandle(), key, modifiers);
        settle();
    }

    /// A pixel at which the mouse finds the tag.
    QPoint at(const Tag& tag) {
        settle();
        const Drawing& drawing = canvas.drawing();
        for (const Hotspot& spot : std::views::reverse(drawing.hotspots))
            if (const QPoint centre = spot.rect.center().toPoint();
                drawing.hotspotAt(centre).value_or(Hotspot()).tag == tag)
                return centre;
        throw std::runtime_error("nothing in the figure is tagged " + tag.kind);
    }

    void click(const Tag& tag) {
        QTest::mouseClick(&canvas, Qt::LeftButton, {}, at(tag));
        settle();
    }

    void moveHeld(QPoint to) {
        QMouseEvent move(QEvent::MouseMove, to, canvas.mapToGlobal(to), Qt::NoButton, Qt::LeftButton, {});
        QCoreApplication::sendEvent(&canvas, &move);
    }

    void drag(QPoint from, QPoint by) {
        QTest::mousePress(&canvas, Qt::LeftButton, {}, from);
        for (const double share : {0.4, 0.7, 1.0}) {
            moveHeld(from + by * share);
            settle();
        }
        QTest::mouseRelease(&canvas, Qt::LeftButton, {}, from + by);
        settle();
    }

    void wheel(QPoint where, int notches) {
        QWheelEvent turn(where, canvas.mapToGlobal(where), {}, {0, notches * QWheelEvent::DefaultDeltasPerStep}, {}, {},
                         Qt::NoScrollPhase, false);
        QCoreApplication::sendEvent(&canvas, &turn);
    }

    /// The visible widget with this accessible name or text.
    template <class Widget>
    Widget& find(const QString& name) {
        for (Widget* widget : window.findChildren<Widget*>())
            if (widget->isVisible() && (widget->accessibleName() == name || widget->property("text") == name))
                return *widget;
        throw std::runtime_error("no widget is named " + name.toStdString());
    }

    MainWindow window;
    Canvas& canvas;
};

} // namespace trellis::test
