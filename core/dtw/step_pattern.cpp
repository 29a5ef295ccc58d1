#include "core/dtw/step_pattern.h"

#include <algorithm>

namespace trellis {

int StepPattern::depth() const {
    int deepest = 0;
    for (const Move& move : moves)
        deepest = std::max(deepest, move.from.i + move.from.j);
    return deepest;
}

bool StepPattern::passesCells() const {
    return std::ranges::any_of(moves, [](const Move& move) { return move.terms.size() > 1; });
}

const std::vector<StepPattern>& stepPatterns() {
    constexpr Pair here{0, 0};
    constexpr double third = 1.0 / 3;
    const auto single = [&](int i, int j, double weight) { return Move{{i, j}, {{here, weight}}}; };
    // The slope constraints are those of Sakoe and Chiba (1978), table I.
    static const std::vector<StepPattern> patterns{
        {"symmetric1", "Unit steps (symmetric 1)", {single(1, 1, 1), single(1, 0, 1), single(0, 1, 1)}},
        {"symmetric2", "Diagonal twice (symmetric 2)", {single(1, 1, 2), single(1, 0, 1), single(0, 1, 1)}},
        {"asymmetric", "Each x once (asymmetric)", {single(1, 1, 1), single(1, 0, 1), single(1, 2, 1)}},
        {"symmetricp05",
         "Slopes 1/3 to 3 (P = 1/2)",
         {single(1, 1, 2),
          {{2, 1}, {{{1, 0}, 2}, {here, 1}}},
          {{1, 2}, {{{0, 1}, 2}, {here, 1}}},
          {{3, 1}, {{{2, 0}, 2}, {{1, 0}, 1}, {here, 1}}},
          {{1, 3}, {{{0, 2}, 2}, {{0, 1}, 1}, {here, 1}}}}},
        {"symmetricp1",
         "Slopes 1/2 to 2 (P = 1)",
         {single(1, 1, 2), {{2, 1}, {{{1, 0}, 2}, {here, 1}}}, {{1, 2}, {{{0, 1}, 2}, {here, 1}}}}},
        {"symmetricp2",
         "Slopes 2/3 to 3/2 (P = 2)",
         {single(1, 1, 2),
          {{3, 2}, {{{2, 1}, 2}, {{1, 0}, 2}, {here, 1}}},
          {{2, 3}, {{{1, 2}, 2}, {{0, 1}, 2}, {here, 1}}}}},
        {"asymmetricp05",
         "Slopes 1/3 to 3, asymmetric",
         {single(1, 1, 1),
          {{2, 1}, {{{1, 0}, 1}, {here, 1}}},
          {{1, 2}, {{{0, 1}, 0.5}, {here, 0.5}}},
          {{3, 1}, {{{2, 0}, 1}, {{1, 0}, 1}, {here, 1}}},
          {{1, 3}, {{{0, 2}, third}, {{0, 1}, third}, {here, third}}}}},
        {"asymmetricp1",
         "Slopes 1/2 to 2, asymmetric",
         {single(1, 1, 1), {{2, 1}, {{{1, 0}, 1}, {here, 1}}}, {{1, 2}, {{{0, 1}, 0.5}, {here, 0.5}}}}},
        {"asymmetricp2",
         "Slopes 2/3 to 3/2, asymmetric",
         {single(1, 1, 1),
          {{3, 2}, {{{2, 1}, 1}, {{1, 0}, 1}, {here, 1}}},
          {{2, 3}, {{{1, 2}, 2 * third}, {{0, 1}, 2 * third}, {here, 2 * third}}}}},
    };
    return patterns;
}

} // namespace trellis
