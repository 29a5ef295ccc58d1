#include "ui/draw/draw.h"

#include "ui/draw/layouts.h"
#include "ui/draw/type.h"

#include <QHashFunctions>

#include <numeric>
#include <ranges>

namespace trellis {
namespace {

void layOutFigure(const Figure& figure, QRectF area, Sketch& sketch);

void layOut(const Text& message, const QRectF& area, Sketch& sketch) {
    const int pixels = sketch.type(22);
    const double lineHeight = 1.4 * pixels;
    const auto lines = wrapped(message, std::min(area.width(), sketch.px(900)), pixels,
                               std::max(1, static_cast<int>(area.height() / lineHeight)));
    sketch.begin({"message"});
    for (int k = 0; k < sizeOf(lines); ++k)
        sketch.label(area.center() + QPointF(0, (k - (sizeOf(lines) - 1) / 2.0) * lineHeight), lines[k], pixels);
}

void layOut(const Split& split, const QRectF& area, Sketch& sketch) {
    const double gap = split.tight ? 0 : sketch.px(split.sideBySide ? 32 : 10);
    const double room = (split.sideBySide ? area.width() : area.height()) - gap * (sizeOf(split.parts) - 1);
    const double weights = std::transform_reduce(split.parts.begin(), split.parts.end(), 0.0, std::plus(),
                                                 [](const Figure& part) { return part.weight; });
    const std::size_t panel = sketch.panel();
    double at = 0;
    for (int k = 0; k < sizeOf(split.parts); ++k) {
        const double size = room * split.parts[k].weight / weights;
        // The first part takes over the panel's identity, so a figure stays itself when another appears beside it.
        sketch.enterPanel(k == 0 ? panel : qHashMulti(panel + 1, k, area.top(), area.height()));
        layOutFigure(split.parts[k],
                     split.sideBySide ? QRectF(area.left() + at, area.top(), size, area.height())
                                      : QRectF(area.left(), area.top() + at, area.width(), size),
                     sketch);
        at += size + gap;
    }
}

void layOutFigure(const Figure& figure, QRectF area, Sketch& sketch) {
    if (!figure.title.empty()) {
        const bool isChart = std::holds_alternative<Chart>(figure.content);
        const int pixels = sketch.type(isChart ? 17 : 20);
        sketch.begin({"panel title", static_cast<int>(figure.content.index())});
        sketch.fitLabel({isChart ? area.center().x() : area.left(), area.top() + 0.65 * pixels}, figure.title, pixels,
                        area.width() - sketch.px(6), isChart ? Align::centre : Align::left);
        area.setTop(area.top() + 1.45 * pixels);
    }
    if (area.width() > 20 && area.height() > 20)
        std::visit([&](const auto& content) { layOut(content, area, sketch); }, figure.content);
    sketch.setClip({});
}

/// The words come first, so that they can be read during a slow motion.
Range wordsMove(const Frame& frame) {
    return {0, frame.movesSlowly ? 0.15 : 1};
}

void layOutHeading(const Frame& frame, QRectF& area, Sketch& sketch) {
    const double middle = area.top() + sketch.px(19);
    const bool stacked = area.width() < sketch.px(560) && !frame.title.empty();
    sketch.begin({"result"});
    sketch.setMoves({});
    const QRectF result = stacked ? sketch.fitLabel({area.left(), middle + sketch.px(32)}, frame.result.bold(),
                                                    sketch.type(22), area.width(), Align::left)
                                  : sketch.fitLabel({area.right(), middle}, frame.result.bold(), sketch.type(24),
                                                    0.58 * area.width(), Align::right);
    sketch.begin({"title"});
    sketch.setMoves(wordsMove(frame));
    sketch.fitLabel({area.left(), middle}, frame.title.bold(), sketch.type(29),
                    area.width() - (stacked ? 0 : result.width() + sketch.px(24)), Align::left);
    area.setTop(area.top() + sketch.px(stacked ? 74 : 46));
}

/// Draws the buttons from the right, and returns the width that they take.
double layOutOffers(const std::vector<Offer>& offers, QPointF rightMiddle, Sketch& sketch) {
    const int pixels = sketch.type(16);
    double right = rightMiddle.x();
    for (const Offer& offer : std::views::reverse(offers)) {
        const double width = widthOf(offer.label, pixels) + sketch.px(24);
        const QRectF button(right - width, rightMiddle.y() - sketch.px(16), width, sketch.px(32));
        sketch.begin(offer.tag, offer.tag);
        sketch.add(Box{button, sketch.px(7)}, {sketch.theme()[Ink::muted], 1, sketch.theme().paper});
        sketch.label(button.center(), offer.label, pixels);
        sketch.hotspot({button, offer.tag});
        right = button.left() - sketch.px(10);
    }
    return rightMiddle.x() - right;
}

/// One line if it can be had with little loss of size, and otherwise two.
void layOutPassage(const Text& text, const QRectF& area, int pixels, Sketch& sketch) {
    const int oneLine = sizeToFit(text, area.width(), pixels);
    const int twoLines = std::max(smallestType, static_cast<int>(area.height() / 2.3));
    if (oneLine > twoLines) {
        sketch.label({area.left(), area.center().y()}, text, oneLine, Align::left);
        return;
    }
    const int size = std::max(smallestType, sizeToFit(text, 1.85 * area.width(), twoLines));
    const std::vector<Text> lines = wrapped(text, area.width(), size, 2);
    for (int k = 0; k < sizeOf(lines); ++k)
        sketch.label({area.left(), area.center().y() + (k - (sizeOf(lines) - 1) / 2.0) * 1.22 * size}, lines[k], size,
                     Align::left);
}

void layOutCaption(const Frame& frame, const DrawOptions& options, QRectF& area, Sketch& sketch) {
    sketch.setMoves(wordsMove(frame));
    sketch.begin({"position"});
    const double taken = sketch
                             .label({area.right(), area.bottom() - sketch.px(11)}, Text(options.position).bold(),
                                    sketch.type(19), Align::right)
                             .width();
    sketch.begin({"conventions"});
    sketch.fitLabel({area.left(), area.bottom() - sketch.px(11)}, joined(frame.conventions, "  ·  ").in(Ink::muted),
                    sketch.type(17), area.width() - (taken > 0 ? taken + sketch.px(20) : 0), Align::left);
    if (!frame.conventions.empty() || taken > 0)
        area.setBottom(area.bottom() - sketch.px(30));
    if (frame.formula.empty() && frame.sentence.empty())
        return;
    const QRectF box(area.left(), area.bottom() - sketch.px(96), area.width(), sketch.px(96));
    sketch.begin({"caption"});
    sketch.add(Box{box, sketch.px(9)}, {.fill = sketch.theme().panel});
    QRectF formula = box.adjusted(sketch.px(20), sketch.px(5), -sketch.px(16), -sketch.px(47));
    const QRectF sentence(formula.left(), formula.bottom(), formula.width(), sketch.px(42));
    if (options.offers)
        formula.setRight(formula.right() -
                         layOutOffers(frame.offers, {formula.right(), formula.center().y() + 2}, sketch));
    sketch.begin({"formula"});
    layOutPassage(frame.formula, formula, sketch.type(27), sketch);
    sketch.begin({"sentence"});
    layOutPassage(frame.sentence, sentence, sketch.type(21), sketch);
    area.setBottom(box.top() - sketch.px(10));
}

} // namespace

std::span<QRgb> pixelsOf(QImage& image) {
    return {reinterpret_cast<QRgb*>(image.bits()), image.sizeInBytes() / sizeof(QRgb)};
}

HeatColours::HeatColours(const Theme& theme, Ink ink, Range strength) : paper_(theme.paper.rgb()) {
    for (int k = 0; k < sizeOf(colours_); ++k)
        colours_.at(k) = theme.tint(ink, strength.low + strength.size() * k / (sizeOf(colours_) - 1)).rgb();
}

QRgb HeatColours::operator()(double heat) const {
    return std::isnan(heat) ? paper_
                            : colours_.at(static_cast<int>(std::clamp(heat, 0.0, 1.0) * (sizeOf(colours_) - 1)));
}

int labelStride(double labelWidth, double columnWidth) {
    for (int decade = 1; decade < 1'000'000'000; decade *= 10)
        for (const int stride : {decade, 2 * decade, 5 * decade})
            if (stride * columnWidth >= labelWidth)
                return stride;
    return std::numeric_limits<int>::max();
}

Drawing draw(const Frame& frame, QSizeF size, const Theme& theme, const DrawOptions& options) {
    // The window's own bars take some of a 720-pixel screen, and type should not shrink for that.
    const double scale = std::clamp(std::min(size.width() / 1130, size.height() / 640), 0.55, 4.0);
    const double plain =
        options.scale > 0 ? options.scale : std::min(scale, std::max(1.0, size.width() / slideSize.width()));
    // Magnified words must leave the figure some room.
    Sketch sketch(size, std::min(plain * options.magnification, std::max(plain, size.height() / 430)), theme,
                  options.viewport, options.held);
    QRectF area = QRectF({0, 0}, size).adjusted(sketch.px(28), sketch.px(10), -sketch.px(28), -sketch.px(6));

    if (!frame.title.empty() || !frame.result.empty())
        layOutHeading(frame, area, sketch);
    layOutCaption(frame, options, area, sketch);
    sketch.setMoves({});
    sketch.enterPanel(1);
    layOutFigure(frame.figure, area, sketch);
    return std::move(sketch).finish();
}

} // namespace trellis
