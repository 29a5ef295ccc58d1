#include "ui/lesson/parts/output_formula.h"

#include "core/density/frame_scores.h"
#include "ui/lesson/parts/model_figure.h"
#include "ui/lesson/parts/series_figure.h"

namespace trellis {
namespace {

constexpr int mostTerms = 4;

Text bracketed(double value) {
    return value < 0 ? "(" + number(value, 4) + ")" : number(value, 4);
}

Working explainGaussian(const Gaussian& gaussian, bool full, const Vector& x, const std::string& label) {
    if (x.size() > 1)
        return {"N(" + italic("o") + "; μ" + sub(label) + ", Σ" + sub(label) + ")",
                fmt::format("The density of {}'s Gaussian in {} dimensions{}.", label, x.size(),
                            full ? ", with its full covariance" : ": the product of one for each feature")};
    const Text width = number(gaussian.deviation(0));
    return {"exp(−(" + number(x[0], 4) + " − " + bracketed(gaussian.mean[0]) + ")" + super("2") + " / (2 × " + width +
                super("2") + ")) / (" + width + " × √(2π))",
            "The height of " + label + "'s Gaussian, with mean " + number(gaussian.mean[0]) + " and width " + width +
                ", at " + number(x[0], 4) + "."};
}

Working explainMixture(const std::vector<Gaussian>& mixture, bool full, const Vector& x, const std::string& label) {

    const std::vector<double> logs = componentLogs(mixture, full, x);
    std::vector<Text> terms;
    for (int k = 0; k < std::min(sizeOf(mixture), mostTerms); ++k)
        terms.push_back(number(mixture[k].weight) + " × " + fromLog(logs[k]));
    if (sizeOf(mixture) > mostTerms)
        terms.emplace_back("…");
    return {joined(terms, " + "),
            fmt::format("Each of {}'s {} Gaussians gives its weight times its density.", label, mixture.size())};
}

Working explainUniform(const UniformOutputs& uniform, int state, bool inside) {
    const std::string label = stateLabel(state);
    if (!inside)
        return {{}, "The observation lies outside " + label + "'s range, so " + label + " cannot have produced it."};
    Text formula = "1";
    for (int feature = 0; feature < std::min(uniform.low.cols(), mostTerms); ++feature)
        formula += " / (" + number(uniform.high(state, feature)) + " − " + bracketed(uniform.low(state, feature)) + ")";
    return {uniform.low.cols() > mostTerms ? formula + " / …" : formula,
            "Inside " + label + "'s range the density is the same everywhere."};
}

} // namespace

Text Domain::times(double logValue, Ink ink, const Tag& tag) const {
    const bool subtracts = logs && logValue < 0;
    return (!logs ? " × " : subtracts ? " − " : " + ") + value(subtracts ? -logValue : logValue).in(ink).tagged(tag);
}

Text outputSymbol(const Series& series, int frame, int state) {
    return italic("b") + sub(stateLabel(state)) + "(" + frameText(series, frame) + ")";
}

Working explainOutput(const Hmm& model, const Series& series, int frame, int state, double logOutput, Domain domain) {
    const std::string label = stateLabel(state);
    const Vector x = series.values.row(frame).transpose();
    Working working = std::visit(
        Overloaded{[&](const LookupOutputs& lookup) {
                       return Working{{},
                                      "How well " + label + " explains the observation " + frameText(series, frame) +
                                          (lookup.isDistribution ? ": its probability for that symbol."
                                                                 : ", looked up in the model's table.")};
                   },
                   [&](const UniformOutputs& uniform) { return explainUniform(uniform, state, logOutput > logZero); },
                   [&](const GaussianOutputs& gaussians) {
                       const auto& mixture = gaussians.mixtures[state];
                       return mixture.size() == 1 ? explainGaussian(mixture.front(), gaussians.fullCovariance, x, label)
                                                  : explainMixture(mixture, gaussians.fullCovariance, x, label);
                   }},
        model.outputs);
    Text right = fromLog(logOutput).in(Ink::output).bold();
    if (!working.formula.empty())
        right = equation(working.formula, right);
    const Text symbol = outputSymbol(series, frame, state);
    working.formula = working.formula.empty() ? equation(symbol, right) : symbol + " = " + right;
    if (domain.logs)
        working.formula += ",   " + equation("ln " + italic("b"), logNumber(logOutput).in(Ink::output).bold());
    if (logOutput > 0)
        working.sentence += " A density may exceed 1: only its area must be 1.";
    return working;
}

} // namespace trellis
