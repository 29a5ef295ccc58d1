#include "core/check/training_answers.h"
#include "core/formats/files.h"
#include "ui/labs/train/run.h"
#include "ui/lesson/checker.h"
#include "ui/lesson/parts/model_figure.h"

namespace trellis::train_lab {
namespace {

Matrix parameterColumn(const Hmm& model) {
    const std::vector<Parameter> all = parametersOf(model);
    return Matrix::NullaryExpr(sizeOf(all), 1, [&](int row, int) { return all[row].value; });
}

/// A model's numbers are as exact as the longest of them is written.
GivenTable tableOf(const Hmm& model) {
    std::size_t decimals = 1;
    for (const Parameter& parameter : parametersOf(model))
        if (const std::string text = fmt::to_string(parameter.value); !parameter.name.starts_with("std") &&
                                                                      !parameter.name.starts_with("variance") &&
                                                                      text.find('.') != std::string::npos)
            decimals = std::max(decimals, text.size() - text.find('.') - 1);
    const double unit = std::max(1e-7, std::pow(10.0, -static_cast<double>(decimals)));
    return {parameterColumn(model), unit, 2 * unit};
}

} // namespace

Status TrainRun::forEachSubject(const Claim& claim, const SubjectVisitor& visit) const {
    const Training& best = study_.starts[bestStart()];
    const std::vector<Trained> ways = waysToTrain(best, corpus(), study_.recipe);
    const std::vector<Parameter> parameters = parametersOf(best.last().model);
    const auto atTheEnd = [](Cell) { return View{{"result"}}; };
    if (claim.model) {
        Subject subject{answersTo(ways, parameterColumn),
                        {},
                        std::make_shared<const GivenTable>(tableOf(*claim.model)),
                        [&](Cell at) { return parameters[at.frame].name; },
                        atTheEnd};
        subject.answers.subject = "the trained model";
        if (subject.table->values.rows() != sizeOf(parameters))
            return fail("",
                        "your model has another number of states, or another kind of outputs, than the trained one");
        visit(subject);
        return {};
    }
    if (claim.table) {
        const bool withExits =
            claim.table->values.cols() == claim.table->values.rows() + 1 && best.last().model.hasExits();
        Subject subject{answersTo(ways, [&](const Hmm& model) {
            Matrix table(model.states(), model.states() + (withExits ? 1 : 0));
            for (int state = 0; state < model.states(); ++state)
                table.row(state) = model.leaving(state).head(table.cols()).transpose();
            return table;
        })};
        subject.answers.subject = "the trained transitions";
        subject.nameOf = [](Cell at) { return fmt::format("row {}, column {}", at.frame + 1, at.state + 1); };
        subject.viewOf = [](Cell at) {
            return View{.cursor = {"result"}, .selection = {"arc", learnedNow, at.frame, at.state}};
        };
        visit(subject);
        return {};
    }
    const std::string about = lowerCase(trimmed(claim.about));
    if (about.empty() || about == "likelihood") {
        Subject subject{answersTo(ways, true, [](const Trained& way) { return way.logLikelihood; })};
        subject.answers.subject = "the likelihood after training";
        if (!visit(subject) || !about.empty())
            return {};
    }
    // A number that does not say what it is may be any of the model's.
    for (int k = 0; k < sizeOf(parameters); ++k) {
        if (!about.empty() && lowerCase(parameters[k].name) != about)
            continue;
        Subject subject{
            answersTo(ways, false, [&](const Trained& way) { return parametersOf(way.model).at(k).value; })};
        subject.answers.subject = parameters[k].name;
        if (!visit(subject) || !about.empty())
            return {};
    }
    return about.empty() ? Status()
                         : fail("", "the model has no “{}”; its numbers are named as “transition 1 2” and “{}” are",
                                claim.about, parameters.back().name);
}

} // namespace trellis::train_lab
