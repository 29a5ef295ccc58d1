#include "ui/labs/dtw/working.h"

#include "core/check/warp_answers.h"
#include "ui/lesson/checker.h"

#include <nlohmann/json.hpp>

namespace trellis::dtw_lab {
namespace {

constexpr int mostListedCells = 80;

/// What dtw-python reports as normalizedDistance.
double overBothLengths(const DtwRun& run) {
    return distanceOf(run.warp().cost(), run.setup().cost, divisorOf(Normalisation::lengths, run.warp()));
}

/// Rows of D, redone a batch at a time as a writer asks for them in order.
class RowSource {
public:
    explicit RowSource(const CostTable& table) : table_(&table) {}

    std::vector<double> operator()(int i) {
        constexpr int batch = 64;
        if (i < first_ || i >= first_ + rows_.rows()) {
            first_ = i;
            rows_ = table_->block({i, 0}, {std::min(i + batch, table_->region().n()) - 1, table_->region().m() - 1});
        }
        return {rows_.row(i - first_).begin(), rows_.row(i - first_).end()};
    }

private:
    const CostTable* table_;
    int first_ = 0;
    Matrix rows_;
};

} // namespace

std::string DtwRun::summary() const {
    std::string text = fmt::format("x: {}\ny: {}\nRules: {}; {}; {}\nCells: {} of {}\n\n", setup_.x->description(),
                                   setup_.y->description(), costRule(setup_.cost), stepRule(*problem().pattern),
                                   bandRule(problem()).plain(), grouped(region().cells()),
                                   grouped(std::int64_t{region().n()} * region().m()));
    if (!hasPath())
        return text + fmt::format("No path: {}\n", noPathReason());
    text += fmt::format("Distance  {:.8g}\nCost      {:.8g}\n", distance(warp_), warp_.cost());
    if (setup_.normalisation != Normalisation::none)
        text += fmt::format("Divisor   {}\n", divisorOf(setup_.normalisation, warp_));
    else
        text += fmt::format("Normalised by n + m, the distance is {:.8g}\n", overBothLengths(*this));
    text += "Path     ";
    for (const auto [i, j] : std::span(warp_.path).first(std::min(sizeOf(warp_.path), mostListedCells)))
        text += fmt::format(" ({},{})", i + 1, j + 1);
    text += sizeOf(warp_.path) > mostListedCells
                ? fmt::format(" … {} cells; --json lists them all\n", grouped(sizeOf(warp_.path)))
                : "\n";
    if (warp_.tied)
        text += "Other paths tie with it.\n";
    if (!ownPath_.empty())
        text += fmt::format("Your path costs {:.8g}. {}\n", pathCost(warp_.table, ownPath_),
                            explainOwnPath(*this).sentence.plain());
    return text;
}

Json DtwRun::report() const {
    Json json{{"x", setup_.x->description()},
              {"y", setup_.y->description()},
              {"band", bandRule(problem()).plain()},
              {"cells", region().cells()},
              {"cost", toJson(warp_.cost())},
              {"distance", toJson(distance(warp_))},
              {"normalised_distance", toJson(overBothLengths(*this))},
              {"padded_distance", toJson(distanceOf(comparisons_->padded.back(), setup_.cost))},
              {"tied", warp_.tied},
              {"compute_seconds", seconds_}};
    if (!hasPath())
        json["reason"] = noPathReason();
    if (leastRadius_)
        json["least_radius"] = *leastRadius_;
    if (!ownPath_.empty())
        json["own_cost"] = toJson(pathCost(warp_.table, ownPath_));
    Json& path = json["path"] = Json::array();
    for (const auto [i, j] : warp_.path)
        path.push_back({i + 1, j + 1});
    return json;
}

std::vector<DataTable> DtwRun::tables() const {
    if (!status_)
        return {};
    std::vector<std::string> header;
    for (int j = 1; j <= region().m(); ++j)
        header.push_back(fmt::format("y{}", j));
    const auto localRow = [this](int i) {
        std::vector<double> row(region().m());
        for (int j = 0; j < region().m(); ++j)
            row[j] = problem().localCost({i, j});
        return row;
    };
    return {{"", "local", header, region().n(), localRow},
            {"", "accumulated", header, region().n(), RowSource(warp_.table)},
            {"", "path", {"i", "j"}, sizeOf(warp_.path), [this](int k) {
                 return std::vector{warp_.path[k].i + 1.0, warp_.path[k].j + 1.0};
             }}};
}

Status DtwRun::forEachSubject(const Claim& claim, const SubjectVisitor& visit) const {
    if (claim.model || !claim.about.empty())
        return fail("", "a warp is checked by its distance, its path or its table of accumulated costs");
    visit({.answers = answersTo(problem(), setup_.normalisation),
           .nameOf = [](Cell at) { return fmt::format("i = {}, j = {}", at.frame + 1, at.state + 1); },
           .viewOf = [](Cell at) { return View{.cursor = {"result"}, .selection = {"cell", at.frame, at.state}}; }});
    return {};
}

} // namespace trellis::dtw_lab
