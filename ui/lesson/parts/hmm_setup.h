#pragma once

#include "ui/lesson/lab.h"

namespace trellis {

enum class Ending { byModel, exit, final, any };

EndRule endRuleOf(Ending ending, const Hmm& model);
Field endField(Ending& ending);

/// The inputs of every lab that runs models on a sequence.
struct HmmSetup : Setup {
    Models models;
    SeriesRef observations;
    Ending ending = Ending::byModel;

    [[nodiscard]] EndRule endRule(const Hmm& model) const { return endRuleOf(ending, model); }
    std::vector<Field> fields() override;
};

} // namespace trellis
