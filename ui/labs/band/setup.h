#pragma once

#include "ui/lesson/lab.h"

namespace trellis::band_lab {

enum class Features { raw, delta, standardised };

struct BandSetup : Setup {
    ExamplesRef train;
    ExamplesRef test; ///< may be null
    Numbers radius;   ///< one to use, in place of choosing
    Numbers widest;
    Features features = Features::raw;

    [[nodiscard]] const Lab& lab() const override;
    [[nodiscard]] std::shared_ptr<Setup> copy() const override;
    std::vector<Field> fields() override;
    [[nodiscard]] RunRef solve(const RunRef& previous, const Job& job) const override;
    [[nodiscard]] RunRef solveInStages(const RunRef& previous, const Job& job, const Publish& publish) const override;
};

const Lab& lab();

} // namespace trellis::band_lab
