#include "ui/labs/viterbi/run.h"

#include <algorithm>

namespace trellis::viterbi_lab {
namespace {

bool choosesPath(const Timeline& timeline, const View& view, const Tag& tag) {
    return tag.kind == "node" && timeline.cursorAt(timeline.stepOf(view.cursor)).phase == "paths";
}

Indices withNodeToggled(Indices path, int frame, int state) {
    path.resize(std::max(sizeOf(path), frame + 1), -1);
    path[frame] = path[frame] == state ? -1 : state;
    while (!path.empty() && path.back() < 0)
        path.pop_back();
    return path;
}

} // namespace

Affordance ViterbiRun::affordance(const View& view, const Tag& tag) const {
    if (choosesPath(timeline_, view, tag))
        return {.tip = "Click to send your path through this node."};
    return tag.kind == "evidence" ? Affordance{.tip = "Click to see what this frame adds."}
                                  : hmmAffordance(setup_, tag);
}

Result<Change> ViterbiRun::edit(const View& view, const Gesture& gesture) const {
    const Tag& tag = gesture.tag;
    if (gesture.kind == Gesture::Kind::click && choosesPath(timeline_, view, tag))
        return Change{withValue(setup_, "path", withNodeToggled(ownPath(tag.a), tag.b, tag.c)), "change your path",
                      Tag()};
    if (tag.kind == "clear path")
        return Change{withValue(setup_, "path", Indices()), "clear your path"};
    if (tag.kind == "evidence")
        return Change{.selection = view.selection == tag ? Tag() : tag};
    std::vector<const HmmTrellis*> trellises;
    std::ranges::transform(decodings_, std::back_inserter(trellises), [](const auto& each) { return each.get(); });
    return editHmm(setup_, trellises, view, gesture);
}

} // namespace trellis::viterbi_lab
