#pragma once

#include "core/phones/lexicon.h"
#include "ui/lesson/parts/recordings.h"

namespace trellis::context_lab {

/// With no training folder, a synthetic corpus is sung from the lexicon.
struct ContextSetup : Copyable<ContextSetup, RecordedSetup> {
    PassageRef lexicon;   ///< with none, each word is one unit
    PassageRef sentences; ///< of the synthetic corpus
    PassageRef say;       ///< the words that are spelled out in each context
    Context context = Context::crossWord;
    PassageRef ties;
    Numbers takes;
    Numbers merges;
    Numbers mixtures;
    Numbers seed;

    [[nodiscard]] FeatureSets featureSets() const override;
    [[nodiscard]] const Lab& lab() const override;
    std::vector<Field> fields() override;
    [[nodiscard]] RunRef solve(const RunRef& previous, const Job& job) const override;
};

inline constexpr std::array contextNames{"monophones", "left biphones", "right biphones", "word-internal triphones",
                                         "cross-word triphones"};

const Lab& lab();

} // namespace trellis::context_lab
