#include "ui/labs/posterior/setup.h"

#include "ui/labs/posterior/run.h"
#include "ui/lesson/parts/hmm_inputs.h"

namespace trellis::posterior_lab {

const Lab& PosteriorSetup::lab() const {
    return posterior_lab::lab();
}

std::shared_ptr<Setup> PosteriorSetup::copy() const {
    return std::make_shared<PosteriorSetup>(*this);
}

std::vector<Field> PosteriorSetup::fields() {
    std::vector<Field> all = HmmSetup::fields();
    all.push_back(Field{
        .key = "picked", .option = "pick", .help = "For the questions: a frame, and a state at it and at the next two."}
                      .bound(picked));
    return all;
}

RunRef PosteriorSetup::solve(const RunRef& previous, const Job& job) const {
    return std::make_shared<PosteriorRun>(*this, dynamic_cast<const PosteriorRun*>(previous.get()), job);
}

const Lab& lab() {
    static const Lab posterior{.name = "posterior",
                               .summary = "Sum over all paths: forward, backward, filtered and smoothed beliefs",
                               .emptySetup = [] { return std::make_shared<PosteriorSetup>(); },
                               .viewOptions = {{"numbers",
                                                "Numbers",
                                                {{"probabilities", "Probabilities"}, {"logs", "Logs"}},
                                                "How the nodes show their numbers.",
                                                'L'}},
                               .options = matrixOptions(),
                               .readOptions = readMatrixOptions,
                               .misuse = misuseOfHmm,
                               .open =
                                   [](const std::vector<std::string>& paths, const Setup* current) {
                                       // New files go to the Viterbi lab, unless this one is open.
                                       const bool isOpen = dynamic_cast<const PosteriorSetup*>(current) != nullptr;
                                       return isOpen ? openHmmInputs(paths, current, lab()) : std::nullopt;
                                   }};
    return posterior;
}

} // namespace trellis::posterior_lab
