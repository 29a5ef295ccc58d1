#include "core/phones/phone_models.h"

#include "core/recognize/selection.h"

#include <set>

namespace trellis {
namespace {

WordModel chainModel(std::string name, int word, const std::vector<Unit>& units, const PhoneModels& models) {
    WordModel chain{std::move(name), word};
    for (const Unit& unit : units)
        std::ranges::copy(models.statesOf(unit), std::back_inserter(chain.densities));
    const int states = sizeOf(chain.densities);
    chain.graph = {std::vector(states, logZero), std::vector<std::vector<Arc>>(states), std::vector(states, logZero)};
    chain.graph.logEntry.front() = 0;
    for (int state = 0; state < states; ++state) {
        const double stay = models.stays[chain.densities[state]];
        chain.graph.into[state].push_back({state, std::log(stay)});
        if (state + 1 < states)
            chain.graph.into[state + 1].push_back({state, std::log1p(-stay)});
        else
            chain.graph.logEnd[state] = std::log1p(-stay);
    }
    return chain;
}

double clusterCost(const Moments& moments, const Vector& ridge) {
    double sum = 0;
    for (int feature = 0; feature < ridge.size(); ++feature)
        sum += std::log(moments.variance(feature) + ridge[feature]);
    return moments.weight * sum / 2;
}

/// The merges of one state of one phone, in the order in which they are made.
std::vector<Merge> mergesAmong(std::vector<int> densities, std::vector<Moments>& seen, const Vector& ridge) {
    std::map<std::pair<int, int>, double> losses;
    const auto measure = [&](int a, int b) {
        Moments both = seen[a];
        both.merge(seen[b]);
        constexpr double rounding = 1e-9;
        const double loss = clusterCost(both, ridge) - clusterCost(seen[a], ridge) - clusterCost(seen[b], ridge);
        losses[std::minmax(a, b)] = loss < rounding ? 0 : loss;
    };
    for (int k = 0; k < sizeOf(densities); ++k)
        for (int other = 0; other < k; ++other)
            measure(densities[k], densities[other]);
    std::vector<Merge> merges;
    while (!losses.empty()) {
        const auto best = std::ranges::min_element(losses, {}, [](const auto& entry) { return entry.second; });
        const Merge merge{best->first.first, best->first.second, best->second};
        merges.push_back(merge);
        seen[merge.kept].merge(seen[merge.gone]);
        std::erase(densities, merge.gone);
        std::erase_if(losses, [&](const auto& entry) {
            return entry.first.first == merge.gone || entry.first.second == merge.gone;
        });
        for (const int other : densities)
            if (other != merge.kept)
                measure(merge.kept, other);
    }
    return merges;
}

} // namespace

const PhoneModels::States& PhoneModels::statesOf(const Unit& unit) const {
    const auto found = units.find(unit);
    return found != units.end() ? found->second : units.at({unit.phone});
}

double PhoneModels::framesOf(const Unit& unit) const {
    double frames = 0;
    for (const int density : statesOf(unit))
        frames += seen[density].weight;
    return frames;
}

std::set<int> PhoneModels::densitiesInUse() const {
    std::set<int> used;
    for (const auto& [unit, states] : units)
        used.insert(states.begin(), states.end());
    return used;
}

int PhoneModels::parameters() const {
    int count = 0;
    for (const int density : densitiesInUse())
        count += 1 + parametersOfMixture(sizeOf(densities.mixtures[density].front().mean),
                                         sizeOf(densities.mixtures[density]), false);
    return count;
}

Network networkOf(const Chains& chains, const Lexicon& lexicon, const PhoneModels& models) {
    std::vector<WordModel> list;
    list.reserve(chains.chains.size() + 1);
    for (const Chains::Chain& chain : chains.chains)
        list.push_back(chainModel(lexicon.words[chain.word], sizeOf(list), chain.units, models));
    list.push_back(chainModel(silencePhone, restWord, {{silencePhone}}, models));
    return {chains.grammar, std::move(list)};
}

std::vector<Merge> mergesOf(const PhoneModels& models, const Vector& ridge) {
    std::map<std::pair<std::string, int>, std::vector<int>> classes;
    for (const auto& [unit, states] : models.units)
        for (int state = 0; state < statesOfPhone; ++state)
            if (unit != Unit{unit.phone} && models.seen[states.at(state)].weight > 0)
                classes[{unit.phone, state}].push_back(states.at(state));
    // Within a class a merge may cost less than the one that it must follow, so it is ranked by the dearest so far.
    std::vector<std::pair<double, Merge>> ranked;
    std::vector<Moments> seen = models.seen;
    for (const auto& [name, densities] : classes)
        for (double dearest = logZero; const Merge& merge : mergesAmong(densities, seen, ridge))
            ranked.emplace_back(dearest = std::max(dearest, merge.loss), merge);
    std::ranges::stable_sort(ranked, {}, &std::pair<double, Merge>::first);
    std::vector<Merge> merges(ranked.size());
    std::ranges::transform(ranked, merges.begin(), &std::pair<double, Merge>::second);
    return merges;
}

int mergesWorthMaking(const PhoneModels& models, const std::vector<Merge>& merges) {
    double frames = 0;
    for (const Moments& moments : models.seen)
        frames += moments.weight;
    const double charge = parametersOfMixture(sizeOf(models.seen.front().mean), 1, false) * std::log(frames) / 2;
    return static_cast<int>(std::ranges::find_if(merges, [&](const Merge& merge) { return merge.loss > charge; }) -
                            merges.begin());
}

PhoneModels withMerges(PhoneModels models, std::span<const Merge> merges) {
    for (const Merge& merge : merges) {
        Moments& kept = models.seen[merge.kept];
        kept.merge(models.seen[merge.gone]);
        models.seen[merge.gone].weight = 0;
        models.densities.mixtures[merge.kept].front().mean =
            Eigen::Map<const Vector>(kept.mean.data(), sizeOf(kept.mean));
        for (auto& [unit, states] : models.units)
            std::ranges::replace(states, merge.gone, merge.kept);
    }
    return models;
}

} // namespace trellis
