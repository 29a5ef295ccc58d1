#include "ui/labs/viterbi/pages.h"

#include "ui/labs/viterbi/working.h"
#include "ui/lesson/parts/hmm_pages.h"
#include "ui/lesson/parts/model_figure.h"

namespace trellis::viterbi_lab {
namespace {

std::vector<Text> conventionsOf(const ViterbiRun& run, const View& view, int model, bool showsTrellis) {
    constexpr std::array modes{"scores as probabilities", "nodes show outputs", "natural logs"};
    const Decoding& decoding = run.decoding(model);
    std::vector<Text> notes{run.observations().description(),
                            Text(modes.at(static_cast<int>(nodeMode(view)))).tagged({"nodes"}),
                            endConvention(decoding.endRule), "best path only"};
    if (showsTrellis && decoding.hasTrellis) {
        if (decoding.endRule != EndRule::any)
            notes.emplace_back("dashed: cannot finish");
        if ((decoding.model->start.array() == 0).any())
            notes.emplace_back("dot: unreachable");
        if (decoding.frames() > 100)
            notes.emplace_back("stronger blue: nearer the frame's best score");
    }
    return notes;
}

Frame pageAt(const ViterbiRun& run, const View& view, const Cursor& cursor) {
    if (const auto stage = stageOf(cursor))
        return stage == Stage::paths ? pathsPage(run, view, cursor.part) : trellisPage(run, view, cursor, *stage);
    if (cursor.phase == "unrolled")
        return unrolledPage(run, view, cursor.part);
    if (cursor.phase != "models" && cursor.phase != "observations")
        return comparePage(run, view, cursor);
    Frame frame =
        cursor.phase == "models"
            ? modelsPage(run.setup(), run.showsModelsTogether() ? std::vector{0, 1} : std::vector{cursor.part})
            : observationsPage(run.setup());
    frame.result = verdict(run, domainOf(view));
    return frame;
}

} // namespace

Domain domainOf(const View& view) {
    return {nodeMode(view) == NodeMode::logs};
}

Frame ViterbiRun::show(const View& view) const {
    const Cursor cursor = timeline_.cursorAt(timeline_.stepOf(view.cursor));
    const bool ofOneModel = stageOf(cursor) || cursor.phase == "unrolled";
    const bool showsTrellis = stageOf(cursor) || cursor.phase == "evidence" || cursor.phase == "verdict";
    Frame frame = pageAt(*this, view, cursor);
    frame.result = frame.result.in(Ink::best);
    frame.resultIsAhead = !showsTrellis;
    frame.conventions = conventionsOf(*this, view, cursor.part, showsTrellis);
    if (view.blank) {
        frame.result = {};
        frame.offers.clear();
    }
    if (view.blank && stageOf(cursor))
        frame.figure = withGivens(std::move(frame.figure), decoding(cursor.part));
    if (view.blank && showsTrellis)

        setWorking(frame,
                   {"δ" + sub("t") + "(" + italic("j") + ") = max" + sub("i") + " [ δ" + sub("t−1") + "(" +
                        italic("i") + ") × " + (italic("a") + sub("i→j")).in(Ink::transition) + " ] × " +
                        (italic("b") + sub("j") + "(" + italic("o") + sub("t") + ")").in(Ink::output),
                    "Fill in each node's score, mark the edge that wins, and trace the best path back from the end."});
    for (int model = models() - 1; model >= 0; --model)
        if (decoding(model).problem && (!ofOneModel || model == cursor.part))
            showProblem(decoding(model), showsTrellis, frame);
    return frame;
}

} // namespace trellis::viterbi_lab
