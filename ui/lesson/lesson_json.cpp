#include "ui/lesson/lesson_json.h"

#include <nlohmann/json.hpp>

namespace trellis {
namespace {

std::vector<JsonNode> exactly(int count, const JsonNode& list) {
    std::vector<JsonNode> items = list.items("value");
    if (sizeOf(items) != count)
        list.refuse(fmt::format("expected {} values", count));
    return items;
}

} // namespace

void checkFormat(const JsonNode& root, std::string_view name) {
    if (root.textAt("format") != name)
        root.refuse(fmt::format("this is not a Trellis Lab {}", name.substr(name.rfind('-') + 1)));
    if (const int version = root["version"].integer(); version > formatVersion)
        root.refuse(fmt::format("a newer Trellis Lab saved this (format {}); this one reads up to format {}", version,
                                formatVersion));
}

Json cursorJson(const Cursor& at) {
    return {{"phase", at.phase}, {"part", at.part + 1}, {"column", at.column + 1}, {"row", at.row + 1}};
}

Cursor cursorFrom(const JsonNode& node) {
    const auto index = [&](const char* key) {
        const auto value = node.find(key);
        return value ? value->integer() - 1 : 0;
    };
    return {node["phase"].text(), index("part"), index("column"), index("row")};
}

Json viewJson(const View& view) {
    Json json = Json::object();
    if (const Cursor& at = view.cursor; !at.phase.empty())
        json["cursor"] = cursorJson(at);
    if (!view.options.empty())
        json["options"] = view.options;
    if (const Viewport& port = view.viewport; port.width > 0)
        json["viewport"] = {port.left, port.width, port.anchorRow, port.anchorFraction};
    if (const Tag& tag = view.selection)
        json["selection"] = {{"kind", tag.kind}, {"at", {tag.a + 1, tag.b + 1, tag.c + 1, tag.d + 1}}};
    return json;
}

View viewFrom(const JsonNode& node) {
    View view;
    if (const auto cursor = node.find("cursor"))
        view.cursor = cursorFrom(*cursor);
    if (const auto options = node.find("options"))
        for (const auto& [key, value] : options->members())
            view.options[key] = value.text();
    if (const auto viewport = node.find("viewport")) {
        const auto values = exactly(4, *viewport);
        view.viewport = {values[0].number(), values[1].number(), values[2].number(), values[3].number()};
    }
    if (const auto selection = node.find("selection")) {
        const auto at = exactly(4, (*selection)["at"]);
        view.selection = {(*selection)["kind"].text(), at[0].integer() - 1, at[1].integer() - 1, at[2].integer() - 1,
                          at[3].integer() - 1};
    }
    return view;
}

Json setupJson(const Setup& setup, const std::string& base) {
    Json json;
    const std::shared_ptr<Setup> copy = setup.copy();
    for (const Field& field : copy->fields())
        json[field.key] = toJson(field, base);
    return json;
}

SetupRef setupFrom(const JsonNode& holder, const Labs& labs, const std::string& base) {
    const Lab* lab = findLab(labs, holder["lab"].text());
    if (lab == nullptr)
        holder["lab"].refuse(fmt::format("there is no lab “{}” in this version", holder["lab"].text()));
    std::shared_ptr<Setup> setup = lab->emptySetup();
    for (const Field& field : setup->fields())
        if (isRequired(field) || holder["setup"].find(field.key))
            readField(field, holder["setup"][field.key], base);
    return setup;
}

} // namespace trellis
