#include "ui/labs/recognize/run.h"

#include "ui/lesson/parts/layout.h"
#include "ui/lesson/parts/take_figure.h"
#include "ui/lesson/working.h"

#include <numeric>

namespace trellis::recognize_lab {
namespace {

Text heardText(const std::string& heard, const std::string& said) {
    return heard == said ? Text(heard) : Text(heard.empty() ? "nothing" : heard).in(Ink::warning).bold();
}

Figure hearingTable(const RecognizeRun& run, const View& view, int focus, bool isWide) {
    const auto heading = [&](const char* name, Order order) {
        const bool sorts = chosenIndex(view, orderOption()) == static_cast<int>(order);
        return Text(name).bold(sorts).tagged({"sort by", static_cast<int>(sorts ? Order::errors : order)});
    };
    TableFigure table{.header = {heading("said", Order::said), heading("heard", Order::heard)},
                      .textColumns = isWide ? 3 : 2};
    if (isWide)
        table.header = {heading("recording", Order::name), table.header[0], table.header[1],
                        heading("margin", Order::margin)};
    for (const int k : run.hearingsInOrder(view)) {
        const Hearing& h = run.study().hearings[k];
        std::vector<Text> cells{h.example->label, view.blank ? Text() : heardText(h.heard, h.example->label)};
        if (isWide)
            cells = {quiet(h.example->name), cells[0], cells[1],
                     view.blank                ? Text()
                     : std::isfinite(h.margin) ? fixed(h.margin, 1)
                                               : logNumber(h.margin)};
        table.rows.push_back({std::move(cells), {"hearing", k}});
    }
    if (focus >= 0)
        table.focus = focus;
    return {std::move(table), isWide ? 1.0 : 0.42, {}, "results"};
}

/// Of the `most` words that are in the most errors.
Figure confusionMatrix(const Study& study, int most) {
    std::map<std::string, int> errors;
    for (const Hearing& h : study.hearings)
        for (const std::string& word : {h.example->label, h.heard})
            errors[word] += h.isRight() ? 0 : 1;
    errors.erase("");
    std::vector<std::string> words;
    words.reserve(errors.size());
    for (const auto& [word, count] : errors)
        words.push_back(word);
    std::ranges::stable_sort(words, std::greater(), [&](const std::string& word) { return errors.at(word); });
    words.resize(std::min(most, sizeOf(words)));
    std::ranges::sort(words);

    const int size = sizeOf(words);
    const auto counts = std::make_shared<Matrix>(Matrix::Zero(size, size));
    const auto firsts = std::make_shared<std::map<std::pair<int, int>, int>>();
    const auto placeOf = [&](const std::string& word) {
        return static_cast<int>(std::ranges::find(words, word) - words.begin());
    };
    for (int k = 0; k < sizeOf(study.hearings); ++k) {
        if (const std::pair at{placeOf(study.hearings[k].example->label), placeOf(study.hearings[k].heard)};
            std::max(at.first, at.second) < size) {
            (*counts)(at.first, at.second) += 1;
            firsts->emplace(at, k);
        }
    }
    MatrixFigure matrix{words, words,
                        [counts](int row, int column) {
                            return (*counts)(row, column) == 0
                                       ? 0
                                       : 0.35 + 0.65 * (*counts)(row, column) / counts->row(row).sum();
                        },
                        [counts](int row, int column) {
                            return (*counts)(row, column) == 0 ? Text()
                                   : row == column             ? fixed((*counts)(row, column), 0)
                                                   : fixed((*counts)(row, column), 0).bold().in(Ink::warning);
                        },
                        [firsts](int row, int column) {
                            return firsts->contains({row, column}) ? Tag{"hearing", firsts->at({row, column})} : Tag();
                        }};
    // Long words do not fit over narrow columns, so they are numbered.
    for (int k = 0;
         k < size && std::ranges::any_of(words, [](const std::string& word) { return word.size() > 2; }); ++k) {
        matrix.columnLabels[k] = std::to_string(k + 1);
        matrix.rowLabels[k] = fmt::format("{} {}", k + 1, words[k]);
    }
    return {std::move(matrix), 1,
            quiet(size < sizeOf(errors) ? "the most confused: said (rows), heard (columns)"
                                        : "said (rows), heard (columns)"),
            "confusions"};
}

Figure competitors(const Recognition& recognition, const Hearing& hearing) {
    constexpr int mostShown = 5;
    const auto scores = recognition.scores.row(hearing.row);
    std::vector<int> order(scores.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](int word) { return scores[word]; });
    TableFigure table{{"word", "ln " + italic("P")}};
    for (int rank = 0; rank < sizeOf(order); ++rank) {
        const std::string& word = recognition.vocabulary.words[order[rank]];
        const bool isSaid = word == hearing.example->label;
        if (rank < mostShown || isSaid)
            table.rows.push_back({{quiet(fmt::format("{}  ", rank + 1)) +
                                       Text(word).bold(isSaid).in(isSaid                  ? Ink::output
                                                                  : word == hearing.heard ? Ink::warning
                                                                                          : Ink::text),
                                   scores[order[rank]] == logZero ? Text("no path") : fixed(scores[order[rank]], 1)}});
    }
    return {std::move(table), 1, {}, "scores"};
}

} // namespace

Frame scorePage(const RecognizeRun& run, const View& view) {
    constexpr int mostConfused = 12;
    const Study& study = run.study();
    const int total = sizeOf(study.hearings);
    return {.title = "How many are recognised?",
            .result = outOf(study.correct(), total),
            .figure = view.blank ? hearingTable(run, view, -1, true)
                                 : beside({hearingTable(run, view, -1, true), confusionMatrix(study, mostConfused)}),
            .formula = "right = " + equation(Text(fmt::format("{} / {}", study.correct(), total)).asResult(),
                                             percent(1.0 * study.correct() / total).bold().asResult()),
            .sentence = "Click a row or a cell for the competing words, or a heading to sort. The margin is how far, "
                        "in logs, the word said beats the best other.",
            .offers = {{"The course's table", {"run table"}}}};
}

Frame confusionPage(const RecognizeRun& run) {
    constexpr int mostWords = 400;
    return {.title = "What is taken for what?",
            .figure = confusionMatrix(run.study(), mostWords),
            .formula = counted(sizeOf(run.study().hearings) - run.study().correct(), "error") + " off the diagonal",
            .sentence =
                "A column with many marks is a word whose model is so broad that it draws others in. Click a mark."};
}

Frame hearingPage(const RecognizeRun& run, const View& view) {
    const int index = run.hearingsInOrder(view)[view.cursor.column];
    const Hearing& hearing = run.study().hearings[index];
    const Recognition& recognition = (*run.study().folds)[hearing.fold];
    const Example& example = *hearing.example;
    const std::string rival = run.rivalOf(hearing);
    TimeFigure trellises{example.series->frames()};
    for (const auto& [word, ink] : {std::pair{example.label, Ink::output}, {rival, Ink::warning}})
        if (const HmmRef model = run.modelFor(hearing, word))
            trellises.tracks.emplace_back(bestPathTrack(model, example.series, ink));
    Figure list = hearingTable(run, view, view.cursor.column, false);
    list.weight = 1.15;
    Frame frame{.title = inQuotes(example.label) + " in " + example.name,
                .result = hearing.isRight() ? "right" : "heard as " + (rival.empty() ? "nothing" : inQuotes(rival)),
                .figure = beside({above({competitors(recognition, hearing), list}, 0.36),
                                  trellises.tracks.empty() ? Figure() : Figure{std::move(trellises)}})};
    const auto scoreOf = [&](const std::string& word) {
        return recognition.scores(hearing.row, recognition.vocabulary.find(word));
    };
    const auto logText = [&](double log) {
        return fixed(log, std::abs(scoreOf(example.label) - scoreOf(rival)) < 1 ? 2 : 1);
    };
    if (recognition.vocabulary.find(example.label) < 0)
        setWorking(frame, {"The training set has no " + inQuotes(example.label),
                           "A word with no model can never be recognised."});
    else if (rival.empty() || scoreOf(example.label) == logZero)
        setWorking(frame, {counted(example.series->frames(), "frame"),
                           hearing.isRight() ? "No other word has a path through them."
                                             : "That is too few for any path through the word's own model."});
    else
        setWorking(frame,
                   {equation(example.label + " − " + rival + " = " + logText(scoreOf(example.label)).in(Ink::output) +
                                 " − (" + logText(scoreOf(rival)).in(Ink::warning) + ")",
                             logText(scoreOf(example.label) - scoreOf(rival)).bold()),
                    hearing.heard != hearing.alone
                        ? "The language model overruled the frames, which alone say " + inQuotes(hearing.alone) + "."
                        : "A word's score sums over all its paths. Each word's best one is drawn: look for the frames "
                          "that it fits badly."});
    if (recognition.vocabulary.find(example.label) >= 0 || !rival.empty())
        frame.offers = {{"Open in the Viterbi lab", {"hand over", index}}};
    return frame;
}

Frame sentencePage(const RecognizeRun& run, const View& view) {
    const int first = run.sentenceStarts()[view.cursor.column];
    const int end = run.sentenceStarts()[view.cursor.column + 1];
    TableFigure table{
        {"said", "alone", "in the sentence", "ln " + italic("P") + "(frames)", "ln " + italic("P") + "(word | before)"},
        {},
        3};
    double frames = 0;
    double language = 0;
    int mended = 0;
    for (int k = first; k < end; ++k) {
        const Hearing& h = run.study().hearings[k];
        const Recognition& recognition = (*run.study().folds)[h.fold];
        const double score =
            h.heard.empty() ? logZero : recognition.scores(h.row, recognition.vocabulary.find(h.heard));
        frames += score;
        language += h.logLanguage;
        mended += (h.isRight() ? 1 : 0) - (h.alone == h.example->label ? 1 : 0);
        table.rows.push_back(
            {{h.example->label, heardText(h.alone, h.example->label), heardText(h.heard, h.example->label),
              logNumber(score).in(Ink::output), logNumber(h.logLanguage).in(Ink::transition)},
             {"hearing", k}});
    }
    const Hearing& opening = run.study().hearings[first];
    return {
        .title = "The words of " + opening.example->name + ", together",
        .result = mended == 0
                      ? ""
                      : counted(std::abs(mended), mended > 0 ? "error" : "more error") + (mended > 0 ? " mended" : ""),
        .figure = large(std::move(table)),
        .formula = equation("frames + scale × language = " + logNumber(frames).in(Ink::output) + " + " +
                                number(run.setup().scale()) + " × (" + logNumber(language).in(Ink::transition) + ")",
                            logNumber(frames + LanguageWeights{run.setup().scale()}.scaled(language)).bold()),
        .sentence = std::string("The words with the best sum win, with the chance of ending there added. ") +
                    (opening.isNewSentence ? "Training lacks this sentence."
                                           : "This sentence is also in training, which flatters the model.")};
}

} // namespace trellis::recognize_lab
