#include "ui/labs/viterbi/setup.h"

#include "ui/labs/viterbi/run.h"
#include "ui/lesson/parts/hmm_inputs.h"

namespace trellis::viterbi_lab {

const Lab& ViterbiSetup::lab() const {
    return viterbi_lab::lab();
}

std::shared_ptr<Setup> ViterbiSetup::copy() const {
    return std::make_shared<ViterbiSetup>(*this);
}

std::vector<Field> ViterbiSetup::fields() {
    std::vector<Field> all = HmmSetup::fields();
    all.push_back(
        Field{.key = "path", .option = "path", .help = "A path of your own, to score against the best."}.bound(
            ownPath));
    return all;
}

RunRef ViterbiSetup::solve(const RunRef& previous, const Job& job) const {
    return std::make_shared<ViterbiRun>(*this, dynamic_cast<const ViterbiRun*>(previous.get()), job);
}

NodeMode nodeMode(const View& view) {
    return static_cast<NodeMode>(chosenIndex(view, lab().viewOptions.front()));
}

const Lab& lab() {
    static const Lab viterbi{.name = "viterbi",
                             .title = "Viterbi",
                             .summary = "Find each model's most probable path, and the model that wins",
                             .emptySetup = [] { return std::make_shared<ViterbiSetup>(); },
                             .viewOptions = {{"nodes",
                                              "Nodes show",
                                              {{"scores", "Scores"}, {"outputs", "Outputs"}, {"logs", "Logs"}},
                                              "What the trellis's nodes show.",
                                              'L'}},
                             .options = matrixOptions(),
                             .readOptions = readMatrixOptions,
                             .misuse = misuseOfHmm,
                             .open = [](const std::vector<std::string>& paths,
                                        const Setup* current) { return openHmmInputs(paths, current, lab()); }};
    return viterbi;
}

} // namespace trellis::viterbi_lab
