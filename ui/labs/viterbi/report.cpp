#include "ui/labs/viterbi/pages.h"

#include "ui/labs/viterbi/working.h"
#include "ui/lesson/parts/hmm_checking.h"
#include "ui/lesson/parts/model_figure.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace trellis::viterbi_lab {
namespace {

std::string modelSummary(const ViterbiRun& run, int model) {
    const Decoding& decoding = run.decoding(model);
    std::string text = modelLine(decoding);
    if (!decoding.hasPath())
        return text + fmt::format("  No path: {}\n", noPathReason(decoding, decoding.best.deadFrame));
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
        json["reason"] = noPathReason(decoding, decoding.best.deadFrame);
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
        result.push_back(stateTable(*decoding, models() > 1, "delta",
                                    [decoding](int frame) { return decoding->best.logDelta.row(frame); }));
    }
    return result;
}

Status ViterbiRun::forEachSubject(const Claim& claim, const SubjectVisitor& visit) const {
    return forEachHmmSubject(setup_, claim, {HmmTable::delta}, visit);
}

} // namespace trellis::viterbi_lab
