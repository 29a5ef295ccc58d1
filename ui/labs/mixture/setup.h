#pragma once

#include "core/mixture/hmm_distributions.h"
#include "ui/lesson/paged_run.h"

namespace trellis::mixture_lab {

enum class Covariances { own, shared };
enum class Space { plane, line };

/// Each of the points, the two classes and the HMM has its chapter, if it is given.
struct MixtureSetup : Copyable<MixtureSetup> {
    SeriesRef points;
    Space space = Space::plane; ///< that the first point is clicked into
    Numbers components;
    Numbers start;   ///< the starting means, one after another, where they have been dragged
    Numbers classes; ///< for each: its mean's x and y, its variances in x and y, and their covariance
    Numbers prior;   ///< of y = 1
    Covariances covariances = Covariances::own;
    Numbers odds;
    Numbers probe;
    Models model;
    SeriesRef observations;
    Distribution distribution = Distribution::first;
    Numbers seed;

    /// As given: with one covariance, both have the first's.
    [[nodiscard]] Result<std::array<Gaussian, 2>> twoClasses() const;

    [[nodiscard]] const Lab& lab() const override;
    std::vector<Field> fields() override;
    [[nodiscard]] RunRef solve(const RunRef& previous, const Job& job) const override {
        return solveInStages(previous, job, {});
    }
    [[nodiscard]] RunRef solveInStages(const RunRef& previous, const Job& job, const Publish& publish) const override;
};

Numbers numbersOf(const std::array<Gaussian, 2>& classes);

const Lab& lab();

} // namespace trellis::mixture_lab
