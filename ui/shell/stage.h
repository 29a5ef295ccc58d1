#pragma once

#include "ui/draw/draw.h"
#include "ui/shell/document.h"

#include <QVariantAnimation>
#include <QWidget>

class QPushButton;

namespace trellis {

/// Shows the document's current frame, and moves smoothly from one step to the next. It takes no input; Canvas does.
class Stage : public QWidget {
    Q_OBJECT

public:
    Stage(Document& document, QWidget* parent);

    /// What is on show once any motion has ended.
    const Drawing& drawing();
    void finishMotion();
    /// While steps are played, each motion must end before the next step.
    void limitMotion(int milliseconds) { longestMotion_ = milliseconds; }

    /// Narrows the view by `factor` about a pixel, or about the step's own cell.
    void zoom(double factor, std::optional<QPointF> pixel = {});
    /// Larger type, and in the figure what `position` makes of the step.
    void setPresenting(bool on, std::function<std::string(const Timeline&, Step)> position);
    void showAll() { setViewport({}); }

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

    [[nodiscard]] bool isPresenting() const { return presenting_; }
    [[nodiscard]] Document& document() const { return document_; }
    /// The run that drawing() shows, whose tags are the ones in it.
    const RunRef& shownRun();
    [[nodiscard]] std::optional<Zone> zoneAt(QPointF pixel);
    void setViewport(const Viewport& viewport);
    void setGlow(std::vector<Tag> tags);
    /// Keeps the value axes as they are now, or lets them go.
    void holdScales(bool hold);

private:
    void invalidate();
    void layOut();
    /// A viewport that has the frame's focus in it, if the present one does not.
    [[nodiscard]] std::optional<Viewport> viewportOnFocus() const;
    void paintProgress(QPainter& painter) const;

    Document& document_;
    RunRef run_;
    View view_;
    Frame frame_;
    Drawing drawing_;
    Drawing before_;
    QImage still_; ///< drawing_, painted
    bool stillIsStale_ = true;
    bool stale_ = true;
    bool presenting_ = false;
    std::function<std::string(const Timeline&, Step)> position_;
    int longestMotion_ = std::numeric_limits<int>::max();
    Scales held_;
    std::vector<Tag> glow_;
    QVariantAnimation motion_;
    QTimer* progressClock_;
    QPushButton* stop_;
};

} // namespace trellis
