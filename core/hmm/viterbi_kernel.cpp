#include "core/hmm/viterbi_kernel.h"

#include "core/basics.h"

#include <bit>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/hmm/viterbi_kernel.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace trellis::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

int lanesInUse() {
    return static_cast<int>(hn::Lanes(hn::ScalableTag<double>()));
}

/// The running maxima of a tile's states: one vector, or four.
template <bool wide, class Start, class Sources>
HWY_INLINE void advanceTile(Start start, Sources forEachSource, const double* logOutputs, double* next) {
    const hn::ScalableTag<double> d;
    const size_t lanes = hn::Lanes(d);
    auto best0 = start(0);
    auto best1 = wide ? start(lanes) : best0;
    auto best2 = wide ? start(2 * lanes) : best0;
    auto best3 = wide ? start(3 * lanes) : best0;
    forEachSource([&](double logScore, const double* weights) HWY_ATTR {
        const auto score = hn::Set(d, logScore);
        best0 = hn::Max(best0, hn::Add(score, hn::Load(d, weights)));
        if constexpr (wide) {
            best1 = hn::Max(best1, hn::Add(score, hn::Load(d, weights + lanes)));
            best2 = hn::Max(best2, hn::Add(score, hn::Load(d, weights + 2 * lanes)));
            best3 = hn::Max(best3, hn::Add(score, hn::Load(d, weights + 3 * lanes)));
        }
    });
    hn::StoreU(hn::Add(best0, hn::LoadU(d, logOutputs)), d, next);
    if constexpr (wide) {
        hn::StoreU(hn::Add(best1, hn::LoadU(d, logOutputs + lanes)), d, next + lanes);
        hn::StoreU(hn::Add(best2, hn::LoadU(d, logOutputs + 2 * lanes)), d, next + 2 * lanes);
        hn::StoreU(hn::Add(best3, hn::LoadU(d, logOutputs + 3 * lanes)), d, next + 3 * lanes);
    }
}

template <bool wide>
HWY_INLINE void advanceByArcs(const ArcTiles& tiles, const double* logOutputs, const double* previous, double* next) {
    const hn::ScalableTag<double> d;
    const auto nothing = [&](size_t) HWY_ATTR { return hn::Set(d, -std::numeric_limits<double>::infinity()); };
    for (int tile = 0, first = 0; first < tiles.states; ++tile, first += tiles.width) {
        const auto sources = [&](auto take) HWY_ATTR {
            for (int k = tiles.firstSource[tile]; k < tiles.firstSource[tile + 1]; ++k)
                take(previous[tiles.sources[k]], tiles.logWeights.row(k).data());
        };
        advanceTile<wide>(nothing, sources, logOutputs + first, next + first);
    }
}

/// Some source's weakest arc guarantees every state a floor. A source whose strongest arc does not clear that floor can
/// win nowhere but on its self-loop, so leaving it out changes no bit of the result.
HWY_INLINE int advanceConnected(const ArcTiles& tiles, const double* logOutputs, const double* previous, double* next,
                                int* contenders) {
    const hn::ScalableTag<double> d;
    const auto lanes = static_cast<int>(hn::Lanes(d));
    const auto bound = [&](int which, size_t first) HWY_ATTR {
        return hn::Add(hn::LoadU(d, previous + first), hn::Load(d, tiles.bounds.row(which).data() + first));
    };
    auto floor = bound(1, 0);
    for (int first = lanes; first < tiles.states; first += lanes)
        floor = hn::Max(floor, bound(1, first));
    floor = hn::MaxOfLanes(d, floor);
    int count = 0;
    for (int first = 0; first < tiles.states; first += lanes) {
        uint8_t bits[8] = {}; // NOLINT(modernize-avoid-c-arrays): Highway's interface
        hn::StoreMaskBits(d, hn::Gt(bound(2, first), floor), bits);
        for (uint32_t rest = bits[0]; rest != 0; rest &= rest - 1)
            contenders[count++] = first + std::countr_zero(rest);
    }
    for (int tile = 0, first = 0; first < tiles.states; ++tile, first += tiles.width) {
        const auto start = [&](size_t offset) HWY_ATTR { return hn::Max(floor, bound(0, first + offset)); };
        const auto sources = [&](auto take) HWY_ATTR {
            for (int k = 0; k < count; ++k)
                take(previous[contenders[k]], tiles.logWeights.row(tile * tiles.states + contenders[k]).data());
        };
        advanceTile<true>(start, sources, logOutputs + first, next + first);
    }
    return count;
}

/// So few states stay in registers from frame to frame, which a vector that is stored and loaded again cannot match.
template <int states>
void advanceFew(const ArcTiles& tiles, const double* logOutputs, int count, double* rows) {
    Eigen::Array<double, states, states> weights =
        decltype(weights)::Constant(-std::numeric_limits<double>::infinity());
    for (int to = 0; to < states; ++to)
        for (int k = tiles.firstSource[to / tiles.width]; k < tiles.firstSource[to / tiles.width + 1]; ++k)
            weights(to, tiles.sources[k]) = tiles.logWeights(k, to % tiles.width);
    using Scores = Eigen::Array<double, states, 1>;
    Scores scores = Scores::Map(rows);
    for (int frame = 0; frame < count; ++frame) {
        Scores best = weights.col(0) + scores[0];
        HWY_UNROLL(4)
        for (int from = 1; from < states; ++from)
            best = best.max(weights.col(from) + scores[from]);
        scores = best + Scores::Map(logOutputs + frame * states);
        Scores::Map(rows + (frame + 1) * states) = scores;
    }
}

template <int states>
void traceFew(const ScoreTable& logInto, const double* rows, int count, int* path, char* tied) {
    using Scores = Eigen::Array<double, states, 1>;
    for (int frame = count - 1, state = path[count]; frame >= 0; --frame) {
        const Scores products = Scores::Map(rows + frame * states) + Scores::Map(logInto.row(state).data());
        const double best = products.maxCoeff();
        const double threshold = best - tieTolerance * std::max(1.0, std::abs(best));
        unsigned winners = 0;
        HWY_UNROLL(4)
        for (int from = 0; from < states; ++from)
            winners |= static_cast<unsigned>(products[from] >= threshold) << from;
        // A branch, which is nearly always foreseen, frees the next frame from waiting for this one.
        if (winners != 1U << state) [[unlikely]] {
            state = std::countr_zero(winners);
            tied[frame] = std::has_single_bit(winners) ? 0 : 1;
        }
        path[frame] = state;
    }
}

void advanceFrames(const ArcTiles& tiles, const double* logOutputs, int count, double* rows) {
    constexpr std::array few{advanceFew<2>, advanceFew<3>, advanceFew<4>};
    if (tiles.states > 1 && tiles.states <= fewStates) {
        few.at(tiles.states - 2)(tiles, logOutputs, count, rows);
        return;
    }
    const bool wide = tiles.width > lanesInUse();
    bool connected = wide && tiles.bounds.frames() > 0 && lanesInUse() <= 8;
    std::vector<int> contenders(connected ? tiles.states : 0);
    for (int frame = 0; frame < count; ++frame, rows += tiles.states, logOutputs += tiles.states) {
        // Where many contend, listing them costs more than trying every source.
        if (connected)
            connected = advanceConnected(tiles, logOutputs, rows, rows + tiles.states, contenders.data()) <=
                            std::max(tiles.states / 3, tiles.states - 24) ||
                        frame < 2;
        else if (wide)
            advanceByArcs<true>(tiles, logOutputs, rows, rows + tiles.states);
        else
            advanceByArcs<false>(tiles, logOutputs, rows, rows + tiles.states);
    }
}

void traceFrames(const ScoreTable& logInto, const double* rows, int count, int* path, char* tied) {
    const hn::ScalableTag<double> d;
    const auto lanes = static_cast<int>(hn::Lanes(d));
    const int states = logInto.frames();
    constexpr std::array few{traceFew<2>, traceFew<3>, traceFew<4>};
    if (states > 1 && states <= fewStates) {
        few.at(states - 2)(logInto, rows, count, path, tied);
        return;
    }
    int state = path[count];
    for (int frame = count - 1; frame >= 0; --frame) {
        const auto products = [&, weights = logInto.row(state).data()](int first) HWY_ATTR {
            return hn::Add(hn::LoadU(d, rows + frame * states + first), hn::Load(d, weights + first));
        };
        auto best = products(0);
        for (int first = lanes; first < states; first += lanes)
            best = hn::Max(best, products(first));
        best = hn::MaxOfLanes(d, best);
        const auto threshold = hn::NegMulAdd(hn::Set(d, tieTolerance), hn::Max(hn::Set(d, 1.0), hn::Abs(best)), best);
        size_t winners = 0;
        for (int first = (states - 1) / lanes * lanes; first >= 0; first -= lanes) {
            const auto wins = hn::Ge(products(first), threshold);
            const auto lane = static_cast<int>(hn::FindFirstTrue(d, wins));
            state = lane >= 0 ? first + lane : state;
            winners += hn::CountTrue(d, wins);
        }
        path[frame] = state;
        tied[frame] = winners > 1 ? 1 : 0;
    }
}

} // namespace
} // namespace trellis::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace trellis {

HWY_EXPORT(advanceFrames);
HWY_EXPORT(traceFrames);

void traceConnected(const ScoreTable& logInto, const double* rows, int count, int* path, char* tied) {
    HWY_DYNAMIC_DISPATCH(traceFrames)(logInto, rows, count, path, tied);
}

void advanceViterbi(const ArcTiles& tiles, const double* logOutputs, int count, double* rows) {
    HWY_DYNAMIC_DISPATCH(advanceFrames)(tiles, logOutputs, count, rows);
}

} // namespace trellis
#endif
