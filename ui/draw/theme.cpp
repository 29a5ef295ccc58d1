#include "ui/draw/theme.h"

#include <algorithm>

namespace trellis {

QColor Theme::tint(Ink ink, double strength) const {
    return mixed(paper, (*this)[ink], strength);
}

QColor Theme::fill(Ink ink) const {
    constexpr std::array contrasts{72.0, 24.0, 48.0};
    const int state = static_cast<int>(ink) - static_cast<int>(Ink::firstState);
    return state < 0 ? tint(ink, 0.16)
                     : tint(ink, (paper.lightness() < 128 ? 0.87 : 1) * contrasts.at(state % contrasts.size()) /
                                     std::abs(qGray(paper.rgb()) - qGray((*this)[ink].rgb())));
}

const std::vector<Theme>& themes() {
    static const std::vector<Theme> all{
        {"light",
         0xFFFFFF,
         0xF3F4F6,
         0xFDE9D9,
         0xD5D8DC,
         {0x1A1A1A, 0x6B6F76, 0xB34700, 0x0072B2, 0x007A5A, 0x8E3B9E, 0x2B3A8F, 0xC0182B, 0x4A3FB5, 0xB57A00, 0xC9356F,
          0x0E8F9E, 0x5F8A14, 0x7A4B2A, 0x4E5B6E, 0xA64BD0}},
        {"dark",
         0x17191D,
         0x24272D,
         0x3D2A1D,
         0x41464E,
         {0xECEDEF, 0xA3A8B0, 0xFF9A52, 0x5DB7F0, 0x45CFA0, 0xDB94EA, 0xB4BEFF, 0xFF7B86, 0x9F97FF, 0xF2C14E, 0xFF7FB0,
          0x4FD3E0, 0xA6D44F, 0xD2A078, 0xAEBBCE, 0xD99AF5}},
        // A projector in a lit room washes out pale greys and thin lines.
        {"projector",
         0xFFFFFF,
         0xE9EBEE,
         0xFFDDBF,
         0xA9AEB5,
         {0x050505, 0x3C4046, 0xA63F00, 0x005C94, 0x006247, 0x7A2A8A, 0x1B2878, 0xA80F20, 0x382C9E, 0x946000, 0xAD1F58,
          0x06727F, 0x486E08, 0x64381A, 0x384455, 0x8B32B5},
         1.4},
    };
    return all;
}

const Theme* findTheme(std::string_view name) {
    const auto found = std::ranges::find(themes(), name, &Theme::name);
    return found == themes().end() ? nullptr : &*found;
}

QColor mixed(const QColor& from, const QColor& to, double share) {
    const auto channel = [&](int a, int b) { return qRound(a + (b - a) * share); };
    return {channel(from.red(), to.red()), channel(from.green(), to.green()), channel(from.blue(), to.blue()),
            channel(from.alpha(), to.alpha())};
}

} // namespace trellis
