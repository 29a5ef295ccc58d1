#pragma once

#include "ui/lesson/lab.h"

namespace trellis {

enum class Ending { byModel, exit, final, any };

/// The inputs of every lab that runs models on a sequence.
struct HmmSetup : Setup {
    Models models;
    SeriesRef observations;
    Ending ending = Ending::byModel;

    [[nodiscard]] EndRule endRule(const Hmm& model) const;
    std::vector<Field> fields() override;
};

} // namespace trellis
