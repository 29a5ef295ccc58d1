#include "core/kalman/particles.h"

#include "core/hmm/sampling.h"

namespace trellis {
namespace {

Matrix normalDraws(int rows, int columns, Random& random) {
    Matrix draws(rows, columns);
    std::generate_n(draws.data(), draws.size(), [&] { return random.normal(); });
    return draws;
}

/// Evenly spaced pointers into the weights, which adds less noise than drawing each afresh.
Matrix drawnAgain(const Matrix& particles, const Vector& weights, Random& random) {
    Matrix next(particles.rows(), particles.cols());
    double reached = weights[0] * particles.rows() - random.uniform();
    for (int k = 0, source = 0; k < particles.rows(); ++k) {
        while (reached < k && source + 1 < particles.rows())
            reached += weights[++source] * particles.rows();
        next.row(k) = particles.row(source);
    }
    return next;
}

Vector logsOfDistance(const Vector& places, double distance) {
    return -((places.array().abs() - distance) / TwoPeaks::noise).square() / 2;
}

} // namespace

void particleFilter(const ParticleWorld& world, int frames, int count, Random& random,
                    const std::function<void(const Matrix&, const Vector&)>& see) {
    Matrix particles = world.initial(count, random);
    for (int t = 0; t < frames; ++t) {
        if (t > 0)
            world.move(particles, random);
        const Vector logs = world.logWeights(particles, t);
        Vector weights = (logs.array() - logs.maxCoeff()).exp();
        weights /= weights.sum();
        see(particles, weights);
        particles = drawnAgain(particles, weights, random);
    }
}

ParticleWorld worldOf(const KalmanModel& model, const Matrix& observations) {
    return {
        [&model](int count, Random& random) -> Matrix {
            return (normalDraws(count, model.size(), random) * rootOf(model.initial.covariance).transpose()).rowwise() +
                   model.initial.mean.transpose();
        },
        [&model](Matrix& particles, Random& random) {
            particles = particles * model.transition.transpose() +
                        normalDraws(particles.rows(), model.size(), random) * rootOf(model.processNoise).transpose();
        },
        [&model, &observations](const Matrix& particles, int frame) -> Vector {
            std::vector<int> given;
            for (int k = 0; k < observations.cols(); ++k)
                if (!std::isnan(observations(frame, k)))
                    given.push_back(k);
            if (given.empty())
                return Vector::Zero(particles.rows());
            const Matrix misses = (particles * Matrix(model.observation(given, Eigen::all)).transpose()).rowwise() -
                                  Eigen::RowVectorXd(observations(frame, given));
            return -Matrix(model.observationNoise(given, given))
                        .ldlt()
                        .solve(misses.transpose())
                        .cwiseProduct(misses.transpose())
                        .colwise()
                        .sum()
                        .transpose() /
                   2;
        }};
}

TwoPeaks::TwoPeaks(int frames, Random& random) {
    double place = -4;
    for (int t = 0; t < frames; ++t) {
        place += drift + wander * random.normal();
        hand.push_back(place);
        distances.push_back(std::abs(place) + noise * random.normal());
    }
}

ParticleWorld TwoPeaks::world() const {
    return {[](int count, Random& random) -> Matrix { return firstWidth * normalDraws(count, 1, random); },
            [](Matrix& particles, Random& random) {
                particles.array() += drift + wander * normalDraws(particles.rows(), 1, random).array();
            },
            [this](const Matrix& particles, int frame) { return logsOfDistance(particles.col(0), distances[frame]); }};
}

Matrix TwoPeaks::densities(const Vector& places) const {
    const Matrix moves = Matrix::NullaryExpr(places.size(), places.size(), [&](int to, int from) {
        return std::exp(-std::pow((places[to] - places[from] - drift) / wander, 2) / 2);
    });
    Matrix rows(sizeOf(hand), places.size());
    Vector belief = (-(places / firstWidth).array().square() / 2).exp();
    for (int t = 0; t < rows.rows(); ++t) {
        belief.array() *= logsOfDistance(places, distances[t]).array().exp();
        rows.row(t) = belief.transpose() / (belief.sum() * (places[1] - places[0]));
        belief = moves * rows.row(t).transpose();
    }
    return rows;
}

} // namespace trellis
