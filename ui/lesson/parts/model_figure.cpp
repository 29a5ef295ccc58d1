#include "ui/lesson/parts/model_figure.h"

#include "ui/lesson/parts/series_figure.h"

#include <algorithm>

namespace trellis {
namespace {

constexpr int mostDiagramStates = 8;
constexpr int mostChartedFeatures = 3;
constexpr int mostChartedSymbols = 40;

void widen(Range& range, double low, double high) {
    range = {std::min(range.low, low), std::max(range.high, high)};
}

/// Whether each state leads only to itself and the next, so that its diagram is a plain row.
bool isChain(const Hmm& model) {
    for (int from = 0; from < model.states(); ++from)
        for (int to = 0; to < model.states(); ++to)
            if (model.transitions(from, to) > 0 && to != from && to != from + 1)
                return false;
    return true;
}

GraphFigure stateDiagram(const Hmm& model, int index) {
    GraphFigure graph{.columns = model.states()};
    const auto link = [&](int from, int to, double probability, const Tag& tag) {
        if (probability > 0)
            graph.links.push_back({from, to, number(probability), tag, probability});
    };
    for (int state = 0; state < model.states(); ++state) {
        graph.vertices.push_back({state, 0, stateLabel(state), stateName(model, state), {"state", index, state}});
        link(GraphFigure::outside, state, model.start[state], {"start", index, state});
        for (int to = 0; to < model.states(); ++to)
            link(state, to, model.transitions(state, to), {"arc", index, state, to});
        link(state, GraphFigure::outside, model.exit[state], {"arc", index, state, model.states()});
    }
    return graph;
}

void addOutputs(const GaussianOutputs& outputs, const Tag& at, Chart& chart) {
    const std::vector<Gaussian>& mixture = outputs.mixtures[at.b];
    const int feature = at.d;
    chart.curves.push_back({densityCurve(mixture, feature), Ink::output, true});
    for (int k = 0; k < sizeOf(mixture); ++k) {
        const std::vector<Gaussian> alone{mixture[k]};
        const double mean = mixture[k].mean[feature];
        const double deviation = mixture[k].deviation(feature);
        // Labels among overlapping components could be taken for each other's; their handles' tips have the numbers.
        const bool apart = std::ranges::count_if(mixture, [&](const Gaussian& g) {
                               return std::abs(g.mean[feature] - mean) < chart.x.range.size() / 4;
                           }) <= 1;
        if (mixture.size() > 1)
            chart.curves.push_back(
                {.points = densityCurve(alone, feature), .ink = Ink::output, .dashed = true, .thin = true});
        chart.markers.push_back({{mean, marginalDensity(alone, feature, mean)},
                                 Ink::output,
                                 apart ? ("μ " + number(mean)).bold() : Text(),
                                 {"mean", at.a, at.b, k, feature}});
        chart.markers.push_back({.at = {mean + deviation, marginalDensity(alone, feature, mean + deviation)},
                                 .ink = Ink::output,
                                 .label = mixture.size() == 1 ? "σ " + number(deviation) : Text(),
                                 .tag = {"width", at.a, at.b, k, feature},
                                 .hollow = true});
    }
}

void addOutputs(const UniformOutputs& outputs, const Tag& at, Chart& chart) {
    const double low = outputs.low(at.b, at.d);
    const double high = outputs.high(at.b, at.d);
    const double height = 1 / (high - low);
    chart.curves.push_back({{{low, 0}, {low, height}, {high, height}, {high, 0}}, Ink::output, true});
    chart.markers.push_back({{low, height}, Ink::output, number(low), {"low", at.a, at.b, 0, at.d}});
    chart.markers.push_back({{high, height}, Ink::output, number(high), {"high", at.a, at.b, 0, at.d}});
}

void addOutputs(const LookupOutputs& outputs, const Tag& at, Chart& chart) {
    const auto numbers = outputs.numbers();
    const int symbols = sizeOf(outputs.symbols);
    if (!numbers)
        chart.x = {.range = {-0.5, symbols - 0.5}, .names = outputs.symbols};
    chart.x.wholeNumbers = numbers && std::ranges::all_of(*numbers, [](double x) { return x == std::round(x); });
    for (int column = 0; column < symbols; ++column) {
        const double value = outputs.values(at.b, column);
        if (!std::isnan(value))
            chart.markers.push_back({{numbers ? (*numbers)[column] : column, value},
                                     Ink::output,
                                     value >= 0.05 || symbols <= 4 ? number(value) : Text(),
                                     {"entry", at.a, at.b, column},
                                     true});
    }
}

Chart outputChart(const Hmm& model, const Tag& at, Range range) {
    Chart chart{.x = {.range = range}, .y = {.hasTicks = false}};
    std::visit([&](const auto& outputs) { addOutputs(outputs, at, chart); }, model.outputs);
    return chart;
}

/// The tallest of all the distributions that are drawn, so that heights compare from model to model.
double tallestOutput(const Models& models, const Outputs& like, int feature) {
    double tallest = 0;
    for (const HmmRef& model : models) {
        if (std::holds_alternative<LookupOutputs>(model->outputs) != std::holds_alternative<LookupOutputs>(like) ||
            feature >= dimensionOf(model->outputs) || model->states() > mostDiagramStates)
            continue;
        for (int state = 0; state < model->states(); ++state) {
            const Chart chart = outputChart(*model, {"", 0, state, 0, feature}, {});
            for (const Chart::Marker& marker : chart.markers)
                tallest = std::max(tallest, marker.at.y);
            for (const Chart::Curve& curve : chart.curves)
                tallest = std::max(tallest, std::ranges::max(curve.points, {}, &Point::y).y);
        }
    }
    return tallest > 0 ? tallest : 1;
}

Text durationText(double frames) {
    if (std::isinf(frames))
        return Text("stays for ever").in(Ink::muted);
    return ("stays " + number(frames) + (frames == 1 ? " frame" : " frames")).in(Ink::muted);
}

Figure outputRow(const Models& models, int index, const Series& observations, int feature) {
    const Hmm& model = *models[index];
    const Range range = featureRange(models, observations, feature);
    const double tallest = tallestOutput(models, model.outputs, feature);
    Split row{.sideBySide = true, .tight = true};
    for (int state = 0; state < model.states(); ++state) {
        Chart chart = outputChart(model, {"", index, state, 0, feature}, range);
        chart.y.range = {0, 1.25 * tallest};
        chart.x.label = featureName(observations, feature, dimensionOf(model.outputs));
        row.parts.push_back(
            {std::move(chart), 1, feature == 0 ? durationText(model.expectedDuration(state)) : Text(), "outputs"});
    }
    return {std::move(row)};
}

std::vector<std::string> matrixLabels(const Hmm& model) {
    std::vector<std::string> labels;
    labels.reserve(model.states());
    for (int state = 0; state < model.states(); ++state)
        labels.push_back(model.stateNames[state].empty() ? stateLabel(state) : stateName(model, state));
    return labels;
}

Figure transitionMatrix(const Hmm& model, int index) {
    const auto probability = [&model](int from, int to) {
        return to < model.states() ? model.transitions(from, to) : model.exit[from];
    };
    MatrixFigure matrix{
        matrixLabels(model), matrixLabels(model),
        [=](int from, int to) { return probability(from, to) > 0 ? std::sqrt(probability(from, to)) : notGiven; },
        [=](int from, int to) { return number(probability(from, to)); },
        [index](int from, int to) { return Tag{"arc", index, from, to}; }};
    if (model.hasExits())
        matrix.columnLabels.emplace_back("exit");
    return {std::move(matrix), 1.6, Text("transitions, from row to column").in(Ink::transition)};
}

Figure outputMatrix(const Hmm& model, int index) {
    MatrixFigure matrix{.rowLabels = matrixLabels(model), .ink = Ink::output};
    std::function<double(int, int)> value;
    std::string title = "outputs";
    if (const auto* lookup = std::get_if<LookupOutputs>(&model.outputs)) {
        matrix.columnLabels = lookup->symbols;
        value = [lookup](int state, int column) { return lookup->values(state, column); };
        matrix.heat = value;
        matrix.tag = [index](int state, int column) { return Tag{"entry", index, state, column}; };
    } else {
        const auto* gaussians = std::get_if<GaussianOutputs>(&model.outputs);
        title = gaussians == nullptr     ? "low ends of the outputs"
                : gaussians->isMixture() ? "means of the first components"
                                         : "means";
        for (int feature = 0; feature < dimensionOf(model.outputs); ++feature)
            matrix.columnLabels.push_back(std::to_string(feature + 1));
        value = [&model, gaussians](int state, int feature) {
            return gaussians != nullptr ? gaussians->mixtures[state].front().mean[feature]
                                        : std::get<UniformOutputs>(model.outputs).low(state, feature);
        };
        matrix.heat = [](int, int) { return 0.1; };
        matrix.tag = [=](int state, int feature) {
            return Tag{gaussians != nullptr ? "mean" : "low", index, state, 0, feature};
        };
    }
    matrix.label = [value](int state, int column) { return number(value(state, column)); };
    return {std::move(matrix), 1, Text(title).in(Ink::output)};
}

} // namespace

std::string stateLabel(int state) {
    return fmt::format("S{}", state + 1);
}

std::string stateName(const Hmm& model, int state) {
    return model.stateNames[state] == " " ? "␣" : model.stateNames[state];
}

Range featureRange(const Models& models, const Series& observations, int feature) {
    Range range{infinity, -infinity};
    for (const HmmRef& model : models) {
        if (feature >= dimensionOf(model->outputs))
            continue;
        std::visit(Overloaded{[&](const LookupOutputs& lookup) {
                                  for (const double x : lookup.numbers().value_or(std::vector{0.0}))
                                      widen(range, x - 0.3, x + 0.3);
                              },
                              [&](const UniformOutputs& uniform) {
                                  widen(range, uniform.low.col(feature).minCoeff(),
                                        uniform.high.col(feature).maxCoeff());
                              },
                              [&](const GaussianOutputs& gaussians) {
                                  for (const auto& mixture : gaussians.mixtures)
                                      for (const Gaussian& part : mixture)
                                          widen(range, part.mean[feature] - 3 * part.deviation(feature),
                                                part.mean[feature] + 3 * part.deviation(feature));
                              }},
                   model->outputs);
    }
    if (range.low > range.high)
        return valueRange(observations, feature);
    return roomy(range);
}

Figure modelFigure(const Models& models, int index, const Series& observations) {
    const Hmm& model = *models[index];
    if (model.states() > mostDiagramStates)
        return {Split{true, {transitionMatrix(model, index), outputMatrix(model, index)}}};
    // Every model gives its outputs the same height, so that they compare.
    const double weight = std::ranges::all_of(models, [](const HmmRef& each) { return isChain(*each); }) ? 1 : 1.9;
    Split stack{false, {arcsFigure(model, index)}};
    stack.parts.front().weight = weight;
    const auto* lookup = std::get_if<LookupOutputs>(&model.outputs);
    const int dimension = dimensionOf(model.outputs);
    if (dimension > mostChartedFeatures || (lookup != nullptr && sizeOf(lookup->symbols) > mostChartedSymbols)) {
        stack.parts.push_back(outputMatrix(model, index));
        return {std::move(stack)};
    }
    for (int feature = 0; feature < dimension; ++feature) {
        stack.parts.push_back(outputRow(models, index, observations, feature));
        stack.parts.back().weight = (dimension == 1 ? 1.15 : 0.8) + (dimension > 1 && feature == 0 ? 0.15 : 0);
    }
    return {std::move(stack)};
}

std::vector<Point> densityCurve(const std::vector<Gaussian>& mixture, int feature) {
    constexpr int eachSide = 32;
    std::vector<Point> points;
    for (const Gaussian& component : mixture) {
        for (int k = -eachSide; k <= eachSide; ++k) {
            const double x = component.mean[feature] + component.deviation(feature) * 4 * k / eachSide;
            points.push_back({x, marginalDensity(mixture, feature, x)});
        }
    }
    std::ranges::sort(points, {}, &Point::x);
    return points;
}

Figure arcsFigure(const Hmm& model, int index) {
    const bool tangled = (model.transitions.array() > 0).count() > std::max(16, 3 * model.states());
    return tangled || model.states() > mostDiagramStates ? transitionMatrix(model, index)
                                                         : Figure{stateDiagram(model, index)};
}

} // namespace trellis
