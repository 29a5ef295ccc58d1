#pragma once

#include "core/density/gaussian_kernel.h"
#include "core/density/outputs.h"
#include "core/series.h"

#include <span>

namespace trellis {

/// ln b_state(o_frame) for one model's outputs and one series, whatever the kind of output. Frames and states count
/// from 0. Algorithms see nothing else of the outputs.
class FrameScores {
public:
    /// Fails where the series does not fit the outputs: another dimension, or a symbol that a distribution lacks.
    static Result<FrameScores> make(const Outputs& outputs, SeriesRef series);

    /// Any logs at all, a row per frame.
    static FrameScores ofLogs(Matrix logs);

    /// Some of the frames, counted from 0 again.
    [[nodiscard]] FrameScores part(int firstFrame, int count) const;

    [[nodiscard]] int frames() const { return frames_; }
    [[nodiscard]] int states() const { return states_; }

    /// Writes the logs of `count` frames, a row of states() each. A value that a table does not give counts as zero.
    void fill(int firstFrame, int count, double* logs) const;
    [[nodiscard]] Vector column(int frame) const;

    [[nodiscard]] bool isLookup() const { return std::holds_alternative<Lookup>(*source_); }
    /// Of a look-up: a row of logs per symbol, then one for all that it lacks; and each frame's row.
    [[nodiscard]] const Matrix& symbolLogs() const { return std::get<Lookup>(*source_).logs; }
    [[nodiscard]] std::span<const int> symbols() const;
    /// Of Gaussians.
    [[nodiscard]] const GaussianBank& gaussians() const { return std::get<GaussianBank>(*source_); }
    [[nodiscard]] bool isGiven(int frame, int state) const;
    [[nodiscard]] bool allGiven() const;

private:
    struct Lookup {
        Matrix logs;
        Eigen::Matrix<bool, Eigen::Dynamic, Eigen::Dynamic> given;
        std::vector<int> rowOfFrame;
    };

    using Source = std::variant<Lookup, UniformOutputs, GaussianBank>;

    static Result<Lookup> prepare(const LookupOutputs& outputs, const Series& series);
    void fillFrom(const Lookup& lookup, int firstFrame, int count, double* logs) const;
    void fillFrom(const UniformOutputs& uniform, int firstFrame, int count, double* logs) const;
    void fillFrom(const GaussianBank& bank, int firstFrame, int count, double* logs) const;

    SeriesRef series_;
    int first_ = 0;
    int frames_ = 0;
    int states_ = 0;
    std::shared_ptr<const Source> source_; ///< shared, so that copies are cheap
};

/// The lower triangular W for which |W (x − mean)| is the distance in standard deviations.
Matrix whiteningOf(const Gaussian& gaussian, bool fullCovariance);

/// ln N(x) of each component at one point, without its weight.
std::vector<double> componentLogs(const std::vector<Gaussian>& mixture, bool fullCovariance, const Vector& x);

} // namespace trellis
