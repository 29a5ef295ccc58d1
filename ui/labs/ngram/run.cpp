#include "ui/labs/ngram/run.h"

#include "core/check/language_answers.h"
#include "core/formats/files.h"
#include "core/formats/language_file.h"
#include "core/limits.h"
#include "core/parallel.h"
#include "ui/lesson/checker.h"
#include "ui/lesson/parts/recordings.h"
#include "ui/lesson/stopwatch.h"

#include <fmt/ranges.h>
#include <set>

namespace trellis::ngram_lab {
namespace {

constexpr int mostListed = 300;
constexpr int mostStepped = 50;
constexpr int generatedSentences = 8;

std::vector<int> listedGrams(const NgramModel& model, int order) {
    const auto& grams = model.grams();
    std::vector<int> list;
    for (int k = 0; k < sizeOf(grams); ++k)
        if (grams[k].order == order && model.words()[grams[k].word] != sentenceStart)
            list.push_back(k);
    const auto commonness = [&](int k) { return std::tuple{grams[k].count, grams[k].logProbability, -k}; };
    const auto kept = list.begin() + std::min(mostListed, sizeOf(list));
    std::ranges::partial_sort(list, kept, std::greater(), commonness);
    list.erase(kept, list.end());
    std::ranges::stable_sort(list, std::greater(), [&](int k) { return commonness(grams[k].history); });
    return list;
}

/// A line of the model's own words stands as it is, since a model may count marks as words. Any other is prose.
std::vector<Sentence> sentencesFor(const NgramModel& model, std::string_view text) {
    std::vector<Sentence> sentences;
    static_cast<void>(forEachLine(text, [&](const std::vector<std::string_view>& words) {
        Sentence own(words.begin(), words.end());
        if (std::ranges::all_of(own, [&](const std::string& word) {
                return model.wordNamed(word) >= 0 && word != sentenceStart && word != sentenceEnd;
            }))
            sentences.push_back(std::move(own));
        else
            std::ranges::move(sentencesIn(fmt::format("{}", fmt::join(words, " "))), std::back_inserter(sentences));
        return Status();
    }));
    return sentences;
}

std::vector<SentenceScore> scoresOf(const NgramModel& model, const std::vector<Sentence>& sentences) {
    const WordFinder finder(model);
    std::vector<SentenceScore> scores(sentences.size());
    std::ranges::transform(sentences, scores.begin(),
                           [&](const Sentence& sentence) { return scoreSentence(model, finder, sentence); });
    return scores;
}

std::optional<Result<Opened>> openText(const std::vector<std::string>& paths, const Setup* current) {
    const auto* open = dynamic_cast<const NgramSetup*>(current);
    const std::string& path = paths.front();
    if (paths.size() > 1 || !isFile(path) ||
        !(isLanguageModelPath(path) || (endingOf(path) == "txt" && (open != nullptr || isProse(path)))))
        return std::nullopt;
    return readPassage(path).map([&](const PassageRef& text) {
        auto setup = std::make_shared<NgramSetup>();
        setup->text = text;
        return Opened{setup,
                      false,
                      "Type sentences of your own under Editors, and see them scored factor by factor.",
                      {{"count", 2}}};
    });
}

} // namespace

const Lab& NgramSetup::lab() const {
    return ngram_lab::lab();
}

std::vector<Field> NgramSetup::fields() {
    const bool isCounted = !isArpa(textOf(text));
    return {
        Field{.key = "text",
              .option = "text",
              .label = "Text",
              .help = "Sentences to count, or an ARPA model.",
              .lines = 7,
              .ifNone = "Paste sentences, or an ARPA model"}
            .bound(text),
        Field{.key = "order",
              .option = "order",
              .label = "Order",
              .help = "1 for unigrams, 2 for bigrams. The default is 3.",
              .numbers = {.low = 1, .high = limits::ngramOrder, .whole = true, .ifNone = "3"},
              .applies = isCounted}
            .bound(order),
        Field{.key = "smoothing",
              .option = "smoothing",
              .label = "Smoothing",
              .help = "How much is left for what the text lacks.",
              .alternatives = {{"witten-bell", "Witten-Bell"}, {"discount", "A discount of 0.75"}, {"none", "None"}},
              .applies = isCounted}
            .bound(smoothing),
        Field{.key = "sentences",
              .option = "sentences",
              .label = "Sentences to score",
              .help = "For their probabilities and perplexity. By default, one that the model generates.",
              .optional = true,
              .lines = 3,
              .ifNone = "One that the model generates"}
            .bound(sentences),
        Field{.key = "homophones",
              .option = "homophones",
              .label = "Words that sound alike",
              .help = "A group a line.",
              .optional = true,
              .lines = 2,
              .ifNone = "write right Wright"}
            .bound(homophones),
        seedField(seed)};
}

RunRef NgramSetup::solve(const RunRef& previous, const Job& job) const {
    return std::make_shared<NgramRun>(*this, dynamic_cast<const NgramRun*>(previous.get()), job);
}

Status NgramRun::learn(const NgramRun* previous) {
    if (previous != nullptr && previous->learned_ && previous->setup_.text == setup_.text &&
        previous->setup_.order == setup_.order && previous->setup_.smoothing == setup_.smoothing) {
        learned_ = previous->learned_;
        return {};
    }
    Learned learned;
    const std::string_view text = textOf(setup_.text);
    if (isArpa(text)) {
        TRELLIS_CHECK(within(setup_.text->source, parseArpa(text)).map([&](NgramModel read) {
            learned.model = std::move(read);
        }));
    } else {
        const int order = wholeOr(setup_.order, 3);
        if (const double limit = limits::proseBytes * 3.0 / std::max(3, order);
            static_cast<double>(text.size()) > limit)
            return fail("", "the text is past the limit of {:.2g} MB for order {}", limit / 1e6, order);
        learned.corpus = sentencesIn(text);
        if (learned.corpus.empty())
            return fail("", "the text has no words");
        learned.model = estimateNgrams(learned.corpus, order, setup_.smoothing);
    }
    for (int order = 1; order <= learned.model.order(); ++order)
        learned.listed.push_back(listedGrams(learned.model, order));
    learned_ = std::make_shared<const Learned>(std::move(learned));
    return {};
}

void NgramRun::spellOut(const WordFinder& finder) {
    constexpr int mostKept = 200;
    const std::vector<Sentence> groups = sentencesIn(textOf(setup_.homophones));
    const auto groupOf = [&](const std::string& word) {
        return std::ranges::find_if(
            groups, [&](const Sentence& group) { return std::ranges::count(group, upperCase(word)) > 0; });
    };
    const auto sentence = std::ranges::find_if(sentences_, [&](const Sentence& words) {
        return std::ranges::any_of(words, [&](const std::string& word) { return groupOf(word) != groups.end(); });
    });
    if (sentence == sentences_.end())
        return;
    spellings_ = {{*sentence}};
    for (int k = 0; k < sizeOf(*sentence); ++k) {
        const auto group = groupOf((*sentence)[k]);
        if (group == groups.end())
            continue;
        std::vector<Spelling> longer;
        for (const Spelling& spelling : spellings_) {
            for (const std::string& word : std::set(group->begin(), group->end())) {
                Spelling& next = longer.emplace_back(spelling);
                next.words[k] = word;
                // A word that the model lacks is skipped in a score, and must not win by that.
                next.logProbability = std::ranges::any_of(next.words,
                                                          [&](const std::string& each) {
                                                              return finder(each) < 0 && groupOf(each) != groups.end();
                                                          })
                                          ? logZero
                                          : scoreSentence(model(), finder, next.words).logProbability;
            }
        }
        std::ranges::stable_sort(longer, std::greater(), &Spelling::logProbability);
        longer.resize(std::min(mostKept, sizeOf(longer)));
        spellings_ = std::move(longer);
    }
}

void NgramRun::compare(const Job& job) {
    constexpr int mostCompared = 2'000'000;
    if (learned_->corpus.empty() || job.answerOnly || sizeOf(textOf(setup_.text)) > mostCompared)
        return;
    perplexities_.resize(ordersCompared, sizeOf(smoothingNames));
    parallelFor(perplexities_.size(), job.threads, [&](int k) {
        const auto [order, smoothing] = std::div(k, sizeOf(smoothingNames));
        perplexities_(order, smoothing) =
            job.proceed(1.0 * k / perplexities_.size())
                ? perplexityOf(scoresOf(estimateNgrams(learned_->corpus, order + 1, static_cast<Smoothing>(smoothing)),
                                        sentences_))
                : 0;
    });
}

NgramRun::NgramRun(NgramSetup setup, const NgramRun* previous, const Job& job) : setup_(std::move(setup)) {
    constexpr int mostGeneratedWords = 14;
    const Stopwatch stopwatch;
    if (const Status learnt = learn(previous); !learnt) {
        refuse(learnt.error(), setup_);
        return;
    }
    Random random(seedOf(setup_.seed));
    for (int k = 0; k < generatedSentences; ++k)
        generated_.push_back(sampleSentence(model(), random, mostGeneratedWords));
    sentences_ = sentencesFor(model(), textOf(setup_.sentences));
    if (sentences_.empty())
        sentences_ = {generated_.back()};
    scores_ = scoresOf(model(), sentences_);
    const WordFinder finder(model());
    firstGenerated_ = scoreSentence(model(), finder, generated_.front());
    spellOut(finder);
    seconds_ = stopwatch.seconds();
    compare(job);

    for (int order = 1; order <= model().order(); ++order)
        addPhase({"count", order, "Counts", fmt::format("{}-grams", order), sizeOf(learned_->listed[order - 1])});
    for (int k = 0; k < std::min(mostStepped, sizeOf(scores_)); ++k) {
        addPhase({"score", k, "Sentences", fmt::format("Sentence {}", k + 1), sizeOf(scores_[k].terms)});
        addPhase({"product", k, "Sentences", "Its product"});
        markSolved();
    }
    addPhase({"perplexity", 0, "Sentences", "Perplexity"});
    markSolved();
    addPhase({"generate", 0, "Generate", "Word by word", sizeOf(firstGenerated_.terms) + 1});
    addPhase({"homophones", 0, "Homophones", "Which spelling?", spellings_.empty() ? 0 : 1});
}

Affordance NgramRun::afford(const View& /*view*/, const Tag& tag) const {
    return {.tip = tag.kind == "use"                            ? "Use this order and smoothing."
                   : tag.kind == "gram" || tag.kind == "factor" ? "See where it comes from."
                                                                : ""};
}

Result<Change> NgramRun::change(const View& /*view*/, const Gesture& gesture) const {
    const Tag& tag = gesture.tag;
    if (tag.kind == "gram" || tag.kind == "factor")
        return Change{.cursor = Cursor{tag.kind == "gram" ? "count" : "score", tag.a, tag.b}};
    if (tag.kind == "save")
        return Change{.errand = TextToSave{"language model", "arpa", learnedText()}};
    if (tag.kind == "again")
        return Change{withValue(setup_, "seed", Numbers{numberOr(setup_.seed, 1) + 1}), "generate again"};
    return tag.kind == "use"
               ? Change{withValue(*withValue(setup_, "order", Numbers{1.0 * tag.a}), "smoothing", Choice{tag.b}),
                        "change the model"}
               : Change();
}

std::vector<Text> NgramRun::conventions(const View& /*view*/) const {
    return {fmt::format("order {}", model().order()),
            learned_->corpus.empty()
                ? Text("as the ARPA file gives it")
                : Text(smoothingNames.at(static_cast<int>(setup_.smoothing))).tagged({"smoothing"}),
            counted(sizeOf(model().words()), "word") + " and marks", "a sentence's end counts",
            "unknown words are skipped"};
}

std::string NgramRun::learnedText() const {
    return arpaText(model());
}

std::string NgramRun::summary() const {
    std::string text = fmt::format("Model  {}\n\n     ln P  Sentence\n", joined(conventions({}), "; ").plain());
    for (int k = 0; k < sizeOf(scores_); ++k) {
        text += fmt::format("{:9.3f} ", scores_[k].logProbability);
        for (const SentenceScore::Term& term : std::span(scores_[k].terms).first(sentences_[k].size()))
            text += term.factor ? " " + term.word : " (" + term.word + ": unknown)";
        text += '\n';
    }
    text += fmt::format("\nPerplexity  {:.4f}\n", perplexityOf(scores_));
    return spellings_.empty()
               ? text
               : text + fmt::format("Likeliest spelling  {}\n", fmt::join(spellings_.front().words, " "));
}

Json NgramRun::report() const {
    Json json{{"order", model().order()},
              {"perplexity", toJson(perplexityOf(scores_))},
              {"generated", generated_},
              {"compute_seconds", seconds_}};
    if (std::isinf(perplexityOf(scores_)))
        json["reason"] = "the model gives a sentence no probability";
    for (int k = 0; k < sizeOf(scores_); ++k)
        json["sentences"].push_back({{"words", sentences_[k]},
                                     {"log_probability", toJson(scores_[k].logProbability)},
                                     {"unknown", sizeOf(scores_[k].terms) - scores_[k].counted}});
    if (!spellings_.empty())
        json["spelling"] = spellings_.front().words;
    return json;
}

std::vector<DataTable> NgramRun::tables() const {
    return {{"", "sentences", {"words", "log_probability"}, sizeOf(scores_), [this](int k) {
                 return std::vector{1.0 * scores_[k].counted, scores_[k].logProbability};
             }}};
}

Status NgramRun::forEachSubject(const Claim& claim, const SubjectVisitor& visit) const {
    for (int k = 0; k < std::min(mostStepped, sizeOf(scores_)) && lowerCase(claim.about) != "perplexity"; ++k)
        if (!visit({answersToSentence(model(), scores_[k])}))
            return {};
    visit({answersToPerplexity(scores_)});
    return {};
}

const Lab& lab() {
    static const Lab ngram{.name = "ngram",
                           .title = "n-gram",
                           .summary = "Count n-grams or read an ARPA model; score and generate sentences",
                           .emptySetup = [] { return std::make_shared<NgramSetup>(); },
                           .options = {{"language-model", "FILE", "Another name for --text."},
                                       {"save-model", "FILE", "Write the model as ARPA."}},
                           .readOptions =
                               [](Setup&, Arguments& arguments) {
                                   if (arguments.contains("language-model"))
                                       arguments["text"] = arguments["language-model"];
                                   return Status();
                               },
                           .misuse = needsOneOf({"text", "language-model"}, "give --text: sentences, or an ARPA model"),
                           .open = openText};
    return ngram;
}

} // namespace trellis::ngram_lab
