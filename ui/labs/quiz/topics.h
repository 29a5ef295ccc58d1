#pragma once

#include "ui/labs/quiz/question.h"

namespace trellis::quiz_lab {

/// In the order of the setup's field. `posterior` takes the three after it in turn.
enum class Topic {
    viterbi,
    posterior,
    forward,
    backward,
    filtering,
    dtw,
    band,
    train,
    decode,
    ngram,
    context,
    mixture,
    kalman,
    generate,
    lecture
};

constexpr int lectureQuizzes = 11;
Question lectureQuiz(int index);

/// Its numbers can be worked by hand, and the topic's common mistakes each give another answer.
Question practiceQuestion(Topic topic, int index, std::uint64_t seed, int round);

} // namespace trellis::quiz_lab
