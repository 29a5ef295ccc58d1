#pragma once

#include "core/dtw/neighbours.h"
#include "core/formats/json.h"
#include "core/formats/series_file.h"
#include "core/hmm/model.h"
#include "core/recognize/collection.h"
#include "core/signal/spectrogram.h"

#include <functional>
#include <map>

namespace trellis {

using Models = std::vector<HmmRef>;

/// One of a list, by its place in it.
struct Choice {
    int index = 0;
};

/// Indices from 0, or −1 for none. Users see them from 1.
using Indices = std::vector<int>;

/// No number, one or a few.
using Numbers = std::vector<double>;

struct NumberRules {
    double low = 0;
    double high = 0;
    bool whole = false;
    int most = 1;
    std::string ifNone; ///< what giving none means
};

using ExamplesRef = std::shared_ptr<const Examples>;

/// Words that a lab keeps by name, such as a student's entries. No command gives them.
using Record = std::map<std::string, std::string>;

/// Any of a list, by their places in it.
struct Choices {
    std::vector<int> indices;
    bool operator==(const Choices&) const = default;
};

/// Text that a lab reads in its own way, such as a grammar. Null is none.
struct Passage {
    std::string text;
    std::string source; ///< the name of its file, for messages
};
using PassageRef = std::shared_ptr<const Passage>;

PassageRef passageOf(std::string text, std::string source = {});
std::string_view textOf(const PassageRef& passage);
Result<PassageRef> readPassage(const std::string& path);

/// The kinds of value that a setup is made of. Each has one JSON form, one command form and one editor.
using Value = std::variant<Models, SeriesRef, Choice, Indices, Numbers, ExamplesRef, RecordingRef, Record, Choices,
                           PassageRef, CollectionRef>;

struct Alternative {
    std::string key; ///< in files and commands
    std::string label;
};

std::optional<int> indexOfKey(const std::vector<Alternative>& alternatives, std::string_view key);
/// "exit|final|any".
std::string keysOf(const std::vector<Alternative>& alternatives);

/// One member of a setup, bound to it.
struct Field {
    std::string key;    ///< in lesson files
    std::string option; ///< in commands, without its dashes
    std::string label;  ///< over its editor; a field with none is edited on the figure alone
    std::string help;
    std::function<Value()> get;
    std::function<void(Value)> set;
    std::vector<Alternative> alternatives; ///< of a Choice or Choices
    SeriesHints hints;                     ///< for reading a series
    SeriesRef observed;                    ///< what models will be run on

    NumberRules numbers;
    bool optional = false; ///< data that a lesson can do without
    bool single = false;   ///< of models: one at most
    bool labelled = true;  ///< of examples: each has a class
    bool applies = true;   ///< otherwise other fields override it, and its editor is hidden
    int lines = 1;         ///< of a passage's editor; one with more may come from a file
    std::string ifNone;    ///< what an empty passage, folder or set of choices means

    template <class Member>
    Field bound(Member& member) && {
        if constexpr (std::is_enum_v<Member>) {
            get = [&member] { return Choice{static_cast<int>(member)}; };
            set = [&member](const Value& value) { member = static_cast<Member>(std::get<Choice>(value).index); };
        } else {
            get = [&member] { return member; };
            set = [&member](Value value) { member = std::get<Member>(std::move(value)); };
        }
        return std::move(*this);
    }
};

/// Folders are given by their path from `base`, the folder of the file that refers to them.
Json toJson(const Field& field, const std::string& base = {});
/// Refuses as JsonNode does.
void readField(const Field& field, const JsonNode& node, const std::string& base = {});
/// Sets a field from the values of its command option.
Status readOption(const Field& field, const std::vector<std::string>& values);
/// Reads typed numbers for a field; nothing, or "none", is none.
Result<Numbers> parseNumbers(const NumberRules& rules, const std::string& text);
/// Whether a lesson must give the field: its data, as against conventions, which have defaults.
bool isRequired(const Field& field);
/// What the option takes, for the help: "FILE".
std::string optionValueName(const Field& field);

/// The models and one more, which is numbered if its name is taken.
Models withModelAdded(Models models, Hmm model);

} // namespace trellis
