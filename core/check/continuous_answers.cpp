#include "core/check/continuous_answers.h"

#include "core/generate/generation.h"

#include <Eigen/LU>

namespace trellis {

Answers answersTo(const std::array<Gaussian, 2>& classes, const Plane& x) {
    const auto with = [&](const auto& misread) {
        std::array<Gaussian, 2> own = classes;
        std::ranges::for_each(own, misread);
        return LogOdds(own).posterior(x);
    };
    return answersOf(
        "the posterior of class 1", false, LogOdds(classes).posterior(x),
        {{{"no-prior"}, "", with([](Gaussian& g) { g.weight = 1; })},
         {{"no-gaussian-constant"}, "", with([](Gaussian& g) { g.weight *= std::sqrt(g.covariance.determinant()); })},
         {{"variance-as-std"}, "", with([](Gaussian& g) {
              for (int k = 0; k < 2; ++k)
                  g.setDeviation(k, g.covariance(k, k));
          })}});
}

Answers answersTo(const KalmanModel& model, const Matrix& observations, int frame, int part, bool ofVariance) {
    const auto asked = [&](const Gaussian& belief) {
        return ofVariance ? belief.covariance(part, part) : belief.mean[part];
    };
    const auto with = [&](const auto& misread) {
        KalmanModel own = model;
        misread(own);
        const auto filtered = kalmanFilter(own, observations.topRows(frame + 1));
        return filtered ? asked(filtered->beliefs[frame]) : notGiven;
    };
    std::vector<Outcome> wrong{
        {{"no-process-noise"}, "", with([](KalmanModel& m) { m.processNoise.setZero(); })},
        {{"variance-as-std"}, "", with([](KalmanModel& m) {
             for (Matrix* spread : {&m.processNoise, &m.observationNoise, &m.initial.covariance})
                 *spread = *spread * *spread;
         })},
        {{"early-prediction"}, "", with([](KalmanModel& m) { m.initial = m.predicted(m.initial); })}};
    const auto all = kalmanFilter(model, observations);
    if (all)
        wrong.push_back({{"filtered-for-smoothed"}, "", asked(kalmanSmoother(model, *all)[frame])});
    if (all && model.size() == 1 && observations.cols() == 1 && model.observation(0, 0) == 1 && !ofVariance)
        wrong.push_back(
            {{"gain-swapped"},
             "",
             all->predictionAt(model, frame).mean[0] + observations(frame, 0) - all->beliefs[frame].mean[0]});
    return answersOf(fmt::format("the filtered {} at frame {}", ofVariance ? "variance" : "mean", frame + 1), false,
                     with([](KalmanModel&) {}), std::move(wrong));
}

Answers answersToDuration(double stay, int frames) {
    return answersOf(fmt::format("the chance of a visit of {}", counted(frames, "frame")), false,
                     durationChance(stay, frames),
                     {{{"duration-shift"}, "", durationChance(stay, frames + 1)},
                      {{"stay-leave-swapped"}, "", durationChance(1 - stay, frames)},
                      {{"no-leaving"}, "", std::pow(stay, frames - 1)}});
}

} // namespace trellis
