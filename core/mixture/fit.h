#pragma once

#include "core/density/outputs.h"
#include "core/job.h"
#include "core/series.h"

#include <optional>

/// Mixtures of full Gaussians, fitted to points by EM. It is Baum-Welch on a model with one state.
namespace trellis {

using Mixture = std::vector<Gaussian>;

/// ln(weight · density): a row per point and a column per component.
Matrix weightedLogs(const Mixture& mixture, const SeriesRef& points);

/// Each point divided among the components.
Matrix responsibilitiesOf(const Mixture& mixture, const SeriesRef& points);

/// Equal weights, and half the data's width, on points that lie apart.
Mixture spreadStart(const SeriesRef& points, int components, std::uint64_t seed);

struct MixtureFit {
    std::vector<Mixture> mixtures; ///< the start, and then after each update
    std::vector<double> meanLogs;  ///< of a point, under each
    bool isFloored = false;        ///< a width is held at the floor in the last
    bool isConverged = false;
};

/// No width falls below this share of the data's.
constexpr double mixtureFloor = 0.01;

/// Until it converges, or for so many updates.
MixtureFit fitMixture(const SeriesRef& points, Mixture start, const Job& job = {}, std::optional<int> updates = {});

/// The mean log of a point that was fitted, and of one that was held out, over three folds. It takes three points.
std::pair<double, double> crossValidated(const SeriesRef& points, int components, std::uint64_t seed,
                                         const Job& job = {});

} // namespace trellis
