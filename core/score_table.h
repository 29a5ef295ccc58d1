#pragma once

#include <cstddef>
#include <memory>
#include <span>

namespace trellis {

/// A row per frame and a column per state, aligned for vectors and, if it is large, on huge pages. Without a value it
/// is left uninitialised.
class ScoreTable {
public:
    ScoreTable() = default;
    ScoreTable(int frames, int states);
    ScoreTable(int frames, int states, double value);

    [[nodiscard]] int frames() const { return frames_; }
    [[nodiscard]] int states() const { return states_; }
    [[nodiscard]] double* data(int frame) { return cells_.get() + offset(frame); }
    [[nodiscard]] std::span<const double> row(int frame) const {
        return {cells_.get() + offset(frame), static_cast<std::size_t>(states_)};
    }
    double operator()(int frame, int state) const { return row(frame)[state]; }

private:
    struct Release {
        std::size_t alignment;
        void operator()(double* cells) const;
    };

    [[nodiscard]] std::ptrdiff_t offset(int frame) const { return static_cast<std::ptrdiff_t>(frame) * states_; }

    int frames_ = 0;
    int states_ = 0;
    std::unique_ptr<double, Release> cells_;
};

} // namespace trellis
