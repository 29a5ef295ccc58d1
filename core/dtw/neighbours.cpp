#include "core/dtw/neighbours.h"

#include "core/dtw/cost_table.h"
#include "core/parallel.h"

#include <span>

namespace trellis {
namespace {

/// Pairs of a query and an example are shared out among threads in lots of this many.
constexpr int lotSize = 8 * batchPairs;

/// The cost of pairs of a query (i) and an example (j).
class PairCosts {
public:
    PairCosts(const Examples& queries, const Examples& examples)
        : queries_(queries), examples_(examples), length_(longestOf(examples)) {
        const auto isPlain = [&](const Example& e) {
            return e.series->dimension() == 1 && e.series->frames() == length_;
        };
        batched_ = std::ranges::all_of(queries, isPlain) && std::ranges::all_of(examples, isPlain);
    }

    [[nodiscard]] std::vector<double> of(std::span<const Pair> pairs, int radius, const Job& job) const {
        std::vector<double> costs(pairs.size() + batchPairs);
        parallelFor((sizeOf(pairs) + lotSize - 1) / lotSize, job.threads, [&](int lot) {
            const int first = lot * lotSize;
            if (!job.stop.stop_requested())
                compute(pairs.subspan(first, std::min(lotSize, sizeOf(pairs) - first)), radius, &costs[first]);
        });
        costs.resize(pairs.size());
        return costs;
    }

private:
    void compute(std::span<const Pair> pairs, int radius, double* costs) const {
        if (!batched_) {
            for (const auto [i, j] : pairs)
                *costs++ =
                    CostTable({.x = queries_[i].series, .y = examples_[j].series, .band = {.radii = {1.0 * radius}}})
                        .total();
            return;
        }
        Matrix x = Matrix::Zero(length_, batchPairs);
        Matrix y = x;
        Matrix row(length_ + 1, batchPairs);
        for (int first = 0; first < sizeOf(pairs); first += batchPairs) {
            for (int k = 0; k < std::min(batchPairs, sizeOf(pairs) - first); ++k) {
                x.col(k) = queries_[pairs[first + k].i].series->values.col(0);
                y.col(k) = examples_[pairs[first + k].j].series->values.col(0);
            }
            warpBatch(x.data(), y.data(), length_, radius, row.data(), costs + first);
        }
    }

    const Examples& queries_;
    const Examples& examples_;
    int length_;
    bool batched_ = false;
};

bool isNearer(int index, double cost, const Neighbour& than) {
    return cost < than.cost || (cost == than.cost && index < than.index);
}

Classification judged(std::vector<Neighbour> nearest, const Examples& queries, const Examples& examples) {
    Classification result{std::move(nearest)};
    for (int k = 0; k < sizeOf(queries); ++k)
        if (const int index = result.nearest[k].index; index < 0 || examples[index].label != queries[k].label)
            ++result.errors;
    return result;
}

/// Every pair's cost at the narrowest radius at which it has been computed: a lower bound for any narrower one.
class BoundedSearch {
public:
    explicit BoundedSearch(const Examples& examples)
        : costs_(examples, examples), count_(sizeOf(examples)), bounds_(Matrix::Zero(count_, count_)),
          exactAt_(Eigen::MatrixXi::Constant(count_, count_, -1)) {}

    /// Works in rounds, so that the pairs of all the queries fill the lanes together.
    std::vector<Neighbour> nearestAt(int radius, int firstRound, const Job& job) {
        std::vector<Neighbour> nearest(count_);
        std::vector<bool> settled(count_);
        for (int most = firstRound; !job.stop.stop_requested(); most = std::min(4 * most, count_)) {
            std::vector<Pair> pairs;
            for (int query = 0; query < count_; ++query)
                settled[query] = settled[query] || !propose(query, nearest[query], radius, most, pairs);
            if (pairs.empty())
                break;
            const std::vector<double> costs = costs_.of(pairs, radius, job);
            for (int k = 0; k < sizeOf(pairs); ++k) {
                for (const auto [query, other] : {pairs[k], Pair{pairs[k].j, pairs[k].i}}) {
                    bounds_(query, other) = costs[k];
                    if (isNearer(other, costs[k], nearest[query]))
                        nearest[query] = {other, costs[k]};
                }
            }
        }
        return nearest;
    }

private:
    /// Adds the most promising of the query's pairs that could still win, and says whether there were any.
    bool propose(int query, const Neighbour& best, int radius, int most, std::vector<Pair>& pairs) {
        hopeful_.clear();
        for (int other = 0; other < count_; ++other)
            if (isNearer(other, bounds_(query, other), best) && other != query && exactAt_(other, query) != radius)
                hopeful_.push_back(other);
        if (sizeOf(hopeful_) > most) {
            std::ranges::nth_element(hopeful_, hopeful_.begin() + most, {},
                                     [&](int other) { return bounds_(query, other); });
            hopeful_.resize(most);
        }
        for (const int other : hopeful_) {
            exactAt_(query, other) = exactAt_(other, query) = radius;
            pairs.push_back({query, other});
        }
        return !hopeful_.empty();
    }

    PairCosts costs_;
    int count_;
    Matrix bounds_;
    Eigen::MatrixXi exactAt_;
    std::vector<int> hopeful_;
};

} // namespace

Classification classify(const Examples& queries, const Examples& examples, int radius, const Job& job) {
    constexpr int queriesAtOnce = 64;
    const PairCosts costs(queries, examples);
    std::vector<Neighbour> nearest(queries.size());
    for (int first = 0; first < sizeOf(queries) && job.proceed(1.0 * first / sizeOf(queries)); first += queriesAtOnce) {
        std::vector<Pair> pairs;
        for (int query = first; query < std::min(first + queriesAtOnce, sizeOf(queries)); ++query)
            for (int other = 0; other < sizeOf(examples); ++other)
                pairs.push_back({query, other});
        const std::vector<double> found = costs.of(pairs, radius, job);
        for (int k = 0; k < sizeOf(pairs); ++k)
            if (isNearer(pairs[k].j, found[k], nearest[pairs[k].i]))
                nearest[pairs[k].i] = {pairs[k].j, found[k]};
    }
    return judged(std::move(nearest), queries, examples);
}

void leaveOneOut(const Examples& examples, int narrowest, int widest, const Job& job,
                 const std::function<void(int radius, Classification)>& take) {
    BoundedSearch search(examples);
    for (int radius = widest; radius >= narrowest; --radius) {
        std::vector<Neighbour> nearest = search.nearestAt(radius, radius == widest ? sizeOf(examples) : 2, job);
        if (!job.proceed((widest - radius + 1.0) / (widest - narrowest + 1)))
            return;
        take(radius, judged(std::move(nearest), examples, examples));
    }
}

int longestOf(const Examples& examples) {
    int longest = 0;
    for (const Example& example : examples)
        longest = std::max(longest, example.series->frames());
    return longest;
}

double cellsToCompare(const Examples& queries, const Examples& examples, int radius) {
    const double length = std::max(longestOf(queries), longestOf(examples));
    return length * std::min(length, 2.0 * radius + 1) * sizeOf(queries) * sizeOf(examples) *
           examples.front().series->dimension();
}

} // namespace trellis
