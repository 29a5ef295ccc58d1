#pragma once

#include "ui/labs/quiz/topics.h"

namespace trellis::quiz_lab {

struct QuizSetup : Setup {
    Topic topic = Topic::viterbi;
    Numbers count;
    Numbers seed;
    Record work; ///< the student's entries, hints and misses

    [[nodiscard]] int questions() const;
    /// Names something kept about a question: "hints", "checked", "missed", "round", or a blank's number.
    [[nodiscard]] std::string keyOf(int question, const std::string& what) const;
    [[nodiscard]] std::string kept(int question, const std::string& what) const;
    [[nodiscard]] int keptCount(int question, const std::string& what) const;
    /// Forgets all of a question but its round.
    void clear(int question);

    [[nodiscard]] const Lab& lab() const override;
    [[nodiscard]] std::shared_ptr<Setup> copy() const override;
    std::vector<Field> fields() override;
    [[nodiscard]] RunRef solve(const RunRef& previous, const Job& job) const override;
};

/// Clears the questions that were finished after a miss or with help, and goes to the first that is open.
Change missedAgain(const QuizSetup& setup);

const Lab& lab();

} // namespace trellis::quiz_lab
