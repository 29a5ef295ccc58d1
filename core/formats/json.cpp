#include "core/formats/json.h"

#include "core/formats/files.h"
#include "core/formats/number.h"
#include "core/limits.h"

#include <nlohmann/json.hpp>

namespace trellis {
namespace {

struct JsonProblem : std::exception {
    explicit JsonProblem(Problem found) : problem(std::move(found)) {}
    Problem problem;
};

std::string compactText(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

void appendText(const Json& json, const std::string& indent, std::string& text) {
    const bool flat = json.is_array() && std::ranges::none_of(json, &Json::is_structured);
    if (!json.is_structured() || json.empty() || (flat && json.size() > 100)) {
        text += compactText(json);
        return;
    }
    const std::string inner = indent + "  ";
    const std::string gap = flat ? "" : "\n" + inner;
    text += json.is_array() ? '[' : '{';
    for (auto item = json.begin(); item != json.end(); ++item) {
        if (item != json.begin())
            text += flat ? ", " : ",";
        text += gap;
        if (json.is_object())
            text += compactText(item.key()) + ": ";
        appendText(*item, inner, text);
    }
    text += (flat ? "" : "\n" + indent) + (json.is_array() ? ']' : '}');
}

/// The library's message reads "[json.exception…] parse error at line 3, column 7: cause".
Problem syntaxProblem(std::string message) {
    message.erase(0, message.find("] ") + 2);
    const std::size_t line = message.find("line ");
    const std::size_t cause = message.find(": ");
    if (line == std::string::npos || cause < line)
        return {"", "not valid JSON: " + message};
    return {message.substr(line, cause - line), "not valid JSON: " + message.substr(cause + 2, 200)};
}

} // namespace

bool JsonNode::isList() const {
    return json_->is_array();
}

bool JsonNode::isObject() const {
    return json_->is_object();
}

bool JsonNode::isText() const {
    return json_->is_string();
}

bool JsonNode::isNull() const {
    return json_->is_null();
}

std::vector<std::pair<std::string, JsonNode>> JsonNode::members() const {
    if (!isObject())
        refuse(fmt::format("expected {{ … }} but found {}", isList() ? "a list" : excerpt(compactText(*json_))));
    std::vector<std::pair<std::string, JsonNode>> result;
    for (auto item = json_->begin(); item != json_->end(); ++item)
        result.emplace_back(item.key(), JsonNode(*item, Problem{item.key(), ""}.within(place_).place));
    return result;
}

std::optional<JsonNode> JsonNode::find(std::string_view key) const {
    for (const auto& [name, node] : members())
        if (lowerCase(trimmed(name)) == key && !node.isNull())
            return node;
    return std::nullopt;
}

JsonNode JsonNode::operator[](std::string_view key) const {
    const auto node = find(key);
    if (!node)
        refuse(fmt::format("“{}” is missing", key));
    return *node;
}

std::vector<JsonNode> JsonNode::items(std::string_view noun) const {
    if (!isList())
        refuse("expected a list [ … ] but found " + excerpt(compactText(*json_)));
    std::vector<JsonNode> result;
    for (const Json& item : *json_)
        result.emplace_back(item, fmt::format("{} {} {}", place_, noun, result.size() + 1));
    return result;
}

std::string JsonNode::text() const {
    if (json_->is_structured() || isNull())
        refuse("expected text but found " + excerpt(compactText(*json_)));
    return isText() ? json_->get<std::string>() : compactText(*json_);
}

std::string JsonNode::textAt(std::string_view key) const {
    const auto node = find(key);
    return node ? node->text() : "";
}

double JsonNode::number() const {
    if (json_->is_number() && std::abs(json_->get<double>()) <= limits::magnitude)
        return json_->get<double>();
    const Result<double> value = readNumber(isText() ? text() : compactText(*json_));
    if (!value)
        refuse(value.error().cause);
    return *value;
}

int JsonNode::integer() const {
    const double value = number();
    if (value != std::floor(value) || std::abs(value) > 1e9)
        refuse(fmt::format("expected a whole number but found {}", value));
    return static_cast<int>(value);
}

Vector JsonNode::vector(bool allowNull) const {
    if (!isList())
        return Vector::Constant(1, number());
    Vector result(sizeOf(*json_));
    for (int k = 0; k < result.size(); ++k) {
        const Json& item = (*json_)[k];
        if (item.is_number() && std::abs(item.get<double>()) <= limits::magnitude)
            result[k] = item.get<double>();
        else if (item.is_null() && allowNull)
            result[k] = std::numeric_limits<double>::quiet_NaN();
        else
            result[k] = JsonNode(item, fmt::format("{}, value {}", place_, k + 1)).number();
    }
    return result;
}

Matrix JsonNode::matrix(bool allowNull) const {
    if (isList() && !json_->empty() && std::ranges::none_of(*json_, &Json::is_structured))
        return vector(allowNull);
    const std::vector<JsonNode> rows = items("row");
    if (rows.empty())
        refuse("the list is empty");
    const int columns = rows.front().vector(allowNull).size();
    for (const JsonNode& row : rows)
        if (const int own = row.isList() ? sizeOf(*row.json_) : 1; own != columns)
            row.refuse(fmt::format("has {} but row 1 has {}", counted(own, "value"), columns));
    Matrix result(sizeOf(rows), columns);
    for (int row = 0; row < sizeOf(rows); ++row)
        result.row(row) = rows[row].vector(allowNull).transpose();
    return result;
}

std::vector<std::string> JsonNode::texts() const {
    std::vector<std::string> result;
    for (const JsonNode& item : items("item"))
        result.push_back(item.text());
    return result;
}

void JsonNode::refuse(const std::string& cause) const {
    throw JsonProblem({place_, cause});
}

void JsonNode::require(const Status& status) const {
    if (!status)
        throw JsonProblem(status.error().within(place_));
}

Status readJson(std::string_view text, const std::function<void(const JsonNode&)>& read) {
    const auto limitDepth = [](int depth, Json::parse_event_t, Json&) {
        if (depth > limits::jsonDepth)
            throw JsonProblem({"", fmt::format("is nested deeper than the limit of {} levels", limits::jsonDepth)});
        return true;
    };
    try {
        const Json json = Json::parse(text, limitDepth, true, true);
        read(JsonNode(json, ""));
        return {};
    } catch (const JsonProblem& error) {
        return fail(error.problem);
    } catch (const Json::exception& error) {
        return fail(syntaxProblem(error.what()));
    }
}

Json toJson(double number) {
    if (!std::isfinite(number))
        return nullptr;
    return number == std::floor(number) && std::abs(number) < 1e15 ? Json(static_cast<std::int64_t>(number))
                                                                   : Json(number);
}

Json toJson(const Vector& vector) {
    Json list = Json::array();
    for (const double number : vector)
        list.push_back(toJson(number));
    return list;
}

Json toJson(const Matrix& matrix) {
    Json rows = Json::array();
    for (const auto& row : matrix.rowwise())
        rows.push_back(toJson(Vector(row.transpose())));
    return rows;
}

std::string jsonText(const Json& json) {
    std::string text;
    appendText(json, "", text);
    return text + '\n';
}

} // namespace trellis
