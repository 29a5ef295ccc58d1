#include "ui/lesson/field.h"

#include "core/formats/audio_file.h"
#include "core/formats/collection_file.h"
#include "core/formats/examples_file.h"
#include "core/formats/files.h"
#include "core/formats/model_file.h"
#include "core/formats/number.h"
#include "core/formats/sequences_file.h"
#include "core/limits.h"

#include <QByteArray>
#include <QDir>
#include <QRegularExpression>
#include <fmt/ranges.h>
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

SeriesRef seriesFrom(const JsonNode& node, bool allowsGaps = false) {
    Series series{.values = node["values"].matrix(allowsGaps), .reading = node.textAt("reading")};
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

Json examplesJson(const ExamplesRef& examples) {
    Json list;
    for (const Example& example : examples ? *examples : Examples()) {
        list.push_back({{"name", example.name}});
        if (!example.label.empty())
            list.back()["label"] = example.label;
        list.back().update(seriesJson(*example.series));
    }
    return list;
}

ExamplesRef examplesFrom(const JsonNode& node, bool labelled) {
    Examples examples;
    for (const JsonNode& item : node.items("item"))
        examples.push_back({item.textAt("name"), labelled ? item["label"].text() : "", seriesFrom(item)});
    if (examples.empty())
        node.refuse("there are no series");
    return std::make_shared<const Examples>(std::move(examples));
}

RecordingRef recordingFrom(const JsonNode& node) {
    auto recording = parseAudio(QByteArray::fromBase64(QByteArray::fromStdString(node["base64"].text())).toStdString(),
                                node.textAt("name"));
    if (!recording)
        node.refuse(recording.error().message());
    return std::make_shared<const Recording>(std::move(*recording));
}

Result<Numbers> numbersFrom(const NumberRules& rules, const Vector& values) {
    if (values.size() > rules.most)
        return fail("", "give at most {}", counted(rules.most, "number"));
    for (const double value : values)
        if (value < rules.low || value > rules.high || (rules.whole && value != std::floor(value)))
            return fail("", "{} is not a {}number from {} to {}", value, rules.whole ? "whole " : "", rules.low,
                        rules.high);
    return Numbers(values.begin(), values.end());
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

Result<Choices> choicesFrom(const Field& field, const std::vector<std::string>& lists) {
    Choices choices;
    for (const std::string& list : lists)
        for (const QString& key : QString::fromStdString(list)
                                      .replace(u'+', u' ')
                                      .replace(u',', u' ')
                                      .replace(u'_', u'-')
                                      .split(u' ', Qt::SkipEmptyParts))
            TRELLIS_CHECK(choiceFrom(field, key.toStdString()).map([&](Choice choice) {
                choices.indices.push_back(choice.index);
            }));
    std::ranges::sort(choices.indices);
    choices.indices.erase(std::ranges::unique(choices.indices).begin(), choices.indices.end());
    return choices;
}

Json folderJson(const CollectionRef& collection, const std::string& base) {
    if (!collection)
        return {};
    const QString folder = QFileInfo(QString::fromStdString(collection->folder)).absoluteFilePath();
    const bool isBundled = folder.startsWith(u':');
    Json json{
        {"folder", (base.empty() || isBundled
                        ? folder
                        : QDir(QFileInfo(QString::fromStdString(base)).absoluteFilePath()).relativeFilePath(folder))
                       .toStdString()}};
    if (!collection->columns.empty())
        json["columns"] = collection->columns;
    return json;
}

/// A lesson whose folder has moved still opens, so that the folder can be asked for.
CollectionRef collectionFrom(const JsonNode& node, const std::string& base) {
    const std::string folder =
        QDir::cleanPath(
            QDir(QString::fromStdString(base)).absoluteFilePath(QString::fromStdString(node["folder"].text())))
            .toStdString();
    const auto listed = node.find("columns");
    const std::vector<std::string> columns = listed ? listed->texts() : std::vector<std::string>();
    auto read = readCollection(folder, columns);
    return std::make_shared<const Collection>(
        read ? std::move(*read) : Collection{.folder = folder, .columns = columns, .status = fail(read.error())});
}

Result<PassageRef> passageFrom(const Field& field, const std::string& argument) {
    static const QRegularExpression fileName(R"(^\S+\.\w{1,5}$|^[.~]*/|^[^\s<]+/\S+$|\.(txt|csv|lm|arpa|dict)$)");
    const bool isPath = field.lines > 1 && (QFileInfo::exists(QString::fromStdString(argument)) ||
                                            fileName.match(QString::fromStdString(argument)).hasMatch());
    return isPath ? readPassage(argument) : passageOf(argument);
}

Status checkModelCount(const Field& field, int count) {
    if (field.single && count > 1)
        return fail("", "there may be only one model, not {}", count);
    if ((count < 1 && !field.optional) || count > limits::models)
        return fail("", "there may be 1 to {} models, not {}", limits::models, count);
    return {};
}

Result<Models> modelsFromFiles(const Field& field, const std::vector<std::string>& paths) {
    TRELLIS_CHECK(checkModelCount(field, sizeOf(paths)));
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

PassageRef passageOf(std::string text, std::string source) {
    return std::make_shared<const Passage>(Passage{std::move(text), std::move(source)});
}

std::string_view textOf(const PassageRef& passage) {
    return passage ? passage->text : std::string_view();
}

Result<PassageRef> readPassage(const std::string& path) {
    return readText(path).map([&](std::string text) {
        return passageOf(std::move(text), QFileInfo(QString::fromStdString(path)).fileName().toStdString());
    });
}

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

Json toJson(const Field& field, const std::string& base) {
    return std::visit(
        Overloaded{[](const Models& models) {
                       Json list = Json::array();
                       for (const HmmRef& model : models)
                           list.push_back(toJson(*model));
                       return list;
                   },
                   [](const SeriesRef& series) { return series ? seriesJson(*series) : Json(); },
                   [&](const Choices& choices) {
                       Json keys = Json::array();
                       for (const int index : choices.indices)
                           keys.push_back(field.alternatives[index].key);
                       return keys;
                   },
                   [](const PassageRef& passage) {
                       return !passage                  ? Json()
                              : passage->source.empty() ? Json(passage->text)
                                                        : Json{{"source", passage->source}, {"text", passage->text}};
                   },
                   [&](const CollectionRef& collection) { return folderJson(collection, base); },
                   [](const Record& record) { return Json(record); },
                   [&](Choice choice) { return Json(field.alternatives[choice.index].key); },
                   [](Indices indices) {
                       for (int& index : indices)
                           ++index;
                       return Json(indices);
                   },
                   [](const Numbers& numbers) {
                       return toJson(Vector(Eigen::Map<const Vector>(numbers.data(), sizeOf(numbers))));
                   },
                   [](const ExamplesRef& examples) { return examplesJson(examples); },
                   [](const RecordingRef& sound) {
                       return !sound
                                  ? Json()
                                  : Json{{"name", sound->name},
                                         {"base64", QByteArray::fromStdString(sound->file).toBase64().toStdString()}};
                   }},
        field.get());
}

void readField(const Field& field, const JsonNode& node, const std::string& base) {
    std::visit(
        Overloaded{[&](const Models&) {
                       const std::vector<JsonNode> items = node.items("item");
                       node.require(checkModelCount(field, sizeOf(items)));
                       Models models;
                       for (const JsonNode& item : items)
                           models = withModelAdded(std::move(models), modelFrom(item));
                       field.set(std::move(models));
                   },
                   [&](const SeriesRef&) { field.set(seriesFrom(node, field.hints.allowsGaps)); },
                   [&](const Choices&) { node.require(assign(field, choicesFrom(field, node.texts()))); },
                   [&](const PassageRef&) {
                       field.set(node.isText() ? passageOf(node.text())
                                               : passageOf(node["text"].text(), node.textAt("source")));
                   },
                   [&](const CollectionRef&) { field.set(collectionFrom(node, base)); },
                   [&](const Record&) {
                       Record record;
                       for (const auto& [key, value] : node.members())
                           record[key] = value.text();
                       field.set(std::move(record));
                   },
                   [&](Choice) { node.require(assign(field, choiceFrom(field, node.text()))); },
                   [&](const Indices&) { node.require(assign(field, indicesFrom(node.vector()))); },
                   [&](const Numbers&) { node.require(assign(field, numbersFrom(field.numbers, node.vector()))); },
                   [&](const ExamplesRef&) { field.set(examplesFrom(node, field.labelled)); },
                   [&](const RecordingRef&) { field.set(recordingFrom(node)); }},
        field.get());
}

Status readOption(const Field& field, const std::vector<std::string>& values) {
    const std::string option = "--" + field.option;
    const auto share = []<class T>(T data) { return std::make_shared<const T>(std::move(data)); };
    return std::visit(
        Overloaded{
            [&](const Models&) { return assign(field, modelsFromFiles(field, values)); },
            [&](const SeriesRef&) { return assign(field, readSeriesArgument(values.back(), field.hints).map(share)); },
            [&](Choice) { return within(option, assign(field, choiceFrom(field, values.back()))); },
            [&](const Numbers&) { return within(option, assign(field, parseNumbers(field.numbers, values.back()))); },
            [&](const ExamplesRef&) {
                return assign(field,
                              (field.labelled ? readExamples(values.back()) : readSequences(values.back(), field.hints))
                                  .map(share));
            },
            [&](const RecordingRef&) { return assign(field, readAudioFile(values.back()).map(share)); },
            [](const Record&) { return Status(); },
            [&](const Choices&) { return within(option, assign(field, choicesFrom(field, values))); },
            [&](const PassageRef&) { return assign(field, passageFrom(field, values.back())); },
            [&](const CollectionRef&) {
                return assign(field, readCollection(values.back(), field.hints.columns).map(share));
            },
            [&](const Indices&) {
                const auto series = readSeriesArgument(values.back(), {.dimension = 1});
                return within(option, series ? assign(field, indicesFrom(series->values)) : fail(series.error()));
            }},
        field.get());
}

Result<Numbers> parseNumbers(const NumberRules& rules, const std::string& text) {
    if (trimmed(text).empty() || lowerCase(trimmed(text)) == "none")
        return Numbers();
    if (rules.most == 1)
        return readNumber(text).and_then([&](double value) { return numbersFrom(rules, Vector::Constant(1, value)); });
    return parseSeries(text, {.dimension = 1}).and_then([&](const Series& series) {
        return numbersFrom(rules, series.values);
    });
}

bool isRequired(const Field& field) {
    const Value value = field.get();
    return !field.optional && !std::holds_alternative<Choice>(value) && !std::holds_alternative<Indices>(value) &&
           !std::holds_alternative<Numbers>(value) && !std::holds_alternative<Choices>(value);
}

std::string optionValueName(const Field& field) {
    return std::visit(
        Overloaded{[](const auto&) -> std::string { return "FILE"; }, [](const Numbers&) -> std::string { return "N"; },
                   [](const Indices&) -> std::string { return "VALUES"; },
                   [&](Choice) { return keysOf(field.alternatives); },
                   [&](const Choices&) { return keysOf(field.alternatives) + ",…"; },
                   [&](const PassageRef&) -> std::string { return field.lines > 1 ? "FILE|TEXT" : "TEXT"; },
                   [](const CollectionRef&) -> std::string { return "DIR"; },
                   [](const SeriesRef&) -> std::string { return "FILE|VALUES"; }},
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
