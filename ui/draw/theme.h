#pragma once

#include "ui/lesson/text.h"

#include <QColor>

#include <array>

namespace trellis {

struct Theme {
    std::string name;
    QColor paper;
    QColor panel;                           ///< behind the formula
    QColor bestWash;                        ///< inside what lies on the best path
    QColor rule;                            ///< axes and other lines that carry no meaning
    std::array<QColor, 8 + stateInks> inks; ///< in the order of Ink

    double lineWeight = 1; ///< of every stroke

    QColor operator[](Ink ink) const { return inks.at(static_cast<std::size_t>(ink)); }
    /// An ink thinned with the paper. It stays opaque, which paints several times faster than translucency.
    [[nodiscard]] QColor tint(Ink ink, double strength) const;
    /// For an area of a state's colour that text may lie on. Neighbouring states differ in greyscale too.
    [[nodiscard]] QColor fill(Ink ink) const;
};

const std::vector<Theme>& themes();
const Theme* findTheme(std::string_view name);
inline const Theme& lightTheme() {
    return themes().front();
}

QColor mixed(const QColor& from, const QColor& to, double share);

} // namespace trellis
