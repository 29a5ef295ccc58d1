#include "ui/labs/band/run.h"

#include <nlohmann/json.hpp>

#include <set>

namespace trellis::band_lab {

BandRun::BandRun(BandSetup setup, Study study) : setup_(std::move(setup)), study_(std::move(study)) {
    if (const Classification* known = verdicts())
        for (int k = 0; k < sizeOf(judged()); ++k)
            if (const int nearest = known->nearest[k].index;
                nearest < 0 || (*study_.train)[nearest].label != judged()[k].label)
                mistakes_.push_back(k);
    timeline_.add({"classes", 0, "Series", "The classes"});
    if (study_.status) {
        timeline_.add({"radius", 0, "Radius", "Leave one out", study_.searched ? sizeOf(study_.leftOut) : 0});
        timeline_.add({"choice", 0, "Radius", "Choice"});
    }
    timeline_.markSolved();
    timeline_.add({"mistake", 0, "Mistakes", "Each misclassified series", sizeOf(mistakes_)});
}

const Classification* BandRun::verdicts() const {
    if (!study_.searched)
        return nullptr;
    return study_.tested ? &*study_.tested : study_.leftOut.at(study_.radius).get();
}

std::string BandRun::describe(const Examples& examples) {
    std::set<std::string> labels;
    int shortest = longestOf(examples);
    for (const Example& example : examples) {
        labels.insert(example.label);
        shortest = std::min(shortest, example.series->frames());
    }
    return fmt::format("{} series of {}{} samples, in {} class{}", examples.size(),
                       shortest < longestOf(examples) ? fmt::format("{} to ", shortest) : "", longestOf(examples),
                       labels.size(), labels.size() == 1 ? "" : "es");
}

Affordance BandRun::affordance(const View& /*view*/, const Tag& tag) const {
    if (tag.kind == "radius")
        return {.tip = fmt::format("Use radius {} in place of the chosen one.", tag.a)};
    return {.tip = tag.kind == "mistake" ? "See it warped onto its nearest neighbour." : ""};
}

Result<Change> BandRun::edit(const View& /*view*/, const Gesture& gesture) const {
    const Tag& tag = gesture.tag;
    if (tag.kind == "radius" || tag.kind == "choose")
        return Change{withValue(setup_, "band", tag.kind == "radius" ? Numbers{1.0 * tag.a} : Numbers()),
                      "change the radius",
                      {},
                      Cursor{"choice"}};
    if (tag.kind == "mistake")
        return Change{.cursor = Cursor{"mistake", 0, tag.a}};
    if (tag.kind != "hand over")
        return Change();
    const Example& query = judged()[mistakes_[tag.a]];
    const Example& nearest = (*study_.train)[verdicts()->nearest[mistakes_[tag.a]].index];
    return Change{.errand = SeriesPair{
                      query.name + " against " + nearest.name, query.series, nearest.series, {1.0 * study_.radius}}};
}

std::string BandRun::summary() const {
    const auto line = [](const Classification& c) {
        return fmt::format("{:.4f} ({} of {})", c.errorRate(), c.errors, c.nearest.size());
    };
    std::string text = fmt::format("Training: {}\n", describe(*study_.train));
    if (study_.test)
        text += fmt::format("Test: {}\n", describe(*study_.test));
    text += "Rules: nearest neighbour; squared cost; unit steps; within R of the corner-to-corner line\n\nRadius  "
            "Leave-one-out error\n";
    for (const auto& [radius, result] : study_.leftOut)
        text += fmt::format("{:>6}  {}{}\n", radius, line(*result),
                            radius == study_.radius && setup_.radius.empty() ? "  chosen" : "");
    text += fmt::format("\nRadius      {}\n", study_.radius);
    return text + (study_.tested ? fmt::format("Test error  {}\n", line(*study_.tested)) : "There is no test set.\n");
}

Json BandRun::report() const {
    Json json{{"train", describe(*study_.train)},
              {"radius", study_.radius},
              {"leave_one_out_error", study_.leftOut.at(study_.radius)->errorRate()},
              {"test_error", nullptr},
              {"compute_seconds", study_.seconds}};
    if (study_.tested) {
        json["test"] = describe(*study_.test);
        json["test_error"] = study_.tested->errorRate();
    } else {
        json["reason"] = "there is no test set";
    }
    for (const auto& [radius, result] : study_.leftOut) {
        json["radii"].push_back(radius);
        json["leave_one_out_errors"].push_back(result->errorRate());
    }
    Json& wrong = json["misclassified"] = Json::array();
    for (const int index : mistakes_)
        wrong.push_back(index + 1);
    return json;
}

std::vector<DataTable> BandRun::tables() const {
    return {{"", "leave_one_out", {"radius", "error"}, sizeOf(study_.leftOut), [this](int row) {
                 const auto& [radius, result] = *std::next(study_.leftOut.begin(), row);
                 return std::vector{1.0 * radius, result->errorRate()};
             }}};
}

} // namespace trellis::band_lab
