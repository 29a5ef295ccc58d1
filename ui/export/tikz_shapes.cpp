#include "ui/export/tikz_shapes.h"

#include "ui/draw/paint.h"
#include "ui/draw/type.h"
#include "ui/export/tex.h"

#include <QLineF>
#include <QRegularExpression>

namespace trellis {
namespace {

QString decimalOf(double value, int decimals) {
    const double step = std::pow(10.0, decimals);
    return QString::number(std::round(value * step) / step + 0.0, 'g', 8);
}

bool isCircle(const Box& box) {
    return 2 * box.radius >= std::max(box.rect.width(), box.rect.height()) - 0.01;
}

/// A state in a diagram or a trellis.
bool isStateNode(const Item& item) {
    return std::holds_alternative<Box>(item.shape) && (item.part.kind == "node" || item.part.kind == "vertex");
}

QString inlineImage(const QImage& source, QSizeF points) {
    const QImage image = source.convertToFormat(QImage::Format_RGB888);
    QByteArray pixels;
    for (int y = 0; y < image.height(); ++y)
        pixels.append(reinterpret_cast<const char*>(image.constScanLine(y)), 3 * image.width());
    const QByteArray hex = qCompress(pixels).mid(4).toHex();
    QString text =
        QString("\\csname pgfsys@invoke\\endcsname{q %1 0 0 %2 0 0 cm BI /W %3 /H %4 /CS /RGB /BPC 8 /F [/AHx /Fl] ID")
            .arg(decimalOf(points.width(), 2), decimalOf(points.height(), 2))
            .arg(image.width())
            .arg(image.height());
    for (qsizetype at = 0; at < hex.size(); at += 110)
        text += '\n' + hex.mid(at, 110);
    return text + "> EI Q}";
}

const Label* labelAt(std::span<const Item> items, const Item& owner) {
    const auto* glyphs =
        items.empty() || items.front().part != owner.part ? nullptr : std::get_if<Glyphs>(&items.front().shape);
    return glyphs != nullptr ? glyphs->label.get() : nullptr;
}

} // namespace

QString TikzShapes::point(QPointF at) const {
    return '(' + decimalOf(at.x() - crop_.left(), 1) + ',' + decimalOf(crop_.bottom() - at.y(), 1) + ')';
}

QString TikzShapes::length(double pixels) const {
    return decimalOf(pixels * unit_, pixels > 8 ? 1 : 2) + "pt";
}

QString TikzShapes::colour(const QColor& wanted) {
    for (const auto& [name, own] : {std::pair{"tlPaper", theme_.paper},
                                    {"tlPanel", theme_.panel},
                                    {"tlRule", theme_.rule},
                                    {"tlWash", theme_.bestWash}})
        if (own.rgb() == wanted.rgb())
            return colours_.emplace(name, own).first->first;
    // Nearly every other colour is an ink thinned with the paper.
    const auto gap = [](const QColor& a, const QColor& b) {
        return std::abs(a.red() - b.red()) + std::abs(a.green() - b.green()) + std::abs(a.blue() - b.blue());
    };
    for (int index = 0; index < sizeOf(theme_.inks); ++index) {
        const auto ink = static_cast<Ink>(index);
        const int percent = qRound(100.0 * gap(wanted, theme_.paper) / gap(theme_[ink], theme_.paper));
        if (percent <= 100 && gap(theme_.tint(ink, percent / 100.0), wanted) <= 3)
            return colours_.emplace(texColour(ink), theme_[ink]).first->first +
                   (percent == 100 ? "" : QString("!%1!tlPaper").arg(percent));
    }
    return QString("{rgb,255:red,%1;green,%2;blue,%3}").arg(wanted.red()).arg(wanted.green()).arg(wanted.blue());
}

QString TikzShapes::colours() const {
    std::map<QString, QColor> all = colours_;
    all.emplace("tlPaper", theme_.paper);
    QString text;
    for (const auto& [name, value] : all)
        text += QString("\\definecolor{%1}{HTML}{%2}%\n").arg(name, value.name().mid(1).toUpper());
    return text;
}

QString TikzShapes::style(const Item& item, const char* noun, const QStringList& keys) {
    const QString kind = QString::fromStdString(item.part.kind) + ' ' + noun;
    QString& name = styleNames_[kind + keys.join(", ")];
    if (name.isEmpty()) {
        // A second style of a kind is named by what sets it apart.
        static const QRegularExpression ink(R"(.*(?:draw|text|^fill)=tl(\w+))");
        const QString all = keys.join(", ");
        name = !styleCounts_.contains(kind)
                   ? kind
                   : (kind + ' ' + ink.match(all).captured(1).toLower()).trimmed() +
                         (all.contains("dash") ? " dashed" : "") + (all.contains("bfseries") ? " bold" : "");
        if (const int count = ++styleCounts_[name]; count > 1)
            name += ' ' + QString::number(count);
        styleLines_ += ",\n    " + name + "/.style={" + keys.join(", ") + '}';
    }
    return name;
}

QString TikzShapes::nameFor(const Item& item) {
    const Tag& part = item.part;
    const QString name = part.kind == "node"     ? QString("t%1-S%2").arg(part.b + 1).arg(part.c + 1)
                         : part.kind == "vertex" ? QString("S%1").arg(part.a + 1)
                                                 : QString::fromStdString(part.kind).replace(u' ', u'-');
    const int count = ++nameCounts_[name];
    return count == 1 ? name : name + '-' + QString::number(count);
}

QStringList TikzShapes::paintKeys(const Style& paint) {
    QStringList keys;
    if (paint.fill.isValid())
        keys << "fill=" + colour(paint.fill.rgb());
    if (paint.fill.isValid() && paint.fill.alpha() < 255)
        keys << "fill opacity=" + QString::number(paint.fill.alphaF(), 'f', 2);
    if (paint.stroke.isValid())
        keys << "draw=" + colour(paint.stroke) << "line width=" + length(paint.width);
    if (const QList<qreal> pattern = dashPattern(paint.dash); paint.stroke.isValid() && paint.dash != Dash::solid)
        keys << "dash pattern=on " + length(pattern[0] * paint.width) + " off " + length(pattern[1] * paint.width);
    return keys;
}

QString TikzShapes::wordsOf(const Label& label, QStringList& keys) {
    const std::vector<Span>& spans = label.text.spans;
    const bool oneInk = std::ranges::all_of(spans, [&](const Span& span) { return span.ink == spans.front().ink; });
    const Span base{.ink = oneInk ? spans.front().ink : Ink::text, .bold = std::ranges::all_of(spans, &Span::bold)};
    for (const Span& span : spans)
        colours_.emplace(texColour(span.ink), theme_[span.ink]);
    keys << "text=" + colour(theme_[base.ink])
         << QString("font=\\fontsize{%1}{%1}\\selectfont").arg(decimalOf(label.pixels * unit_, 1)) +
                (base.bold ? "\\bfseries\\boldmath" : "");
    const QString words = '{' + texOf(label.text, base) + '}';
    // TeX's fonts widen as they shrink, and would spill out of their nodes.
    return label.pixels * unit_ >= 7.5 || label.text.plain().size() < 5
               ? words
               : "{\\tlFit{" + length(widthOf(label.text, label.pixels)) + '}' + words + '}';
}

const TikzShapes::Node* TikzShapes::nodeAt(QPointF at) const {
    const auto touches = [&](const Node& node) {
        const auto& box = std::get<Box>(node.item->shape);
        if (isCircle(box))
            return std::abs(QLineF(box.rect.center(), at).length() - box.radius) < 1;
        return box.rect.adjusted(-1, -1, 1, 1).contains(at) && !box.rect.adjusted(2, 2, -2, -2).contains(at);
    };
    const auto found = std::ranges::find_if(nodes_, touches);
    return found == nodes_.end() ? nullptr : &*found;
}

QString TikzShapes::endOfLine(QPointF at) const {
    const Node* node = nodeAt(at);
    if (node == nullptr)
        return point(at);
    const int angle = qRound(QLineF(std::get<Box>(node->item->shape).rect.center(), at).angle()) % 360;
    return '(' + node->name + '.' + (angle == 0 ? "east" : angle == 180 ? "west" : QString::number(angle)) + ')';
}

Statement TikzShapes::box(std::span<const Item>& items) {
    const Item& item = items.front();
    const auto& shape = std::get<Box>(item.shape);
    items = items.subspan(1);
    QStringList keys = paintKeys(item.style);
    if (!isCircle(shape) && shape.radius > 0)
        keys << "rounded corners=" +
                    length(std::min(shape.radius, std::min(shape.rect.width(), shape.rect.height()) / 2));
    if (!isCircle(shape) && !isStateNode(item))
        return {"\\path[" + style(item, "box", keys) + ']',
                point(shape.rect.bottomLeft()) + " rectangle " + point(shape.rect.topRight()),
                !item.style.stroke.isValid()};
    if (isCircle(shape))
        keys << "circle" << "minimum size=" + length(shape.rect.width());
    else
        keys << "minimum width=" + length(shape.rect.width()) << "minimum height=" + length(shape.rect.height());
    QString options = style(item, isCircle(shape) ? "disc" : "box", keys);
    QString words = "{}";
    if (const Label* label = labelAt(items, item);
        label != nullptr && isStateNode(item) &&
        QLineF(label->anchor - QPointF(0, 0.364 * label->pixels), shape.rect.center()).length() < 1) {
        keys.clear();
        words = wordsOf(*label, keys);
        options += ", " + style(item, "text", keys);
        items = items.subspan(runsOfFirst(items));
    }
    const auto named = std::ranges::find(nodes_, &item, &Node::item);
    return {"\\node[" + options + ']',
            (named != nodes_.end() ? '(' + named->name + ") at " : "at ") + point(shape.rect.center()) + ' ' + words};
}

Statement TikzShapes::line(std::span<const Item>& items) {
    constexpr int pointsPerRow = 6;
    const Item& item = items.front();
    Line shape = std::get<Line>(item.shape);
    items = items.subspan(1);
    Style paint = item.style;
    QString own;
    if (const auto* head = items.empty() ? nullptr : std::get_if<Line>(&items.front().shape);
        head != nullptr && head->closed && head->points.size() == 3 && items.front().part == item.part &&
        items.front().style.fill == paint.stroke) {
        shape.points.back() = head->points[0];
        const double width = QLineF(head->points[1], head->points[2]).length();
        own = QString(", line width=%1, -{Triangle[length=%2, width=%3]}")
                  .arg(length(std::exchange(paint.width, 1)), length(1.25 * width), length(width));
        items = items.subspan(1);
    }
    QString body;
    const bool joinsNodes = shape.points.size() == 2 || shape.cubic;
    for (int k = 0; k < shape.points.size(); ++k) {
        constexpr std::array curve{" .. ", " .. controls ", " and "};
        const bool isEnd = k == 0 || k + 1 == shape.points.size();
        body += (k == 0                  ? ""
                 : shape.cubic           ? curve.at(k % 3)
                 : k % pointsPerRow == 0 ? "\n      -- "
                                         : " -- ") +
                (isEnd && joinsNodes ? endOfLine(shape.points[k]) : point(shape.points[k]));
    }
    return {"\\path[" + style(item, "line", paintKeys(paint)) + own + ']', shape.closed ? body + " -- cycle" : body,
            own.isEmpty() && !shape.closed && !body.contains(u'S')};
}

QString TikzShapes::fitted(const Item& item, const QString& words) const {
    const Label& label = *std::get<Glyphs>(item.shape).label;
    const double own = widthOf(label.text, label.pixels);
    double room = label.align == Align::left ? crop_.right() - 12 - label.anchor.x() : label.anchor.x() - crop_.left();
    if (const auto& [title, result] = headings_;
        (item.part.kind == "title" || item.part.kind == "result") && !title.isNull() && result.left() > title.right())
        room = own + (result.left() - title.right() - 16) * own / (title.width() + result.width());
    return room > 1.5 * own ? words : "{\\tlFit{" + length(std::max(own, room)) + '}' + words + '}';
}

Statement TikzShapes::text(std::span<const Item>& items) {
    constexpr std::array anchors{"anchor=base west", "anchor=base", "anchor=base east"};
    const Item& item = items.front();
    const Label& label = *std::get<Glyphs>(item.shape).label;
    items = items.subspan(runsOfFirst(items));
    QStringList keys{anchors.at(static_cast<int>(label.align))};
    const QString words = wordsOf(label, keys);
    // A state's own words go where it goes.
    const auto owner = std::ranges::find_if(nodes_, [&](const Node& node) {
        return node.item->part == item.part && node.item->bounds().contains(label.anchor);
    });
    const QString place = owner == nodes_.end()
                              ? point(label.anchor)
                              : "([yshift=" + length(owner->item->bounds().center().y() - label.anchor.y()) + ']' +
                                    owner->name + ".center)";
    const bool isNamed = QStringList{"title", "result", "formula", "sentence", "conventions"}.contains(
        QString::fromStdString(item.part.kind));
    return {"\\node[" + style(item, "text", keys) + ']',
            (isNamed ? '(' + nameFor(item) + ") at " : "at ") + place + ' ' + (isNamed ? fitted(item, words) : words)};
}

std::vector<Statement> TikzShapes::picture(const Picture& picture) {
    constexpr int mostCells = 1500;
    const QImage& image = picture.image;
    const QRectF& rect = picture.rect;
    const auto corner = [&](int x, int y) {
        return point(rect.topLeft() + QPointF(rect.width() * x / image.width(), rect.height() * y / image.height()));
    };
    const auto isOpaque = [&](int x, int y) { return y < image.height() && qAlpha(image.pixel(x, y)) > 0; };
    std::vector<Statement> cells;
    QString opaque;
    const bool isSmall = image.width() * image.height() <= mostCells;
    for (int x = 0; x < image.width(); ++x) {
        for (int y = 0, top = 0; y < image.height(); ++y) {
            top = isOpaque(x, y) ? top : y + 1;
            if (isSmall && isOpaque(x, y))
                cells.push_back({"\\path[fill=" + colour(image.pixelColor(x, y)) + ']',
                                 corner(x, y) + " rectangle " + corner(x + 1, y + 1), true});
            if (image.hasAlphaChannel() && isOpaque(x, y) && !isOpaque(x, y + 1))
                opaque += "\n    " + corner(x, top) + " rectangle " + corner(x + 1, y + 1);
        }
    }
    if (isSmall || (image.hasAlphaChannel() && opaque.isEmpty()))
        return cells;
    // A large heat map travels inside the file, as an inline image of PDF.
    const QString node = "\\node[anchor=south west] at " + point(rect.bottomLeft()) + " {" +
                         inlineImage(image, rect.size() * unit_) + '}';
    return {{"\\begin{scope}", (opaque.isEmpty() ? "" : "\\clip" + opaque + "; ") + node + "; \\end{scope}"}};
}

Statement TikzShapes::clipped(const Statement& statement, const QRectF& clip) const {
    return {"\\begin{scope}", "\\clip " + point(clip.bottomLeft()) + " rectangle " + point(clip.topRight()) + "; " +
                                  statement.head + ' ' + statement.body +
                                  (statement.head.startsWith("\\begin") ? " " : "; ") + "\\end{scope}"};
}

void TikzShapes::findNamedParts(const Drawing& drawing) {
    headings_ = {};
    for (const Item& item : drawing.items)
        if (item.part.kind == "title" || item.part.kind == "result")
            (item.part.kind == "title" ? headings_.first : headings_.second) |= item.bounds();
    nodes_.clear();
    nameCounts_.clear();
    for (const Item& item : drawing.items)
        if (isStateNode(item))
            nodes_.push_back({nameFor(item), &item});
}

std::vector<Statement> TikzShapes::statementsOf(const Drawing& drawing) {
    findNamedParts(drawing);
    std::vector<Statement> statements;
    // A line that refers to a node must wait until the node has been made.
    std::vector<Statement> waiting;
    for (std::span items(drawing.items); !items.empty();) {
        const Item& item = items.front();
        bool waits = false;
        std::vector<Statement> made;
        if (const auto* image = std::get_if<Picture>(&item.shape); image != nullptr || !item.isVisible()) {
            made = image != nullptr ? picture(*image) : made;
            items = items.subspan(1);
        } else if (std::holds_alternative<Line>(item.shape)) {
            made = {line(items)};
            waits = std::ranges::any_of(nodes_, [&](const Node& node) {
                return node.item > &item && made.front().body.contains('(' + node.name + '.');
            });
        } else {
            made = {std::holds_alternative<Box>(item.shape) ? box(items) : text(items)};
        }
        for (Statement& statement : made) {
            (waits ? waiting : statements)
                .push_back(item.isClipped() ? clipped(statement, item.clip) : std::move(statement));
        }
        if (!nodes_.empty() && nodes_.back().item == &item)
            std::ranges::move(std::exchange(waiting, {}), std::back_inserter(statements));
    }
    return statements;
}

} // namespace trellis
