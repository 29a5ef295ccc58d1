#include "core/dtw/dtw_kernel.h"

#include <algorithm>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/dtw/dtw_kernel.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace trellis::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr double unreachable = std::numeric_limits<double>::infinity();

/// With `threeWays`, every move is known to be one of three that pay for one cell, and the loops over them vanish.
template <bool threeWays, class LocalCosts>
HWY_INLINE void advanceCells(const Diagonal& diagonal, LocalCosts localAt) {
    const hn::ScalableTag<double> d;
    const auto lanes = static_cast<int>(hn::Lanes(d));
    // Copies, which the stores below cannot be suspected of changing.
    const auto& ways = diagonal.ways;
    const int cells = diagonal.cells;
    double* accumulated = diagonal.accumulated;
    const double* from0 = ways[0].accumulated;
    const double* from1 = ways[1].accumulated;
    const double* from2 = ways[2].accumulated;
    const auto weight0 = hn::Set(d, ways[0].weight);
    const auto weight1 = hn::Set(d, ways[1].weight);
    const auto weight2 = hn::Set(d, ways[2].weight);
    const auto advance = [&](int k, auto local) HWY_ATTR {
        auto best = hn::Set(d, unreachable);
        if constexpr (threeWays) {
            best = hn::Min(hn::MulAdd(weight0, local, hn::LoadU(d, from0 + k)),
                           hn::Min(hn::MulAdd(weight1, local, hn::LoadU(d, from1 + k)),
                                   hn::MulAdd(weight2, local, hn::LoadU(d, from2 + k))));
        } else {
            for (int way = 0; way < diagonal.wayCount; ++way) {
                auto total = hn::LoadU(d, ways[way].accumulated + k);
                for (int term = 0; term < ways[way].passed; ++term)
                    total =
                        hn::MulAdd(hn::Set(d, ways[way].weights[term]), hn::LoadU(d, ways[way].costs[term] + k), total);
                best = hn::Min(best, hn::MulAdd(hn::Set(d, ways[way].weight), local, total));
            }
            if (diagonal.costs != nullptr)
                hn::StoreU(local, d, diagonal.costs + k);
        }
        hn::StoreU(best, d, accumulated + k);
    };
    int k = 0;
    for (; k + lanes <= cells; k += lanes)
        advance(k, localAt(k));
    if (k < cells)
        advance(k, hn::IfThenElse(hn::FirstN(d, cells - k), localAt(k), hn::Set(d, unreachable)));
}

void advanceDiagonalKernel(const Diagonal& diagonal) {
    const hn::ScalableTag<double> d;
    const auto advanceWith = [&](auto localAt) HWY_ATTR {
        if (diagonal.wayCount == 3 && diagonal.costs == nullptr)
            advanceCells<true>(diagonal, localAt);
        else
            advanceCells<false>(diagonal, localAt);
    };
    const auto gap = [d, x = diagonal.x, y = diagonal.y](int k)
                         HWY_ATTR { return hn::Sub(hn::LoadU(d, x + k), hn::LoadU(d, y + k)); };
    if (diagonal.local != nullptr)
        advanceWith([d, local = diagonal.local](int k) HWY_ATTR { return hn::LoadU(d, local + k); });
    else if (diagonal.squared)
        advanceWith([gap](int k) HWY_ATTR { return hn::Mul(gap(k), gap(k)); });
    else
        advanceWith([gap](int k) HWY_ATTR { return hn::Abs(gap(k)); });
}

template <bool absolute>
HWY_INLINE void sumFeatures(bool root, int dimension, int cells, Rows<const double> x, Rows<const double> y,
                            Rows<double> costs) {
    static_assert(diagonalsAtOnce == 4);
    const hn::ScalableTag<double> d;
    for (int k = 0; k < cells; k += static_cast<int>(hn::Lanes(d))) {
        auto sum0 = hn::Zero(d);
        auto sum1 = sum0;
        auto sum2 = sum0;
        auto sum3 = sum0;
        for (int feature = 0; feature < dimension; ++feature) {
            const auto sample = hn::LoadU(d, x.first + feature * x.stride + k);
            const auto add = [&](auto sum, int later) HWY_ATTR {
                const auto gap = hn::Sub(sample, hn::LoadU(d, y.first + feature * y.stride + k - later));
                return absolute ? hn::Add(sum, hn::Abs(gap)) : hn::MulAdd(gap, gap, sum);
            };
            sum0 = add(sum0, 0);
            sum1 = add(sum1, 1);
            sum2 = add(sum2, 2);
            sum3 = add(sum3, 3);
        }
        const auto store = [&](auto sum, int later) HWY_ATTR {
            hn::StoreU(root ? hn::Sqrt(sum) : sum, d, costs.first + later * costs.stride + k);
        };
        store(sum0, 0);
        store(sum1, 1);
        store(sum2, 2);
        store(sum3, 3);
    }
}

void diagonalCostsKernel(Cost cost, int dimension, int cells, Rows<const double> x, Rows<const double> y,
                         Rows<double> costs) {
    if (cost == Cost::absolute)
        sumFeatures<true>(false, dimension, cells, x, y, costs);
    else
        sumFeatures<false>(cost == Cost::euclidean, dimension, cells, x, y, costs);
}

/// A pair to a lane, and two vectors at a time, since each cell waits for the one before it.
void warpBatchKernel(const double* x, const double* y, int length, int radius, double* row, double* costs) {
    const hn::CappedTag<double, batchPairs / 2> d;
    const size_t lanes = hn::Lanes(d);
    const auto none = hn::Set(d, unreachable);
    std::fill_n(row, (length + 1) * batchPairs, unreachable);
    for (size_t pair = 0; pair < batchPairs; pair += 2 * lanes) {
        for (int i = 0; i < length; ++i) {
            const int first = std::max(0, i - radius);
            const double* sample = y + first * batchPairs + pair;
            double* cell = row + (first + 1) * batchPairs + pair;
            const auto x0 = hn::LoadU(d, x + i * batchPairs + pair);
            const auto x1 = hn::LoadU(d, x + i * batchPairs + pair + lanes);
            auto corner0 = i == 0 ? hn::Zero(d) : hn::LoadU(d, cell - batchPairs);
            auto corner1 = i == 0 ? hn::Zero(d) : hn::LoadU(d, cell - batchPairs + lanes);
            auto last0 = none;
            auto last1 = none;
            for (int j = first; j <= std::min(length - 1, i + radius); ++j, sample += batchPairs, cell += batchPairs) {
                const auto before0 = hn::LoadU(d, cell);
                const auto before1 = hn::LoadU(d, cell + lanes);
                const auto gap0 = hn::Sub(x0, hn::LoadU(d, sample));
                const auto gap1 = hn::Sub(x1, hn::LoadU(d, sample + lanes));
                last0 = hn::MulAdd(gap0, gap0, hn::Min(last0, hn::Min(corner0, before0)));
                last1 = hn::MulAdd(gap1, gap1, hn::Min(last1, hn::Min(corner1, before1)));
                hn::StoreU(last0, d, cell);
                hn::StoreU(last1, d, cell + lanes);
                corner0 = before0;
                corner1 = before1;
            }
        }
    }
    std::copy_n(row + length * batchPairs, batchPairs, costs);
}

} // namespace
} // namespace trellis::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace trellis {

HWY_EXPORT(advanceDiagonalKernel);
HWY_EXPORT(diagonalCostsKernel);
HWY_EXPORT(warpBatchKernel);

void advanceDiagonal(const Diagonal& diagonal) {
    HWY_DYNAMIC_DISPATCH(advanceDiagonalKernel)(diagonal);
}

void diagonalCosts(Cost cost, int dimension, int cells, Rows<const double> x, Rows<const double> y,
                   Rows<double> costs) {
    HWY_DYNAMIC_DISPATCH(diagonalCostsKernel)(cost, dimension, cells, x, y, costs);
}

void warpBatch(const double* x, const double* y, int length, int radius, double* row, double* costs) {
    HWY_DYNAMIC_DISPATCH(warpBatchKernel)(x, y, length, radius, row, costs);
}

} // namespace trellis
#endif
