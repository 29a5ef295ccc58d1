#include "core/generate/generation.h"

#include "core/hmm/paths.h"
#include "core/limits.h"

namespace trellis {

double Knots::at(double time) const {
    const int piece =
        std::clamp(static_cast<int>(std::ranges::upper_bound(times, time) - times.begin()) - 1, 0, pieces() - 1);
    return std::lerp(levels[piece], levels[piece + 1], (time - times[piece]) / frames(piece));
}

Status validate(const Knots& knots) {
    if (knots.times.size() != knots.levels.size() || knots.pieces() < 1)
        return fail("the signal", "it needs as many levels as times, and two at least");
    for (int piece = 0; piece < knots.pieces(); ++piece) {
        if (knots.frames(piece) < 1)
            return fail("the signal", "time {} must be later than the one before", piece + 2);
        if (std::abs(knots.levels[piece] - knots.levels[piece + 1]) < 1e-6)
            return fail("the signal", "level {} must differ from the one before, or its boxcar has no width",
                        piece + 2);
    }
    return {};
}

Hmm boxcarOf(const Knots& knots) {
    const int states = knots.pieces();
    Hmm model{"boxcar", std::vector<std::string>(states), Vector::Unit(states, 0), Matrix::Zero(states, states),
              Vector::Zero(states)};
    UniformOutputs boxes{Matrix(states, 1), Matrix(states, 1)};
    for (int state = 0; state < states; ++state) {
        const double leave = 1 / knots.frames(state);
        model.setLeaving(state,
                         (1 - leave) * Vector::Unit(states + 1, state) + leave * Vector::Unit(states + 1, state + 1));
        std::tie(boxes.low(state, 0), boxes.high(state, 0)) = std::minmax(knots.levels[state], knots.levels[state + 1]);
    }
    model.outputs = std::move(boxes);
    return model;
}

std::vector<std::vector<int>> durationsOf(const Hmm& model, Random& random, const Job& job) {
    constexpr int mostSamples = 1000;
    constexpr int longest = 20'000;
    // Only the states matter here, so the outputs are made as cheap as can be.
    Hmm bare = model;
    bare.outputs = UniformOutputs{Matrix::Zero(model.states(), 1), Matrix::Ones(model.states(), 1)};
    std::vector<std::vector<int>> durations(model.states());
    for (int samples = 0, frames = 0; samples < mostSamples && frames < 3 * longest && !job.stop.stop_requested();
         ++samples) {
        const Sample sample = sampleOf(bare, random, longest);
        frames += sizeOf(sample.path);
        for (const Visit& visit : visitsOf(sample.path))
            if (sample.hasExited() || visit.firstFrame + visit.frames < longest)
                durations[visit.state].push_back(visit.frames);
    }
    return durations;
}

Series performed(const Knots& knots, Random& random) {
    const auto [low, high] = std::ranges::minmax(knots.levels);
    Knots own = knots;
    for (int k = 0; k <= knots.pieces(); ++k) {
        own.levels[k] += 0.05 * (high - low) * random.normal();
        if (k > 0)
            own.times[k] = own.times[k - 1] + knots.frames(k - 1) * std::exp(0.15 * random.normal());
    }
    const auto valueAt = [&](int t) {
        return own.at(own.times.front() + t + 0.5) + 0.006 * (high - low) * random.normal();
    };
    Series series{Matrix(std::max(2, static_cast<int>(std::lround(own.times.back() - own.times.front()))), 2),
                  {"y", "Δy"}};
    double before = valueAt(-1);
    for (int t = 0; t < series.frames(); ++t) {
        series.values(t, 0) = valueAt(t);
        series.values(t, 1) = series.values(t, 0) - std::exchange(before, series.values(t, 0));
    }
    return series;
}

Vector smoothTrajectory(const std::vector<Gaussian>& frames) {
    const int count = sizeOf(frames);
    Vector diagonal = Vector::Zero(count);
    Vector values = Vector::Zero(count);
    const auto pull = [&](int t) { return 1 / frames[t].covariance(1, 1); };
    for (int t = 0; t < count; ++t) {
        diagonal[t] += 1 / frames[t].covariance(0, 0);
        values[t] += frames[t].mean[0] / frames[t].covariance(0, 0);
        if (t == 0)
            continue;
        diagonal.segment(t - 1, 2).array() += pull(t);
        values.segment(t - 1, 2) += pull(t) * frames[t].mean[1] * Eigen::Vector2d(-1, 1);
    }
    for (int t = 1; t < count; ++t) {
        diagonal[t] -= pull(t) * pull(t) / diagonal[t - 1];
        values[t] += pull(t) * values[t - 1] / diagonal[t - 1];
    }
    for (int t = count - 1; t >= 0; --t)
        values[t] = (values[t] + (t + 1 < count ? pull(t + 1) * values[t + 1] : 0)) / diagonal[t];
    return values;
}

std::vector<int> typicalPath(const Hmm& chain) {
    std::vector<int> path;
    double end = 0;
    for (int state = 0; state < chain.states(); ++state) {
        end += chain.expectedDuration(state);
        path.resize(std::max<std::size_t>(path.size() + 1, std::lround(end)), state);
    }
    return path;
}

} // namespace trellis
