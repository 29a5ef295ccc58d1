#include "ui/labs/pad/run.h"

#include "core/hmm/forward_backward.h"
#include "ui/lesson/parts/layout.h"
#include "ui/lesson/parts/model_figure.h"
#include "ui/lesson/parts/pad_figure.h"
#include "ui/lesson/working.h"

#include <ranges>

namespace trellis::pad_lab {
namespace {

constexpr std::array featureNames{"Δy", "Δx", "Δx and Δy"};

/// Each word's share of the probability; none where no word has any.
Vector sharesOf(const Vector& logs) {
    return logs.maxCoeff() == logZero ? Vector(Vector::Zero(logs.size())) : Vector((logs.array() - logSum(logs)).exp());
}

} // namespace

Figure PadRun::padFigure(int row) const {
    constexpr int mostShownOfWord = 4;
    Chart chart = padChart();
    for (int word = 0; word < sizeOf(words_); ++word) {
        int shown = 0;
        for (const Example& stroke : std::views::reverse(strokes_))
            if (stroke.label == words_[word] && (taught() < 0 || taught() == word) && shown++ < mostShownOfWord)
                chart.curves.push_back({.points = pointsOf(*stroke.series),
                                        .ink = inkOfState(word),
                                        .thin = true,
                                        .strength = taught() < 0 ? 0.4 : 0.9,
                                        .part = {"example", word, shown}});
    }
    addStroke(chart, steps_, race_.size() > 0 ? row + 2 : steps_.frames());
    return {std::move(chart), 1.15, {}, "pad"};
}

Figure PadRun::wordTable(int row, bool blank) const {
    const bool scored = race_.size() > 0 && !blank;
    const Vector shares = scored ? sharesOf(race_.row(row).transpose()) : Vector();
    TableFigure table{{"word", "examples", "ln " + italic("P"), "share"}};
    for (int word = 0; word < sizeOf(words_); ++word) {
        const int column = scored ? vocabulary_.find(words_[word]) : -1;
        table.rows.push_back(
            {{Text(words_[word]).in(inkOfState(word)).bold(),
              std::to_string(std::ranges::count(strokes_, words_[word], &Example::label)),
              column < 0 ? "" : logNumber(race_(row, column)), column < 0 ? "" : fixed(100 * shares[column], 1) + "%"},
             {"teach", word},
             column < 0 ? 0 : shares[column],
             inkOfState(word)});
    }
    if (taught() >= 0)
        table.focus = taught();
    return {std::move(table), 0.12 * (std::min(sizeOf(words_), 7) + 1.5)};
}

Figure PadRun::raceChart(int row) const {
    Chart chart{
        {.range = {0, std::max(20.0, race_.rows() + 0.5)}, .label = "steps of the stroke", .wholeNumbers = true},
        {{-3, 103}}};
    for (int word = 0; word < sizeOf(words_); ++word) {
        const int column = race_.size() > 0 ? vocabulary_.find(words_[word]) : -1;
        if (column < 0)
            continue;
        Chart::Curve curve{.points = {{0, 100.0 / race_.cols()}}, .ink = inkOfState(word), .dashed = word % 2 == 1};
        for (int t = 0; t <= row; ++t)
            curve.points.push_back({t + 1.0, 100 * sharesOf(race_.row(t).transpose())[column]});
        chart.markers.push_back({curve.points.back(), curve.ink, Text(words_[word]).bold()});
        chart.curves.push_back(std::move(curve));
    }
    return {std::move(chart), 1, quiet("each word's share so far, %")};
}

Frame PadRun::padPage(int row, bool blank) const {
    const bool isWhole = row == race_.rows() - 1;
    Frame frame{.title = taught() >= 0 ? "Teach " + inQuotes(words_[taught()]) : "Which word is it?",
                .figure = beside({padFigure(row), above({wordTable(row, blank), raceChart(blank ? -1 : row)})})};
    if (taught() >= 0) {
        setWorking(frame,
                   {counted(std::ranges::count(strokes_, words_[taught()], &Example::label), "example") + " so far",
                    "Draw it on the pad a few times. Each stroke is kept, and the model is trained again at once."});
        if (taught() + 1 < sizeOf(words_))
            frame.offers.push_back({"Next word", {"teach", taught() + 1}});
        if (!strokes_.empty())
            frame.offers.push_back({"Recognise", {"recognise"}});
        return frame;
    }
    frame.offers = {{"Sign a phrase", {"phrase"}}, {"Teach", {"teach", 0}}, {"Start afresh", {"afresh"}}};
    if (race_.size() == 0 || (isWhole && winner() < 0)) {
        setWorking(frame, {race_.size() == 0 ? "Draw on the pad" : "No word is this short",
                           "Hold the button down and draw one of the words. Click a word to give it more examples."});
        return frame;
    }
    const int leader = bestWords(race_.row(row)).front();
    const Text word = inQuotes(vocabulary_.words[leader]);
    const Text seen = isWhole ? italic("O") : italic("o") + sub("1") + "…" + italic("o") + sub(std::to_string(row + 1));
    frame.result = isWhole ? word : Text();
    frame.formula =
        equation("ln " + italic("P") + "(" + seen + " | " + word + ")", logNumber(race_(row, leader)).bold());
    frame.sentence =
        isWhole
            ? "The stroke has ended, so each path must leave through its model's last state. The likeliest word wins."
            : "Each step of the stroke is a frame. A word's score sums over all its paths so far, wherever they stand.";
    return frame;
}

Frame PadRun::modelsPage() const {
    constexpr int mostShown = 3;
    Models models;
    for (const Vocabulary::Entry& entry : vocabulary_.models)
        models.push_back(entry.model);
    const Series seen = strokeFeatures(*strokes_.front().series, setup_.features);
    std::vector<Figure> parts;
    for (int word = 0; word < std::min(mostShown, sizeOf(models)); ++word) {
        parts.push_back(modelFigure(models, word, seen));
        parts.back().title = Text(inQuotes(models[word]->name)).bold();
    }
    constexpr std::array remarks{
        "In Δy, “I” and “we” both rise, hold and fall. Only the length of the hold tells them apart, so it is a weak "
        "feature.",
        "Δx sees the sweep across, which “we” has and “I” lacks, but not whether the hand goes up or down.",
        "With both features each state is a direction of movement."};
    return {.title = "What has it learned?",
            .figure = beside(std::move(parts)),
            .formula = fmt::format("{} from {}, by five Baum-Welch updates", counted(sizeOf(models), "model"),
                                   counted(sizeOf(strokes_), "stroke")),
            .sentence = words_.size() == 2 && words_[1] == "we"
                            ? remarks.at(static_cast<int>(setup_.features))
                            : "Each state is a direction of movement, and its stay is how long that lasts."};
}

Frame PadRun::growthPage(int row, bool blank) const {
    Frame frame{.title = "How many examples does it take?"};
    Chart chart{{.range = {0, 13.5}, .label = "examples of each word", .wholeNumbers = true}, {{0, 105}}};
    const bool isKnown = hasGrowth() && !std::isnan(growth_(0, 0));
    if (isKnown)
        chart.y.range.low =
            std::min(50.0, 10 * std::floor(10 * growth_.array().isFinite().select(growth_, 1).minCoeff()));
    for (int kind = 0; kind < 3 && isKnown; ++kind) {
        Chart::Curve curve{.ink = inkOfState(kind + 2), .dashed = kind == 1};
        for (int k = 0; k <= row && !blank; ++k) {
            curve.points.push_back({1.0 * examplesTried.at(k), 100 * growth_(k, kind)});
            chart.markers.push_back(
                {.at = curve.points.back(), .ink = curve.ink, .tag = {"examples", k}, .hollow = kind == 1});
        }
        chart.legend.push_back(Text(std::string(kind == 1 ? "○ " : "● ") + featureNames.at(kind)).in(curve.ink));
        chart.curves.push_back(std::move(curve));
    }
    frame.figure = {std::move(chart), 1, quiet("strokes recognised, of those not trained on, %")};
    if (!isKnown) {
        setWorking(frame, {hasGrowth() ? "There are too few strokes" : "Working…",
                           "It takes two words with two examples each, so that one can be left over to test."});
        return frame;
    }
    const auto kind = static_cast<int>(setup_.features);
    setWorking(frame,
               {equation(fmt::format("accuracy with {} of each, from {}", examplesTried.at(row), featureNames.at(kind)),
                         percent(growth_(row, kind)).bold()),
                "The examples are drawn at random, eight times over, and the rest are recognised. A good feature needs "
                "fewer."});
    return frame;
}

Frame PadRun::page(const View& view) const {
    const Cursor& at = view.cursor;
    if (at.phase == "models")
        return modelsPage();
    return at.phase == "growth"
               ? growthPage(at.column, view.blank)
               : padPage(at.phase == "race" ? at.column : race_.rows() - (setup_.isDrawing ? 2 : 1), view.blank);
}

std::vector<Text> PadRun::conventions(const View& /*view*/) const {
    return {Text(std::string("features: ") + featureNames.at(static_cast<int>(setup_.features))).tagged({"features"}),
            "a frame for each 5 units drawn", "left to right, with an exit", "all paths"};
}

} // namespace trellis::pad_lab
