#pragma once

#include "ui/lesson/parts/hmm_setup.h"

namespace trellis::viterbi_lab {

struct ViterbiSetup : HmmSetup {
    Indices ownPath; ///< the student's: a state per frame, or −1 where none is chosen yet

    [[nodiscard]] const Lab& lab() const override;
    [[nodiscard]] std::shared_ptr<Setup> copy() const override;
    std::vector<Field> fields() override;
    [[nodiscard]] RunRef solve(const RunRef& previous, const Job& job) const override;
};

/// What the nodes of a trellis show, in the order of the lab's view option.
enum class NodeMode { scores, outputs, logs };

NodeMode nodeMode(const View& view);

const Lab& lab();

} // namespace trellis::viterbi_lab
