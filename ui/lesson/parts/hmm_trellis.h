#pragma once

#include "core/hmm/reach.h"
#include "ui/lesson/parts/hmm_setup.h"

/// Tags on a trellis are {"node" or "output", model, frame, state} and {"edge", model, frame, from, to}, with the entry
/// at frame 0 and the exit after the last.
namespace trellis {

/// One model laid over the observations, ready for any algorithm.
struct HmmTrellis {
    HmmRef model;
    SeriesRef observations;
    EndRule endRule = EndRule::any;

    std::optional<Problem> problem;
    bool hasTrellis = false;  ///< false where the model and the observations do not fit at all
    std::vector<Cell> needed; ///< outputs that a table lacks; there are no scores until they are given

    StateGraph graph;
    FrameScores scores;
    Reach reach;
    std::vector<std::int64_t> possibleBefore;
    int mostArcsIn = 0;

    [[nodiscard]] int frames() const { return observations->frames(); }
    [[nodiscard]] int states() const { return model->states(); }
    /// Whether it is what trellisOf() would make again.
    [[nodiscard]] bool isOf(const HmmSetup& setup, const HmmRef& wanted) const;
    [[nodiscard]] Status status() const;
    /// Fills `reach` and `possibleBefore`, which the steps need and the answer does not.
    void findPossibleNodes();
};

HmmTrellis trellisOf(const HmmSetup& setup, const HmmRef& model);

/// A step for each node on a complete path, column by column.
Phase cellByCell(Phase phase, const HmmTrellis& trellis);

/// For the tags of trellises, models and observations.
Affordance hmmAffordance(const HmmSetup& setup, const Tag& tag);
Result<Change> editHmm(const HmmSetup& setup, const std::vector<const HmmTrellis*>& trellises, const View& view,
                       const Gesture& gesture);

} // namespace trellis
