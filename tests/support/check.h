#pragma once

#include "core/problem.h"

#include <QTest>

#include <cmath>

namespace trellis::test {

/// Adds a test class to those that the test program can run by name.
bool registerSuite(const QMetaObject& type, QObject* (*make)()) noexcept;

/// Equal to a relative tolerance; infinities must match exactly.
inline bool isNear(double actual, double expected, double tolerance) {
    return actual == expected ||
           (std::isfinite(expected) && std::abs(actual - expected) <= tolerance * std::abs(expected));
}

/// The value of a result that a test relies on. A problem ends the test, with its message.
template <class T>
T must(Result<T> result) {
    if (!result)
        throw std::runtime_error(result.error().message());
    if constexpr (!std::is_void_v<T>)
        return std::move(*result);
}

template <class T>
T must(std::optional<T> value) {
    if (!value)
        throw std::runtime_error("a value is absent");
    return std::move(*value);
}

template <class T>
std::string problemOf(const Result<T>& result) {
    return result ? "no problem" : result.error().message();
}

} // namespace trellis::test

#define TRELLIS_SUITE(Class)                                                                                           \
    const bool registered##Class =                                                                                     \
        ::trellis::test::registerSuite(Class::staticMetaObject, []() -> QObject* { return new (Class); });

#define CHECK_NEAR(actual, expected, tolerance)                                                                        \
    QVERIFY2(::trellis::test::isNear(actual, expected, tolerance),                                                     \
             fmt::format("{} is not {}", actual, expected).c_str())

#define CHECK_SAYS(text, part)                                                                                         \
    QVERIFY2(std::string(text).find(part) != std::string::npos, fmt::format("“{}” lacks “{}”", text, part).c_str())
