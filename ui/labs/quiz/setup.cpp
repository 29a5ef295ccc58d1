#include "ui/labs/quiz/setup.h"

#include "core/formats/number.h"
#include "ui/labs/quiz/run.h"

namespace trellis::quiz_lab {

int QuizSetup::questions() const {
    return topic == Topic::lecture ? lectureQuizzes : count.empty() ? 5 : static_cast<int>(count.front());
}

std::string QuizSetup::keyOf(int question, const std::string& what) const {
    return fmt::format("{} {} {} {}", topicNames()[static_cast<int>(topic)].key,
                       seed.empty() || topic == Topic::lecture ? 0 : seed.front(), question + 1, what);
}

std::string QuizSetup::kept(int question, const std::string& what) const {
    const auto found = work.find(keyOf(question, what));
    return found == work.end() ? "" : found->second;
}

int QuizSetup::keptCount(int question, const std::string& what) const {
    return static_cast<int>(std::clamp(parseNumber(kept(question, what)).value_or(0), 0.0, 1e9));
}

void QuizSetup::clear(int question) {
    std::erase_if(work, [own = keyOf(question, ""), round = keyOf(question, "round")](const auto& entry) {
        return entry.first.starts_with(own) && entry.first != round;
    });
}

const Lab& QuizSetup::lab() const {
    return quiz_lab::lab();
}

std::shared_ptr<Setup> QuizSetup::copy() const {
    return std::make_shared<QuizSetup>(*this);
}

const std::vector<Alternative>& topicNames() {
    static const std::vector<Alternative> names{{"viterbi", "Viterbi"},
                                                {"posterior", "Forward, backward and filtering"},
                                                {"forward", "Forward"},
                                                {"backward", "Backward"},
                                                {"filtering", "Filtering"},
                                                {"dtw", "DTW"},
                                                {"band", "DTW with a band"},
                                                {"train", "A training update"},
                                                {"decode", "Token passing"},
                                                {"ngram", "Bigrams"},
                                                {"context", "Phones in context"},
                                                {"mixture", "A posterior between two Gaussians"},
                                                {"kalman", "A Kalman filter"},
                                                {"generate", "Durations"},
                                                {"lecture", "The lecture's quizzes"}};
    return names;
}

std::vector<Field> QuizSetup::fields() {
    const bool generated = topic != Topic::lecture;
    return {Field{.key = "topic",
                  .option = "topic",
                  .label = "Topic",
                  .help = "What the questions are on.",
                  .alternatives = topicNames()}
                .bound(topic),
            Field{.key = "count",
                  .option = "count",
                  .label = "Questions",
                  .help = "How many. The default is 5.",
                  .numbers = {.low = 1, .high = 500, .whole = true, .ifNone = "5"},
                  .applies = generated}
                .bound(count),
            Field{.key = "seed",
                  .option = "seed",
                  .label = "Seed",
                  .help = "Another seed gives other numbers.",
                  .numbers = {.low = 0, .high = 1e19, .whole = true, .ifNone = "0"},
                  .applies = generated}
                .bound(seed),
            Field{.key = "work", .optional = true}.bound(work)};
}

RunRef QuizSetup::solve(const RunRef& previous, const Job& /*job*/) const {
    return std::make_shared<QuizRun>(*this, dynamic_cast<const QuizRun*>(previous.get()));
}

Change missedAgain(const QuizSetup& setup) {
    auto again = std::make_shared<QuizSetup>(setup);
    Cursor open{"score"};
    for (int k = setup.questions() - 1; k >= 0; --k) {
        if (setup.keptCount(k, "missed") > 0 && setup.keptCount(k, "done") > 0)
            again->clear(k);
        if (again->keptCount(k, "done") == 0)
            open = {"question", 0, k};
    }
    return {.setup = again, .label = "try the missed questions again", .cursor = open};
}

const Lab& lab() {
    static const Lab quiz{
        .name = "quiz",
        .summary = "Make practice questions, with sheets and keys or for Moodle",
        .emptySetup = [] { return std::make_shared<QuizSetup>(); },
        .misuse = [](const Arguments&, bool) { return std::string(); },
        .open = [](const std::vector<std::string>&, const Setup*) { return std::nullopt; },
        .resumed = [](const Setup& setup) { return missedAgain(dynamic_cast<const QuizSetup&>(setup)); }};
    return quiz;
}

} // namespace trellis::quiz_lab
