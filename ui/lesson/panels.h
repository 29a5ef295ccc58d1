#pragma once

#include "ui/lesson/frame.h"

#include <set>

/// The parts of a frame, by the names that users choose them with: "title", "trellis", "formula".
namespace trellis {

struct Panels {
    std::set<std::string> only; ///< none means all
    std::set<std::string> without;

    [[nodiscard]] bool shows(const std::string& name) const {
        return (only.empty() || only.contains(name)) && !without.contains(name);
    }
};

/// From top to bottom, each once.
std::vector<std::string> panelsOf(const Frame& frame);
Frame withPanels(Frame frame, const Panels& panels);

/// For a narrow page: what stood side by side stands one above the other. Returns how many figures that makes.
int stackPanels(Figure& figure);

struct Description {
    std::string caption;
    std::string altText;
};

Description describe(const Frame& frame);

} // namespace trellis
