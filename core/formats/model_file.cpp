#include "core/formats/model_file.h"

#include "core/formats/files.h"
#include "core/formats/number.h"
#include "core/limits.h"
#include "core/series.h"

#include <nlohmann/json.hpp>

namespace trellis {
namespace {

constexpr std::array<std::string_view, 5> kindNames{"table", "discrete", "uniform", "gaussian", "mixture"};

LookupOutputs lookupFrom(const JsonNode& node, bool isDistribution) {
    LookupOutputs lookup{.values = node[isDistribution ? "probabilities" : "values"].matrix(!isDistribution),
                         .isDistribution = isDistribution};
    for (const std::string& symbol : node["symbols"].texts())
        lookup.symbols.push_back(canonicalSymbol(symbol));
    return lookup;
}

Gaussian gaussianFrom(const JsonNode& mean, const JsonNode& spread, std::string_view spreadKey) {
    if (spreadKey == "covariances")
        return {mean.vector(), spread.isList() ? spread.matrix() : Matrix(spread.vector())};
    const Vector widths = spread.vector();
    if (widths.size() == 0 || widths.size() > limits::dimensions)
        spread.refuse(fmt::format("there may be 1 to {} features, not {}", limits::dimensions, widths.size()));
    if (widths.minCoeff() <= 0)
        spread.refuse(fmt::format("must be above 0, not {}", widths.minCoeff()));
    return {mean.vector(), Matrix((spreadKey == "stds" ? Vector(widths.array().square()) : widths).asDiagonal())};
}

std::vector<JsonNode> matchingItems(const JsonNode& list, std::string_view noun, std::size_t means) {
    std::vector<JsonNode> items = list.items(noun);
    if (items.size() != means)
        list.refuse(fmt::format("has {} but “means” has {}", counted(sizeOf(items), noun), means));
    return items;
}

GaussianOutputs gaussiansFrom(const JsonNode& node, bool isMixture) {
    std::vector<std::string_view> keys{"variances", "stds", "covariances"};
    std::erase_if(keys, [&](std::string_view key) { return !node.find(key); });
    if (keys.size() != 1)
        node.refuse("give exactly one of “variances”, “stds” and “covariances”");
    GaussianOutputs outputs{.fullCovariance = keys.front() == "covariances"};
    const std::vector<JsonNode> means = node["means"].items("row");
    const std::vector<JsonNode> spreads = matchingItems(node[keys.front()], "row", means.size());
    const auto weights = isMixture ? matchingItems(node["weights"], "row", means.size()) : std::vector<JsonNode>();
    for (int state = 0; state < sizeOf(means); ++state) {
        auto& mixture = outputs.mixtures.emplace_back();
        if (!isMixture) {
            mixture.push_back(gaussianFrom(means[state], spreads[state], keys.front()));
            continue;
        }
        const std::vector<JsonNode> centres = means[state].items("component");
        const std::vector<JsonNode> widths = matchingItems(spreads[state], "component", centres.size());
        const std::vector<JsonNode> shares = matchingItems(weights[state], "component", centres.size());
        for (int k = 0; k < sizeOf(centres); ++k) {
            mixture.push_back(gaussianFrom(centres[k], widths[k], keys.front()));
            mixture.back().weight = shares[k].number();
        }
    }
    return outputs;
}

Outputs outputsFrom(const JsonNode& node) {
    const std::string type = lowerCase(trimmed(node["type"].text()));
    if (type == "table" || type == "discrete")
        return lookupFrom(node, type == "discrete");
    if (type == "gaussian" || type == "mixture")
        return gaussiansFrom(node, type == "mixture");
    if (type != "uniform")
        node["type"].refuse(fmt::format("“{}” is not one of {}", excerpt(type), fmt::join(kindNames, ", ")));
    return UniformOutputs{node["low"].matrix(), node["high"].matrix()};
}

void addOutputs(const LookupOutputs& lookup, Json& json) {
    const auto numbers = lookup.numbers();
    json["symbols"] =
        numbers ? toJson(Vector(Eigen::Map<const Vector>(numbers->data(), sizeOf(*numbers)))) : Json(lookup.symbols);
    json[lookup.isDistribution ? "probabilities" : "values"] = toJson(lookup.values);
}

void addOutputs(const UniformOutputs& uniform, Json& json) {
    json["low"] = toJson(uniform.low);
    json["high"] = toJson(uniform.high);
}

void addOutputs(const GaussianOutputs& gaussians, Json& json) {
    const bool isMixture = gaussians.isMixture();
    const auto add = [&](const char* key, const auto& part) {
        for (const auto& mixture : gaussians.mixtures) {
            Json components = Json::array();
            for (const Gaussian& component : mixture)
                components.push_back(part(component));
            json[key].push_back(isMixture ? components : components.front());
        }
    };
    if (isMixture)
        add("weights", [](const Gaussian& g) { return toJson(g.weight); });
    add("means", [](const Gaussian& g) { return toJson(g.mean); });
    if (gaussians.fullCovariance)
        add("covariances", [](const Gaussian& g) { return toJson(g.covariance); });
    else
        add("variances", [](const Gaussian& g) { return toJson(Vector(g.covariance.diagonal())); });
}

} // namespace

std::string canonicalSymbol(std::string_view text) {
    const auto number = parseNumber(text);
    return number ? numberSymbol(*number) : std::string(trimmed(text));
}

std::string_view nameOf(OutputKind kind) {
    return kindNames.at(static_cast<std::size_t>(kind));
}

Hmm modelFrom(const JsonNode& node) {
    Hmm model{.name = node.textAt("name"),
              .start = node["start"].vector(),
              .transitions = node["transitions"].matrix(),
              .outputs = outputsFrom(node["emission"])};
    const int states = model.transitions.rows();
    const auto names = node.find("states");
    const auto exit = node.find("exit");
    model.stateNames = names ? names->texts() : std::vector<std::string>(states);
    model.exit = exit ? exit->vector() : Vector(Vector::Zero(states));
    node.require(validate(model));
    return model;
}

Json toJson(const Hmm& model) {
    Json json{{"name", model.name}};
    if (!std::ranges::all_of(model.stateNames, &std::string::empty))
        json["states"] = model.stateNames;
    json["start"] = toJson(model.start);
    json["transitions"] = toJson(model.transitions);
    if (model.hasExits())
        json["exit"] = toJson(model.exit);
    Json emission{{"type", nameOf(kindOf(model.outputs))}};
    std::visit([&](const auto& outputs) { addOutputs(outputs, emission); }, model.outputs);
    json["emission"] = std::move(emission);
    return json;
}

Result<Hmm> parseModel(std::string_view text) {
    return parseJson(text, modelFrom);
}

Result<Hmm> readModelFile(const std::string& path) {
    Result<Hmm> model = parseFile(path, parseModel);
    if (model && model->name.empty())
        model->name = stemOf(path);
    return model;
}

Status writeModelFile(const std::string& path, const Hmm& model) {
    return writeFile(path, jsonText(toJson(model)));
}

} // namespace trellis
