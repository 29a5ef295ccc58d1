#pragma once

#include "core/hmm/forward_backward.h"
#include "core/hmm/viterbi.h"
#include "ui/labs/posterior/setup.h"
#include "ui/lesson/parts/hmm_trellis.h"

namespace trellis::posterior_lab {

struct Inference : HmmTrellis {
    ForwardBackward sums;
    Viterbi best;
    double logOfMostProbable = logZero; ///< the most probable states, scored as a path
    double seconds = 0;

    [[nodiscard]] bool hasPath() const { return sums.logLikelihood() > logZero; }
};

/// Three states at successive frames.
struct Picks {
    int frame = 0;
    std::array<int, 3> states{};
};

class PosteriorRun : public Run {
public:
    PosteriorRun(PosteriorSetup setup, const PosteriorRun* previous, const Job& job);

    [[nodiscard]] const PosteriorSetup& setup() const { return setup_; }
    [[nodiscard]] int models() const { return sizeOf(inferences_); }
    [[nodiscard]] const Inference& inference(int model) const { return *inferences_[model]; }
    /// The setup's, or where those do not fit, the start of the best path. There must be three frames and a path.
    [[nodiscard]] Picks picks(int model) const;
    /// The likeliest model, the first of equals.
    [[nodiscard]] int winner() const;

    [[nodiscard]] const Timeline& timeline() const override { return timeline_; }
    [[nodiscard]] Frame show(const View& view) const override;
    [[nodiscard]] Affordance affordance(const View& view, const Tag& tag) const override;
    [[nodiscard]] Result<Change> edit(const View& view, const Gesture& gesture) const override;
    [[nodiscard]] Status status() const override;
    [[nodiscard]] std::string summary() const override;
    [[nodiscard]] Json report() const override;
    [[nodiscard]] std::vector<DataTable> tables() const override;
    [[nodiscard]] Status forEachSubject(const Claim& claim, const SubjectVisitor& visit) const override;

private:
    void planSteps();

    PosteriorSetup setup_;
    std::vector<std::shared_ptr<const Inference>> inferences_;
    Timeline timeline_;
};

} // namespace trellis::posterior_lab
