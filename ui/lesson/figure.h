#pragma once

#include "core/dtw/band.h"
#include "core/signal/spectrogram.h"
#include "ui/lesson/text.h"

#include <array>
#include <functional>
#include <optional>
#include <span>
#include <variant>

/// What a lab shows, with no pixels and no colours. Large figures are functions, so that only what is in view is built.
namespace trellis {

struct Point {
    double x = 0;
    double y = 0;
};

struct Range {
    double low = 0;
    double high = 1;

    [[nodiscard]] double size() const { return high - low; }
    bool operator==(const Range&) const = default;
};

/// A range with round ends that holds `range` with a little to spare.
Range roomy(Range range);
/// The round step, about a hundredth of a range, in which a value is dragged.
double dragStep(Range range);
double snapped(double value, double step);

struct TrellisNode {
    enum class Kind { unreachable, open, deadEnd, missing };
    Kind kind = Kind::open;
    Text label;
    Tag tag;
};

struct TrellisEdge {
    enum class Kind { plain, kept, lost };
    int from = 0; ///< the state that it leaves; for an entry, the one that it enters
    Kind kind = Kind::plain;
    Text label;
    Tag tag;
    bool inFocus = false;
};

/// A path over a trellis: a state per frame, or −1 where it has none.
struct Route {
    std::span<const int> states;
    Ink ink = Ink::best;
    int firstShown = 0;
    bool leaves = false; ///< goes on through the exit
};

struct TrellisTrack {
    struct Row {
        std::string label;
        std::string name;
        bool startsGroup = false; ///< a rule parts it from the row above
    };

    Text title;
    Text result;
    std::vector<Row> rows;
    std::function<TrellisNode(int frame, int state)> node;
    std::function<std::vector<TrellisEdge>(int frame, int state)> edgesInto; ///< at frame 0, the entry
    std::vector<TrellisEdge> exits;
    /// A column for the heat map: 0 to 1, or NaN where there is nothing to show.
    std::function<void(int frame, std::span<double> heat)> heat;
    std::function<Tag(int frame, int state)> tagAt;
    std::vector<Route> routes;
    Text widestLabel;                         ///< sizes the nodes, so that they keep still from step to step
    std::vector<std::pair<int, int>> picked;  ///< nodes that the user has marked
    bool labelsEveryEdge = false;             ///< so the gaps between nodes must be wide
    std::optional<std::pair<int, int>> focus; ///< frame and state
};

/// A value per frame, as stems.
struct SignalTrack {
    Text name;
    std::function<double(int frame)> value;
    std::function<Text(int frame)> label;
    std::function<Tag(int frame)> tag;
    Range range;
    bool hasStems = true;                        ///< words have none
    int shown = std::numeric_limits<int>::max(); ///< the frames that have been seen so far
};

/// A running total, over bars of what each frame adds to it. It has one column more than there are frames: the exit.
struct BalanceTrack {
    struct Part {
        std::span<const double> values;
        Ink ink;
    };

    Text above;
    Text below;
    std::span<const double> running;
    std::vector<Part> parts;
    int shown = 0; ///< columns
    std::function<Tag(int frame)> tag;
};

/// Labelled stretches of frames, such as words.
struct SegmentTrack {
    struct Segment {
        int firstFrame = 0;
        int frames = 0;
        Text label;
        Ink ink = Ink::best;
        Tag tag;
    };
    Text name;
    std::vector<Segment> segments;
};

/// Tracks over one time axis, which zooms and pans.
struct TimeFigure {
    using Track = std::variant<SignalTrack, TrellisTrack, BalanceTrack, SegmentTrack>;

    int frames = 0;
    std::vector<Track> tracks;
    std::optional<int> currentFrame;
    bool hasExitColumn = false;
    std::string name = "t"; ///< of what the columns count
};

/// Circles and arrows on a grid of `columns` × `rows` equal cells, with the first row on top.
struct GraphFigure {
    struct Vertex {
        int column = 0;
        int row = 0;
        Text label;
        Text name;
        Tag tag;
        bool shaded = false;
        Ink ink = Ink::text;
    };
    /// With `from` outside it is an entry, and with `to` outside an exit.
    struct Link {
        int from = 0;
        int to = 0;
        Text label;
        Tag tag;
        double weight = 0.5; ///< 0 to 1: how heavily it is drawn
        Ink ink = Ink::transition;
    };
    static constexpr int outside = -1;

    int columns = 1;
    int rows = 1;
    std::vector<Vertex> vertices;
    std::vector<Link> links;
};

struct Chart {
    struct Axis {
        Range range;
        Text label;
        bool hasTicks = true;
        bool wholeNumbers = false;
        std::vector<std::string> names; ///< the tick labels at 0, 1, 2, …
    };
    struct Curve {
        std::vector<Point> points;
        Ink ink = Ink::text;
        bool filled = false; ///< down to zero
        bool dashed = false;
        bool thin = false;
        double strength = 1;   ///< of its ink
        Tag part;              ///< what it stands for from step to step; by default, its place in the list
        bool enclosed = false; ///< it is the outline of a tinted area
    };
    /// A dot, which is a handle if it has a tag.
    struct Marker {
        Point at;
        Ink ink = Ink::text;
        Text label;
        Tag tag;
        bool stem = false;
        bool hollow = false;
        bool large = false;
    };
    /// A piece of a histogram. One with a source flies in from the item that another figure has under that name.
    struct Brick {
        Range x;
        Range y;
        Ink ink = Ink::text;
        Tag part;
        Tag source;
        double order = 0; ///< 0 to 1: when it sets off
    };
    /// Points in the colours of their states, mixed by their shares: a row per point.
    struct Cloud {
        std::vector<Point> points;
        Matrix shares;
        std::function<Tag(int point)> tag;
    };
    /// A line that matches two points.
    struct Link {
        Point from;
        Point to;
        Tag tag;
        bool inFocus = false;
    };
    /// A marked stretch of the x axis, with a handle at each end.
    struct Stretch {
        Range x;
        Ink ink = Ink::text;
        Text label;
        Tag tag;
        std::array<Tag, 2> ends;
        bool selected = false;
    };
    /// A picture under the rest. Its value (row, column) is centred on (row × step.x, column × step.y).
    struct Heat {
        const FloatMatrix* values = nullptr;
        Point step;
        Range range; ///< from paper to full ink
    };

    /// A map under the rest, from one ink at −1 through the paper to another at 1.
    struct Shade {
        std::function<double(Point)> value;
        std::array<Ink, 2> inks;
    };

    Axis x;
    Axis y;
    std::vector<Curve> curves;
    std::vector<Marker> markers;
    std::vector<Text> legend;
    std::vector<Link> links;
    std::vector<Stretch> stretches;
    std::optional<Heat> heat;
    std::vector<Brick> bricks;
    Cloud cloud;
    Tag surface;         ///< for drags that begin on nothing else
    bool zooms = false;  ///< along x, which must start at 0
    bool square = false; ///< one range is widened, so that units are as long each way
    bool bare = false;   ///< a frame in place of axes
    std::optional<Shade> shade;
};

struct TableFigure {
    struct Row {
        std::vector<Text> cells;
        Tag tag;
        double bar = 0; ///< 0 to 1: how much of the row is tinted
        Ink barInk = Ink::transition;
    };

    std::vector<Text> header;
    std::vector<Row> rows;    ///< those that do not fit are counted, not shown
    int textColumns = 1;      ///< aligned left; the numbers after them align right
    std::optional<int> focus; ///< a row that is marked, and kept in view
    bool large = false;       ///< it is all that there is to see, and grows to fill its room
};

/// A matrix as a heat map, with numbers where they fit. Its first row is on top.
struct MatrixFigure {
    std::vector<std::string> rowLabels;
    std::vector<std::string> columnLabels;
    std::function<double(int row, int column)> heat; ///< 0 to 1, or NaN for a hatched cell
    std::function<Text(int row, int column)> label;
    std::function<Tag(int row, int column)> tag;
    Ink ink = Ink::transition;
};

struct GridRoute {
    std::span<const Pair> cells;
    Ink ink = Ink::best;
    int firstShown = 0;
};

/// A cell that competes to lead into the focus.
struct GridArrow {
    Pair from;
    bool wins = false;
};

/// A cell for each pair of samples, with the two series along its margins and its origin at the lower left. It zooms.
struct GridFigure {
    struct Margin {
        Text name;
        Ink ink = Ink::text;
        std::function<double(int)> value;
        std::function<Tag(int)> tag;
        Range range;
    };

    const Region* region = nullptr; ///< the cells outside it are hatched
    Margin x;
    Margin y;
    /// Every `stride`th cell each way, with a row per i.
    std::function<Matrix(Pair first, Pair last, int stride)> values;
    std::function<bool(Pair)> isFilled;
    std::function<double(Pair)> corner; ///< a second number for large cells, if any
    std::function<Tag(Pair)> tagAt;
    std::function<Tag(int side, int i)> edgeTag; ///< if the region's upper (1) and lower (−1) edge can be dragged
    std::vector<GridRoute> routes;
    std::vector<GridArrow> arrows;
    std::optional<Pair> focus;
};

/// Sequences as rows of cells. Each cell is divided among the states, with the first on top; one with no shares is
/// grey.
struct StripsFigure {
    struct Strip {
        Text name;
        int firstCell = 0;
        int cells = 0;
    };
    /// A line before a cell, to be dragged in cells.
    struct Divider {
        int strip = 0;
        int cell = 0;
        Tag tag;
    };

    std::vector<Strip> strips;
    Matrix shares; ///< a row per cell
    std::function<Text(int cell)> label;
    std::function<double(int cell)> height; ///< 0 to 1: drawn as a line where labels do not fit
    std::function<Tag(int cell)> tag;
    std::vector<Divider> dividers;
    std::optional<int> focus;
    int number = 0; ///< among the frame's strips

    /// The name of a state's part of a cell, as a brick's source.
    [[nodiscard]] Tag partOf(int cell, int state) const { return {"share", number, cell, state}; }
};

struct SlidersFigure {
    struct Slider {
        Text label;
        double position = 0; ///< 0 to 1, which are also the units of a gesture on it
        Tag tag;
    };
    std::vector<Slider> sliders;
};

struct Figure;

struct Split {
    bool sideBySide = false;
    std::vector<Figure> parts;
    bool tight = false; ///< no gaps: the parts line up with equal cells of another figure
};

struct Figure {
    /// A Text is a message in place of a figure.
    std::variant<Text, Split, TimeFigure, GraphFigure, Chart, TableFigure, MatrixFigure, GridFigure, StripsFigure,
                 SlidersFigure>
        content;
    double weight = 1; ///< its share of its split
    Text title;
    std::string panel; ///< what users call it when they choose among panels; by default, its kind
};

} // namespace trellis
