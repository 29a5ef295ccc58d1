#pragma once

#include "core/decode/network.h"
#include "core/density/moments_kernel.h"
#include "core/density/outputs.h"
#include "core/phones/lexicon.h"

#include <map>
#include <set>

namespace trellis {

constexpr int statesOfPhone = 3;

/// A chain of three states for each unit. States with one density are tied: they share its Gaussians and its stay.
struct PhoneModels {
    using States = std::array<int, statesOfPhone>;

    Context context = Context::none;
    std::map<Unit, States> units; ///< every phone is among them with no context too
    GaussianOutputs densities;
    std::vector<double> stays;
    std::vector<Moments> seen; ///< the frames that each density had in the last update

    /// A unit that training never met backs off to its phone alone.
    [[nodiscard]] const States& statesOf(const Unit& unit) const;
    [[nodiscard]] double framesOf(const Unit& unit) const;
    /// The densities that had frames, and their free numbers.
    /// With those of the bare phones, on which unseen contexts fall back.
    [[nodiscard]] std::set<int> densitiesInUse() const;
    [[nodiscard]] int parameters() const;
};

/// One state of a phone with no context.
struct PhoneState {
    std::string phone;
    int state = 0;
    bool operator==(const PhoneState&) const = default;
};
using Ties = std::vector<std::vector<PhoneState>>;

/// A model for each of the chains, and then one for silence.
Network networkOf(const Chains& chains, const Lexicon& lexicon, const PhoneModels& models);

/// Two densities become one, at a cost in log-likelihood.
struct Merge {
    int kept = 0;
    int gone = 0;
    double loss = 0;
};

/// Clustering, the cheapest first, until each state of each phone has one density for all its contexts. A cluster of n
/// frames costs n/2 · Σ ln(variance + ridge) over the features.
std::vector<Merge> mergesOf(const PhoneModels& models, const Vector& ridge);

/// How many of the merges cost less than BIC would charge for the density that they save.
int mergesWorthMaking(const PhoneModels& models, const std::vector<Merge>& merges);

PhoneModels withMerges(PhoneModels models, std::span<const Merge> merges);

} // namespace trellis
