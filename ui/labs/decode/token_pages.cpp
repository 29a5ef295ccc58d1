#include "ui/labs/decode/run.h"

#include "ui/lesson/parts/layout.h"
#include "ui/lesson/parts/series_figure.h"
#include "ui/lesson/parts/word_figure.h"
#include "ui/lesson/working.h"

namespace trellis::decode_lab {
namespace {

/// How far the trellis has got.
struct Progress {
    int frame = 0;
    bool isPruned = true;
    const Token* focus = nullptr;
    int focusFrame = 0;
    bool showsMerges = false; ///< at its last frame
};

Text term(double value, Ink ink) {
    return (value < 0 ? " − " : " + ") + logNumber(std::abs(value)).in(ink);
}

std::vector<TrellisEdge> edgesInto(const DecodeRun& run, const Progress& progress, int frame, int row) {
    const Token* token = frame <= progress.frame ? run.tokenAt(frame, row) : nullptr;
    std::vector<TrellisEdge> edges;
    if (token == nullptr)
        return edges;
    const bool inFocus =
        frame == progress.focusFrame && progress.focus != nullptr && run.rowOf(progress.focus->state) == row;
    if (!inFocus && (frame != progress.frame || !progress.showsMerges)) {
        if (frame == 0 || run.rowOf(token->from) >= 0)
            edges.push_back({frame == 0 ? row : run.rowOf(token->from), TrellisEdge::Kind::plain});
        return edges;
    }
    constexpr int mostWays = 6;
    const auto ways = run.study().trace->waysInto(frame, (inFocus ? progress.focus : token)->state);
    for (const Trace::Way& way : std::span(ways).first(std::min(mostWays, sizeOf(ways))))
        if (const int from = frame == 0 ? row : run.rowOf(way.from);
            from >= 0 && std::ranges::count(edges, from, &TrellisEdge::from) == 0)
            edges.push_back({from,
                             &way == ways.data() ? TrellisEdge::Kind::kept : TrellisEdge::Kind::lost,
                             way.entersWord && &way == ways.data() ? fromLog(way.logLanguage) : Text(),
                             {},
                             inFocus});
    return edges;
}

/// How near each row's token is to the frame's `best`, which is null for a frame not yet reached.
void fillHeat(const DecodeRun& run, const Token* best, int frame, std::span<double> heat) {
    const double depth = run.setup().train ? 150 : 8;
    for (int row = 0; row < sizeOf(heat); ++row) {
        const Token* token = best == nullptr ? nullptr : run.tokenAt(frame, row);
        heat[row] = token == nullptr || token->pruned ? notGiven : 1 / (1 + (best->logScore - token->logScore) / depth);
    }
}

TimeFigure trellisOf(const DecodeRun& run, const Progress& progress) {
    const Series& frames = *run.utterance().frames;
    const Trace& trace = *run.study().trace;
    const auto tagAt = [&run, progress](int frame, int row) {
        const Token* token = frame <= progress.frame ? run.tokenAt(frame, row) : nullptr;
        return token == nullptr ? Tag() : Tag{"token", frame, token->state};
    };
    const Token* last = trace.best(std::max(0, trace.frames() - 2));
    TrellisTrack track{
        .rows = run.rows(),
        .node =
            [&run, progress, tagAt](int frame, int row) {
                const Token* token = frame <= progress.frame ? run.tokenAt(frame, row) : nullptr;
                if (token == nullptr)
                    return TrellisNode{TrellisNode::Kind::unreachable};
                const bool isDead = token->pruned && (frame < progress.frame || progress.isPruned);
                return TrellisNode{isDead ? TrellisNode::Kind::deadEnd : TrellisNode::Kind::open,
                                   fixed(token->logScore, 0).in(isDead ? Ink::muted : Ink::text), tagAt(frame, row)};
            },
        .edgesInto = [&run, progress](int frame, int row) { return edgesInto(run, progress, frame, row); },
        .heat =
            [&run, progress](int frame, std::span<double> heat) {
                fillHeat(run, frame <= progress.frame ? run.study().trace->best(frame) : nullptr, frame, heat);
            },
        .tagAt = tagAt,
        .widestLabel = fixed(-std::max(100.0, last == nullptr ? 0 : 2 * std::abs(last->logScore)), 0)};
    if (progress.focus != nullptr && run.rowOf(progress.focus->state) >= 0)
        track.focus = {progress.focusFrame, run.rowOf(progress.focus->state)};
    TimeFigure figure{frames.frames()};
    if (!run.setup().train && frames.dimension() == 1) {
        SignalTrack signal = signalTrack(frames, 0, 0);
        signal.hasStems = false;
        figure.tracks.emplace_back(std::move(signal));
    }
    figure.tracks.emplace_back(std::move(track));
    return figure;
}

/// From the word at this place on.
SegmentTrack wordTrack(const DecodeRun& run, int first) {
    SegmentTrack track{"heard"};
    const std::vector<Decoded::Word>& words = run.study().decoded.words;
    for (int k = sizeOf(words) - 1; k >= first; --k) {
        const bool isRest = run.study().network().isRest(words[k].copy);
        track.segments.push_back(
            {words[k].firstFrame, words[k].frames,
             isRest ? Text()
                    : Text(run.study().network().modelOf(words[k].copy).name).bold() +
                          (run.setup().train ? Text() : "  " + fromLog(words[k].logLanguage).in(Ink::rival)),
             isRest ? Ink::muted : Ink::best});
    }
    return track;
}

Figure tokenTable(const DecodeRun& run, int frame, bool isPruned) {
    constexpr int mostListed = 40;
    const Trace& trace = *run.study().trace;
    std::vector<Token> tokens = trace.tokens(frame);
    std::ranges::sort(tokens, std::greater(), &Token::logScore);
    TableFigure table{{"token", "after", "score"}, std::vector<TableFigure::Row>(tokens.size()), 2};
    for (int k = 0; k < std::min(mostListed, sizeOf(tokens)); ++k) {
        Sentence history = trace.historyOf(frame, tokens[k].state);
        if (!run.study().network().isRest(run.study().network().states[tokens[k].state].copy))
            history.pop_back();
        const Ink ink = isPruned && tokens[k].pruned ? Ink::warning : Ink::text;
        const Text before = history.empty() ? ""
                            : history.size() == 1
                                ? history.back()
                                : (history.size() > 2 ? "… " : "") + history[history.size() - 2] + " " + history.back();
        table.rows[k] = {{Text((ink == Ink::warning ? "× " : "") + run.nameOf(tokens[k].state)).in(ink), quiet(before),
                          fixed(tokens[k].logScore, 1).in(ink)},
                         {"token", frame, tokens[k].state}};
    }
    return {std::move(table), 0.36, {}, "tokens"};
}

Working tokenWorking(const DecodeRun& run, int frame, const Token& token) {
    const auto ways = run.study().trace->waysInto(frame, token.state);
    const Trace::Way& way = ways.front();
    const LanguageWeights& weights = run.study().search.weights;
    Text sum = logNumber(way.logScore) + term(way.logArc, Ink::transition);
    if (way.entersWord)
        sum += (" + " + number(weights.scale) + " × ln " + fromLog(way.logLanguage)).in(Ink::rival) +
               (weights.penalty != 0 ? term(weights.penalty, Ink::rival) : Text());
    const std::string merged =
        ways.size() > 1 ? fmt::format(" It beat {} that arrived with it.",
                                      ways.size() == 2 ? "one other" : fmt::format("{} others", ways.size() - 1))
                        : "";
    return {equation(italic("s") + sub(std::to_string(frame + 1)) + "(" + run.nameOf(token.state) + ") = " + sum +
                         term(token.logScore - way.logTotal, Ink::output),
                     logNumber(token.logScore).bold()),
            (frame == 0 ? "A new token" : "A copy of the token in " + run.nameOf(way.from)) + ": its score, the " +
                Text("arc").in(Ink::transition) +
                (way.entersWord ? ", the " + Text("grammar's term").in(Ink::rival) + " for entering a word," : Text()) +
                " and the " + Text("output").in(Ink::output) + "." + merged};
}

Working pruningWorking(const DecodeRun& run, int frame) {
    const Trace& trace = *run.study().trace;
    const Pruning& pruning = run.study().search.pruning;
    const auto dead = std::ranges::count_if(trace.tokens(frame), &Token::pruned);
    const Text count = Text(outOf(static_cast<int>(dead), sizeOf(trace.tokens(frame)))).bold();
    const std::string loss =
        trace.frameThatLost(*run.study().unpruned) == frame ? " The path that would have won is among them." : "";
    if (pruning.kind == Pruning::Kind::threshold)
        return {equation("the least kept = " + logNumber(trace.best(frame)->logScore) + " − " + number(pruning.width),
                         logNumber(trace.best(frame)->logScore - pruning.width).bold()) +
                    ";  " + count + " die",
                "A token this far behind the best seldom catches up." + loss};
    return {"tokens that die = " + count.asResult(),
            (pruning.kind == Pruning::Kind::count
                 ? "Only the best few go on, so the work is the same at every frame."
                 : "The survivors are drawn by their probability, so a poor start has a small chance too.") +
                loss};
}

/// Puts a clicked token in focus, if it is there.
void select(const DecodeRun& run, const Tag& selection, Progress& progress) {
    if (selection.kind == "token" && selection.a >= 0 && selection.a <= progress.frame &&
        run.study().trace->at(selection.a, selection.b) != nullptr) {
        progress.focus = run.study().trace->at(selection.a, selection.b);
        progress.focusFrame = selection.a;
    }
}

/// The numbers that it takes to pass the tokens by hand.
Figure givensOf(const DecodeRun& run) {
    const Network& network = run.study().network();
    const Matrix logs = logsSideBySide(run.study().shown->scores, 0, run.utterance().frames->frames());
    TableFigure states{{"state", "stay", "leave"}};
    for (int t = 0; t < logs.rows(); ++t)
        states.header.push_back(italic("b") + " at " + italic("t") + fmt::format(" = {}", t + 1));
    for (int k = 0; k < sizeOf(network.models); ++k) {
        const WordModel& model = network.models[k];
        for (int state = 0; state < model.graph.states(); ++state) {
            const double stay = run.study().listener().models()[k]->transitions(state, state);
            states.rows.push_back({{Text(fmt::format("{} {}", model.name, state + 1)).bold(),
                                    number(stay).in(Ink::transition), number(1 - stay).in(Ink::transition)}});
            for (int t = 0; t < logs.rows(); ++t)
                states.rows.back().cells.push_back(fromLog(logs(t, model.densities[state])).in(Ink::output));
        }
    }
    const Matrix& pairs = run.study().bench->pairs;
    TableFigure grammar{{"after"}};
    for (int from = 0; from < pairs.rows(); ++from) {
        grammar.header.emplace_back(from < sizeOf(run.words()) ? run.words()[from] : "end");
        grammar.rows.push_back({{Text(from == 0 ? "start" : run.words()[from - 1]).bold()}});
        for (const double weight : pairs.row(from))
            grammar.rows.back().cells.push_back(
                number(weight == 0 ? 0 : weight / pairs.row(from).sum()).in(Ink::rival));
    }
    return beside({{std::move(states), 1.7}, pairs.size() > 0 ? Figure{std::move(grammar)} : Figure()}, 0.75);
}

} // namespace

Text totalsText(const DecodeRun& run) {
    const Decoded& decoded = run.study().decoded;
    const LanguageWeights& weights = run.study().search.weights;
    const int words = sizeOf(run.heard());
    return equation("frames " +
                        logNumber(decoded.logScore - weights.scale * decoded.logLanguage - words * weights.penalty)
                            .in(Ink::output) +
                        " + language " +
                        (number(weights.scale) + " × (" + logNumber(decoded.logLanguage) + ")").in(Ink::rival) +
                        fmt::format(" + penalty {} × ", words) +
                        (weights.penalty < 0 ? "(" + number(weights.penalty) + ")" : number(weights.penalty)),
                    logNumber(decoded.logScore).bold());
}

Frame tokensPage(const DecodeRun& run, const View& view) {
    const int t = view.cursor.column;
    const Token* best = run.study().trace->best(t);
    Progress progress{view.blank ? t - 1 : t, view.cursor.row > 0, view.cursor.row > 0 || view.blank ? nullptr : best,
                      t, true};
    select(run, view.selection, progress);
    TimeFigure trellis = trellisOf(run, progress);
    trellis.currentFrame = t;
    Frame frame{.title = view.cursor.row > 0 ? "Prune the tokens" : "Copy the tokens on, and merge them",
                .result = counted(sizeOf(run.study().trace->tokens(t)), "token"),
                .figure = beside(
                    {{std::move(trellis)}, view.blank ? Figure{Text(), 0.36} : tokenTable(run, t, progress.isPruned)})};
    setWorking(frame, progress.focus != nullptr ? tokenWorking(run, progress.focusFrame, *progress.focus)
                      : best == nullptr         ? Working{"No token is left", run.diagnosis()}
                      : view.cursor.row > 0     ? pruningWorking(run, t)
                                                : tokenWorking(run, t, *best));
    frame.focus = Point{t + 0.5, (best == nullptr ? 0 : std::max(0, run.rowOf(best->state))) + 0.5};
    return frame;
}

Frame backtracePage(const DecodeRun& run, const View& view) {
    const std::vector<Decoded::Word>& words = run.study().decoded.words;
    const int place = sizeOf(words) - 1 - view.cursor.column;
    const Decoded::Word& word = words[place];
    TimeFigure trellis = trellisOf(run, {run.study().trace->frames() - 1});
    std::get<TrellisTrack>(trellis.tracks.back()).routes = {{run.route(false), Ink::best, word.firstFrame}};
    trellis.tracks.emplace_back(wordTrack(run, place));
    return {.title = "Follow the word links back",
            .figure = {std::move(trellis)},
            .formula = Text(run.study().network().modelOf(word.copy).name).bold() +
                       fmt::format(" ended at frame {} with ", word.firstFrame + word.frames) +
                       logNumber(word.logScore) +
                       "; its first frame = " + Text(std::to_string(word.firstFrame + 1)).bold().asResult(),
            .sentence = "A token that leaves a word notes the word, the frame and the link before. The winner's links "
                        "are all that need be kept."};
}

Frame resultPage(const DecodeRun& run, const View& view) {
    constexpr int mostGiven = 6;
    const Study& study = run.study();
    const int frames = run.utterance().frames->frames();
    Progress progress{view.blank || !study.trace ? -1 : study.trace->frames() - 1};
    TimeFigure trellis{frames};
    if (study.trace) {
        select(run, view.selection, progress);
        trellis = trellisOf(run, progress);
        if (!view.blank)
            std::get<TrellisTrack>(trellis.tracks.back()).routes = {{run.route(false)}, {run.route(true), Ink::rival}};
    }
    if (!view.blank || !study.trace)
        trellis.tracks.emplace_back(wordTrack(run, view.blank ? sizeOf(study.decoded.words) : 0));
    Frame frame{.title = run.setup().train ? "What is said in " + run.utterance().name + "?" : "Which phrase is it?",
                .result = sentenceText(run.heard()),
                .figure = {std::move(trellis)}};
    if (view.blank && study.trace && frames <= mostGiven && sizeOf(run.rows()) <= mostGiven)
        frame.figure = above({frame.figure, givensOf(run)});
    if (view.blank)
        setWorking(frame,
                   {"the winning token's score = ?",
                    "The grammar's term counts once, as a word is entered, and once more at the sentence's end."});
    else
        setWorking(frame, progress.focus != nullptr
                              ? tokenWorking(run, progress.focusFrame, *progress.focus)
                              : Working{study.decoded.words.empty() ? Text("Nothing was heard").in(Ink::warning).bold()
                                                                    : totalsText(run),
                                        run.diagnosis()});
    return frame;
}

} // namespace trellis::decode_lab
