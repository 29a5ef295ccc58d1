#include "ui/lesson/lab.h"

#include <algorithm>

namespace trellis {

namespace {

/// As against conventions and settings.
bool holdsData(const Value& value) {
    return std::visit(Overloaded{[](const Models& models) { return !models.empty(); },
                                 []<class T>(const std::shared_ptr<T>& data) { return data != nullptr; },
                                 [](const auto&) { return false; }},
                      value);
}

} // namespace

const Lab* findLab(const Labs& labs, std::string_view name) {
    const auto found = std::ranges::find(labs, name, &Lab::name);
    return found == labs.end() ? nullptr : *found;
}

std::optional<Value> valueOf(const Setup& setup, std::string_view key) {
    const std::shared_ptr<Setup> copy = setup.copy();
    const std::vector<Field> fields = copy->fields();
    const auto field = std::ranges::find(fields, key, &Field::key);
    return field == fields.end() ? std::nullopt : std::optional(field->get());
}

SetupRef withValue(const Setup& setup, std::string_view key, Value value) {
    const std::shared_ptr<Setup> changed = setup.copy();
    const std::vector<Field> fields = changed->fields();
    std::ranges::find(fields, key, &Field::key)->set(std::move(value));
    return changed;
}

SetupRef setupOf(const Handover& handover, const Labs& labs) {
    std::shared_ptr<Setup> setup = findLab(labs, handover.lab)->emptySetup();
    for (const Field& field : setup->fields())
        if (const auto given = handover.values.find(field.key); given != handover.values.end())
            field.set(given->second);
    return setup;
}

SetupRef carriedTo(const Lab& lab, const Setup& setup) {
    const std::shared_ptr<Setup> source = setup.copy();
    const std::vector<Field> given = source->fields();
    const std::shared_ptr<Setup> carried = lab.emptySetup();
    Arguments data;
    for (const Field& field : carried->fields()) {
        const auto same = std::ranges::find(given, field.key, &Field::key);
        const bool fits = same != given.end() && same->get().index() == field.get().index() &&
                          keysOf(same->alternatives) == keysOf(field.alternatives) &&
                          (!same->hints.allowsGaps || field.hints.allowsGaps);
        if (fits && holdsData(same->get())) {
            Value value = same->get();
            if (auto* models = std::get_if<Models>(&value); models != nullptr && field.single)
                models->resize(1);
            field.set(std::move(value));
            data[field.option] = {};
        } else if (isRequired(field)) {
            return nullptr;
        } else if (fits && std::holds_alternative<Choice>(same->get())) {
            field.set(same->get());
        }
    }
    return !data.empty() && lab.misuse(data, true).empty() ? carried : nullptr;
}

int chosenIndex(const View& view, const Lab::ViewOption& option) {
    const auto chosen = view.options.find(option.key);
    return chosen == view.options.end() ? 0 : indexOfKey(option.alternatives, chosen->second).value_or(0);
}

} // namespace trellis
