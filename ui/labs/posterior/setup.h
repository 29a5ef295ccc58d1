#pragma once

#include "ui/lesson/parts/hmm_setup.h"

namespace trellis::posterior_lab {

struct PosteriorSetup : HmmSetup {
    Indices picked; ///< for the questions: a frame, and a state at it and at each of the next two

    [[nodiscard]] const Lab& lab() const override;
    [[nodiscard]] std::shared_ptr<Setup> copy() const override;
    std::vector<Field> fields() override;
    [[nodiscard]] RunRef solve(const RunRef& previous, const Job& job) const override;
};

const Lab& lab();

} // namespace trellis::posterior_lab
