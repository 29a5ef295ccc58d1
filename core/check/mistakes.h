#pragma once

#include <span>
#include <string_view>

namespace trellis {

/// A way to come by another answer. A convention is a right answer under another definition.
struct Mistake {
    std::string_view id;
    std::string_view what; ///< follows "This is what comes of"
    bool isConvention = false;
};

std::span<const Mistake> knownMistakes();
const Mistake& mistakeWithId(std::string_view id);

} // namespace trellis
