#pragma once

#include "core/dtw/dtw.h"
#include "core/job.h"
#include "ui/lesson/field.h"
#include "ui/lesson/frame.h"
#include "ui/lesson/timeline.h"

#include <map>

/// What a lab is. The window, the commands and the tests know labs through this header alone.
namespace trellis {

class Run;
class Setup;
struct Claim;
struct Lab;
struct Subject;
/// Says whether to go on.
using SubjectVisitor = std::function<bool(const Subject&)>;
using RunRef = std::shared_ptr<const Run>;
using Publish = std::function<void(RunRef)>;
using SetupRef = std::shared_ptr<const Setup>;

/// The part of a zoomable figure that is in view, in columns and rows.
struct Viewport {
    double left = 0;
    double width = 0; ///< 0 shows everything
    double anchorRow = 0;
    double anchorFraction = 0; ///< how far through the figure's height `anchorRow` lies

    bool operator==(const Viewport&) const = default;
};

/// How a run is looked at. Changing it is no edit: there is nothing to undo and nothing to solve again.
struct View {
    Cursor cursor;
    std::map<std::string, std::string> options; ///< by the keys of Lab::viewOptions
    Viewport viewport;
    Tag selection;             ///< what was clicked to be explained in place of the step
    bool blank = false;        ///< for a handout: the question without its answers
    bool covered = false;      ///< the step's own result is hidden; frameOf() sees to that, and labs need not
    bool hidesWorking = false; ///< and so are its terms, where the figure gives them

    bool operator==(const View&) const = default;
};

struct Gesture {
    enum class Kind { click, drag, link, type, remove };
    Kind kind = Kind::click;
    Tag tag;
    Point moved;              ///< by a drag since it began, in the figure's units
    Tag target;               ///< where a link ends
    std::string text;         ///< what was typed
    std::vector<Point> trail; ///< where a drag has been, or a click was, in the figure's units
    bool isLast = false;      ///< the pen has been lifted from a surface
};

/// What can be done with a tagged thing.
struct Affordance {
    /// A surface is drawn on; `drawOrPan` needs Shift for that, and otherwise pans.
    enum class Grip { none, horizontal, vertical, free, link, draw, drawOrPan };
    Grip grip = Grip::none;
    std::string tip;
    std::optional<std::string> typed; ///< its value, where another can be typed over it
    std::string removal;              ///< "Delete this arc", where it can be deleted
    std::vector<Offer> offers;
    Tag lights;           ///< something else that glows with it
    bool isMenu = false;  ///< a plain click shows its offers
    bool isBlank = false; ///< a plain click types over it
};

/// Two series that one lab hands to another.
struct SeriesPair {
    std::string title;
    SeriesRef x;
    SeriesRef y;
    Numbers radii;
    Normalisation normalisation = Normalisation::none;
};

/// Values for another lab's fields.
struct Handover {
    std::string title;
    std::string lab;
    std::map<std::string, Value> values;
    View view;
};

/// A model to take the place of its namesake in a bundled lesson.
struct Adoption {
    std::string lesson;
    HmmRef model;
};

struct ModelToSave {
    HmmRef model;
};

struct TextToSave {
    std::string name;
    std::string ending;
    std::string text;
};

/// A folder that the user is to choose for a field.
struct FolderWanted {
    std::string key;
};

/// What a gesture asks of the window beyond its own lesson.
using Errand = std::variant<SeriesPair, Handover, Adoption, ModelToSave, TextToSave, FolderWanted>;

/// The answer to a gesture; any part may be absent.
struct Change {
    SetupRef setup;
    std::string label; ///< for "Undo …"
    std::optional<Tag> selection;
    std::optional<Cursor> cursor;
    std::optional<Errand> errand;
    std::map<std::string, std::string> options; ///< of the view
};

/// A table for `--tables`: a header, then rows of numbers.
struct DataTable {
    std::string folder; ///< a user's name, or empty
    std::string name;
    std::vector<std::string> header;
    int rows = 0;
    std::function<std::vector<double>(int)> row;
};

struct WrongAnswer {
    std::string id;
    std::string cause; ///< follows "It comes of"
    double value = 0;
};

/// A question as it goes on paper or to a course platform.
struct SheetQuestion {
    std::string title;
    std::string task;
    std::string name; ///< of the number that is asked for
    View blank;
    View key;
    double answer = notGiven; ///< if it is one number
    std::string working;
    std::vector<WrongAnswer> wrong;
};

/// A solved setup. It never changes, so any thread may read it.
class Run {
public:
    virtual ~Run() = default;

    [[nodiscard]] virtual const Timeline& timeline() const = 0;
    /// The frame points into the run, which must outlive it.
    [[nodiscard]] virtual Frame show(const View& view) const = 0;
    [[nodiscard]] virtual Affordance affordance(const View& view, const Tag& tag) const = 0;
    [[nodiscard]] virtual Result<Change> edit(const View& view, const Gesture& gesture) const = 0;

    /// Why the inputs have no answer. The window shows this as a frame; a command fails with it.
    [[nodiscard]] virtual Status status() const = 0;
    [[nodiscard]] virtual std::string summary() const = 0;
    /// The answer, with `compute_seconds`.
    [[nodiscard]] virtual Json report() const = 0;
    [[nodiscard]] virtual std::vector<DataTable> tables() const = 0;
    /// The model that it has made, if it makes one.
    [[nodiscard]] virtual HmmRef learned() const { return nullptr; }
    /// The file of a model of another kind.
    [[nodiscard]] virtual std::string learnedText() const { return {}; }
    /// Everything that a student's claim may be about, the likeliest first.
    [[nodiscard]] virtual Status forEachSubject(const Claim& /*claim*/, const SubjectVisitor& /*visit*/) const {
        return {};
    }
    [[nodiscard]] virtual std::vector<SheetQuestion> questions() const { return {}; }
};

/// A lab's inputs. Once shared it never changes, and copies share their large data.
class Setup {
public:
    virtual ~Setup() = default;

    [[nodiscard]] virtual const Lab& lab() const = 0;
    [[nodiscard]] virtual std::shared_ptr<Setup> copy() const = 0;
    virtual std::vector<Field> fields() = 0;
    /// May reuse the parts of `previous` whose inputs are unchanged.
    [[nodiscard]] virtual RunRef solve(const RunRef& previous, const Job& job) const = 0;
    /// The same, for a lab whose work is long enough to be watched: it publishes partial runs as it goes.
    [[nodiscard]] virtual RunRef solveInStages(const RunRef& previous, const Job& job,
                                               const Publish& /*publish*/) const {
        return solve(previous, job);
    }
};

/// A command's options, without their dashes, and the values given for each.
using Arguments = std::map<std::string, std::vector<std::string>>;

/// Files opened in a lab.
struct Opened {
    SetupRef setup;
    bool editsCurrent = false; ///< they went into the open lesson rather than making a new one
    std::string notes;
    View view;
};

/// Another thing that a lone table may be.
struct Reading {
    std::string meaning; ///< "40 points in a plane"
    SetupRef setup;
};

struct Lab {
    struct ViewOption {
        std::string key;
        std::string label;
        std::vector<Alternative> alternatives; ///< the first is the default
        std::string help;
        char shortcut = 0; ///< this key switches between the default and the last alternative
    };
    struct Option {
        std::string name;
        std::string valueName;
        std::string help;
    };

    std::string name;
    std::string title; ///< in “the … lab”, where that is not the name
    std::string summary;
    std::function<std::shared_ptr<Setup>()> emptySetup;
    std::vector<ViewOption> viewOptions;
    /// Command options that are not fields. `readOptions` takes those that it uses out of the arguments.
    std::vector<Option> options;
    std::function<Status(Setup&, Arguments&)> readOptions;
    /// What is wrong with a command's choice of options, if anything; `fresh` where no lesson lies beneath them.
    std::function<std::string(const Arguments&, bool fresh)> misuse;
    /// Nothing if the files are not this lab's kind. `current` is the open setup of any lab, or null.
    std::function<std::optional<Result<Opened>>(const std::vector<std::string>& paths, const Setup* current)> open;
    /// What the lab could make of a lone table that another lab has taken, if anything.
    std::function<std::optional<Reading>(const std::string& path)> alsoReads;
    std::function<SetupRef(const SeriesPair&)> acceptPair; ///< if the lab takes pairs
    bool keepsStoppedWork = false; ///< the run of a stopped job is still an answer, as far as it got
    /// If a student's progress is kept between runs: how a kept setup starts again.
    std::function<Change(const Setup&)> resumed;
};

using Labs = std::vector<const Lab*>;

const Lab* findLab(const Labs& labs, std::string_view name);
SetupRef setupOf(const Handover& handover, const Labs& labs);
/// Nothing if the setup has no such field.
std::optional<Value> valueOf(const Setup& setup, std::string_view key);
/// The setup with one field replaced.
SetupRef withValue(const Setup& setup, std::string_view key, Value value);
/// The same inputs in another lab, by the keys of their fields; null if that lab needs data that the setup lacks.
SetupRef carriedTo(const Lab& lab, const Setup& setup);
/// The place of a view option's alternative in force.
int chosenIndex(const View& view, const Lab::ViewOption& option);

} // namespace trellis
