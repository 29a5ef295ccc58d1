#include "ui/labs/recognize/run.h"

#include "core/signal/mfcc.h"
#include "ui/lesson/parts/layout.h"
#include "ui/lesson/parts/take_figure.h"
#include "ui/lesson/working.h"

#include <numeric>

namespace trellis::recognize_lab {
namespace {

Figure setChart(const Series& frames, FeatureSet set, int firstColumn, int columns, int frame) {
    Chart chart{{.range = {0.5, frames.frames() + 0.5}, .wholeNumbers = true}};
    Extent extent;
    for (int k = 0; k < columns; ++k) {
        // Of signs, the right hand has one colour and the left another; y is dashed.
        Chart::Curve curve{.ink = columns == 2 ? inkOfState(k) : inkOfState(k / 2),
                           .dashed = columns > 2 && k % 2 == 1};
        for (int t = 0; t < frames.frames(); ++t) {
            extent.add(frames.values(t, firstColumn + k));
            if (t <= frame)
                curve.points.push_back({t + 1.0, frames.values(t, firstColumn + k)});
        }
        chart.markers.push_back({curve.points.back(), curve.ink});
        chart.curves.push_back(std::move(curve));
    }
    chart.y.range = extent.roomy();
    return {std::move(chart), 1, quiet(nameOf(set)), "features"};
}

Figure featureCharts(const Recordings& data, const Take& take, const Series& frames, int frame) {
    constexpr int mostSets = 4;
    constexpr int mostCurves = 4;
    const int values = take.sound                                    ? cepstra
                       : data.train->kind == Collection::Kind::signs ? 4
                                                                     : take.series->dimension();
    std::vector<Figure> charts;
    for (int column = 0; const FeatureSet set : std::span(data.sets).first(std::min(mostSets, sizeOf(data.sets)))) {
        const int width = take.sound && set == FeatureSet::values ? cepstra - 1 : widthOf(set, values);
        charts.push_back(setChart(frames, set, column, std::min(mostCurves, width), frame));
        column += width;
    }
    return sizeOf(charts) < mostSets ? above(std::move(charts), 1.6)
                                     : above({beside({charts[0], charts[1]}), beside({charts[2], charts[3]})}, 1.9);
}

Text pairText(double x, double y) {
    return "(" + number(x) + ", " + number(y) + ")";
}

} // namespace

Frame wordsPage(const RecognizeRun& run) {
    constexpr int columns = 3;
    constexpr int mostRows = 13;
    const WordExamples& sorted = run.sorted();
    std::vector<int> order(sorted.words.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](int word) { return sorted.examples[word].size(); });
    const int rows = std::min(mostRows, sizeOf(order));
    std::vector<Figure> tables(std::min(columns, (sizeOf(order) + rows - 1) / rows));
    for (int k = 0; k < sizeOf(order); ++k) {
        Figure& figure = tables[std::min(columns - 1, k / rows)];
        if (!std::holds_alternative<TableFigure>(figure.content))
            figure.content = TableFigure{.header = {"word", "examples", "frames"}, .large = tables.size() == 1};
        const Corpus own = corpusOf(sorted.examples[order[k]]).value();
        std::get<TableFigure>(figure.content)
            .rows.push_back({{marked(sorted.words[order[k]], sorted.words[order[k]] == run.study().word),
                              std::to_string(own.examples()),
                              own.shortest() == own.longest() ? std::to_string(own.longest())
                                                              : fmt::format("{}–{}", own.shortest(), own.longest())},
                             {"word", order[k]},
                             1.0 * own.examples() / sizeOf(sorted.examples[order.front()])});
    }
    return {.title = "What is there to learn from?",
            .figure = beside(std::move(tables)),
            .formula = run.study().data->description(),
            .sentence = "Each word gets a model of its own, from its examples alone. Click a word to play them, or "
                        "name any under Editors."};
}

Frame playPage(const RecognizeRun& run, const View& view) {
    const Recordings& data = *run.study().data;
    const int index = run.played()[view.cursor.part];
    const Example& example = data.all.words[index];
    const Take& take = *data.all.takes[data.all.takeOfWord[index]];
    const int first = data.all.firstFrames[index];
    const int t = view.cursor.column;
    const Series& frames = *example.series;
    Frame frame{.title = inQuotes(example.label) + " in " + example.name,
                .figure = featureCharts(data, take, frames, t)};
    if (data.train->kind == Collection::Kind::signs) {
        frame.figure = beside({signerFigure(*take.series, first, first + t), frame.figure});
        const auto at = take.series->values.row(first + t);
        setWorking(frame, {equation("right hand − nose = " + pairText(at[0], at[1]) + " − " + pairText(at[4], at[5]),
                                    pairText(at[0] - at[4], at[1] - at[5]).bold()),
                           "That is the ground feature, in pixels with y downwards. In the charts each hand has its "
                           "colour, and y or the angle is dashed."});
        return frame;
    }
    if (take.sound)
        frame.figure = beside({soundFigure(*take.sound, first + t), frame.figure});
    setWorking(
        frame,
        {equation(frames.columns.front() + fmt::format(" at frame {}", t + 1), number(frames.values(t, 0)).bold()),
         take.sound ? "Each 25 ms of sound becomes mel cepstra, the shape of its spectrum. The first four are drawn."
                    : "Each row of the file is a frame. The first four columns of each set are drawn."});
    return frame;
}

} // namespace trellis::recognize_lab
