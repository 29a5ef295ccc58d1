#include "ui/labs/ngram/run.h"

#include "ui/lesson/parts/layout.h"
#include "ui/lesson/parts/word_figure.h"
#include "ui/lesson/working.h"

#include <numbers>
#include <numeric>

namespace trellis::ngram_lab {
namespace {

constexpr std::array gramNames{"Unigrams", "Bigrams", "Trigrams"};

} // namespace

std::string NgramRun::wordsOf(int gram) const {
    std::string text;
    for (const int word : model().wordsOf(gram))
        text += (text.empty() ? "" : " ") + model().words()[word];
    return text;
}

Text NgramRun::conditional(int history, const std::string& word) const {
    return italic("P") + "(" + word + (history > 0 ? " | " + wordsOf(history) : "") + ")";
}

Text NgramRun::factorText(const SentenceScore::Term& term) const {
    if (!term.factor)
        return inQuotes(term.word) + " is not in the model";
    Text names = conditional(term.history, term.word);
    if (term.factor->passedOver.empty())
        return equation(names, fromLog(term.factor->logProbability).bold());
    const NgramModel::Gram& used = model().grams()[term.factor->gram];
    Text numbers;
    names += " = ";
    for (const int history : term.factor->passedOver) {
        names += Text("β(" + wordsOf(history) + ") ").in(Ink::transition);
        numbers += fromLog(model().grams()[history].logBackoff).in(Ink::transition) + " × ";
    }
    return equation(names + conditional(used.history, term.word) + " = " + numbers + fromLog(used.logProbability),
                    fromLog(term.factor->logProbability).bold());
}

/// The sentences that hold the gram's history, with it and the gram marked. With no gram, the first few.
Figure NgramRun::corpusFigure(int gram) const {
    constexpr int mostShown = 12;
    constexpr int mostSearched = 20'000;
    constexpr int around = 3;
    Sentence wanted;
    for (const int word : model().wordsOf(gram))
        wanted.push_back(model().words()[word]);
    const auto history = std::span(wanted).first(wanted.size() > 1 ? wanted.size() - 1 : wanted.size());
    TableFigure table;
    for (int k = 0; k < std::min(mostSearched, sizeOf(learned_->corpus)) && sizeOf(table.rows) < mostShown; ++k) {
        Sentence words{sentenceStart};
        std::ranges::copy(learned_->corpus[k], std::back_inserter(words));
        words.emplace_back(sentenceEnd);
        const int at = gram == 0 ? 0 : static_cast<int>(std::ranges::search(words, history).begin() - words.begin());
        if (at == sizeOf(words))
            continue;
        const int last = at + sizeOf(wanted) - 1;
        std::vector<Text> parts;
        for (int place = std::max(0, at - around + 1);
             place < (gram == 0 ? sizeOf(words) : std::min(sizeOf(words), last + around)); ++place)
            parts.push_back(place == last && words[place] == wanted.back() ? marked(words[place])
                            : place >= at && place < last ? Text(words[place]).in(Ink::transition).bold()
                            : gram == 0                   ? Text(words[place])
                                                          : quiet(words[place]));
        table.rows.push_back({{joined(parts, " ")}});
    }
    return {std::move(table), 1, quiet("in the text"), "text"};
}

Frame NgramRun::countPage(const View& view) const {
    const int order = view.cursor.part;
    const std::vector<int>& listed = learned_->listed[order - 1];
    const bool isCounted = !learned_->corpus.empty();
    const auto& grams = model().grams();
    TableFigure table{isCounted ? std::vector<Text>{"", "count", "of", "unsmoothed", "in use"}
                                : std::vector<Text>{"", "probability", "back-off weight β"},
                      {},
                      1,
                      view.cursor.column};
    for (int k = 0; k < sizeOf(listed); ++k) {
        const NgramModel::Gram& gram = grams[listed[k]];
        const bool isShown = !isCounted || (k <= view.cursor.column && !view.blank);
        const Text name =
            (order > 1 ? Text(wordsOf(gram.history) + " ").in(Ink::transition) : Text()) + model().words()[gram.word];
        table.rows.push_back(
            {isCounted ? std::vector{name, Text(grouped(gram.count)), Text(grouped(grams[gram.history].followed)),
                                     isShown ? number(1.0 * gram.count / grams[gram.history].followed) : Text(),
                                     isShown ? fromLog(gram.logProbability) : Text()}
                       : std::vector{name, fromLog(gram.logProbability),
                                     gram.logBackoff == 0 ? Text() : fromLog(gram.logBackoff)},
             {"gram", order, k},
             isShown ? std::exp(gram.logProbability) : 0,
             Ink::output});
    }
    const int index = listed[view.cursor.column];
    const NgramModel::Gram& gram = grams[index];
    const Text name = conditional(gram.history, model().words()[gram.word]);
    Frame frame{.title = order <= sizeOf(gramNames) ? gramNames.at(order - 1) : fmt::format("{}-grams", order),
                .figure = {std::move(table), 1.35},
                .offers = {{"Save as ARPA", {"save"}}}};
    if (!isCounted) {
        setWorking(frame,
                   {equation(name + " = 10" + super(fixed(gram.logProbability / std::numbers::ln10, 3).plain()),
                             fromLog(gram.logProbability).bold()),
                    "An ARPA file holds logs to base 10. Multiply them by ln 10 before adding them to natural logs."});
        return frame;
    }
    frame.figure = beside({frame.figure, corpusFigure(index)});
    const SmoothingTerms terms = termsOf(grams[gram.history], setup_.smoothing);
    const Text lower = order == 1 ? Text(fmt::format("1/{}", model().words().size() - 1))
                                  : fromLog(grams[model().shorter(index)].logProbability);
    const Text own =
        (terms.discount > 0 && gram.count > 0 ? "(" + grouped(gram.count) + " − " + number(terms.discount) + ")"
                                              : Text(grouped(gram.count))) +
        " / " + grouped(std::llround(terms.total));
    const std::string kinds = counted(grams[gram.history].successors, "different word");
    setWorking(
        frame,
        {equation(name + " = " + own +
                      (terms.weight > 0 ? " + " + number(terms.weight).in(Ink::transition) + " × " + lower : Text()),
                  fromLog(gram.logProbability).bold()),
         setup_.smoothing == Smoothing::none
             ? "Its count, over that of all that follow the same history. Whatever the text lacks gets nothing."
             : (setup_.smoothing == Smoothing::wittenBell ? kinds + " came here, and each adds one to the total."
                                                          : "Each of the " + kinds + " here gives up 0.75.") +
                   " That share, β, is spread as " +
                   (order == 1 ? "an even chance." : "the shorter history spreads it.")});
    return frame;
}

TableFigure NgramRun::factorTable(const View& view, int shown) const {
    const SentenceScore& score = scores_[view.cursor.part];
    TableFigure table{{"word", "after", "found as", italic("P"), "ln " + italic("P") + " so far"}, {}, 3, shown};
    double sum = 0;
    for (int k = 0; k < sizeOf(score.terms); ++k) {
        const SentenceScore::Term& term = score.terms[k];
        // Words of the history that the model has never seen before the rest are grey.
        Text unseen;
        for (int back = std::min(model().order() - 1, k); back > model().grams()[term.history].order; --back)
            unseen += quiet(score.terms[k - back].word + " ");
        std::vector cells{Text(term.word).bold(), unseen + Text(wordsOf(term.history)).in(Ink::transition)};
        if (k <= shown && !view.blank && term.factor) {
            sum += term.factor->logProbability;
            cells.insert(cells.end(), {Text(term.factor->logProbability == logZero
                                                ? "never"
                                                : fmt::format("{}-gram", model().grams()[term.factor->gram].order))
                                           .in(term.factor->passedOver.empty() ? Ink::text : Ink::warning),
                                       fromLog(term.factor->logProbability), logNumber(sum)});
        } else if (k <= shown && !view.blank) {
            cells.push_back(quiet("skipped"));
        }
        table.rows.push_back({std::move(cells), {"factor", view.cursor.part, k}});
    }
    return table;
}

Frame NgramRun::scorePage(const View& view) const {
    const SentenceScore& score = scores_[view.cursor.part];
    const bool isProduct = view.cursor.phase == "product";
    const int shown = isProduct ? sizeOf(score.terms) - 1 : view.cursor.column;
    const SentenceScore::Term& term = score.terms[shown];
    const bool isLast = shown + 1 == sizeOf(score.terms);
    Frame frame{.title = "How likely is this sentence?",
                .result = isProduct ? equation(italic("P"), fromLog(score.logProbability)) : Text(),
                .figure = large(factorTable(view, shown), 1.3)};
    if (view.blank && !learned_->corpus.empty())
        frame.figure = beside({corpusFigure(0), frame.figure});
    if (isProduct && !view.blank) {
        std::vector<Text> factors;
        for (const SentenceScore::Term& each : score.terms)
            if (each.factor)
                factors.push_back(fromLog(each.factor->logProbability));
        setWorking(frame, {equation(italic("P") + " = " +
                                        (factors.size() > 10 ? Text("their product") : joined(factors, " × ")),
                                    fromLog(score.logProbability).bold()),
                           "The chain rule, with each word's history cut to what the model's order allows."});
        return frame;
    }
    setWorking(
        frame,
        {view.blank ? italic("P") + "(" + sentenceText(sentences_[view.cursor.part]) + ") = ?" : factorText(term),
         view.blank     ? "Multiply each word's probability, given those before it."
         : !term.factor ? "It is skipped, and the history starts afresh after it."
         : term.factor->logProbability == logZero
             ? "The text never has this, so without smoothing one factor makes the whole sentence impossible."
         : !term.factor->passedOver.empty()
             ? "The model has never seen the word after this history, so it backs off to a shorter one, at a price β."
         : isLast
             ? "Stopping is a choice too: without this factor the probabilities of all sentences would not sum to 1."
             : "The model lists the word after this history, so its probability is looked up."});
    return frame;
}

Frame NgramRun::perplexityPage(const View& view) const {
    const auto perplexity = [&](double value) {
        return view.blank ? Text() : std::isinf(value) ? Text("∞") : number(value);
    };
    TableFigure sentences{.header = {"sentence", "ln " + italic("P"), "perplexity"}, .large = true};
    double sum = 0;
    int words = 0;
    for (int k = 0; k < sizeOf(scores_); ++k) {
        sum += scores_[k].logProbability;
        words += scores_[k].counted;
        sentences.rows.push_back({{sentenceText(sentences_[k]), logNumber(scores_[k].logProbability),
                                   perplexity(perplexityOf({&scores_[k], 1}))},
                                  {"factor", k, 0}});
    }
    TableFigure others{.header = {"order"}, .large = true};
    others.header.insert(others.header.end(), smoothingNames.begin(), smoothingNames.end());
    for (int order = 1; order <= perplexities_.rows(); ++order) {
        others.rows.push_back({{std::to_string(order)}});
        for (int kind = 0; kind < perplexities_.cols(); ++kind)
            others.rows.back().cells.push_back(
                marked(perplexity(perplexities_(order - 1, kind)),
                       order == model().order() && kind == static_cast<int>(setup_.smoothing))
                    .tagged({"use", order, kind}));
    }
    return {.title = "How surprised is the model?",
            .result = "perplexity " + perplexity(perplexityOf(scores_)),
            .figure =
                others.rows.empty()
                    ? Figure{std::move(sentences)}
                    : above({{std::move(sentences)},
                             {std::move(others), 1.1, quiet("the perplexity of all of them under other models")}}),
            .formula = equation("perplexity = exp(" + logNumber(-sum) + fmt::format(" / {} words)", words),
                                (std::isinf(sum) ? Text("∞") : number(perplexityOf(scores_))).bold()),
            .sentence = "It is as if each word were chosen among so many equally likely ones. Lower is better, on "
                        "sentences that were not counted."};
}

Frame NgramRun::generatePage(const View& view) const {
    constexpr int mostChoices = 10;
    const int step = view.cursor.column;
    Frame frame{.title = "What would the model say?", .offers = {{"Again", {"again"}}}};
    if (step == sizeOf(firstGenerated_.terms)) {
        TableFigure table;
        for (Sentence sentence : generated_) {
            constexpr std::size_t mostWords = 9;
            if (sentence.size() > mostWords) {
                sentence.resize(mostWords);
                sentence.back() = "…";
            }
            table.rows.push_back({{sentenceText(sentence)}});
        }
        frame.figure = large(std::move(table));
        setWorking(frame, {counted(sizeOf(generated_), "sentence") + ", drawn in the same way",
                           "Each is plausible over a few words, and knows nothing of how it began."});
        return frame;
    }
    const SentenceScore::Term& term = firstGenerated_.terms[step];
    std::vector<std::pair<double, int>> choices;
    for (int word = 0; word < sizeOf(model().words()); ++word)
        if (const double log = model().factor(term.history, word).logProbability;
            log > logZero && model().words()[word] != unknownWord && model().words()[word] != sentenceStart)
            choices.emplace_back(-log, word);
    std::ranges::sort(choices);
    TableFigure table{.header = {"next", italic("P")}, .large = true};
    for (const auto& [cost, word] : choices)
        if (const bool isDrawn = model().words()[word] == term.word && !view.blank;
            sizeOf(table.rows) < mostChoices || isDrawn)
            table.rows.push_back({{marked(model().words()[word], isDrawn), fromLog(-cost)},
                                  {},
                                  std::exp(choices.front().first - cost),
                                  isDrawn ? Ink::best : Ink::output});
    const Sentence before(generated_.front().begin(), generated_.front().begin() + step);
    frame.figure = beside(
        {{(before.empty() ? Text() : sentenceText(before) + " ") + (view.blank ? Text("…") : marked(term.word)), 1.4},
         {std::move(table)}});
    setWorking(frame,
               {factorText(term),
                "The next word is drawn by its probability after the last few. Drawing </s> ends the sentence."});
    return frame;
}

Frame NgramRun::homophonePage(const View& view) const {
    double total = logZero;
    for (const Spelling& spelling : spellings_)
        total = logAdd(total, spelling.logProbability);
    const auto shareOf = [&](const Spelling& spelling) {
        return total == logZero ? 0 : std::exp(spelling.logProbability - total);
    };
    TableFigure table{{"spelling", "ln " + italic("P"), "share"}};
    for (const Spelling& spelling : spellings_) {
        std::vector<Text> words;
        words.reserve(spelling.words.size());
        for (int k = 0; k < sizeOf(spelling.words); ++k)
            words.push_back(Text(spelling.words[k]).bold(std::ranges::any_of(spellings_, [&](const Spelling& other) {
                return other.words[k] != spelling.words[k];
            })));
        table.rows.push_back(view.blank ? TableFigure::Row{{joined(words, " ")}}
                                        : TableFigure::Row{{joined(words, " "), logNumber(spelling.logProbability),
                                                            total == logZero ? Text() : percent(shareOf(spelling))},
                                                           {},
                                                           shareOf(spelling),
                                                           Ink::best});
    }
    if (view.blank)
        std::ranges::sort(table.rows, {}, [](const TableFigure::Row& row) { return row.cells.front().plain(); });
    if (total == logZero)
        return {.title = "Which spelling was meant?",
                .figure = large(std::move(table)),
                .formula = fmt::format("all {} spellings are impossible", spellings_.size()),
                .sentence = "Each holds something that the text lacks. Without smoothing the model cannot choose."};
    return {.title = "Which spelling was meant?",
            .figure = large(std::move(table)),
            .formula = equation(fmt::format("the likeliest's share of {} spellings", spellings_.size()),
                                percent(shareOf(spellings_.front())).bold()),
            .sentence = "They all sound alike, so the sounds give each the same score. Only the language model can "
                        "choose, and a unigram cannot."};
}

Frame NgramRun::page(const View& view) const {
    const std::string& phase = view.cursor.phase;
    return phase == "count"                         ? countPage(view)
           : phase == "score" || phase == "product" ? scorePage(view)
           : phase == "perplexity"                  ? perplexityPage(view)
           : phase == "generate"                    ? generatePage(view)
                                                    : homophonePage(view);
}

} // namespace trellis::ngram_lab
