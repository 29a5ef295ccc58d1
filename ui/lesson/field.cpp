#include "ui/lesson/field.h"

#include "core/formats/files.h"
#include "core/formats/model_file.h"
#include "core/limits.h"

#include <nlohmann/json.hpp>

namespace trellis {
namespace {

Json seriesJson(const Series& series) {
    Json json = Json::object();
    if (!series.columns.empty())
        json["columns"] = series.columns;
    if (!series.words.empty())
        json["words"] = series.words;
    if (!series.reading.empty())
        json["reading"] = series.reading;
    json["values"] = series.dimension() == 1 ? toJson(Vector(series.values)) : toJson(series.values);
    return json;
}

SeriesRef seriesFrom(const JsonNode& node) {
    Series series{.values = node["values"].matrix(), .reading = node.textAt("reading")};
    if (const auto columns = node.find("columns")) {
        series.columns = columns->texts();
        if (sizeOf(series.columns) != series.dimension())
            columns->refuse(fmt::format("there must be {}", counted(series.dimension(), "name")));
    }
    if (series.values.size() == 0)
        node["values"].refuse("there are none");
    if (const auto words = node.find("words")) {
        series.words = words->texts();
        const auto values = series.values.array();
        if (!(values >= 0 && values < sizeOf(series.words) && values == values.floor()).all())
            node["values"].refuse("each must be the place of a word in “words”, from 0");
    }
    return std::make_shared<const Series>(std::move(series));
}

Result<Indices> indicesFrom(const Vector& countedFromOne) {
    const auto values = countedFromOne.array();
    if (!(values >= 0 && values < 1e9 && values == values.floor()).all())
        return fail("", "expected whole numbers, counted from 1");
    const Eigen::VectorXi indices = (values - 1).cast<int>();
    return Indices(indices.begin(), indices.end());
}

Result<Choice> choiceFrom(const Field& field, const std::string& key) {
    if (const auto index = indexOfKey(field.alternatives, key))
        return Choice{*index};
    return fail("", "“{}” is not one of {}", key, keysOf(field.alternatives));
}

Status checkModelCount(int count) {
    if (count < 1 || count > limits::models)
        return fail("", "there may be 1 to {} models, not {}", limits::models, count);
    return {};
}

Result<Models> modelsFromFiles(const std::vector<std::string>& paths) {
    TRELLIS_CHECK(checkModelCount(sizeOf(paths)));
    Models models;
    for (const std::string& path : paths) {
        auto model = readModelFile(path);
        TRELLIS_CHECK(model);
        models = withModelAdded(std::move(models), std::move(*model));
    }
    return models;
}

template <class T>
Status assign(const Field& field, Result<T> value) {
    TRELLIS_CHECK(value);
    field.set(std::move(*value));
    return {};
}

} // namespace

std::optional<int> indexOfKey(const std::vector<Alternative>& alternatives, std::string_view key) {
    const auto found = std::ranges::find(alternatives, lowerCase(key), &Alternative::key);
    return found == alternatives.end() ? std::nullopt : std::optional(static_cast<int>(found - alternatives.begin()));
}

std::string keysOf(const std::vector<Alternative>& alternatives) {
    std::string keys;
    for (const Alternative& alternative : alternatives)
        keys += (keys.empty() ? "" : "|") + alternative.key;
    return keys;
}

Json toJson(const Field& field) {
    return std::visit(Overloaded{[](const Models& models) {
                                     Json list = Json::array();
                                     for (const HmmRef& model : models)
                                         list.push_back(toJson(*model));
                                     return list;
                                 },
                                 [](const SeriesRef& series) { return seriesJson(*series); },
                                 [&](Choice choice) { return Json(field.alternatives[choice.index].key); },
                                 [](Indices indices) {
                                     for (int& index : indices)
                                         ++index;
                                     return Json(indices);
                                 }},
                      field.get());
}

void readField(const Field& field, const JsonNode& node) {
    std::visit(Overloaded{[&](const Models&) {
                              const std::vector<JsonNode> items = node.items("item");
                              node.require(checkModelCount(sizeOf(items)));
                              Models models;
                              for (const JsonNode& item : items)
                                  models = withModelAdded(std::move(models), modelFrom(item));
                              field.set(std::move(models));
                          },
                          [&](const SeriesRef&) { field.set(seriesFrom(node)); },
                          [&](Choice) { node.require(assign(field, choiceFrom(field, node.text()))); },
                          [&](const Indices&) { node.require(assign(field, indicesFrom(node.vector()))); }},
               field.get());
}

Status readOption(const Field& field, const std::vector<std::string>& values) {
    const std::string option = "--" + field.option;
    const auto share = [](Series series) { return std::make_shared<const Series>(std::move(series)); };
    return std::visit(
        Overloaded{
            [&](const Models&) { return assign(field, modelsFromFiles(values)); },
            [&](const SeriesRef&) { return assign(field, readSeriesArgument(values.back(), field.hints).map(share)); },
            [&](Choice) { return within(option, assign(field, choiceFrom(field, values.back()))); },
            [&](const Indices&) {
                const auto series = readSeriesArgument(values.back(), {.dimension = 1});
                return within(option, series ? assign(field, indicesFrom(series->values)) : fail(series.error()));
            }},
        field.get());
}

std::string optionValueName(const Field& field) {
    return std::visit(Overloaded{[](const Models&) -> std::string { return "FILE"; },
                                 [&](Choice) { return keysOf(field.alternatives); },
                                 [](const auto&) -> std::string { return "FILE|VALUES"; }},
                      field.get());
}

Models withModelAdded(Models models, Hmm model) {
    const std::string wanted = model.name.empty() ? "model" : model.name;
    model.name = wanted;
    for (int copy = 2; std::ranges::count(models, model.name, &Hmm::name) > 0; ++copy)
        model.name = fmt::format("{} {}", wanted, copy);
    models.push_back(std::make_shared<const Hmm>(std::move(model)));
    return models;
}

} // namespace trellis
