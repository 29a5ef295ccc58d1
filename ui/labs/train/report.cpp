#include "core/formats/model_file.h"
#include "ui/labs/train/working.h"
#include "ui/lesson/parts/hmm_words.h"
#include "ui/lesson/parts/model_figure.h"

#include <nlohmann/json.hpp>
#include <set>

namespace trellis::train_lab {
namespace {

constexpr std::array methodKeys{"baum-welch", "viterbi", "boundaries"};
constexpr std::array stopKeys{"stopped", "converged", "iterations", "fell"};

/// The states to which something happened in any update, from 1.
std::vector<int> everIn(const Training& training, std::vector<int> Update::* states) {
    std::set<int> found;
    for (const auto& iteration : training.iterations)
        found.insert(((*iteration).*states).begin(), ((*iteration).*states).end());
    return fromOne({found.begin(), found.end()});
}

std::string outputLine(const Outputs& outputs, int state) {
    return std::visit(
        Overloaded{[&](const LookupOutputs& lookup) {
                       std::string line;
                       for (int k = 0; k < sizeOf(lookup.symbols); ++k)
                           line += fmt::format("{}{}: {:.4g}", k > 0 ? ", " : "", lookup.symbols[k],
                                               lookup.values(state, k));
                       return line;
                   },
                   [&](const UniformOutputs& uniform) {
                       return fmt::format("from {:.4g} to {:.4g}", fmt::join(uniform.low.row(state), " "),
                                          fmt::join(uniform.high.row(state), " "));
                   },
                   [&](const GaussianOutputs& gaussians) {
                       std::string line;
                       for (const Gaussian& part : gaussians.mixtures[state]) {
                           const Vector deviations = part.covariance.diagonal().cwiseSqrt();
                           const Vector means = part.mean.binaryExpr(deviations, [](double mean, double deviation) {
                               return snapped(mean, dragStep({0, deviation / 20})) + 0.0;
                           });
                           line += fmt::format("{}{}mean {:.10g}, std {:.4g}", line.empty() ? "" : ";  ",
                                               gaussians.isMixture() ? fmt::format("weight {:.4g}, ", part.weight) : "",
                                               fmt::join(means, " "), fmt::join(deviations, " "));
                       }
                       return line;
                   }},
        outputs);
}

std::string modelText(const Hmm& model) {
    std::string text;
    for (int state = 0; state < model.states(); ++state) {
        std::vector<std::string> arcs;
        if (model.start[state] > 0)
            arcs.push_back(fmt::format("start {:.4g}", model.start[state]));
        const Vector leaving = model.leaving(state);
        for (int to = 0; to <= model.states(); ++to)
            if (leaving[to] > 0)
                arcs.push_back(fmt::format("{} {:.4g}",
                                           to == state            ? "stay"
                                           : to == model.states() ? "exit"
                                                                  : "to " + stateLabel(to),
                                           leaving[to]));
        text += fmt::format("{}{}{}\n  {}\n  {}\n", stateLabel(state), model.stateNames[state].empty() ? "" : " ",
                            model.stateNames[state], fmt::join(arcs, ", "), outputLine(model.outputs, state));
    }
    return text;
}

} // namespace

std::string TrainRun::summary() const {
    constexpr int listedAtEachEnd = 10;
    const Training& best = study_.starts[bestStart()];
    std::string text =
        fmt::format("Examples: {}\nMethod: {}, {}, end rule {}\n\nUpdates  {}\n", corpus().description(),
                    methodKeys.at(static_cast<int>(setup_.method)), counted(study_.start->states(), "state"),
                    nameOf(study_.recipe.endRule), likelihoodSymbol(setup_.method).plain());
    const std::vector<double> logs = best.logLikelihoods();
    for (int k = 0; k < sizeOf(logs); ++k)
        if (const int fromEnd = std::min(k, sizeOf(logs) - 1 - k);
            fromEnd <= listedAtEachEnd || k == listedAtEachEnd + 1)
            text += fromEnd > listedAtEachEnd ? "      …\n" : fmt::format("{:>7}  {:.6f}\n", k, logs[k]);
    text += '\n' + stopSentence(best, study_.recipe) + '\n';
    if (study_.starts.size() > 1)
        text += fmt::format("This is the best of {} starts: {}.\n", study_.starts.size(),
                            bestStart() == 0 ? "the first" : fmt::format("restart {}", bestStart()));
    if (logs.back() > 0)
        text += "The log-likelihood is above 0 because a narrow density exceeds 1.\n";
    for (const std::string& remark : remarksOn(best.last()))
        text += remark + '\n';
    for (int example = 0; example < std::min(best.last().boundaries.rows(), 2 * listedAtEachEnd); ++example)
        text += fmt::format("Boundaries of {}: after frames {}\n", corpus().place(example),
                            fmt::join(best.last().boundaries.row(example), " "));
    return text + '\n' + modelText(best.last().model);
}

Json TrainRun::report() const {
    const Training& best = study_.starts[bestStart()];
    Json json{{"sequences", corpus().description()},
              {"method", methodKeys.at(static_cast<int>(setup_.method))},
              {"end", nameOf(study_.recipe.endRule)},
              {"log_likelihoods", best.logLikelihoods()},
              {"stop", stopKeys.at(static_cast<int>(best.stop))},
              {"model", toJson(best.last().model)},
              {"floored", everIn(best, &Update::floored)},
              {"unvisited", everIn(best, &Update::unvisited)},
              {"notes", remarksOn(best.last())}};
    if (setup_.byHand())
        json["boundaries"] = toJson(Matrix(best.last().boundaries.cast<double>()));
    for (const Training& training : study_.starts.size() > 1 ? std::span(study_.starts) : std::span<const Training>())
        json["starts"].push_back(training.last().logLikelihood);
    json["compute_seconds"] = study_.seconds;
    return json;
}

std::vector<DataTable> TrainRun::tables() const {
    const Training& best = study_.starts[bestStart()];
    const Hmm& model = best.last().model;
    std::vector<std::string> header;
    header.reserve(model.states() + 1);
    for (int state = 0; state < model.states(); ++state)
        header.push_back(model.stateNames[state].empty() ? stateLabel(state) : model.stateNames[state]);
    header.emplace_back("exit");
    return {{"",
             "log_likelihood",
             {"updates", "log_likelihood"},
             best.last().updates + 1,
             [logs = best.logLikelihoods()](int row) { return std::vector{1.0 * row, logs[row]}; }},
            {"", "transitions", header, model.states(), [&model](int state) {
                 const Vector ways = model.leaving(state);
                 return std::vector(ways.begin(), ways.end());
             }}};
}

} // namespace trellis::train_lab
