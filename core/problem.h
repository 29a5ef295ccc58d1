#pragma once

#include <fmt/format.h>
#include <tl/expected.hpp>

#include <string>

namespace trellis {

/// Why an input cannot be used, in words for the person who made it.
struct Problem {
    std::string place; ///< "we.json, transitions row 2"; empty where the whole input is meant
    std::string cause;

    [[nodiscard]] std::string message() const { return place.empty() ? cause : place + ": " + cause; }

    /// The same problem, seen from the file or the section that holds its place.
    [[nodiscard]] Problem within(const std::string& outer) const {
        return {outer.empty() || place.empty() ? outer + place : outer + ", " + place, cause};
    }
};

template <class T>
using Result = tl::expected<T, Problem>;
using Status = Result<void>;

inline tl::unexpected<Problem> fail(Problem problem) {
    return tl::unexpected<Problem>(std::move(problem));
}

template <class... Args>
tl::unexpected<Problem> fail(std::string place, fmt::format_string<Args...> cause, Args&&... args) {
    return fail(Problem{std::move(place), fmt::format(cause, std::forward<Args>(args)...)});
}

template <class T>
Result<T> within(const std::string& outer, Result<T> result) {
    if (!result)
        return fail(result.error().within(outer));
    return result;
}

/// "1 frame", "7 frames".
inline std::string counted(long long count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

} // namespace trellis

/// Returns the problem of a Result to the caller, if it holds one.
#define TRELLIS_CHECK(result)                                                                                          \
    do {                                                                                                               \
        if (const auto& checkedResult = (result); !checkedResult)                                                      \
            return ::trellis::fail(checkedResult.error());                                                             \
    } while (false)
