#include "core/hmm/sum_kernel.h"

#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/hmm/sum_kernel.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include <array>
#include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace trellis::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::ScalableTag<double>;
using Bits = hn::RebindToUnsigned<Tag>;
using Vec = hn::Vec<Tag>;

/// Terms below 2 to this power are dropped; next to a safe sum they are far below rounding.
constexpr double leastExponent = -900;
constexpr double safeExponent = -800;
constexpr double safeSum = 0x1p-800;
/// How many powers of two a message may stray from 1 before it is scaled back.
constexpr double drift = 100;
/// A whole number added to this lands in the low bits, biased as a double's exponent is.
constexpr double biasInLowBits = 0x1p52 + 1023;

HWY_INLINE int lanes() {
    return static_cast<int>(hn::Lanes(Tag()));
}

HWY_INLINE Vec all(double value) {
    return hn::Set(Tag(), value);
}

HWY_INLINE Vec load(const double* values) {
    return hn::LoadU(Tag(), values);
}

HWY_INLINE void store(Vec values, double* to) {
    hn::StoreU(values, Tag(), to);
}

/// Of a whole exponent below 1024.
HWY_INLINE Vec powerOfTwo(Vec exponent) {
    const auto bits = hn::ShiftLeft<52>(hn::BitCast(Bits(), hn::Add(exponent, all(biasInLowBits))));
    return hn::IfThenElseZero(hn::Gt(exponent, all(leastExponent)), hn::BitCast(Tag(), bits));
}

/// Stores value × 2^exponent, with the value's own exponent moved out of it.
HWY_INLINE void storeWide(Vec value, Vec exponent, double* mantissas, int width) {
    const Vec biased = hn::Or(hn::BitCast(Tag(), hn::ShiftRight<52>(hn::BitCast(Bits(), value))), all(0x1p52));
    store(hn::Or(hn::AndNot(all(infinity), value), all(1)), mantissas);
    store(hn::Add(hn::Sub(biased, all(biasInLowBits)), exponent), mantissas + width);
}

/// Taylor's series, which is exact to rounding within ±ln 2 / 2. Highway's Exp would reduce the range a second time.
HWY_INLINE Vec expNearZero(Vec x) {
    const Vec x2 = hn::Mul(x, x);
    const auto pair = [&](double factorial, double next, Vec rest) HWY_ATTR {
        return hn::MulAdd(rest, x2, hn::MulAdd(x, all(1 / (factorial * next)), all(1 / factorial)));
    };
    return pair(1, 1,
                pair(2, 3, pair(24, 5, pair(720, 7, pair(40'320, 9, pair(3'628'800, 11, all(1.0 / 479'001'600)))))));
}

void widenKernel(const double* logs, int rows, int count, int width, double* wide) {
    constexpr double ln2High =
        0x1.62e42feep-1; // NOLINT(modernize-use-std-numbers): short, so that its multiples are exact
    constexpr double ln2Low = 0x1.a39ef35793c76p-33;
    for (int row = 0; row < rows; ++row, logs += count, wide += 2 * width) {
        for (int first = 0; first < width; first += lanes()) {
            const Vec log =
                hn::IfThenElse(hn::FirstN(Tag(), std::max(0, count - first)), load(logs + first), all(logZero));
            const Vec finite = hn::Max(log, all(-1e300));
            const Vec exponent = hn::Round(hn::Mul(finite, all(std::numbers::log2e)));
            const Vec rest = hn::NegMulAdd(exponent, all(ln2Low), hn::NegMulAdd(exponent, all(ln2High), finite));
            // What is left of a vast log is only its rounding.
            store(expNearZero(hn::Clamp(rest, all(-1), all(1))), wide + first);
            store(hn::IfThenElse(hn::Eq(log, finite), exponent, log), wide + width + first);
        }
    }
}

/// One pass. Each frame's sources are held as plain numbers, whose sums serve wherever they are safe; elsewhere the
/// sums are taken again from the wide rows.
template <bool oneVector>
class Walker {
public:
    explicit Walker(const Walk& pass)
        : pass_(pass), width_(pass.arcs->width), tileWidth_(pass.arcs->tiles.width),
          firstSource_(pass.arcs->tiles.firstSource.data()), sourceStates_(pass.arcs->tiles.sources.data()),
          weights_(pass.arcs->weights.row(0).data()), wideWeights_(pass.arcs->wideWeights.row(0).data()),
          padding_(pass.arcs->padding.row(0).data()) {}

    [[nodiscard]] HWY_INLINE int width() const { return oneVector ? lanes() : width_; }
    [[nodiscard]] HWY_INLINE double* message(int frame) const { return pass_.messages + frame * 2 * width(); }
    [[nodiscard]] HWY_INLINE const double* output(int frame) const { return pass_.outputs[frame * pass_.direction]; }

    HWY_INLINE void step(int frame) const {
        weigh(frame);
        pass_.scales[frame + 1] = pass_.scales[frame] + pass_.shifts[frame];
        for (int first = 0; first < width(); first += tileWidth()) {
            if (tileWidth() == lanes())
                sumOneVector(frame, first);
            else if (width() - first > 3 * lanes())
                sumVectors<true>(frame, first);
            else
                sumVectors<false>(frame, first);
        }
    }

    /// Adds source · a_ij · factor(j) over the frames, where each frame's factors meet the last frame's sources.
    HWY_INLINE void countPlain(int frames, const double* factors, int first, double* counts) const {
        const auto add = [&](int k, Vec sum) HWY_ATTR {
            store(hn::MulAdd(sum, load(weights_ + entry(k, first)), load(counts + entry(k, first))),
                  counts + entry(k, first));
        };
        const auto [begin, end] = sourcesInto(first);
        for (int k = begin; k < end; k += 4) {
            const auto column = [&, last = end - 1](int offset) {
                return sources(-1) + sourceStates_[std::min(k + offset, last)];
            };
            const std::array columns{column(0), column(1), column(2), column(3)};
            Vec sum0 = all(0);
            Vec sum1 = sum0;
            Vec sum2 = sum0;
            Vec sum3 = sum0;
            for (int at = 0; at < frames * width(); at += width()) {
                const Vec factor = load(factors + at + first);
                sum0 = hn::MulAdd(all(columns[0][at]), factor, sum0);
                sum1 = hn::MulAdd(all(columns[1][at]), factor, sum1);
                sum2 = hn::MulAdd(all(columns[2][at]), factor, sum2);
                sum3 = hn::MulAdd(all(columns[3][at]), factor, sum3);
            }
            add(k, sum0);
            if (k + 1 < end)
                add(k + 1, sum1);
            if (k + 2 < end)
                add(k + 2, sum2);
            if (k + 3 < end)
                add(k + 3, sum3);
        }
    }

    /// The same for one frame whose factors are wide.
    HWY_INLINE void countWide(int frame, Vec mantissa, Vec exponent, int first, double* counts) const {
        for (auto [k, end] = sourcesInto(first); k < end; ++k)
            store(
                hn::MulAdd(termBelow(frame - 1, k, first, hn::Neg(exponent)), mantissa, load(counts + entry(k, first))),
                counts + entry(k, first));
    }

private:
    [[nodiscard]] HWY_INLINE int tileWidth() const { return oneVector ? lanes() : tileWidth_; }
    [[nodiscard]] HWY_INLINE double* sources(int frame) const { return pass_.sources + frame * width(); }
    /// Where source k's weights for the states from `first` lie.
    [[nodiscard]] HWY_INLINE int entry(int k, int first) const { return k * tileWidth() + (first & (tileWidth() - 1)); }

    [[nodiscard]] HWY_INLINE std::pair<int, int> sourcesInto(int first) const {
        const int tile = tileWidth() > lanes() ? first / (4 * lanes()) : first / lanes();
        return {firstSource_[tile], firstSource_[tile + 1]};
    }

    HWY_INLINE void weigh(int frame) const {
        const double* in = message(frame);
        const double* out = output(frame);
        const auto takeOut = [&](double shift) HWY_ATTR {
            Vec best = all(std::numeric_limits<double>::lowest());
            for (int first = 0; first < width(); first += lanes()) {
                const Vec exponent = hn::Add(load(in + width() + first), load(out + width() + first));
                store(hn::Mul(hn::Mul(load(in + first), load(out + first)), powerOfTwo(hn::Sub(exponent, all(shift)))),
                      sources(frame) + first);
                best = hn::Max(best, exponent);
            }
            pass_.shifts[frame] = shift;
            return best;
        };
        // Most frames need no shift, and so need not wait for the search for the greatest.
        const Vec best = takeOut(0);
        if (hn::AllFalse(Tag(), hn::Gt(best, all(-drift))) || !hn::AllFalse(Tag(), hn::Gt(best, all(drift))))
            takeOut(hn::GetLane(hn::MaxOfLanes(Tag(), best)));
    }

    HWY_INLINE void settle(int frame, int first, Vec sums) const {
        if (first >= width())
            return;
        if (hn::AllFalse(Tag(), hn::Lt(sums, all(safeSum))))
            storeWide(sums, all(0), message(frame + 1) + first, width());
        else
            sumWide(frame, first);
    }

    HWY_INLINE void sumOneVector(int frame, int first) const {
        // Two sums take turns, so that neither waits for its own last term.
        const auto term = [&](int k, Vec sum) HWY_ATTR {
            return hn::MulAdd(all(sources(frame)[sourceStates_[k]]), load(weights_ + k * lanes()), sum);
        };
        Vec even = load(padding_ + first);
        Vec odd = all(0);
        auto [k, end] = sourcesInto(first);
        for (; k + 1 < end; k += 2) {
            even = term(k, even);
            odd = term(k + 1, odd);
        }
        settle(frame, first, hn::Add(k < end ? term(k, even) : even, odd));
    }

    /// The last tile may have no states in its fourth vector.
    template <bool four>
    HWY_INLINE void sumVectors(int frame, int first) const {
        Vec sum0 = load(padding_ + first);
        Vec sum1 = load(padding_ + first + lanes());
        Vec sum2 = load(padding_ + first + 2 * lanes());
        Vec sum3 = load(padding_ + first + 3 * lanes());
        for (auto [k, end] = sourcesInto(first); k < end; ++k) {
            const Vec source = all(sources(frame)[sourceStates_[k]]);
            const double* row = weights_ + k * 4 * lanes();
            sum0 = hn::MulAdd(source, load(row), sum0);
            sum1 = hn::MulAdd(source, load(row + lanes()), sum1);
            sum2 = hn::MulAdd(source, load(row + 2 * lanes()), sum2);
            if (four)
                sum3 = hn::MulAdd(source, load(row + 3 * lanes()), sum3);
        }
        settle(frame, first, sum0);
        settle(frame, first + lanes(), sum1);
        settle(frame, first + 2 * lanes(), sum2);
        settle(frame, first + 3 * lanes(), sum3);
    }

    [[nodiscard]] HWY_INLINE Vec termExponent(int frame, int k, int first) const {
        const int at = width() + sourceStates_[k];
        return hn::Add(all(message(frame)[at] + output(frame)[at] - pass_.shifts[frame]),
                       load(wideWeights_ + entry(2 * k + 1, first)));
    }

    /// Source k times its weights, over 2^exponent.
    [[nodiscard]] HWY_INLINE Vec termBelow(int frame, int k, int first, Vec exponent) const {
        const Vec mantissa = hn::Mul(all(message(frame)[sourceStates_[k]] * output(frame)[sourceStates_[k]]),
                                     load(wideWeights_ + entry(2 * k, first)));
        return hn::Mul(mantissa, powerOfTwo(hn::Min(hn::Sub(termExponent(frame, k, first), exponent), all(64))));
    }

    /// Each sum relative to its own greatest term.
    HWY_INLINE void sumWide(int frame, int first) const {
        const auto [begin, end] = sourcesInto(first);
        Vec best = all(logZero);
        for (int k = begin; k < end; ++k)
            best = hn::Max(best, termExponent(frame, k, first));
        const Vec shift = hn::Max(best, all(std::numeric_limits<double>::lowest()));
        Vec sum = all(0);
        for (int k = begin; k < end; ++k)
            sum = hn::Add(sum, termBelow(frame, k, first, shift));
        storeWide(sum, best, message(frame + 1) + first, width());
    }

    Walk pass_;
    int width_;
    int tileWidth_;
    const int* firstSource_;
    const int* sourceStates_;
    const double* weights_;
    const double* wideWeights_;
    const double* padding_;
};

template <bool oneVector>
HWY_FLATTEN void walkWith(int frames, const Walk& pass, const Walk* other) {
    const Walker<oneVector> first(pass);
    const Walker<oneVector> second(other != nullptr ? *other : pass);
    for (int frame = 0; frame < frames; ++frame) {
        first.step(frame);
        if (other != nullptr)
            second.step(frame);
    }
}

template <bool oneVector>
HWY_FLATTEN void shareWith(int frames, const Walk& forward, const Walk& backward, double* shares, double* counts,
                           double* factors) {
    const Walker<oneVector> ahead(forward);
    const Walker<oneVector> behind(backward);
    const int width = ahead.width();
    // 1 / Σ α β, as a mantissa and the exponent to take away. It changes only where a pass has shifted.
    Vec inverse = all(0);
    Vec shift = inverse;
    for (int frame = 0; frame < frames; ++frame) {
        const double* in = ahead.message(frame);
        const double* out = ahead.output(frame);
        const double* rest = behind.message(frames - 1 - frame);
        const auto mantissa = [&](int at) HWY_ATTR { return hn::Mul(load(out + at), load(rest + at)); };
        const auto exponent = [&](int at) HWY_ATTR { return hn::Add(load(out + width + at), load(rest + width + at)); };
        const auto share = [&](int at) HWY_ATTR {
            return hn::Mul(hn::Mul(mantissa(at), load(in + at)),
                           powerOfTwo(hn::Sub(hn::Add(exponent(at), load(in + width + at)), shift)));
        };
        if (frame == 0 || forward.shifts[frame - 1] != 0 || backward.shifts[frames - 1 - frame] != 0) {
            shift = all(std::numeric_limits<double>::lowest());
            for (int first = 0; first < width; first += lanes())
                shift = hn::Max(shift, hn::Add(exponent(first), load(in + width + first)));
            shift = hn::MaxOfLanes(Tag(), shift);
            Vec total = all(0);
            for (int first = 0; first < width; first += lanes())
                total = hn::Add(total, share(first));
            inverse = all(1 / std::max(hn::GetLane(hn::SumOfLanes(Tag(), total)), safeSum));
        }
        for (int first = 0; first < width; first += lanes()) {
            const Vec gamma = hn::Mul(share(first), inverse);
            store(gamma, shares + frame * width + first);
            if (counts == nullptr)
                continue;
            // A state's share is divided among the arcs into it as its message was.
            const Vec factor = hn::Mul(mantissa(first), inverse);
            const Vec power = hn::IfThenElse(hn::Gt(gamma, all(0)), hn::Sub(exponent(first), shift), all(-1e300));
            const bool safe = hn::AllTrue(Tag(), hn::Lt(power, all(-safeExponent)));
            store(safe ? hn::Mul(factor, powerOfTwo(power)) : all(0), factors + frame * width + first);
            if (!safe)
                ahead.countWide(frame, factor, power, first, counts);
        }
    }
    for (int first = 0; first < width && counts != nullptr; first += lanes())
        ahead.countPlain(frames, factors, first, counts);
}

bool isOneVector(const Walk* pass) {
    return pass == nullptr || (pass->arcs->tiles.width == lanes() && pass->arcs->width == lanes());
}

void walkKernel(int frames, const Walk& pass, const Walk* other) {
    (isOneVector(&pass) && isOneVector(other) ? walkWith<true> : walkWith<false>)(frames, pass, other);
}

void shareKernel(int frames, const Walk& forward, const Walk& backward, double* shares, double* arcCounts,
                 double* scratch) {
    (isOneVector(&forward) ? shareWith<true> : shareWith<false>)(frames, forward, backward, shares, arcCounts, scratch);
}

} // namespace
} // namespace trellis::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace trellis {

HWY_EXPORT(widenKernel);
HWY_EXPORT(walkKernel);
HWY_EXPORT(shareKernel);

void widen(const double* logs, int rows, int count, int width, double* wide) {
    HWY_DYNAMIC_DISPATCH(widenKernel)(logs, rows, count, width, wide);
}

void walk(int frames, const Walk& pass, const Walk* other) {
    HWY_DYNAMIC_DISPATCH(walkKernel)(frames, pass, other);
}

void shareOut(int frames, const Walk& forward, const Walk& backward, double* shares, double* arcCounts,
              double* scratch) {
    HWY_DYNAMIC_DISPATCH(shareKernel)(frames, forward, backward, shares, arcCounts, scratch);
}

} // namespace trellis
#endif
