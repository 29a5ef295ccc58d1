#include "core/generate/generation.h"
#include "core/kalman/particles.h"
#include "core/mixture/boundary.h"
#include "core/mixture/fit.h"
#include "core/mixture/hmm_distributions.h"
#include "tests/support/check.h"
#include "tests/support/commands.h"
#include "tests/support/fixtures.h"

#include <Eigen/LU>
#include <numbers>
#include <numeric>
#include <set>

namespace trellis::test {

class ContinuousTest : public QObject {
    Q_OBJECT

    static Matrix randomMatrix(int rows, int columns, Random& random) {
        Matrix values(rows, columns);
        std::generate_n(values.data(), values.size(), [&] { return random.normal(); });
        return values;
    }

    static Matrix randomSpread(int size, int rank, Random& random) {
        const Matrix root = randomMatrix(size, rank, random);
        return root * root.transpose();
    }

    static KalmanModel randomKalman(int size, int seen, Random& random) {
        return {0.4 * randomMatrix(size, size, random),
                randomSpread(size, 1 + random.below(size + 1), random),
                randomMatrix(seen, size, random),
                randomSpread(seen, seen, random) + 0.3 * Matrix::Identity(seen, seen),
                {randomMatrix(size, 1, random), randomSpread(size, 1 + random.below(size + 1), random)}};
    }

    /// All the states together, given the observations of the first `known` frames; its weight is their log density.
    static Gaussian jointGiven(const KalmanModel& model, const Matrix& observations, int known) {
        const int n = model.size();
        const int frames = observations.rows();
        Gaussian all{Vector(n * frames), Matrix(n * frames, n * frames), 0};
        all.mean.head(n) = model.initial.mean;
        all.covariance.topLeftCorner(n, n) = model.initial.covariance;
        for (int t = 1; t < frames; ++t) {
            all.mean.segment(t * n, n) = model.transition * all.mean.segment((t - 1) * n, n);
            all.covariance.block(t * n, 0, n, t * n) =
                model.transition * all.covariance.block((t - 1) * n, 0, n, t * n);
            all.covariance.block(0, t * n, t * n, n) = all.covariance.block(t * n, 0, n, t * n).transpose();
            all.covariance.block(t * n, t * n, n, n) =
                all.covariance.block(t * n, (t - 1) * n, n, n) * model.transition.transpose() + model.processNoise;
        }
        const int m = observations.cols();
        Matrix looks = Matrix::Zero(m * frames, n * frames);
        Matrix noise = Matrix::Zero(m * frames, m * frames);
        std::vector<int> given;
        for (int t = 0; t < frames; ++t) {
            looks.block(t * m, t * n, m, n) = model.observation;
            noise.block(t * m, t * m, m, m) = model.observationNoise;
            for (int k = 0; k < m && t < known; ++k)
                if (!std::isnan(observations(t, k)))
                    given.push_back(t * m + k);
        }
        if (given.empty())
            return all;
        const Matrix h = looks(given, Eigen::all);
        const Matrix spread = h * all.covariance * h.transpose() + noise(given, given);
        const Vector surprise = Vector(observations.reshaped<Eigen::RowMajor>())(given) - h * all.mean;
        const Matrix inverse = spread.inverse();
        const Matrix gain = all.covariance * h.transpose() * inverse;
        return {all.mean + gain * surprise, all.covariance - gain * h * all.covariance,
                -(surprise.dot(inverse * surprise) + std::log(spread.determinant()) +
                  sizeOf(given) * std::log(2 * std::numbers::pi)) /
                    2};
    }

    static bool isPartOf(const Gaussian& own, const Gaussian& all, int frame) {
        const int n = own.mean.size();
        return (own.mean - all.mean.segment(frame * n, n)).norm() < 1e-6 &&
               (own.covariance - all.covariance.block(frame * n, frame * n, n, n)).norm() < 1e-6;
    }

    static double densityOf(const Gaussian& g, const Plane& x) {
        const Eigen::Matrix2d covariance = g.covariance;
        return g.weight * std::exp(-(x - g.mean).dot(covariance.inverse() * (x - g.mean)) / 2) /
               std::sqrt(covariance.determinant());
    }

private Q_SLOTS:
    static void kalmanIsTheConditionedJointGaussian() {
        Random random(1);
        for (int trial = 0; trial < 120; ++trial) {
            const bool isLong = trial % 20 == 0;
            KalmanModel model = randomKalman(1 + random.below(3), 1 + random.below(2), random);
            model.transition /= isLong ? std::max(1.0, 1.2 * model.transition.norm()) : 1;
            Matrix observations = randomMatrix(isLong ? 70 : 1 + random.below(6), model.observation.rows(), random);
            for (double& value : observations.reshaped())
                value = random.uniform() < (isLong ? 0.01 : 0.2) ? notGiven : value;
            const Filtered filtered = must(kalmanFilter(model, observations));
            const Beliefs smoothed = kalmanSmoother(model, filtered);
            const Gaussian whole = jointGiven(model, observations, observations.rows());
            CHECK_NEAR(filtered.logLikelihood, whole.weight, 1e-8);
            for (int t = observations.rows() - 1; t >= 0; t -= isLong ? 23 : 1) {
                QVERIFY2(isPartOf(filtered.beliefs[t], jointGiven(model, observations, t + 1), t),
                         fmt::format("trial {}", trial).c_str());
                QVERIFY2(isPartOf(smoothed[t], whole, t), fmt::format("trial {}", trial).c_str());
            }
        }
    }

    static void particlesConvergeToKalman() {
        Random random(2);
        const KalmanModel model = randomKalman(2, 1, random);
        Matrix observations = randomMatrix(8, 1, random);
        observations(3, 0) = notGiven;
        const Filtered exact = must(kalmanFilter(model, observations));
        const auto errorWith = [&](int count) {
            double squares = 0;
            int t = 0;
            particleFilter(
                worldOf(model, observations), 8, count, random, [&](const Matrix& particles, const Vector& weights) {
                    const Vector mean = particles.transpose() * weights;
                    const Matrix centred = particles.rowwise() - mean.transpose();
                    const Gaussian own = exact.beliefs[t++];
                    squares += (mean - own.mean).squaredNorm() / own.covariance.trace() +
                               (centred.transpose() * weights.asDiagonal() * centred - own.covariance).squaredNorm() /
                                   own.covariance.squaredNorm();
                });
            return std::sqrt(squares / 8);
        };
        const double many = errorWith(50'000);
        QVERIFY(many < 0.03 && errorWith(100) > 5 * many);
    }

    static void particlesKeepBothPeaks() {
        Random random(3);
        const TwoPeaks world(3, random);
        const Vector places = Vector::LinSpaced(400, -10, 10);
        const Matrix exact = world.densities(places);
        int t = 0;
        particleFilter(world.world(), 3, 50'000, random, [&](const Matrix& particles, const Vector& weights) {
            const double left = exact.row(t).head(200).sum() / exact.row(t).sum();
            ++t;
            QVERIFY(left > 0.1 && std::abs((particles.col(0).array() < 0).select(weights, 0).sum() - left) < 0.02);
        });
    }

    static void theKalmanCommandReadsGaps() {
        const Scratch scratch;
        const std::string model = scratch.write("k.json", jsonText({{"transition", 1},
                                                                    {"process_noise", 1},
                                                                    {"observation", 1},
                                                                    {"observation_noise", 1},
                                                                    {"initial_mean", 0},
                                                                    {"initial_covariance", 1}}));
        for (const std::string& observations :
             {std::string("2 NaN 5"), scratch.write("y.csv", "t,y\n1,2\n2,\n3,5\n")}) {
            const Json answer = jsonOf({"kalman", "--model", model, "--observations", observations});
            CHECK_NEAR(answer["covariances"][1][0][0].get<double>(), 1.5, 1e-12);
            CHECK_NEAR(answer["means"][2][0].get<double>(), 1 + 4 * 2.5 / 3.5, 1e-12);
        }
    }

    static void theBoundaryHasOddsK() {
        Random random(4);
        int points = 0;
        for (int trial = 0; trial < 60; ++trial) {
            const auto spread = [&] { return Matrix(randomSpread(2, 2, random) + 0.3 * Matrix::Identity(2, 2)); };
            std::array classes{Gaussian{randomMatrix(2, 1, random), spread(), 0.1 + 0.8 * random.uniform()},
                               Gaussian{randomMatrix(2, 1, random), spread()}};
            classes[1].weight = 1 - classes[0].weight;
            if (trial % 2 == 0)
                classes[1].covariance = classes[0].covariance;
            const LogOdds odds(classes);
            const double k = std::exp(random.normal());
            for (const auto& line : odds.boundary(k, {-6, -6}, {6, 6})) {
                for (const Plane& x : line) {
                    CHECK_NEAR(densityOf(classes[1], x) / densityOf(classes[0], x), k, 1e-8);
                    QVERIFY(trial % 2 == 1 || std::abs(odds.w.dot(x) + odds.b - std::log(k)) < 1e-8);
                    ++points;
                }
            }
        }
        QVERIFY(points > 5000);
    }

    static void componentsAreThoseOfEnumeration() {
        constexpr int frames = 4;
        Random random(5);
        for (int trial = 0; trial < 40; ++trial) {
            Hmm model = signModel(0.5, 1);
            model.exit.setZero();
            const auto someZero = [&] {
                return Vector(Vector::NullaryExpr(3, [&](int) { return std::max(0.0, random.uniform() - 0.35); }) +
                              0.1 * Vector::Unit(3, random.below(3)));
            };
            model.start = someZero();
            model.start /= model.start.sum();
            for (auto row : model.transitions.rowwise()) {
                row = someZero().transpose();
                row /= row.sum();
            }
            const SeriesRef seen = shared(Series{randomMatrix(frames, 1, random)});
            std::vector<int> given;
            must(componentsOf(model, Distribution::first, seen, given));
            std::map<Distribution, std::map<std::vector<int>, double>> truth;
            for (int code = 0; code < 81; ++code) {
                const std::vector path{code % 3, code / 3 % 3, code / 9 % 3, code / 27};
                double weight = model.start[path[0]];
                double past = 1;
                for (int t = 1; t < frames; ++t) {
                    weight *= model.transitions(path[t - 1], path[t]);
                    past *= marginalDensity(std::get<GaussianOutputs>(model.outputs).mixtures[path[t - 1]], 0,
                                            seen->values(t - 1, 0));
                }
                if (weight == 0)
                    continue;
                truth[Distribution::first][{path[0]}] += weight;
                truth[Distribution::last][{path[3]}] += weight;
                truth[Distribution::whole][path] += weight;
                truth[Distribution::givenPast][{path[3]}] += weight * past;
                if (path[2] == given[2])
                    truth[Distribution::givenLastState][{path[3]}] += weight;
                if (path[2] == given[2] && path[3] == given[3])
                    truth[Distribution::pairGivenStates][{path[2], path[3]}] += weight;
                if (path == given)
                    truth[Distribution::givenAllStates][path] += weight;
            }
            QCOMPARE(sizeOf(truth), 7);
            for (const auto& [distribution, weights] : truth) {
                const std::vector<Component> components = must(componentsOf(model, distribution, seen, given));
                const double total = std::transform_reduce(weights.begin(), weights.end(), 0.0, std::plus(),
                                                           [](const auto& entry) { return entry.second; });
                QCOMPARE(components.size(), weights.size());
                for (const Component& component : components)
                    CHECK_NEAR(component.weight, weights.at(component.states) / total, 1e-9);
            }
        }
    }

    static void anUpdateIsTheWeightedMomentsAndHeldOutPointsFindTheSize() {
        Random random(6);
        Matrix values = randomMatrix(240, 2, random);
        values.topRows(90).array() += 5;
        const SeriesRef points = shared(Series{values});
        const MixtureFit fit = fitMixture(points, spreadStart(points, 2, 1));
        QVERIFY(fit.isConverged && std::ranges::is_sorted(fit.meanLogs));
        const Vector shares = Vector::NullaryExpr(240, [&](int k) {
            const Plane x = values.row(k).transpose();
            return 1 / (1 + densityOf(fit.mixtures[0][1], x) / densityOf(fit.mixtures[0][0], x));
        });
        const Vector mean = values.transpose() * shares / shares.sum();
        const Matrix centred = values.rowwise() - mean.transpose();
        QVERIFY(fit.mixtures[1][0].mean.isApprox(mean, 1e-9) &&
                fit.mixtures[1][0].covariance.isApprox(
                    centred.transpose() * shares.asDiagonal() * centred / shares.sum(), 1e-9));
        const auto two = crossValidated(points, 2, 1);
        const auto eight = crossValidated(points, 8, 1);
        QVERIFY(two.second > crossValidated(points, 1, 1).second && two.second > eight.second &&
                two.first < eight.first);
    }

    static void theLecturesBoxcarAndItsSamples() {
        const Hmm model = boxcarOf({{0, 10, 15, 35, 38}, {-2, -1, 0, 1, 2}});
        QVERIFY(model.transitions.diagonal().isApprox(vectorOf({0.9, 0.8, 0.95, 2.0 / 3})));
        Random random(7);
        const auto durations = durationsOf(model, random);
        for (int state = 0; const double frames : {10, 5, 20, 3}) {
            const std::vector<int>& own = durations[state++];
            CHECK_NEAR(1.0 * std::reduce(own.begin(), own.end()) / sizeOf(own), frames, 0.1);
            QVERIFY(std::abs(static_cast<double>(std::ranges::count(own, 2)) / sizeOf(own) -
                             (1 - 1 / frames) / frames) < 0.04);
        }
        const Sample sample = sampleOf(model, random, 10'000);
        for (int t = 0; t < sizeOf(sample.path); ++t)
            QCOMPARE(std::floor(sample.series.values(t, 0)), sample.path[t] - 2.0);
    }

    static void samplesHaveTheirModelsStatistics() {
        const Matrix covariance = matrixOf({{2, -1.5}, {-1.5, 3}});
        const Hmm model{"",
                        {"", ""},
                        vectorOf({1, 0}),
                        matrixOf({{0.7, 0.3}, {0.1, 0.9}}),
                        vectorOf({0, 0}),
                        GaussianOutputs{{{{vectorOf({1, 2}), covariance}},
                                         {{vectorOf({-9, 0}), covariance, 0.25}, {vectorOf({3, 0}), covariance, 0.75}}},
                                        true}};
        Random random(8);
        const Sample sample = sampleOf(model, random, 80'000);
        std::array<std::vector<int>, 2> rows;
        for (int t = 0; t < sizeOf(sample.path); ++t)
            rows.at(sample.path[t]).push_back(t);
        CHECK_NEAR(sizeOf(rows[0]) / 80'000.0, 0.25, 0.04);
        const Matrix centred = sample.series.values(rows[0], Eigen::all).rowwise() - Eigen::RowVector2d(1, 2);
        QVERIFY((centred.transpose() * centred / centred.rows()).isApprox(covariance, 0.04));
        QVERIFY(sample.series.values(rows[1], Eigen::all).colwise().mean().norm() < 0.08);
    }

    static void theSmoothTrajectoryIsTheDenseSolve() {
        Random random(9);
        for (int count = 1; count < 30; ++count) {
            std::vector<Gaussian> frames;
            Matrix window = Matrix::Zero(2 * count, count);
            Vector means(2 * count);
            Vector precisions(2 * count);
            for (int t = 0; t < count; ++t) {
                const Vector variances = randomMatrix(2, 1, random).array().exp();
                frames.push_back({randomMatrix(2, 1, random), Matrix(variances.asDiagonal())});
                means.segment(2 * t, 2) = frames.back().mean;
                precisions.segment(2 * t, 2) = variances.cwiseInverse();
                window(2 * t, t) = 1;
                if (t > 0)
                    window.row(2 * t + 1).segment(t - 1, 2) << -1, 1;
            }
            const Matrix weighted = window.transpose() * precisions.asDiagonal();
            QVERIFY(smoothTrajectory(frames).isApprox(Matrix(weighted * window).inverse() * weighted * means, 1e-9));
        }
    }
};

TRELLIS_SUITE(ContinuousTest)

} // namespace trellis::test

#include "continuous_test.moc"
