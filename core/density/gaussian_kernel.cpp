#include "core/density/gaussian_kernel.h"

#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/density/gaussian_kernel.cpp"
#include <hwy/foreach_target.h>

#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace trellis::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// Two vectors of frames at a time, so that neither waits for its own last sum.
void scoreComponent(const WhitenedGaussian& gaussian, const double* features, double* logs) {
    const hn::ScalableTag<double> d;
    const size_t lanes = hn::Lanes(d);
    const size_t dimension = gaussian.mean.size();
    const bool diagonal = gaussian.whitening.size() == dimension;
    for (size_t frame = 0; frame < kernelFrames; frame += 2 * lanes) {
        auto squares0 = hn::Zero(d);
        auto squares1 = hn::Zero(d);
        const double* weight = gaussian.whitening.data();
        for (size_t row = 0; row < dimension; ++row) {
            auto z0 = hn::Zero(d);
            auto z1 = hn::Zero(d);
            for (size_t k = diagonal ? row : 0; k <= row; ++k) {
                const double* x = features + k * kernelFrames + frame;
                const auto mean = hn::Set(d, gaussian.mean[k]);
                const auto w = hn::Set(d, *weight++);
                z0 = hn::MulAdd(w, hn::Sub(hn::LoadU(d, x), mean), z0);
                z1 = hn::MulAdd(w, hn::Sub(hn::LoadU(d, x + lanes), mean), z1);
            }
            squares0 = hn::MulAdd(z0, z0, squares0);
            squares1 = hn::MulAdd(z1, z1, squares1);
        }
        const auto half = hn::Set(d, -0.5);
        const auto scale = hn::Set(d, gaussian.logScale);
        hn::StoreU(hn::MulAdd(half, squares0, scale), d, logs + frame);
        hn::StoreU(hn::MulAdd(half, squares1, scale), d, logs + frame + lanes);
    }
}

void scoreMixtureKernel(const std::vector<WhitenedGaussian>& mixture, const double* features, double* componentLogs,
                        double* mixtureLogs) {
    const hn::ScalableTag<double> d;
    for (size_t k = 0; k < mixture.size(); ++k)
        scoreComponent(mixture[k], features, componentLogs + k * kernelFrames);
    for (size_t frame = 0; frame < kernelFrames; frame += hn::Lanes(d)) {
        auto best = hn::LoadU(d, componentLogs + frame);
        if (mixture.size() > 1) {
            for (size_t k = 1; k < mixture.size(); ++k)
                best = hn::Max(best, hn::LoadU(d, componentLogs + k * kernelFrames + frame));
            // Both floors only keep −∞ out of the arithmetic: e^−700 vanishes beside the best term's 1.
            const auto shift = hn::Max(best, hn::Set(d, std::numeric_limits<double>::lowest()));
            auto sum = hn::Zero(d);
            for (size_t k = 0; k < mixture.size(); ++k) {
                const auto below = hn::Sub(hn::LoadU(d, componentLogs + k * kernelFrames + frame), shift);
                sum = hn::Add(sum, hn::Exp(d, hn::Max(below, hn::Set(d, -700.0))));
            }
            best = hn::Add(best, hn::Log(d, sum));
        }
        hn::StoreU(best, d, mixtureLogs + frame);
    }
}

} // namespace
} // namespace trellis::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace trellis {

HWY_EXPORT(scoreMixtureKernel);

void scoreMixture(const std::vector<WhitenedGaussian>& mixture, const double* features, double* componentLogs,
                  double* mixtureLogs) {
    HWY_DYNAMIC_DISPATCH(scoreMixtureKernel)(mixture, features, componentLogs, mixtureLogs);
}

} // namespace trellis
#endif
