#pragma once

#include "ui/shell/stage.h"

#include <QTimer>

namespace trellis {

/// The figure, taking the mouse: it turns presses and moves into gestures on tagged things, or into panning.
class Canvas : public Stage {
    Q_OBJECT

public:
    Canvas(Document& document, QWidget* parent);

    /// Black, until the next step.
    void setBlanked(bool on);
    [[nodiscard]] bool isBlanked() const { return blanked_; }
    /// In class, a halo follows the mouse while it moves.
    void setHalo(bool on) { halo_ = on; }

Q_SIGNALS:
    void refused(const trellis::Problem& problem);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    /// A tagged thing, with the run that can say what its tag means.
    struct Target {
        RunRef run;
        SetupRef setup;
        Hotspot spot;
        Affordance affordance;
    };

    struct Press {
        QPointF from;
        QPointF to;
        std::optional<Target> target;
        std::optional<Zone> zone;
        std::vector<Point> trail;
        bool dragging = false;
        bool hasEdited = false;

        [[nodiscard]] Affordance::Grip grip() const {
            return target ? target->affordance.grip : Affordance::Grip::none;
        }
    };

    Target targetOf(const Hotspot& spot);
    std::optional<Target> targetAt(QPointF pixel);
    void hover(QPointF pixel);
    void drag(Press& press, bool isLast = false);
    /// Whether the gesture changed the setup.
    bool perform(const Target& target, const Gesture& gesture, bool continues = false);
    void click(const Target& target, QPointF pixel);
    void showMenu(const Target& target, QPoint onScreen);
    bool offerConvention(const std::string& key, QPoint onScreen);
    void typeOver(const Target& target);

    [[nodiscard]] bool takesKey(const QKeyEvent& event) const;
    /// Whether the key did anything.
    bool useKey(const QKeyEvent& event);
    std::optional<Target> markedTarget();
    void mark(const std::optional<Hotspot>& thing);
    void nudge(const Target& target, QPoint direction);

    std::optional<Press> press_;
    std::optional<Hotspot> marked_; ///< by the keyboard
    std::optional<Press> nudged_;
    std::optional<QPointF> pointer_; ///< where the halo is
    QTimer pointerRest_;
    bool halo_ = true;
    bool blanked_ = false;
};

} // namespace trellis
