#include "ui/labs/whistle/run.h"

#include <nlohmann/json.hpp>

namespace trellis::whistle_lab {

std::string WhistleRun::summary() const {
    std::string text = fmt::format("{}\n\n", describe(*setup_.recording));
    if (whistles_.empty())
        return text + "No whistle stands out; mark any with --whistles.\n";
    text += fmt::format("Whistle  From, s   To, s  Lowest, kHz  Highest, kHz  Distance to {}, by {}\n", selected_ + 1,
                        setup_.compared == Compared::deltas ? "deltas" : "frequency");
    std::vector<int> order = ranking_;
    order.insert(order.begin(), selected_);
    for (const int w : order) {
        const Whistle& whistle = whistles_[w];
        text += fmt::format("{:>7}  {:>7.2f} {:>7.2f}  {:>11.1f}  {:>12.1f}  {:.4f}\n", w + 1, whistle.span.start,
                            whistle.span.end, whistle.contour->values.minCoeff(), whistle.contour->values.maxCoeff(),
                            distance(selected_, w));
    }
    return ranking_.empty() ? text
                            : text + fmt::format("\nThe closest pair is {} and {}.\n", closestPair().first + 1,
                                                 closestPair().second + 1);
}

Json WhistleRun::report() const {
    Json json{{"recording", describe(*setup_.recording)},
              {"whistles", Json::array()},
              {"ranking", Json::array()},
              {"closest_pair", nullptr}};
    for (const Whistle& whistle : whistles_)
        json["whistles"].push_back({{"start", whistle.span.start},
                                    {"end", whistle.span.end},
                                    {"contour", toJson(Vector(whistle.contour->values))}});
    for (const int other : ranking_)
        json["ranking"].push_back({{"whistle", other + 1}, {"distance", distance(selected_, other)}});
    if (!ranking_.empty())
        json["closest_pair"] = {closestPair().first + 1, closestPair().second + 1};
    if (!whistles_.empty())
        json["shifted"] = {{"kilohertz", transposition_.kilohertz},
                           {"frequency_distance", transposition_.frequencyDistance},
                           {"delta_distance", transposition_.deltaDistance}};
    json["compute_seconds"] = seconds_;
    return json;
}

std::vector<DataTable> WhistleRun::tables() const {
    std::vector<DataTable> result{{"", "distances", {}, sizeOf(whistles_), [this](int a) {
                                       return std::vector(distances_.row(a).begin(), distances_.row(a).end());
                                   }}};
    for (int w = 0; w < sizeOf(whistles_); ++w) {
        result.front().header.push_back(fmt::format("whistle {}", w + 1));
        result.push_back(
            {"", fmt::format("contour_{}", w + 1), {"kHz"}, whistles_[w].contour->frames(), [this, w](int k) {
                 return std::vector{whistles_[w].contour->values(k, 0)};
             }});
    }
    return result;
}

} // namespace trellis::whistle_lab
