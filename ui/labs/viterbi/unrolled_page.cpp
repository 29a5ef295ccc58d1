#include "ui/labs/viterbi/pages.h"

#include "ui/labs/viterbi/working.h"
#include "ui/lesson/parts/model_figure.h"
#include "ui/lesson/parts/series_figure.h"

namespace trellis::viterbi_lab {
namespace {

constexpr int mostUnrolledFrames = 9;

Text indexed(const char* letter, const std::string& index) {
    return italic(letter) + sub(index);
}

} // namespace

Frame unrolledPage(const ViterbiRun& run, const View& view, int model) {
    const Decoding& decoding = run.decoding(model);
    const Domain domain = domainOf(view);
    const bool filled = decoding.hasPath() && !view.blank;
    const int frames = std::min(decoding.frames(), mostUnrolledFrames);
    const auto factor = [&](const std::vector<double>& logs, int frame) {
        return filled ? domain.value(logs[frame]) : Text();
    };
    GraphFigure net{.columns = frames, .rows = 2};
    for (int frame = 0; frame < frames; ++frame) {
        const int hidden = 2 * frame;
        const std::string index = std::to_string(frame + 1);
        net.vertices.push_back({frame, 0, indexed("X", index),
                                filled ? Text(stateLabel(decoding.best.path[frame])).in(Ink::best).bold() : Text()});
        net.vertices.push_back({frame, 1, indexed("E", index), frameText(run.observations(), frame), {}, true});
        net.links.push_back(
            {frame == 0 ? GraphFigure::outside : hidden - 2, hidden, factor(decoding.bestScore.logArcs, frame)});
        net.links.push_back({.from = hidden,
                             .to = hidden + 1,
                             .label = factor(decoding.bestScore.logOutputs, frame),
                             .ink = Ink::output});
    }
    const bool cut = frames < decoding.frames();
    if (cut || decoding.endRule == EndRule::exit)
        net.links.push_back({2 * frames - 2, GraphFigure::outside,
                             cut      ? "…"
                             : filled ? domain.value(decoding.bestScore.logEnd)
                                      : Text()});
    const Text p = italic("P");
    return {
        .title = inQuotes(run.name(model)) + " unrolled as a Bayes net",
        .result = bestPathResult(decoding, domain),
        .figure = {std::move(net)},
        .formula = p + "(" + italic("X") + ", " + italic("E") +
                   ") = " + (p + "(" + indexed("X", "1") + ")").in(Ink::transition) + " × ∏ " +
                   (p + "(" + indexed("X", "t") + " | " + indexed("X", "t−1") + ")").in(Ink::transition) + " × ∏ " +
                   (p + "(" + indexed("E", "t") + " | " + indexed("X", "t") + ")").in(Ink::output) +
                   (decoding.endRule == EndRule::exit ? " × " + Text("exit").in(Ink::transition) : Text()),
        .sentence =
            filled
                ? "Here a circle is a frame, not a state: X is hidden and E is seen. The numbers follow the best path."
                : "Here a circle is a frame, not a state: X is hidden and E is seen."};
}

} // namespace trellis::viterbi_lab
