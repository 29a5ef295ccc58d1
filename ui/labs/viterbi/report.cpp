#include "ui/labs/viterbi/pages.h"

#include "ui/labs/viterbi/working.h"
#include "ui/lesson/parts/model_figure.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace trellis::viterbi_lab {
namespace {

constexpr int mostListedFrames = 60;
constexpr int mostListedVisits = 60;

const char* nameOf(EndRule rule) {
    constexpr std::array names{"exit", "final", "any"};
    return names.at(static_cast<int>(rule));
}

std::vector<int> fromOne(std::vector<int> path) {
    for (int& state : path)
        ++state;
    return path;
}

/// "1 1 2", or for a long path its visits: "20×4839 8×5121".
std::string pathLine(const std::vector<int>& path) {
    if (sizeOf(path) <= mostListedFrames)
        return fmt::format("{}", fmt::join(fromOne(path), " "));
    const std::vector<Visit> visits = visitsOf(path);
    std::string line = "(state×frames)";
    for (const Visit& visit : std::span(visits).first(std::min(sizeOf(visits), mostListedVisits)))
        line += fmt::format(" {}×{}", visit.state + 1, visit.frames);
    return sizeOf(visits) > mostListedVisits
               ? fmt::format("{} … {} visits; --json lists every frame", line, grouped(sizeOf(visits)))
               : line;
}

std::string probabilityLine(double logProbability) {
    const double probability = std::exp(logProbability);
    const bool representable = std::isnormal(probability) || logProbability == logZero;
    return fmt::format("P = {}, ln P = {:.{}f}",
                       representable ? fmt::format("{:.7g}", probability) : fromLog(logProbability).plain(),
                       logProbability, std::abs(logProbability) < 1000 ? 6 : 4);
}

std::string modelSummary(const ViterbiRun& run, int model) {
    const Decoding& decoding = run.decoding(model);
    std::string text = fmt::format("Model {}: {}, end rule {}\n", inQuotes(run.name(model)),
                                   counted(decoding.states(), "state"), nameOf(decoding.endRule));
    if (!decoding.hasPath())
        return text + fmt::format("  No path: {}\n", noPathReason(decoding));
    text += fmt::format("  Best path  {}\n  Its score  {}\n", pathLine(decoding.best.path),
                        probabilityLine(decoding.best.logProbability));
    if (const std::string message = spelling(decoding); !message.empty() && message.size() <= 2000)
        text += fmt::format("  It spells  {}\n", message);
    if (decoding.best.tied)
        text += "  Another path ties with it; at each tie the lowest-numbered state is taken.\n";
    if (decoding.best.logProbability > 0)
        text += "  The score exceeds 1 because the outputs are densities, which may.\n";
    if (const Indices& own = run.ownPath(model); !own.empty()) {
        const PathScore score = run.ownScore(model);
        text += fmt::format("  Your path  {}\n  Its score  {}{}\n", pathLine(own), probabilityLine(score.logTotal()),
                            sizeOf(score.logArcs) < decoding.frames()
                                ? fmt::format(" (up to frame {} only)", score.logArcs.size())
                                : "");
    }
    return text;
}

Json modelReport(const ViterbiRun& run, int model) {
    const Decoding& decoding = run.decoding(model);
    Json json{{"model", run.name(model)}, {"end", nameOf(decoding.endRule)}, {"log_probability", nullptr}};
    if (decoding.hasPath()) {
        json["log_probability"] = decoding.best.logProbability;
        json["tied"] = decoding.best.tied;
    } else {
        json["reason"] = noPathReason(decoding);
    }
    if (const std::string message = spelling(decoding); !message.empty())
        json["message"] = message;
    if (const PathScore own = run.ownScore(model); sizeOf(own.logArcs) == decoding.frames())
        json["own_log_probability"] = toJson(own.logTotal());
    json["path"] = fromOne(decoding.best.path);
    return json;
}

} // namespace

std::string ViterbiRun::summary() const {
    std::string text = fmt::format("Observations: {}\n", observations().description());
    for (int model = 0; model < models(); ++model)
        text += '\n' + modelSummary(*this, model);
    if (models() > 1)
        text += fmt::format("\nBy best paths, {}.\n", verdict(*this, {}).plain());
    return text;
}

Json ViterbiRun::report() const {
    Json json{{"observations", observations().description()}, {"best", nullptr}, {"results", Json::array()}};
    if (decoding(ranking_.front()).hasPath())
        json["best"] = name(ranking_.front());
    else
        json["reason"] = "no model has a path";
    if (isDraw())
        json["tied"] = true;
    double seconds = 0;
    for (int model = 0; model < models(); ++model) {
        json["results"].push_back(modelReport(*this, model));
        seconds += decoding(model).seconds;
    }
    json["compute_seconds"] = seconds;
    return json;
}

std::vector<DataTable> ViterbiRun::tables() const {
    std::vector<DataTable> result;
    for (const auto& decoding : decodings_) {
        if (decoding->problem)
            continue;
        DataTable table{
            models() > 1 ? decoding->model->name : "", "delta", {}, decoding->frames(), [decoding](int frame) {
                return decoding->best.logDelta.row(frame);
            }};
        for (int state = 0; state < decoding->states(); ++state)
            table.header.push_back(decoding->model->stateNames[state].empty() ? stateLabel(state)
                                                                              : decoding->model->stateNames[state]);
        result.push_back(std::move(table));
    }
    return result;
}

} // namespace trellis::viterbi_lab
