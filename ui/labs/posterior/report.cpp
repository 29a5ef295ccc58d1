#include "ui/labs/posterior/run.h"

#include "ui/lesson/parts/hmm_checking.h"
#include "ui/lesson/parts/hmm_words.h"

#include <nlohmann/json.hpp>

namespace trellis::posterior_lab {

std::string PosteriorRun::summary() const {
    std::string text = fmt::format("Observations: {}\n", setup_.observations->description());
    for (const auto& each : inferences_) {
        text += '\n' + modelLine(*each);
        if (!each->hasPath()) {
            text += fmt::format("  No path: {}\n", noPathReason(*each, each->best.deadFrame));
            continue;
        }
        text += fmt::format("  All paths             {}\n  The best path alone   {}\n  Most probable states  {}\n  "
                            "Best path             {}\n",
                            probabilityLine(each->sums.logLikelihood()), probabilityLine(each->best.logProbability),
                            pathLine(each->sums.mostProbableStates()), pathLine(each->best.path));
    }
    if (models() > 1 && inference(winner()).hasPath())
        text +=
            fmt::format("\nBy the sum over all paths, {} is the likeliest.\n", inQuotes(setup_.models[winner()]->name));
    return text;
}

Json PosteriorRun::report() const {
    Json json{{"observations", setup_.observations->description()}, {"best", nullptr}, {"results", Json::array()}};
    if (inference(winner()).hasPath())
        json["best"] = setup_.models[winner()]->name;
    else
        json["reason"] = "no model has a path";
    double seconds = 0;
    for (const auto& each : inferences_) {
        Json result{{"model", each->model->name},
                    {"end", nameOf(each->endRule)},
                    {"log_likelihood", toJson(each->sums.logLikelihood())},
                    {"best_path_log_probability", toJson(each->best.logProbability)}};
        if (!each->hasPath())
            result["reason"] = noPathReason(*each, each->best.deadFrame);
        result["most_probable_states"] = fromOne(each->sums.mostProbableStates());
        json["results"].push_back(std::move(result));
        seconds += each->seconds;
    }
    json["compute_seconds"] = seconds;
    return json;
}

std::vector<DataTable> PosteriorRun::tables() const {
    std::vector<DataTable> result;
    for (const auto& each : inferences_) {
        const auto add = [&](const char* name, Vector (ForwardBackward::*logsAt)(int) const, bool asLogs) {
            result.push_back(stateTable(*each, models() > 1, name, [each, logsAt, asLogs](int frame) {
                const Vector logs = (each->sums.*logsAt)(frame);
                std::vector<double> row(logs.begin(), logs.end());
                for (double& value : row)
                    value = asLogs ? value : std::exp(value);
                return row;
            }));
        };
        if (each->problem)
            continue;
        add("alpha", &ForwardBackward::logAlpha, true);
        add("beta", &ForwardBackward::logBeta, true);
        add("filtered", &ForwardBackward::logFiltered, false);
        add("gamma", &ForwardBackward::logGamma, false);
    }
    return result;
}

Status PosteriorRun::forEachSubject(const Claim& claim, const SubjectVisitor& visit) const {
    return forEachHmmSubject(setup_, claim, {HmmTable::gamma, HmmTable::alpha, HmmTable::beta, HmmTable::filtered},
                             visit);
}

} // namespace trellis::posterior_lab
