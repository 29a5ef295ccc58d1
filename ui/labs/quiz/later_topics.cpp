#include "ui/labs/quiz/draft.h"

#include "core/phones/lexicon.h"

#include <fmt/ranges.h>

namespace trellis::quiz_lab {
namespace {

constexpr const char* practiceTitle = "A practice question";

template <class List>
const auto& anyOf(const List& list, Random& random) {
    return *std::next(std::begin(list), random.below(sizeOf(list)));
}

Draft decodeDraft(Random& random) {
    Models words;
    for (const char* name : {"UP", "DOWN"}) {
        const Vector ways = tenths(2, random);
        words.push_back(
            std::make_shared<const Hmm>(Hmm{name,
                                            {""},
                                            Vector::Ones(1),
                                            ways.head(1),
                                            ways.tail(1),
                                            LookupOutputs{{"1", "2", "3"}, tenths(3, random).transpose()}}));
    }
    std::string grammar;
    for (const auto& [from, first, second] :
         {std::tuple{"START", "UP", "DOWN"}, {"UP", "DOWN", "END"}, {"DOWN", "UP", "END"}}) {
        const Vector shares = tenths(2, random);
        grammar += fmt::format("{0} {1} {2}\n{0} {3} {4}\n", from, first, shares[0], second, shares[1]);
    }
    return {
        {.title = "Token passing",
         .task = "Each word has one state. Find the winning token's probability, or its log, with the grammar's.",
         .hints = {"At each frame a token either stays, or leaves its word and enters the other.",
                   "Entering multiplies by the chance of leaving and by the grammar's. So does stopping, at the end."},
         .source = {practiceTitle,
                    "decode",
                    {{"models", words},
                     {"observations", wholeNumbers(3, 1, 3, random)},
                     {"grammar", passageOf(grammar)}},
                    {{"result"}}}},
        bestPathName(),
        {},
        {"lm-per-frame", "lm-left-out"}};
}

Draft ngramDraft(Random& random) {
    std::vector<Sentence> lines(6);
    std::string text;
    for (Sentence& line : lines) {
        line = {anyOf(Sentence{"I", "WE"}, random), anyOf(Sentence{" NEED", " WANT", " SEE"}, random),
                anyOf(Sentence{"", " CAT", " TABLE", " CAT"}, random)};
        text += line[0] + line[1] + line[2] + '\n';
    }
    // Two lines joined at their verb hold no pair that the text lacks.
    const Sentence start = anyOf(lines, random);
    std::erase_if(lines, [&](const Sentence& line) { return line[1] != start[1]; });
    const std::string asked = start[0] + start[1] + anyOf(lines, random)[2];
    return {{.title = "A bigram model",
             .task = "From the text alone, with no smoothing, find the sentence's probability. Its end counts.",
             .hints = {"Each factor is a count of a pair, over the count of its first word.",
                       "Begin with the first word after <s>, and finish with </s> after the last."},
             .source = {practiceTitle,
                        "ngram",
                        {{"text", passageOf(text)},
                         {"order", Numbers{2}},
                         {"smoothing", Choice{static_cast<int>(Smoothing::none)}},
                         {"sentences", passageOf(asked)}},
                        {{"product"}}}},
            italic("P"),
            {},
            {"lm-no-end", "lm-no-history"}};
}

Draft contextDraft(int index, Random& random) {
    const std::string lexicon =
        "WE W IY\nSEE S IY\nEACH IY CH\nTEACH T IY CH\nSPEECH S P IY CH\nPEACH P IY CH\nTEA T IY\nSEAT S IY T\n";
    Sentence say(3);
    std::ranges::generate(
        say, [&] { return anyOf(Sentence{"WE", "SEE", "EACH", "TEACH", "SPEECH", "PEACH", "TEA", "SEAT"}, random); });
    constexpr std::array kinds{Context::crossWord, Context::left, Context::wordInternal};
    constexpr std::array names{"cross-word triphones", "left biphones",
                               "word-internal triphones, with the biphones at their edges,"};
    return {{.title = "Models in context",
             .task = fmt::format("How many different {} do these words need? Silence lies before and after.",
                                 names.at(index % 3)),
             .hints = {"Write each phone with the neighbours that this kind of model depends on.",
                       "A model that occurs twice counts once, and silence itself is not counted."},
             .source = {practiceTitle,
                        "context",
                        {{"lexicon", passageOf(lexicon)},
                         {"say", passageOf(fmt::format("{}", fmt::join(say, " ")))},
                         {"takes", Numbers{4}},
                         {"context", Choice{static_cast<int>(kinds.at(index % 3))}}},
                        {{"context", 0, static_cast<int>(kinds.at(index % 3))}}}},
            "models",
            {},
            {"context-repeats", "context-kind"}};
}

Draft mixtureDraft(Random& random) {
    Numbers classes;
    for (const double x : {-1.0 - random.below(2), 1.0 + random.below(2)})
        classes.insert(classes.end(),
                       {x, random.below(3) - 1.0, anyOf(Numbers{1, 4}, random), anyOf(Numbers{1, 4}, random), 0});
    return {{.title = "A posterior",
             .task = "Find the probability that the point x comes from class 1.",
             .hints = {"With no covariance, a density is the product of one Gaussian in each direction.",
                       "Multiply each density by its prior, and divide class 1's by the sum."},
             .source = {practiceTitle,
                        "mixture",
                        {{"classes", classes},
                         {"prior", Numbers{tenths(2, random)[0]}},
                         {"probe", Numbers{random.below(3) - 1.0, random.below(3) - 1.0}}},
                        {{"boundary", 0, 1}}}},
            italic("P") + "(" + italic("y") + " = 1 | " + italic("x") + ")",
            {},
            {"no-prior", "no-gaussian-constant"}};
}

Draft kalmanDraft(Random& random) {
    const int process = 1 + random.below(3);
    const int noise = 1 + random.below(4);
    const int mean = random.below(5);
    const std::string model = fmt::format(
        R"({{"transition": 1, "process_noise": {}, "observation": 1, "observation_noise": {}, "initial_mean": {}, "initial_covariance": {}}})",
        process, noise, mean, 1 + random.below(4));
    return {{.title = "A Kalman filter",
             .task = "The first observation is weighed with no prediction before it. Find the mean after the second.",
             .hints = {"At frame 1 the gain is the variance over itself plus the observation's. The variance then "
                       "shrinks by 1 − gain.",
                       "Add the process variance before frame 2, and weigh again."},
             .source = {practiceTitle,
                        "kalman",
                        {{"model", passageOf(model)}, {"observations", wholeNumbers(2, 1, 9, random)}},
                        {{"filter", 0, 1, 2}}},
             .about = "mean 2"},
            "mean",
            {},
            {"no-process-noise", "gain-swapped"}};
}

Draft durationDraft(Random& random) {
    Numbers times{0};
    while (times.size() < 4)
        times.push_back(times.back() + anyOf(Numbers{4, 5, 8, 10}, random));
    const int state = random.below(3);
    const int frames = 2 + random.below(3);
    return {
        {.title = "A visit's length",
         .task = fmt::format("In this signal's boxcar model, how likely is a visit to S{} to last exactly {} frames?",
                             state + 1, frames),
         .hints = {"A state whose piece lasts n frames is left with probability 1/n.",
                   "The visit stays one time fewer than it has frames, and then leaves."},
         .source = {practiceTitle,
                    "generate",
                    {{"times", times}, {"levels", Numbers{0, 2, 3, 1}}, {"count", Numbers{1}}},
                    {.cursor = {"boxcar", 0, state}, .selection = {"visit", state, frames}}},
         .about = fmt::format("duration {} {}", state + 1, frames)},
        italic("P"),
        {},
        {"duration-shift", "no-leaving"}};
}

} // namespace

Draft laterDraft(Topic topic, int index, Random& random) {
    switch (topic) {
    case Topic::decode: return decodeDraft(random);
    case Topic::ngram: return ngramDraft(random);
    case Topic::context: return contextDraft(index, random);
    case Topic::mixture: return mixtureDraft(random);
    case Topic::kalman: return kalmanDraft(random);
    default: return durationDraft(random);
    }
}

} // namespace trellis::quiz_lab
