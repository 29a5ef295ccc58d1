#pragma once

#include "ui/lesson/lab.h"

namespace trellis::quiz_lab {

/// One thing to fill in. Where it stands on no part of the figure, it stands in the formula.
struct Blank {
    enum class Kind { number, choice, tick, states, cells };

    Kind kind = Kind::number;
    Text name;
    std::string key; ///< the right entry
    Tag at;          ///< a node or an edge of the trellis
    std::vector<std::string> options;
};

constexpr const char* ticked = "yes";
constexpr int mostHints = 3;

/// How a student stands with one question.
struct Attempt {
    std::vector<std::string> entries;
    std::vector<Ink> inks;   ///< once checked, they tell right from wrong
    std::vector<int> states; ///< the entry of a path through a trellis, −1 where none is chosen
    std::vector<Pair> cells; ///< or through a cost matrix
    int hints = 0;
    bool isChecked = false;
    bool isRight = false;
    bool wasMissed = false;
    Text feedback;

    /// The entry, or a question mark, tagged {"blank", k}.
    [[nodiscard]] Text shown(int blank) const;
};

struct Question {
    std::string title;
    Text task;
    std::array<Text, mostHints> hints; ///< where to look, which rule, and the working
    std::vector<Blank> blanks;
    std::function<Figure(const Attempt&)> figure;
    Handover source; ///< the step of a lab that shows the answer, if one does
    RunRef worked;   ///< the source, solved
    /// Whether the checker marks it: its last blank is then a number, and any before it a path.
    bool isJudged = false;
    std::string about; ///< as in a Claim
    double answer = notGiven;
    std::vector<WrongAnswer> wrong;
};

using QuestionRef = std::shared_ptr<const Question>;

/// Solves the question's source.
void work(Question& question, const Job& job = {});
/// Adds the blanks, the figure and the likely wrong answers of a question on its source's own answer.
void askForAnswer(Question& question, const Text& name, std::optional<Blank::Kind> path);
Text bestPathName();

/// Reads the entries, and with `check` marks them.
Attempt attemptAt(const Question& question, std::vector<std::string> entries, bool check);
/// Why the entries cannot be marked yet.
Status checkComplete(const Question& question, const Attempt& attempt);

} // namespace trellis::quiz_lab
