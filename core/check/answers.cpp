#include "core/check/answers.h"

namespace trellis {

Answers answersOf(std::string subject, bool isLog, double right, std::vector<Outcome> wrong) {
    std::erase_if(wrong,
                  [&](const Outcome& outcome) { return std::abs(outcome.value - right) <= 1e-12 * std::abs(right); });
    return {.subject = std::move(subject),
            .areLogs = isLog,
            .right = {.value = right},
            .others = [wrong = std::move(wrong)](int) { return wrong; }};
}

} // namespace trellis
