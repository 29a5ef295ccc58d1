#pragma once

#include "ui/draw/drawing.h"
#include "ui/draw/theme.h"

#include <QHash>

namespace trellis {

/// `head body;`. Neighbouring paths with one head can be written as one.
struct Statement {
    QString head;
    QString body;
    bool isPath = false;
};

/// Turns drawings into TikZ as a person would write it: a box with its text is one named node, a line that ends on a
/// node refers to it, and whatever looks alike shares a style.
class TikzShapes {
public:
    /// `unit` is a pixel's size in points.
    TikzShapes(const Theme& theme, const QRectF& crop, double unit) : theme_(theme), crop_(crop), unit_(unit) {}

    std::vector<Statement> statementsOf(const Drawing& drawing);
    /// The definitions that the statements so far need.
    [[nodiscard]] QString colours() const;
    [[nodiscard]] QString styles() const { return styleLines_; }

private:
    struct Node {
        QString name;
        const Item* item = nullptr;
    };

    [[nodiscard]] QString point(QPointF at) const;
    [[nodiscard]] QString length(double pixels) const;
    [[nodiscard]] const Node* nodeAt(QPointF at) const;
    [[nodiscard]] QString endOfLine(QPointF at) const;
    QString colour(const QColor& wanted);
    QString style(const Item& item, const char* noun, const QStringList& keys);
    QString nameFor(const Item& item);
    void findNamedParts(const Drawing& drawing);
    QStringList paintKeys(const Style& paint);
    /// The label as TeX; its font and colour are added to `keys`.
    QString wordsOf(const Label& label, QStringList& keys);

    /// The document's font may be wider than ours, so a long line shrinks if it must.
    [[nodiscard]] QString fitted(const Item& item, const QString& words) const;
    [[nodiscard]] Statement clipped(const Statement& statement, const QRectF& clip) const;

    /// Each takes what it uses from the front of the items.
    Statement box(std::span<const Item>& items);
    Statement line(std::span<const Item>& items);
    Statement text(std::span<const Item>& items);
    std::vector<Statement> picture(const Picture& picture);

    const Theme& theme_;
    QRectF crop_;
    double unit_;
    std::map<QString, QColor> colours_;
    QHash<QString, QString> styleNames_;
    QHash<QString, int> styleCounts_;
    QString styleLines_;
    QHash<QString, int> nameCounts_;
    std::pair<QRectF, QRectF> headings_; ///< the title and the result
    std::vector<Node> nodes_;            ///< of the present drawing: those that lines may end on
};

} // namespace trellis
