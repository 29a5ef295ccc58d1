#include "ui/labs/decode/run.h"

#include "core/recognize/strokes.h"
#include "ui/lesson/parts/layout.h"
#include "ui/lesson/parts/pad_figure.h"
#include "ui/lesson/parts/word_figure.h"
#include "ui/lesson/working.h"

namespace trellis::decode_lab {
namespace {

std::string tasksName(const DecodeRun& run) {
    return run.setup().train ? counted(sizeOf(run.study().bench->tasks), "held-out recording")
                             : counted(sizeOf(run.study().bench->tasks), "synthetic phrase");
}

Figure awaited(const DecodeRun& run) {
    return {quiet(run.study().bench->tasks.empty() ? "With a test folder, its errors are drawn here."
                                                   : "Decoding " + tasksName(run) + "…")};
}

Figure workChart(const DecodeRun& run, bool blank) {
    const Study& study = run.study();
    if (study.byBeam.empty())
        return awaited(run);
    const double full = std::max(1e-9, study.byBeam.back()->tokensInFrame);
    const auto pointOf = [&](const Trials& trials) {
        return Point{100 * trials.tokensInFrame / full, 100 * trials.all.rate()};
    };
    Chart chart{{{0, 104}, "work: tokens alive, % of those with no beam"}, {}, {{.ink = Ink::transition}}};
    Extent errors{{0, 5}};
    for (const TrialsRef& trials : study.byBeam) {
        errors.add(pointOf(*trials).y);
        if (blank)
            continue;
        chart.curves[0].points.push_back(pointOf(*trials));
        chart.markers.push_back({pointOf(*trials), Ink::transition});
    }
    if (study.trials && !blank)
        chart.markers.push_back({.at = pointOf(*study.trials),
                                 .ink = Ink::best,
                                 .label = percent(study.trials->all.rate()).bold(),
                                 .large = true});
    chart.y.range = errors.roomy();
    return {std::move(chart), 1, quiet("word error on " + tasksName(run) + ", %")};
}

/// How far the path that wins with no beam lies behind each frame's leader: in logs, or in tokens.
Figure behindChart(const DecodeRun& run) {
    const Study& study = run.study();
    if (!study.trace || study.unpruned->path().empty())
        return {Text()};
    const Trace& free = *study.unpruned;
    const Pruning& pruning = study.search.pruning;
    const bool inLogs = pruning.kind == Pruning::Kind::threshold;
    Chart chart{{.range = {0.5, free.frames() + 0.5}, .label = "frame", .wholeNumbers = true},
                {},
                {{.ink = Ink::rival, .filled = true}}};
    Extent height{{0, 2}};
    for (int t = 0; t < free.frames(); ++t) {
        const double own = free.at(t, free.path()[t])->logScore;
        chart.curves[0].points.push_back(
            {t + 1.0, inLogs ? free.best(t)->logScore - own
                             : 1.0 + static_cast<double>(std::ranges::count_if(
                                         free.tokens(t), [&](const Token& token) { return token.logScore > own; }))});
        height.add(1.5 * chart.curves[0].points.back().y);
    }
    chart.y.range = height.roomy();
    if (run.prunes())
        chart.curves.push_back(
            {.points = {{0.5, pruning.width}, {free.frames() + 0.5, pruning.width}}, .ink = Ink::best, .dashed = true});
    if (const int lost = study.trace->frameThatLost(free); lost >= 0)
        chart.markers.push_back({.at = chart.curves[0].points[lost],
                                 .ink = Ink::warning,
                                 .label = Text(fmt::format("lost at {}", lost + 1)).bold(),
                                 .large = true});
    return {std::move(chart), 1,
            quiet(inLogs ? "how far this phrase's best path lies behind the leader"
                         : "the rank of this phrase's best path")};
}

Figure editsChart(const DecodeRun& run, bool blank) {
    using Edit = WordErrors::Edit;
    const Study& study = run.study();
    if (study.byPenalty.empty())
        return awaited(run);
    constexpr std::array<std::pair<Edit, const char*>, 3> kinds{
        {{Edit::insertion, "insertions"}, {Edit::deletion, "deletions"}, {Edit::substitution, "substitutions"}}};
    Chart chart{{penaltyRange(run.setup()), "word penalty"}};
    Extent height{{0, 4}};
    std::vector<TrialsRef> swept = study.byPenalty;
    if (study.trials && !run.prunes())
        swept.push_back(study.trials);
    std::ranges::sort(swept, {}, [](const TrialsRef& trials) { return trials->search.weights.penalty; });
    for (int k = 0; const auto& [edit, name] : kinds) {
        Chart::Curve curve{
            .ink = inkOfState(k++), .dashed = edit == Edit::deletion, .thin = edit == Edit::substitution};
        for (const TrialsRef& trials : swept) {
            curve.points.push_back({trials->search.weights.penalty, 1.0 * trials->all.count(edit)});
            height.add(std::min(curve.points.back().y, 0.8 * trials->all.words()));
        }
        chart.legend.push_back(Text(name).in(curve.ink));
        if (study.trials && !blank)
            chart.markers.push_back({.at = {study.trials->search.weights.penalty, 1.0 * study.trials->all.count(edit)},
                                     .ink = curve.ink,
                                     .label = Text(std::to_string(study.trials->all.count(edit))).bold(),
                                     .large = true});
        if (!blank)
            chart.curves.push_back(std::move(curve));
    }
    chart.y.range = height.roomy();
    return {std::move(chart), 1, quiet("errors in " + tasksName(run))};
}

/// The observations as a stroke would give them.
Series strokeOf(const Series& observations) {
    Series stroke{Matrix::Zero(observations.frames() + 1, 2)};
    const bool isAcross = observations.columns == Sentence{"Δx"};
    for (int t = 0; t < observations.frames(); ++t) {
        const double given = observations.values(t, 0);
        const double other = observations.dimension() == 2
                                 ? observations.values(t, 1)
                                 : std::sqrt(std::max(1.0, strokeStep * strokeStep - given * given));
        stroke.values.row(t + 1) =
            stroke.values.row(t) + (isAcross || observations.dimension() == 2 ? Eigen::RowVector2d(given, other)
                                                                              : Eigen::RowVector2d(other, given));
    }
    stroke.values.rowwise() +=
        Eigen::RowVector2d(50, 50) - (stroke.values.colwise().minCoeff() + stroke.values.colwise().maxCoeff()) / 2;
    return stroke;
}

} // namespace

Frame beamPage(const DecodeRun& run, const View& view) {
    const Study& study = run.study();
    const auto all = static_cast<double>(study.trace ? study.unpruned->decoded().tokens : 0);
    return {.title = "How narrow can the beam be?",
            .result = sentenceText(run.heard()),
            .figure =
                above({beside({workChart(run, view.blank), behindChart(run)}), slidersOf({run.dials().front()}, 0.14)}),
            .formula = all > 0 ? equation("work on this phrase = " + grouped(study.decoded.tokens) + " / " +
                                              grouped(std::llround(all)) + " tokens",
                                          percent(static_cast<double>(study.decoded.tokens) / all).bold())
                               : Text(grouped(study.decoded.tokens) + " tokens lived"),
            .sentence = view.blank ? "Sketch the errors against the work. What happens at each end?" : run.diagnosis()};
}

Frame weightsPage(const DecodeRun& run, const View& view) {
    const Study& study = run.study();
    const WordErrors own = alignWords(run.utterance().said, run.heard());
    Figure sliders = slidersOf(run.dials(), 1);
    auto& list = std::get<SlidersFigure>(sliders.content).sliders;
    list.erase(list.begin());
    const Figure words = view.blank        ? Figure()
                         : own.words() > 0 ? alignedWords(own, 0.27)
                                           : Figure{sentenceText(run.heard()).bold(), 0.27};
    const bool isFlat = !study.byPenalty.empty() && study.byPenalty.front()->heard == study.byPenalty.back()->heard;
    return {.title = "Insertions or deletions?",
            .result = study.trials && study.trials->all.words() > 0 ? percent(study.trials->all.rate()) + " word error"
                                                                    : Text(),
            .figure = above({beside({editsChart(run, view.blank), above({sliders}, 0.45)}), words}),
            .formula = study.decoded.words.empty() ? Text("Nothing was heard") : totalsText(run),
            .sentence = isFlat ? "The grammar fixes the number of words, so the penalty changes nothing. Try a free "
                                 "loop, under Grammar."
                               : "The penalty is a log added for each word: far below 0 words are deleted, and above "
                                 "it they are inserted. The scale weighs the grammar."};
}

Frame tasksPage(const DecodeRun& run, const View& view) {
    const Study& study = run.study();
    Frame frame{.title = "How many words are wrong?",
                .figure = awaited(run),
                .formula = tasksName(run),
                .sentence = run.setup().train ? "No word boundaries are given. Click a row twice to follow its tokens."
                                              : "These phrases are drawn from the grammar and the models themselves. "
                                                "Click a row twice to follow its tokens."};
    if (!study.trials || study.bench->tasks.empty())
        return frame;
    TableFigure table{{"", "said", "heard", "errors"}, {}, 3, view.cursor.column};
    for (int k = 0; k < sizeOf(study.bench->tasks); ++k) {
        std::vector<Text> heard;
        for (const WordErrors::Column& column : study.trials->errors[k].columns)
            heard.push_back(column.edit == WordErrors::Edit::same
                                ? Text(column.heard)
                                : Text(column.heard.empty() ? "–" : column.heard).in(Ink::warning).bold());
        const Utterance& each = study.bench->tasks[k].utterance;
        table.rows.push_back({{quiet(each.name), sentenceText(each.said), view.blank ? Text() : joined(heard, " "),
                               view.blank ? "" : std::to_string(study.trials->errors[k].errors())},
                              {"task", k}});
    }
    frame.figure = {std::move(table)};
    frame.result = percent(study.trials->all.rate()) + " word error";
    frame.formula = errorRateText(study.trials->all);
    if (const auto variant =
            std::ranges::find_if(run.words(), [](const std::string& word) { return withoutVariant(word) != word; });
        variant != run.words().end())
        frame.sentence = fmt::format("{} counts as {}. ", *variant, withoutVariant(*variant)) + frame.sentence;
    return frame;
}

Frame strokePage(const DecodeRun& run) {
    const Series& observations = *run.setup().observations;
    const bool isDrawn = run.setup().stroke && run.setup().stroke->dimension() == 2 &&
                         run.setup().stroke->frames() == observations.frames() + 1;
    const Series stroke = isDrawn ? *run.setup().stroke : strokeOf(observations);
    const std::vector<Point> points = pointsOf(stroke);
    Chart chart = padChart();
    addStroke(chart, stroke, stroke.frames());
    for (const Decoded::Word& word : run.study().decoded.words) {
        const WordModel& model = run.study().network().modelOf(word.copy);
        chart.curves.push_back({.points = {&points[word.firstFrame], &points[word.firstFrame] + word.frames + 1},
                                .ink = inkOfState(model.word)});
        chart.markers.push_back(
            {points[word.firstFrame + word.frames / 2], inkOfState(model.word), Text(model.name).bold()});
        chart.markers.push_back({.at = points[word.firstFrame], .hollow = true});
    }
    Frame frame{
        .title = "Sign a phrase", .result = sentenceText(run.heard()), .figure = {std::move(chart), 1, {}, "pad"}};
    setWorking(frame, {run.study().decoded.words.empty() ? Text("No whole phrase yet") : totalsText(run),
                       "Draw the signs one after another, without lifting the button. Each 5 units drawn are a frame, "
                       "and rings mark where words begin."});
    return frame;
}

} // namespace trellis::decode_lab
