#pragma once

#include "core/basics.h"
#include "core/problem.h"

#include <nlohmann/json_fwd.hpp>

#include <optional>
#include <vector>

namespace trellis {

using Json = nlohmann::ordered_json;

/// A part of a JSON document that knows its place in it. Asking for what it does not hold throws a JsonProblem, which
/// readJson() turns into a result; so a reader states only what it expects.
class JsonNode {
public:
    JsonNode(const Json& json, std::string place) : json_(&json), place_(std::move(place)) {}

    [[nodiscard]] bool isList() const;
    [[nodiscard]] bool isObject() const;
    [[nodiscard]] bool isText() const;
    [[nodiscard]] bool isNull() const;

    /// Keys match in any letter case, and a null counts as absent.
    [[nodiscard]] std::optional<JsonNode> find(std::string_view key) const;
    JsonNode operator[](std::string_view key) const;
    [[nodiscard]] std::vector<std::pair<std::string, JsonNode>> members() const;
    /// The items of a list, each called `noun` and its number in messages.
    [[nodiscard]] std::vector<JsonNode> items(std::string_view noun) const;

    [[nodiscard]] std::string text() const;
    [[nodiscard]] std::string textAt(std::string_view key) const; ///< empty if absent
    /// A number, or text such as "1/3".
    [[nodiscard]] double number() const;
    [[nodiscard]] int integer() const;
    /// A list of numbers, or one number. Nulls become NaN where they are allowed.
    [[nodiscard]] Vector vector(bool allowNull = false) const;
    [[nodiscard]] Matrix matrix(bool allowNull = false) const;
    [[nodiscard]] std::vector<std::string> texts() const;

    [[noreturn]] void refuse(const std::string& cause) const;
    void require(const Status& status) const;

private:
    const Json* json_;
    std::string place_;
};

/// Parses text and gives its root to `read`.
Status readJson(std::string_view text, const std::function<void(const JsonNode&)>& read);

template <class Read>
auto parseJson(std::string_view text, Read read) -> Result<std::invoke_result_t<Read, JsonNode>> {
    std::invoke_result_t<Read, JsonNode> value;
    TRELLIS_CHECK(readJson(text, [&](const JsonNode& root) { value = read(root); }));
    return value;
}

/// Whole numbers are written without a point, and NaN and infinities as null.
Json toJson(double number);
Json toJson(const Vector& vector);
Json toJson(const Matrix& matrix);

/// Indented, but with each list of plain values on one line, as a person writes a matrix.
std::string jsonText(const Json& json);

} // namespace trellis
