#pragma once

#include "ui/lesson/lab.h"

namespace trellis::whistle_lab {

enum class Compared { deltas, frequencies };

struct WhistleSetup : Setup {
    RecordingRef recording;
    Numbers spans;    ///< the start and the end of each whistle in seconds; with none, they are found
    Indices selected; ///< a whistle, and perhaps another to compare it with in place of its nearest
    Compared compared = Compared::deltas;
    Numbers shift; ///< in kHz, for the page on pitch

    [[nodiscard]] const Lab& lab() const override;
    [[nodiscard]] std::shared_ptr<Setup> copy() const override;
    std::vector<Field> fields() override;
    [[nodiscard]] RunRef solve(const RunRef& previous, const Job& job) const override;
};

const Lab& lab();

} // namespace trellis::whistle_lab
