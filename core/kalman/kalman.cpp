#include "core/kalman/kalman.h"

#include <Eigen/Eigenvalues>
#include <numbers>

namespace trellis {
namespace {

Matrix symmetric(const Matrix& square) {
    return (square + square.transpose()) / 2;
}

Status checkShape(const char* name, const Matrix& values, int rows, int columns) {
    return values.rows() == rows && values.cols() == columns
               ? Status()
               : fail(name, "it is {} × {}, and must be {} × {}", values.rows(), values.cols(), rows, columns);
}

Status checkSpread(const char* name, const Matrix& covariance, int size) {
    TRELLIS_CHECK(checkShape(name, covariance, size, size));
    const double rounding = 1e-9 * covariance.norm();
    if ((covariance - covariance.transpose()).norm() > rounding)
        return fail(name, "a covariance must be symmetric");
    return Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd>(covariance).eigenvalues()[0] < -1e3 * rounding
               ? fail(name, "it gives some direction a negative variance")
               : Status();
}

/// All that an observation does to a belief, but for its value.
struct Weighing {
    Matrix gain;
    Matrix covariance;
    Matrix whitening; ///< of the surprise, with zeros for what is missing
    double logScale = 0;
};

Weighing weighingOf(const KalmanModel& model, const Matrix& predicted, const Vector& observed) {
    std::vector<int> given;
    for (int k = 0; k < observed.size(); ++k)
        if (!std::isnan(observed[k]))
            given.push_back(k);
    Weighing result{Matrix::Zero(model.size(), observed.size()), predicted,
                    Matrix::Zero(sizeOf(given), observed.size())};
    if (given.empty())
        return result;
    const Matrix looks = model.observation(given, Eigen::all);
    const Matrix noise = model.observationNoise(given, given);
    const Eigen::LLT<Matrix> spread(looks * predicted * looks.transpose() + noise);
    const Matrix gain = spread.solve(looks * predicted).transpose();
    // Joseph's form keeps the covariance positive, however sharp the observation.
    const Matrix kept = Matrix::Identity(model.size(), model.size()) - gain * looks;
    result.covariance = symmetric(kept * predicted * kept.transpose() + gain * noise * gain.transpose());
    result.gain(Eigen::all, given) = gain;
    result.whitening(Eigen::all, given) =
        Matrix(spread.matrixL().solve(Matrix::Identity(sizeOf(given), sizeOf(given))));
    result.logScale = spread.info() != Eigen::Success ? notGiven
                                                      : -spread.matrixLLT().diagonal().array().log().sum() -
                                                            sizeOf(given) * std::log(2 * std::numbers::pi) / 2;
    return result;
}

/// Moves the mean, and returns the observation's log-likelihood. `surprise` comes in as the observation.
double applyWeighing(const KalmanModel& model, const Weighing& weighing, Vector& surprise, Vector& mean) {
    for (int k = 0; k < surprise.size(); ++k)
        surprise[k] = std::isnan(surprise[k]) ? 0 : surprise[k] - model.observation.row(k).dot(mean);
    mean += weighing.gain.lazyProduct(surprise);
    return weighing.logScale - weighing.whitening.lazyProduct(surprise).squaredNorm() / 2;
}

/// Whether each entry has stopped changing, beside its own two variances.
bool hasSettled(const Matrix& before, const Matrix& now) {
    const Vector widths = now.diagonal().cwiseSqrt();
    return ((now - before).array().abs() <= 1e-15 * (widths * widths.transpose()).array()).all();
}

} // namespace

Gaussian KalmanModel::predicted(const Gaussian& belief) const {
    return {transition * belief.mean,
            symmetric(transition * belief.covariance * transition.transpose() + processNoise)};
}

Gaussian KalmanModel::seen(const Gaussian& belief) const {
    return {observation * belief.mean, observation * belief.covariance * observation.transpose()};
}

Status validate(const KalmanModel& model) {
    const int size = model.size();
    TRELLIS_CHECK(checkShape("transition", model.transition, size, size));
    TRELLIS_CHECK(checkShape("observation", model.observation, model.observation.rows(), size));
    TRELLIS_CHECK(checkShape("initial_mean", model.initial.mean, size, 1));
    TRELLIS_CHECK(checkSpread("process_noise", model.processNoise, size));
    TRELLIS_CHECK(checkSpread("observation_noise", model.observationNoise, model.observation.rows()));
    return checkSpread("initial_covariance", model.initial.covariance, size);
}

Conditioned conditioned(const KalmanModel& model, const Gaussian& prediction, const Vector& observed) {
    const Weighing weighing = weighingOf(model, prediction.covariance, observed);
    Conditioned result{{prediction.mean, weighing.covariance}, weighing.gain};
    Vector surprise = observed;
    result.logLikelihood = applyWeighing(model, weighing, surprise, result.belief.mean);
    return result;
}

Gaussian Beliefs::operator[](int frame) const {
    return {means_.row(frame).transpose(),
            covariances_.row(frame).reshaped<Eigen::RowMajor>(means_.cols(), means_.cols())};
}

void Beliefs::set(int frame, const Gaussian& belief) {
    means_.row(frame) = belief.mean.transpose();
    std::copy_n(belief.covariance.data(), belief.covariance.size(), covariances_.row(frame).data());
}

Result<Filtered> kalmanFilter(const KalmanModel& model, const Matrix& observations, const Job& job) {
    Filtered result{{observations.rows(), model.size()}};
    Gaussian belief = model.initial;
    Weighing weighing;
    Vector surprise;
    Vector moved(model.size());
    bool isSettled = false;
    for (int t = 0; t < observations.rows() && (t % 1024 != 0 || job.proceed(0.5 * t / observations.rows())); ++t) {
        surprise = observations.row(t).transpose();
        const bool hasSameGaps =
            t > 0 && (observations.row(t).array().isNaN() == observations.row(t - 1).array().isNaN()).all();
        // The covariance does not depend on the values, and soon stops changing. Then only the mean need be worked out.
        if (isSettled && hasSameGaps) {
            moved = model.transition.lazyProduct(belief.mean);
            belief.mean.swap(moved);
        } else {
            const Gaussian prediction = t == 0 ? belief : model.predicted(belief);
            weighing = weighingOf(model, prediction.covariance, surprise);
            isSettled = t > 0 && hasSettled(belief.covariance, weighing.covariance);
            belief = {prediction.mean, weighing.covariance};
        }
        result.logLikelihood += applyWeighing(model, weighing, surprise, belief.mean);
        if (!std::isfinite(result.logLikelihood) || !belief.covariance.allFinite() || !belief.mean.allFinite())
            return fail(fmt::format("frame {}", t + 1), "{}",
                        std::isnan(weighing.logScale)
                            ? "the model expects this observation with no spread at all; give observation_noise some"
                            : "the belief has grown past the largest number");
        result.beliefs.set(t, belief);
    }
    return result;
}

Beliefs kalmanSmoother(const KalmanModel& model, const Filtered& filtered, const Job& job) {
    Beliefs smoothed = filtered.beliefs;
    const int frames = smoothed.means().rows();
    const Matrix& covariances = filtered.beliefs.covariances();
    Gaussian later = smoothed[frames - 1];
    Matrix gain;
    Matrix predicted;
    Vector change(model.size());
    bool isSettled = false;
    for (int t = frames - 2; t >= 0 && (t % 1024 != 0 || job.proceed(1 - 0.5 * t / frames)); --t) {
        if (gain.size() == 0 || covariances.row(t) != covariances.row(t + 1)) {
            const Gaussian own = filtered.beliefs[t];
            predicted = model.predicted(own).covariance;
            // A direction with no spread has nothing to pass back, and LDLT leaves it at zero.
            gain = predicted.ldlt().solve(model.transition * own.covariance).transpose();
            isSettled = false;
        }
        const auto mean = filtered.beliefs.means().row(t).transpose();
        change = later.mean - model.transition.lazyProduct(mean);
        later.mean = mean + gain.lazyProduct(change);
        if (!isSettled) {
            const Matrix covariance =
                symmetric(filtered.beliefs[t].covariance + gain * (later.covariance - predicted) * gain.transpose());
            isSettled = hasSettled(later.covariance, covariance);
            later.covariance = covariance;
        }
        smoothed.set(t, later);
    }
    return smoothed;
}

} // namespace trellis
