#include "core/hmm/viterbi_kernel.h"

#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/hmm/viterbi_kernel.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace trellis::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

int lanesInUse() {
    return static_cast<int>(hn::Lanes(hn::ScalableTag<double>()));
}

template <bool wide>
void advanceFrame(const ArcTiles& tiles, const double* logOutputs, const double* previous, double* next) {
    const hn::ScalableTag<double> d;
    const size_t lanes = hn::Lanes(d);
    const size_t width = wide ? 4 * lanes : lanes;
    const double* weights = tiles.logWeights.data();
    for (size_t tile = 0; tile + 1 < tiles.firstSource.size(); ++tile) {
        auto best0 = hn::Set(d, -std::numeric_limits<double>::infinity());
        auto best1 = best0;
        auto best2 = best0;
        auto best3 = best0;
        for (int k = tiles.firstSource[tile]; k < tiles.firstSource[tile + 1]; ++k, weights += width) {
            const auto score = hn::Set(d, previous[tiles.sources[k]]);
            best0 = hn::Max(best0, hn::Add(score, hn::LoadU(d, weights)));
            if constexpr (wide) {
                best1 = hn::Max(best1, hn::Add(score, hn::LoadU(d, weights + lanes)));
                best2 = hn::Max(best2, hn::Add(score, hn::LoadU(d, weights + 2 * lanes)));
                best3 = hn::Max(best3, hn::Add(score, hn::LoadU(d, weights + 3 * lanes)));
            }
        }
        const double* outputs = logOutputs + tile * width;
        double* scores = next + tile * width;
        hn::StoreU(hn::Add(best0, hn::LoadU(d, outputs)), d, scores);
        if constexpr (wide) {
            hn::StoreU(hn::Add(best1, hn::LoadU(d, outputs + lanes)), d, scores + lanes);
            hn::StoreU(hn::Add(best2, hn::LoadU(d, outputs + 2 * lanes)), d, scores + 2 * lanes);
            hn::StoreU(hn::Add(best3, hn::LoadU(d, outputs + 3 * lanes)), d, scores + 3 * lanes);
        }
    }
}

void advanceFrames(const ArcTiles& tiles, const double* logOutputs, int count, double* rows) {
    const bool wide = tiles.width > lanesInUse();
    for (int frame = 0; frame < count; ++frame, rows += tiles.states, logOutputs += tiles.states) {
        if (wide)
            advanceFrame<true>(tiles, logOutputs, rows, rows + tiles.states);
        else
            advanceFrame<false>(tiles, logOutputs, rows, rows + tiles.states);
    }
}

} // namespace trellis::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace trellis {

HWY_EXPORT(lanesInUse);
HWY_EXPORT(advanceFrames);

int vectorLanes() {
    return HWY_DYNAMIC_DISPATCH(lanesInUse)();
}

void advanceViterbi(const ArcTiles& tiles, const double* logOutputs, int count, double* rows) {
    HWY_DYNAMIC_DISPATCH(advanceFrames)(tiles, logOutputs, count, rows);
}

} // namespace trellis
#endif
