#include "core/hmm/sum_kernel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/hmm/sum_kernel.cpp"
#include <hwy/foreach_target.h>

#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace trellis::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// Terms below e^−700 are dropped, and next to a sum of at least this they are far below rounding.
constexpr double leastSafeSum = 1e-250;

/// Writes e^(log − shift), and returns the shift.
HWY_INLINE double shiftedExponentials(const double* logs, int count, double* plain) {
    const hn::ScalableTag<double> d;
    const auto lanes = static_cast<int>(hn::Lanes(d));
    auto greatest = hn::Set(d, std::numeric_limits<double>::lowest());
    for (int first = 0; first < count; first += lanes)
        greatest = hn::Max(greatest, hn::LoadU(d, logs + first));
    greatest = hn::MaxOfLanes(d, greatest);
    const auto floor = hn::Set(d, -700.0);
    for (int first = 0; first < count; first += lanes) {
        const auto below = hn::Sub(hn::LoadU(d, logs + first), greatest);
        hn::StoreU(hn::IfThenElseZero(hn::Gt(below, floor), hn::Exp(d, hn::Max(below, floor))), d, plain + first);
    }
    return hn::GetLane(greatest);
}

double exactSum(const std::vector<Arc>& arcs, const double* logs) {
    double greatest = logZero;
    for (const Arc& arc : arcs)
        greatest = std::max(greatest, logs[arc.from] + arc.logWeight);
    if (greatest == logZero)
        return logZero;
    double sum = 0;
    for (const Arc& arc : arcs)
        sum += std::exp(logs[arc.from] + arc.logWeight - greatest);
    return greatest + std::log(sum);
}

template <bool wide>
HWY_INLINE void sumTile(const ArcTiles& tiles, int tile, const ScoreTable& weights, const double* plain, double* sums) {
    const hn::ScalableTag<double> d;
    const size_t lanes = hn::Lanes(d);
    auto sum0 = hn::Zero(d);
    auto sum1 = sum0;
    auto sum2 = sum0;
    auto sum3 = sum0;
    for (int k = tiles.firstSource[tile]; k < tiles.firstSource[tile + 1]; ++k) {
        const auto source = hn::Set(d, plain[tiles.sources[k]]);
        const double* row = weights.row(k).data();
        sum0 = hn::MulAdd(source, hn::Load(d, row), sum0);
        if constexpr (wide) {
            sum1 = hn::MulAdd(source, hn::Load(d, row + lanes), sum1);
            sum2 = hn::MulAdd(source, hn::Load(d, row + 2 * lanes), sum2);
            sum3 = hn::MulAdd(source, hn::Load(d, row + 3 * lanes), sum3);
        }
    }
    hn::StoreU(sum0, d, sums);
    if constexpr (wide) {
        hn::StoreU(sum1, d, sums + lanes);
        hn::StoreU(sum2, d, sums + 2 * lanes);
        hn::StoreU(sum3, d, sums + 3 * lanes);
    }
}

double sumOverArcsKernel(const StateGraph& graph, const ArcTiles& tiles, const ScoreTable& weights, const double* logs,
                         double* next, double* scratch) {
    const hn::ScalableTag<double> d;
    const auto lanes = static_cast<int>(hn::Lanes(d));
    const double shift = shiftedExponentials(logs, tiles.states, scratch);
    for (int tile = 0, first = 0; first < tiles.states; ++tile, first += tiles.width) {
        if (tiles.width > lanes)
            sumTile<true>(tiles, tile, weights, scratch, next + first);
        else
            sumTile<false>(tiles, tile, weights, scratch, next + first);
    }
    const auto least = hn::Set(d, leastSafeSum);
    for (int first = 0; first < tiles.states; first += lanes) {
        const auto sums = hn::LoadU(d, next + first);
        hn::StoreU(hn::Log(d, hn::Max(sums, least)), d, next + first);
        if (hn::AllFalse(d, hn::And(hn::Lt(sums, least), hn::FirstN(d, tiles.states - first))))
            continue;
        hn::StoreU(sums, d, scratch);
        for (int state = first; state < std::min(first + lanes, tiles.states); ++state)
            if (scratch[state - first] < leastSafeSum)
                next[state] = exactSum(graph.into[state], logs) - shift;
    }
    return shift;
}

void normaliseLogsKernel(double* logs, int count) {
    const hn::ScalableTag<double> d;
    const auto lanes = static_cast<int>(hn::Lanes(d));
    shiftedExponentials(logs, count, logs);
    auto sum = hn::Zero(d);
    for (int first = 0; first < count; first += lanes)
        sum = hn::Add(sum, hn::LoadU(d, logs + first));
    const auto share = hn::Div(hn::Set(d, 1.0), hn::Max(hn::SumOfLanes(d, sum), hn::Set(d, 1.0)));
    for (int first = 0; first < count; first += lanes)
        hn::StoreU(hn::Mul(hn::LoadU(d, logs + first), share), d, logs + first);
}

} // namespace
} // namespace trellis::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace trellis {

HWY_EXPORT(sumOverArcsKernel);
HWY_EXPORT(normaliseLogsKernel);

double sumOverArcs(const StateGraph& graph, const ArcTiles& tiles, const ScoreTable& weights, const double* logs,
                   double* next, double* scratch) {
    return HWY_DYNAMIC_DISPATCH(sumOverArcsKernel)(graph, tiles, weights, logs, next, scratch);
}

void normaliseLogs(double* logs, int count) {
    HWY_DYNAMIC_DISPATCH(normaliseLogsKernel)(logs, count);
}

} // namespace trellis
#endif
