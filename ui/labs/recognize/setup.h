#pragma once

#include "ui/lesson/parts/recordings.h"

namespace trellis::recognize_lab {

enum class Like { best, course };
enum class Shape { usual, chain, skips, loop, connected };
enum class Switch { off, on };

/// Everything that decides the words' models.
struct Method {
    WordRecipe recipe;
    Selector selector = Selector::length;
    int states = constantStates;
    std::uint64_t seed = 1;

    bool operator==(const Method&) const = default;
};

struct RecognizeSetup : Copyable<RecognizeSetup, RecordedSetup> {
    Like like = Like::best;
    Selector selector = Selector::length;
    Numbers states;
    Shape shape = Shape::usual;
    Numbers mixtures;
    Numbers variants;
    Language language;
    Numbers grammarScale;
    PassageRef word; ///< whose examples and trials are shown
    Switch table = Switch::off;
    Numbers seed;

    [[nodiscard]] Method method(int dimension) const;
    [[nodiscard]] double scale() const;
    [[nodiscard]] FeatureSets featureSets() const override;

    [[nodiscard]] const Lab& lab() const override;
    std::vector<Field> fields() override;
    [[nodiscard]] RunRef solve(const RunRef& previous, const Job& job) const override {
        return solveInStages(previous, job, {});
    }
    [[nodiscard]] RunRef solveInStages(const RunRef& previous, const Job& job, const Publish& publish) const override;
};

enum class Order { errors, name, said, heard, margin };
/// It is set by the table's headings, and so has no buttons or command option.
const Lab::ViewOption& orderOption();

const Lab& lab();

} // namespace trellis::recognize_lab
