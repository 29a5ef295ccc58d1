#include "core/density/gaussian_kernel.h"

#include "core/basics.h"
#include "core/lanes.h"

#include <array>
#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/density/gaussian_kernel.cpp"
#include <hwy/foreach_target.h>

#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace trellis::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::ScalableTag<double>;
using Vec = hn::Vec<Tag>;

/// So many frames go at once, so that none waits for its own last sum.
constexpr int together = 4;

int lanesInUse() {
    return static_cast<int>(hn::Lanes(Tag()));
}

/// Calls `take(k, logs)` for frame k of `x`.
template <class Take>
HWY_INLINE void scoreComponent(const GaussianBank& bank, const double* numbers,
                               const std::array<const double*, together>& x, Take take) {
    const Tag d;
    const size_t lanes = hn::Lanes(d);
    const double* means = numbers + lanes;
    const double* weights = means + bank.dimension * lanes;
    Vec squares0 = hn::Zero(d);
    Vec squares1 = squares0;
    Vec squares2 = squares0;
    Vec squares3 = squares0;
    for (int row = 0; row < bank.dimension; ++row) {
        const auto moved = [&](int frame, int k)
                               HWY_ATTR { return hn::Sub(hn::Set(d, x[frame][k]), hn::Load(d, means + k * lanes)); };
        const int first = bank.diagonal ? row : 0;
        Vec z0 = hn::Mul(hn::Load(d, weights), moved(0, first));
        Vec z1 = hn::Mul(hn::Load(d, weights), moved(1, first));
        Vec z2 = hn::Mul(hn::Load(d, weights), moved(2, first));
        Vec z3 = hn::Mul(hn::Load(d, weights), moved(3, first));
        weights += lanes;
        for (int k = first + 1; k <= row; ++k, weights += lanes) {
            z0 = hn::MulAdd(hn::Load(d, weights), moved(0, k), z0);
            z1 = hn::MulAdd(hn::Load(d, weights), moved(1, k), z1);
            z2 = hn::MulAdd(hn::Load(d, weights), moved(2, k), z2);
            z3 = hn::MulAdd(hn::Load(d, weights), moved(3, k), z3);
        }
        squares0 = hn::MulAdd(z0, z0, squares0);
        squares1 = hn::MulAdd(z1, z1, squares1);
        squares2 = hn::MulAdd(z2, z2, squares2);
        squares3 = hn::MulAdd(z3, z3, squares3);
    }
    const auto logs = [&](Vec squares) HWY_ATTR { return hn::MulAdd(hn::Set(d, -0.5), squares, hn::Load(d, numbers)); };
    take(0, logs(squares0));
    take(1, logs(squares1));
    take(2, logs(squares2));
    take(3, logs(squares3));
}

/// Calls `take(frame, firstState, best, sum, terms)`: the greatest of the components' logs, and their sum and each of
/// them, a vector apart, as plain numbers relative to it. For single Gaussians only `best` means anything.
template <class Take>
HWY_INLINE void scoreMixtures(const GaussianBank& bank, const double* frames, int count, Take take) {
    const Tag d;
    const int lanes = lanesInUse();
    std::vector<double> terms(bank.components > 1 ? together * bank.components * lanes : 0);
    for (int first = 0; first < bank.states; first += lanes) {
        const auto numbers = [&](int k) { return bank.numbers.row(first / lanes * bank.components + k).data(); };
        for (int done = 0; done < count; done += together) {
            const auto frame = [&](int k) {
                return frames + static_cast<std::ptrdiff_t>(std::min(done + k, count - 1)) * bank.dimension;
            };
            const std::array x{frame(0), frame(1), frame(2), frame(3)};
            if (bank.components == 1) {
                scoreComponent(bank, numbers(0), x, [&](int t, Vec logs) HWY_ATTR {
                    take(std::min(done + t, count - 1), first, logs, logs, nullptr);
                });
                continue;
            }
            for (int k = 0; k < bank.components; ++k)
                scoreComponent(bank, numbers(k), x, [&](int t, Vec logs) HWY_ATTR {
                    hn::StoreU(logs, d, &terms[(t * bank.components + k) * lanes]);
                });
            for (int t = 0; t < std::min(together, count - done); ++t) {
                double* own = &terms[t * bank.components * lanes];
                Vec best = hn::LoadU(d, own);
                for (int k = 1; k < bank.components; ++k)
                    best = hn::Max(best, hn::LoadU(d, own + k * lanes));
                // Both floors only keep −∞ out of the arithmetic: e^−700 vanishes beside the best term's 1.
                const Vec shift = hn::Max(best, hn::Set(d, std::numeric_limits<double>::lowest()));
                Vec sum = hn::Set(d, 1e-300);
                for (int k = 0; k < bank.components; ++k) {
                    const Vec below = hn::Max(hn::Sub(hn::LoadU(d, own + k * lanes), shift), hn::Set(d, -700.0));
                    const Vec term = hn::IfThenElseZero(hn::Gt(below, hn::Set(d, -700.0)), hn::Exp(d, below));
                    hn::StoreU(term, d, own + k * lanes);
                    sum = hn::Add(sum, term);
                }
                take(done + t, first, best, sum, own);
            }
        }
    }
}

HWY_FLATTEN void scoreKernel(const GaussianBank& bank, const double* frames, int count, double* logs) {
    const Tag d;
    const int states = bank.states;
    scoreMixtures(bank, frames, count, [&](int frame, int first, Vec best, Vec sum, const double* terms) HWY_ATTR {
        const Vec total = terms == nullptr ? best : hn::Add(best, hn::Log(d, sum));
        if (first + lanesInUse() <= states)
            hn::StoreU(total, d, logs + frame * states + first);
        else
            hn::BlendedStore(total, hn::FirstN(d, states - first), d, logs + frame * states + first);
    });
}

HWY_FLATTEN void divideKernel(const GaussianBank& bank, const double* frames, int count, const double* shares,
                              double* parts) {
    const Tag d;
    const std::ptrdiff_t width = wholeVectors(bank.states);
    scoreMixtures(bank, frames, count, [&](int frame, int first, Vec /*best*/, Vec sum, const double* terms) HWY_ATTR {
        const Vec unit = hn::Div(hn::LoadU(d, shares + frame * width + first), sum);
        for (int k = 0; k < bank.components && terms != nullptr; ++k)
            hn::StoreU(hn::Mul(unit, hn::LoadU(d, terms + k * lanesInUse())), d,
                       parts + (k * count + frame) * width + first);
    });
}

} // namespace
} // namespace trellis::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace trellis {

HWY_EXPORT(lanesInUse);
HWY_EXPORT(scoreKernel);
HWY_EXPORT(divideKernel);

int vectorLanes() {
    return HWY_DYNAMIC_DISPATCH(lanesInUse)();
}

void scoreGaussians(const GaussianBank& bank, const double* frames, int count, double* logs) {
    HWY_DYNAMIC_DISPATCH(scoreKernel)(bank, frames, count, logs);
}

void divideAmongComponents(const GaussianBank& bank, const double* frames, int count, const double* shares,
                           double* parts) {
    HWY_DYNAMIC_DISPATCH(divideKernel)(bank, frames, count, shares, parts);
}

} // namespace trellis
#endif
