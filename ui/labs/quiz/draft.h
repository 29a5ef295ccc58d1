#pragma once

#include "core/random.h"
#include "ui/labs/quiz/topics.h"

namespace trellis::quiz_lab {

/// A question before it is solved.
struct Draft {
    Question question;
    Text name;
    std::optional<Blank::Kind> path;
    std::vector<std::string> toTellApart;
};

/// Tenths that sum to 1, none of them zero.
Vector tenths(int count, Random& random);

SeriesRef wholeNumbers(int count, int low, int high, Random& random);

/// For the topics from `decode` on: sentences, and what is continuous.
Draft laterDraft(Topic topic, int index, Random& random);

} // namespace trellis::quiz_lab
