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
template <Cost cost, bool threeWays>
HWY_INLINE void advanceCells(const Diagonal& given) {
    const hn::ScalableTag<double> d;
    const auto lanes = static_cast<int>(hn::Lanes(d));
    const auto& [kind, dimension, x, y, xStride, yStride, ways, wayCount, cells, accumulated, costs] = given;
    const double* from0 = ways[0].accumulated;
    const double* from1 = ways[1].accumulated;
    const double* from2 = ways[2].accumulated;
    const auto weight0 = hn::Set(d, ways[0].weight);
    const auto weight1 = hn::Set(d, ways[1].weight);
    const auto weight2 = hn::Set(d, ways[2].weight);
    for (int k = 0; k < cells; k += lanes) {
        auto local = hn::Zero(d);
        for (int feature = 0; feature < dimension; ++feature) {
            const auto gap = hn::Sub(hn::LoadU(d, x + feature * xStride + k), hn::LoadU(d, y + feature * yStride + k));
            local = cost == Cost::absolute ? hn::Add(local, hn::Abs(gap)) : hn::MulAdd(gap, gap, local);
        }
        if constexpr (cost == Cost::euclidean)
            local = hn::Sqrt(local);
        if (k + lanes > cells)
            local = hn::IfThenElse(hn::FirstN(d, cells - k), local, hn::Set(d, unreachable));
        auto best = hn::Set(d, unreachable);
        if constexpr (threeWays) {
            best = hn::Min(hn::MulAdd(weight0, local, hn::LoadU(d, from0 + k)),
                           hn::Min(hn::MulAdd(weight1, local, hn::LoadU(d, from1 + k)),
                                   hn::MulAdd(weight2, local, hn::LoadU(d, from2 + k))));
        } else {
            for (int way = 0; way < wayCount; ++way) {
                auto total = hn::LoadU(d, ways[way].accumulated + k);
                for (int term = 0; term < ways[way].passed; ++term)
                    total =
                        hn::MulAdd(hn::Set(d, ways[way].weights[term]), hn::LoadU(d, ways[way].costs[term] + k), total);
                best = hn::Min(best, hn::MulAdd(hn::Set(d, ways[way].weight), local, total));
            }
            if (costs != nullptr)
                hn::StoreU(local, d, costs + k);
        }
        hn::StoreU(best, d, accumulated + k);
    }
}

template <Cost cost>
HWY_INLINE void advanceWithCost(const Diagonal& diagonal) {
    if (diagonal.wayCount == 3 && diagonal.costs == nullptr)
        advanceCells<cost, true>(diagonal);
    else
        advanceCells<cost, false>(diagonal);
}

void advanceDiagonalKernel(const Diagonal& diagonal) {
    if (diagonal.cost == Cost::squared)
        advanceWithCost<Cost::squared>(diagonal);
    else if (diagonal.cost == Cost::absolute || diagonal.dimension == 1)
        advanceWithCost<Cost::absolute>(diagonal);
    else
        advanceWithCost<Cost::euclidean>(diagonal);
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
HWY_EXPORT(warpBatchKernel);

void advanceDiagonal(const Diagonal& diagonal) {
    HWY_DYNAMIC_DISPATCH(advanceDiagonalKernel)(diagonal);
}

void warpBatch(const double* x, const double* y, int length, int radius, double* row, double* costs) {
    HWY_DYNAMIC_DISPATCH(warpBatchKernel)(x, y, length, radius, row, costs);
}

} // namespace trellis
#endif
