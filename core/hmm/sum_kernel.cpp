#include "core/hmm/sum_kernel.h"

#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/hmm/sum_kernel.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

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
constexpr double drift = 200;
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

void widenKernel(const double* logs, int rows, int count, int width, double* wide) {
    constexpr double ln2High = 0x1.62e42feep-1;
    constexpr double ln2Low = 0x1.a39ef35793c76p-33;
    for (int row = 0; row < rows; ++row, logs += count, wide += 2 * width) {
        for (int first = 0; first < width; first += lanes()) {
            const Vec log =
                hn::IfThenElse(hn::FirstN(Tag(), std::max(0, count - first)), load(logs + first), all(logZero));
            const Vec finite = hn::Max(log, all(-1e300));
            const Vec exponent = hn::Round(hn::Mul(finite, all(std::numbers::log2e)));
            const Vec rest = hn::NegMulAdd(exponent, all(ln2Low), hn::NegMulAdd(exponent, all(ln2High), finite));
            // What is left of a vast log is only its rounding.
            store(hn::Exp(Tag(), hn::Clamp(rest, all(-1), all(1))), wide + first);
            store(hn::IfThenElse(hn::Eq(log, finite), exponent, log), wide + width + first);
        }
    }
}

/// The work on one frame. Its sources are the last frame's message times its output. They are also held as plain
/// numbers, whose sums serve wherever they are safe.
template <bool oneVector>
class Walker {
public:
    Walker(const WideArcs& arcs, double* carried)
        : arcs_(arcs), tiles_(arcs.tiles), width_(arcs.width), carried_(carried), plain_(carried + 4 * width_),
          message_(carried), output_(carried + 2 * width_), shift_(plain_[width_]) {}

    /// Keeps the sources for the next stretch.
    void carry() {
        std::copy_n(message_, 2 * width(), carried_);
        std::copy_n(output_, 2 * width(), carried_ + 2 * width());
        plain_[width()] = shift_;
    }

    /// Returns the power of two that was taken out.
    HWY_INLINE double weigh(const double* message, const double* output) {
        const auto exponent = [&](int at) HWY_ATTR {
            return hn::Add(load(message + width() + at), load(output + width() + at));
        };
        const auto takeOut = [&](Vec shift) HWY_ATTR {
            Vec best = all(logZero);
            for (int first = 0; first < width(); first += lanes()) {
                const Vec below = hn::Sub(exponent(first), shift);
                store(hn::Mul(hn::Mul(load(message + first), load(output + first)), powerOfTwo(below)), plain_ + first);
                best = hn::Max(best, below);
            }
            return best;
        };
        message_ = message;
        output_ = output;
        // Most frames need no shift, and so need not wait for the search for the greatest.
        shift_ = 0;
        const Vec best = takeOut(all(0));
        if (hn::AllFalse(Tag(), hn::Gt(best, all(-drift))) || !hn::AllFalse(Tag(), hn::Gt(best, all(drift)))) {
            shift_ = hn::GetLane(greatest(exponent));
            takeOut(all(shift_));
        }
        return shift_;
    }

    HWY_INLINE void send(double* next) const {
        for (int first = 0; first < width(); first += tileWidth()) {
            if (tileWidth() > lanes())
                sumFourVectors(first, next);
            else
                sumOneVector(first, next);
        }
    }

    HWY_INLINE void share(const double* message, const double* output, const double* opposite, double* shares) const {
        const auto exponent = [&](int at) HWY_ATTR {
            return hn::Add(hn::Add(load(message + width() + at), load(output + width() + at)),
                           load(opposite + width() + at));
        };
        const Vec shift = greatest(exponent);
        Vec total = all(0);
        for (int first = 0; first < width(); first += lanes()) {
            const Vec mantissa = hn::Mul(hn::Mul(load(message + first), load(output + first)), load(opposite + first));
            const Vec part = hn::Mul(mantissa, powerOfTwo(hn::Sub(exponent(first), shift)));
            store(part, shares + first);
            total = hn::Add(total, part);
        }
        const Vec inverse = all(1 / std::max(hn::GetLane(hn::SumOfLanes(Tag(), total)), safeSum));
        for (int first = 0; first < width(); first += lanes())
            store(hn::Mul(load(shares + first), inverse), shares + first);
    }

    /// A state's share is divided among the arcs into it as its message was.
    HWY_INLINE void countArcs(const double* message, const double* shares, double* counts) const {
        for (int first = 0; first < width(); first += lanes()) {
            const auto visited = hn::Gt(load(shares + first), all(0));
            const Vec ratio = hn::Div(load(shares + first), load(message + first));
            const Vec exponent = hn::IfThenElseZero(visited, load(message + width() + first));
            const auto add = [&](int k, Vec part, Vec factor) HWY_ATTR {
                double* count = counts + static_cast<std::ptrdiff_t>(k) * tileWidth() + offsetOf(first);
                store(hn::MulAdd(part, factor, load(count)), count);
            };
            if (hn::AllTrue(Tag(), hn::Gt(exponent, all(safeExponent)))) {
                const Vec factor = hn::Mul(ratio, powerOfTwo(hn::Neg(exponent)));
                forSources(first, [&](int k) HWY_ATTR {
                    add(k, hn::Mul(all(plain_[tiles_.sources[k]]), load(arcs_.weights.row(k).data() + offsetOf(first))),
                        factor);
                });
            } else {
                forSources(first, [&](int k) HWY_ATTR { add(k, termBelow(k, first, exponent), ratio); });
            }
        }
    }

private:
    [[nodiscard]] HWY_INLINE int width() const { return oneVector ? lanes() : width_; }
    [[nodiscard]] HWY_INLINE int tileWidth() const { return oneVector ? lanes() : tiles_.width; }
    [[nodiscard]] HWY_INLINE int offsetOf(int first) const { return first & (tileWidth() - 1); }

    template <class Exponent>
    [[nodiscard]] HWY_INLINE Vec greatest(Exponent exponent) const {
        Vec best = all(std::numeric_limits<double>::lowest());
        for (int first = 0; first < width(); first += lanes())
            best = hn::Max(best, exponent(first));
        return hn::MaxOfLanes(Tag(), best);
    }

    template <class Take>
    HWY_INLINE void forSources(int first, Take take) const {
        const int tile = tileWidth() > lanes() ? first / (4 * lanes()) : first / lanes();
        for (int k = tiles_.firstSource[tile], end = tiles_.firstSource[tile + 1]; k < end; ++k)
            take(k);
    }

    /// A lane past the last state has no arcs, but must not pass for a sum that has underflowed.
    [[nodiscard]] HWY_INLINE Vec padding(int first) const { return load(arcs_.padding.row(0).data() + first); }

    HWY_INLINE void settle(Vec sums, int first, double* next) const {
        if (first >= width())
            return;
        if (hn::AllFalse(Tag(), hn::Lt(sums, all(safeSum))))
            storeWide(sums, all(0), next + first, width());
        else
            sumWide(first, next);
    }

    HWY_INLINE void sumOneVector(int first, double* next) const {
        // Two sums take turns, so that neither waits for its own last term.
        Vec sum = padding(first);
        Vec other = all(0);
        forSources(first, [&](int k) HWY_ATTR {
            sum = std::exchange(other,
                                hn::MulAdd(all(plain_[tiles_.sources[k]]), load(arcs_.weights.row(k).data()), sum));
        });
        settle(hn::Add(sum, other), first, next);
    }

    HWY_INLINE void sumFourVectors(int first, double* next) const {
        Vec sum0 = padding(first);
        Vec sum1 = padding(first + lanes());
        Vec sum2 = padding(first + 2 * lanes());
        Vec sum3 = padding(first + 3 * lanes());
        forSources(first, [&](int k) HWY_ATTR {
            const Vec source = all(plain_[tiles_.sources[k]]);
            const double* row = arcs_.weights.row(k).data();
            sum0 = hn::MulAdd(source, load(row), sum0);
            sum1 = hn::MulAdd(source, load(row + lanes()), sum1);
            sum2 = hn::MulAdd(source, load(row + 2 * lanes()), sum2);
            sum3 = hn::MulAdd(source, load(row + 3 * lanes()), sum3);
        });
        settle(sum0, first, next);
        settle(sum1, first + lanes(), next);
        settle(sum2, first + 2 * lanes(), next);
        settle(sum3, first + 3 * lanes(), next);
    }

    [[nodiscard]] HWY_INLINE Vec termExponent(int k, int first) const {
        const int at = width() + tiles_.sources[k];
        return hn::Add(all(message_[at] + output_[at] - shift_),
                       load(arcs_.wideWeights.row(k).data() + tileWidth() + offsetOf(first)));
    }

    /// Source k times its weights, over 2^exponent.
    [[nodiscard]] HWY_INLINE Vec termBelow(int k, int first, Vec exponent) const {
        const int at = tiles_.sources[k];
        const Vec mantissa =
            hn::Mul(all(message_[at] * output_[at]), load(arcs_.wideWeights.row(k).data() + offsetOf(first)));
        return hn::Mul(mantissa, powerOfTwo(hn::Min(hn::Sub(termExponent(k, first), exponent), all(64))));
    }

    /// Each sum relative to its own greatest term.
    HWY_INLINE void sumWide(int first, double* next) const {
        Vec best = all(logZero);
        forSources(first, [&](int k) HWY_ATTR { best = hn::Max(best, termExponent(k, first)); });
        const Vec shift = hn::Max(best, all(std::numeric_limits<double>::lowest()));
        Vec sum = all(0);
        forSources(first, [&](int k) HWY_ATTR { sum = hn::Add(sum, termBelow(k, first, shift)); });
        storeWide(sum, best, next + first, width());
    }

    const WideArcs& arcs_;
    const ArcTiles& tiles_;
    int width_;
    double* carried_;
    double* plain_;
    const double* message_;
    const double* output_;
    double shift_;
};

template <bool oneVector>
HWY_FLATTEN void walkWith(const WideArcs& arcs, const Walk& stretch) {
    Walker<oneVector> walker(arcs, stretch.carried);
    const std::ptrdiff_t width = arcs.width;
    for (int k = 0; k < stretch.frames; ++k) {
        double* message = stretch.messages + 2 * width * k;
        const double* output = stretch.outputs[k * stretch.direction];
        if (stretch.opposite != nullptr)
            walker.share(message, output, stretch.opposite + 2 * width * (stretch.frames - 1 - k),
                         stretch.shares + width * k);
        if (stretch.arcCounts != nullptr)
            walker.countArcs(message, stretch.shares + width * k, stretch.arcCounts);
        stretch.scales[k + 1] = stretch.scales[k] + walker.weigh(message, output);
        walker.send(message + 2 * width);
    }
    walker.carry();
}

void walkKernel(const WideArcs& arcs, const Walk& stretch) {
    (arcs.tiles.width == lanes() && arcs.width == lanes() ? walkWith<true> : walkWith<false>)(arcs, stretch);
}

} // namespace
} // namespace trellis::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace trellis {

HWY_EXPORT(widenKernel);
HWY_EXPORT(walkKernel);

void widen(const double* logs, int rows, int count, int width, double* wide) {
    HWY_DYNAMIC_DISPATCH(widenKernel)(logs, rows, count, width, wide);
}

void walk(const WideArcs& arcs, const Walk& stretch) {
    HWY_DYNAMIC_DISPATCH(walkKernel)(arcs, stretch);
}

} // namespace trellis
#endif
