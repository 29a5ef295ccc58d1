#pragma once

#include "core/train/counts.h"

/// The M step: the model under which the counted frames are likeliest.
namespace trellis {

struct Update {
    Hmm model;
    std::vector<int> unvisited; ///< states with no frames, which keep all their parameters
    std::vector<int> neverLeft; ///< visited states with nothing after them, which keep their arcs
    std::vector<int> floored;   ///< states whose width was raised to the floor
};

/// a_ij = Σ ξ(i→j) / Σ_k ξ(i→k), where an exit is one more way out if the end rule counts it; otherwise it stays as it
/// is. μ = Σ γ o / Σ γ, and σ² = Σ γ (o − μ)² / Σ γ. A look-up becomes a distribution.
///
/// `floor` is each feature's least standard deviation. In its units, no direction of a full covariance may have less
/// than 1. That is still the likeliest model within the floor, so an update never lowers the likelihood.
Update updated(const Hmm& model, EndRule rule, const Counts& counts, const Vector& floor);

/// One state's Gaussians alone, from `counts.gaussians`. Returns whether the floor acted.
bool refitMixture(GaussianOutputs& outputs, int state, const Counts& counts, const Vector& floor);

/// As updated(), less the arcs.
Update withOutputsUpdated(const Hmm& model, const Counts& counts, const Vector& floor);

/// What keeps a model of few examples sensible: Σ = (n S + scatter) / (n + frames) + ridge, for n frames of covariance
/// S, and `arcs` more uses of each arc that the model has.
struct Prior {
    Matrix scatter;
    double frames = 0;
    Vector ridge; ///< a variance for each feature
    double arcs = 0;
};

Moments withPrior(Moments moments, const Prior& prior);
Counts withPrior(Counts counts, const Hmm& model, const Prior& prior);
Matrix covarianceOf(const Moments& moments);

/// The arcs' counts out of a state, then its exit's if the rule counts that.
Vector waysOut(const Counts& counts, EndRule rule, int state);

} // namespace trellis
