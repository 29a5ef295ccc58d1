#include "core/density/moments_kernel.h"

#include <algorithm>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/density/moments_kernel.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace trellis::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// `add(t, sum)` adds frame t's term. Four sums take turns, so that none waits for its own last term.
template <class Add>
HWY_INLINE auto sumOverFrames(int count, Add add) {
    auto sum0 = hn::Zero(hn::ScalableTag<double>());
    auto sum1 = sum0;
    auto sum2 = sum0;
    auto sum3 = sum0;
    std::ptrdiff_t t = 0;
    for (; t + 3 < count; t += 4) {
        sum0 = add(t, sum0);
        sum1 = add(t + 1, sum1);
        sum2 = add(t + 2, sum2);
        sum3 = add(t + 3, sum3);
    }
    for (; t < count; ++t)
        sum0 = add(t, sum0);
    return hn::Add(hn::Add(sum0, sum1), hn::Add(sum2, sum3));
}

/// A Gaussian to a lane.
HWY_FLATTEN void measureKernel(const WeightedFrames& weighted, std::span<Moments> moments, double* scratch) {
    const hn::ScalableTag<double> d;
    const size_t lanes = hn::Lanes(d);
    const size_t dimension = moments.front().mean.size();
    const bool diagonal = moments.front().covariance.size() == dimension;
    double* means = scratch + lanes;
    double* covariances = means + dimension * lanes;
    double* moved = covariances + moments.front().covariance.size() * lanes;
    const auto [frames, count, weights, stride] = weighted;
    for (size_t first = 0; first < moments.size(); first += lanes) {
        const auto weight = [&, column = weights + first, step = stride](std::ptrdiff_t t)
                                HWY_ATTR { return hn::LoadU(d, column + t * step); };
        const auto value = [&, values = frames](std::ptrdiff_t t, size_t feature)
                               HWY_ATTR { return hn::Set(d, values[t * dimension + feature]); };
        const auto total = sumOverFrames(count, [&](auto t, auto sum) HWY_ATTR { return hn::Add(sum, weight(t)); });
        const auto inverse = hn::Div(hn::Set(d, 1.0), total);
        hn::StoreU(total, d, scratch);
        double* entry = covariances;
        for (size_t row = 0; row < dimension; ++row) {
            const auto mean = hn::Mul(inverse, sumOverFrames(count, [&](auto t, auto sum) HWY_ATTR {
                                          return hn::MulAdd(weight(t), value(t, row), sum);
                                      }));
            hn::StoreU(mean, d, means + row * lanes);
            const auto squares = sumOverFrames(count, [&](auto t, auto sum) HWY_ATTR {
                const auto centred = hn::Sub(value(t, row), mean);
                const auto part = hn::Mul(weight(t), centred);
                if (!diagonal)
                    hn::StoreU(part, d, moved + t * lanes);
                return hn::MulAdd(part, centred, sum);
            });
            for (size_t column = 0; column < row && !diagonal; ++column, entry += lanes) {
                const auto other = hn::LoadU(d, means + column * lanes);
                const auto products = sumOverFrames(count, [&](auto t, auto sum) HWY_ATTR {
                    return hn::MulAdd(hn::LoadU(d, moved + t * lanes), hn::Sub(value(t, column), other), sum);
                });
                hn::StoreU(hn::Mul(products, inverse), d, entry);
            }
            hn::StoreU(hn::Mul(squares, inverse), d, entry);
            entry += lanes;
        }
        for (size_t lane = 0; lane < std::min(lanes, moments.size() - first); ++lane)
            moments[first + lane].merge(scratch[lane], means + lane, covariances + lane, lanes);
    }
}

} // namespace
} // namespace trellis::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace trellis {

HWY_EXPORT(measureKernel);

void addMoments(const WeightedFrames& weighted, std::span<Moments> moments, double* scratch) {
    HWY_DYNAMIC_DISPATCH(measureKernel)(weighted, moments, scratch);
}

void Moments::merge(double otherWeight, const double* otherMean, const double* otherCovariance, std::size_t stride) {
    if (!std::isnormal(otherWeight))
        return;
    const double own = weight / (weight + otherWeight);
    const double added = otherWeight / (weight + otherWeight);
    const bool diagonal = covariance.size() == mean.size();
    for (std::size_t row = 0, entry = 0; row < mean.size(); ++row)
        for (std::size_t column = diagonal ? row : 0; column <= row; ++column, ++entry)
            covariance[entry] =
                own * covariance[entry] + added * otherCovariance[entry * stride] +
                own * added * (otherMean[row * stride] - mean[row]) * (otherMean[column * stride] - mean[column]);
    for (std::size_t row = 0; row < mean.size(); ++row)
        mean[row] += added * (otherMean[row * stride] - mean[row]);
    weight += otherWeight;
}

} // namespace trellis
#endif
