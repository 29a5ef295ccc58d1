#include "ui/draw/axes.h"

#include "core/basics.h"
#include "ui/draw/type.h"

#include <qcustomplot.h>

namespace trellis {
namespace {

/// A paint device that keeps lines and text as items. Axes are made of nothing else.
class Recorder : public QPaintDevice, private QPaintEngine {
public:
    explicit Recorder(QSize size) : QPaintEngine(AllFeatures), size_(size) {}

    [[nodiscard]] QPaintEngine* paintEngine() const override {
        return const_cast<Recorder*>(this);
    } // NOLINT: Qt's signature
    std::vector<Item> items;

private:
    [[nodiscard]] int metric(PaintDeviceMetric which) const override {
        switch (which) {
        case PdmWidth: return size_.width();
        case PdmHeight: return size_.height();
        case PdmDepth: return 32;
        case PdmDevicePixelRatio: return 1;
        case PdmDevicePixelRatioScaled: return static_cast<int>(devicePixelRatioFScale());
        default: return 96;
        }
    }

    bool begin(QPaintDevice* /*device*/) override { return true; }
    bool end() override { return true; }
    void updateState(const QPaintEngineState& /*state*/) override {}
    [[nodiscard]] Type type() const override { return User; }
    void drawPixmap(const QRectF& /*to*/, const QPixmap& /*pixmap*/, const QRectF& /*from*/) override {}
    void drawPath(const QPainterPath& /*path*/) override {}

    using QPaintEngine::drawPolygon;
    void drawPolygon(const QPointF* points, int count, PolygonDrawMode /*mode*/) override {
        const QPen pen = painter()->pen();
        if (pen.style() != Qt::NoPen && QLineF(points[0], points[count - 1]).length() > 0)
            items.push_back({Line{painter()->transform().map(QPolygonF(QList(points, points + count)))},
                             {pen.color(), pen.widthF()}});
    }

    void drawTextItem(const QPointF& at, const QTextItem& text) override {
        const Face face{text.font().pixelSize()};
        // The item's text points into a buffer of the painter's, so it is copied outright.
        const QString characters(text.text().constData(), text.text().size());
        items.push_back({Glyphs{painter()->transform().map(at), characters, face, widthOf(characters, face)},
                         {.fill = painter()->pen().color()}});
    }

    QSize size_;
};

class Ticker : public QCPAxisTicker {
public:
    Ticker(Chart::Axis axis, int count) : axis_(std::move(axis)) {
        setTickCount(count);
        setTickStepStrategy(tssReadability);
    }

protected:
    double getTickStep(const QCPRange& range) override {
        const double wanted = range.size() / tickCount();
        const double decade = std::pow(10.0, std::floor(std::log10(wanted)));
        double step = decade * (wanted <= decade ? 1 : wanted <= 2 * decade ? 2 : wanted <= 5 * decade ? 5 : 10);
        // A lone tick gives no scale.
        if (tickCount() > 2 && std::floor(range.upper / step) - std::ceil(range.lower / step) < 1)
            step /= step == 5 * decade ? 2.5 : 2;
        return axis_.wholeNumbers || !axis_.names.empty() ? std::max(1.0, step) : step;
    }

    int getSubTickCount(double /*step*/) override { return 0; }

    QString getTickLabel(double tick, const QLocale& /*locale*/, QChar /*format*/, int /*precision*/) override {
        if (!axis_.names.empty()) {
            const int index = qRound(tick);
            return index >= 0 && index < sizeOf(axis_.names) ? QString::fromStdString(axis_.names[index]) : QString();
        }
        return QString::fromStdString(number(std::abs(tick) < 1e-9 * axis_.range.size() ? 0 : tick, 8).plain());
    }

private:
    Chart::Axis axis_;
};

void setUp(QCPAxis& axis, const Chart::Axis& wanted, int tickCount, int pixels, const Theme& theme) {
    axis.setRange(wanted.range.low, wanted.range.high);
    axis.setTicker(
        QSharedPointer<Ticker>::create(wanted, std::max(axis.orientation() == Qt::Horizontal ? 3 : 2, tickCount)));
    axis.setVisible(wanted.hasTicks);
    axis.setNumberFormat("g");
    axis.setSubTicks(false);
    axis.setTickLength(0, 4);
    axis.setTickLabelPadding(3);
    axis.setPadding(0);
    axis.setTickLabelFont(fontOf({pixels}));
    axis.setTickLabelColor(theme[Ink::muted]);
    axis.setBasePen(QPen(theme[Ink::muted], 1));
    axis.setTickPen(QPen(theme[Ink::muted], 1));
    axis.grid()->setVisible(wanted.hasTicks && axis.orientation() == Qt::Vertical);
    axis.grid()->setPen(QPen(theme.panel, 1));
    axis.grid()->setZeroLinePen(QPen(theme.rule, 1));
}

QCustomPlot& sharedPlot() {
    static QPointer<QCustomPlot> plot;
    if (plot.isNull()) {
        plot = new QCustomPlot; // NOLINT(cppcoreguidelines-owning-memory): a widget must go before the application
        plot->setBackground(Qt::NoBrush);
        qAddPostRoutine([] { delete plot; });
    }
    return *plot;
}

double widestTick(const Chart::Axis& axis, int pixels) {
    double widest = std::max(widthOf(number(axis.range.low, 4), pixels), widthOf(number(axis.range.high, 4), pixels));
    if (!axis.names.empty())
        widest = 0;
    for (const std::string& name : axis.names)
        widest = std::max(widest, widthOf(name, pixels));
    return widest;
}

} // namespace

Axes recordAxes(const Chart::Axis& x, const Chart::Axis& y, QSize size, int pixels, const Theme& theme) {
    QCustomPlot& plot = sharedPlot();
    const double tickWidth = widestTick(x, pixels);
    const double spacing = tickWidth + (x.names.empty() ? 1.3 : 0.4) * pixels;
    setUp(*plot.xAxis, x, std::min(x.names.empty() ? 12 : 100, static_cast<int>((size.width() - 2 * pixels) / spacing)),
          pixels, theme);
    setUp(*plot.yAxis, y, std::max(size.height() / (3 * pixels), size.height() > 5.5 * pixels ? 3 : 2), pixels, theme);
    const int side = x.names.empty() ? qRound(tickWidth / 2) + 2 : pixels;
    // Charts that stand above each other line up if their left margins are at least the same.
    plot.axisRect()->setMinimumMargins(
        {y.hasTicks ? 3 * pixels : side, y.hasTicks ? pixels / 2 + 1 : 2, side, x.hasTicks ? 0 : pixels / 2});

    Recorder recorder(size);
    {
        QCPPainter painter(&recorder);
        painter.setModes(QCPPainter::pmVectorized | QCPPainter::pmNoCaching);
        plot.toPainter(&painter, size.width(), size.height());
    }
    const QCPAxis& across = *plot.xAxis;
    const QCPAxis& up = *plot.yAxis;
    return {{QPointF(across.coordToPixel(x.range.low), up.coordToPixel(y.range.high)),
             QPointF(across.coordToPixel(x.range.high), up.coordToPixel(y.range.low))},
            std::move(recorder.items)};
}

} // namespace trellis
