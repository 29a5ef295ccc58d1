#include "core/train/training.h"

#include "core/density/conversion.h"
#include "core/hmm/editing.h"

#include <numeric>

namespace trellis {
namespace {

Result<Expectation> expectWithin(const Boundaries& boundaries, const Hmm& model, const Corpus& corpus, const Job& job) {
    return expectAlong(
        model, EndRule::exit, corpus, [&](int example) { return pathWithin(boundaries, corpus, example); }, job);
}

Result<std::shared_ptr<const Iteration>> evaluated(Iteration next, const Corpus& corpus, const Recipe& recipe,
                                                   const Job& job) {
    const bool byHand = recipe.method == Method::boundaries;
    auto expectation = byHand ? expectWithin(next.boundaries, next.model, corpus, job)
                              : expect(next.model, recipe.endRule, corpus,
                                       recipe.method == Method::viterbi ? Weights::hard : Weights::soft, job);
    TRELLIS_CHECK(expectation);
    next.logLikelihood = expectation->logLikelihood;
    if (byHand) {
        next.boundariesAfter = slid(next.boundaries, std::get<GaussianOutputs>(next.model.outputs), corpus, next.tests);
        expectation = expectWithin(next.boundariesAfter, next.model, corpus, job);
        TRELLIS_CHECK(expectation);
    }
    next.expectation = std::move(*expectation);
    return std::make_shared<const Iteration>(std::move(next));
}

/// The components that the smallest mixture has yet to gain.
int splitsLeft(const Hmm& model, const Recipe& recipe) {
    const auto* gaussians = std::get_if<GaussianOutputs>(&model.outputs);
    if (gaussians == nullptr || recipe.method == Method::boundaries)
        return 0;
    return std::max(0, recipe.components -
                           sizeOf(*std::ranges::min_element(gaussians->mixtures, {}, &std::vector<Gaussian>::size)));
}

bool splitsNext(const Training& training, const Recipe& recipe) {
    const int splits = splitsLeft(training.iterations.front()->model, recipe);
    const int done = splits - splitsLeft(training.last().model, recipe);
    const int interval = std::min(updatesPerSplit, recipe.updates.value_or(mostUpdates) / (splits + 1));
    return done < splits && training.last().updates >= (done + 1) * interval;
}

Iteration successor(const Training& training, const Recipe& recipe) {
    const Iteration& last = training.last();
    Iteration next;
    next.isSplit = splitsNext(training, recipe);
    next.updates = last.updates + (next.isSplit ? 0 : 1);
    next.boundaries = last.boundariesAfter;
    if (!next.isSplit) {
        const Counts& counts = last.expectation.counts;
        static_cast<Update&>(next) = recipe.prior ? updated(last.model, recipe.endRule,
                                                            withPrior(counts, last.model, *recipe.prior), recipe.floor)
                                                  : updated(last.model, recipe.endRule, counts, recipe.floor);
        return next;
    }
    next.model = last.model;
    for (auto& mixture : std::get<GaussianOutputs>(next.model.outputs).mixtures)
        if (sizeOf(mixture) < recipe.components)
            splitHeaviest(mixture);
    return next;
}

Stop stopOf(const Training& training, const Corpus& corpus, const Recipe& recipe) {
    const Iteration& last = training.last();
    if (splitsNext(training, recipe))
        return Stop::unfinished;
    const bool byHand = recipe.method == Method::boundaries;
    const double gain =
        last.updates == 0 || last.isSplit || byHand
            ? infinity
            : (last.logLikelihood - training.iterations[training.iterations.size() - 2]->logLikelihood) /
                  corpus.starts.back();
    if (last.updates >= recipe.updates.value_or(mostUpdates))
        return gain < -convergedGain ? Stop::fell : Stop::iterations;
    if (recipe.updates || splitsLeft(last.model, recipe) > 0)
        return Stop::unfinished;
    if (byHand ? last.boundariesAfter == last.boundaries : std::abs(gain) <= recipe.leastGain)
        return Stop::converged;
    // A start may owe its likelihood to rows that sum to more than 1, or to a width under the floor.
    return gain < 0 && last.updates > 1 ? Stop::fell : Stop::unfinished;
}

bool nearlyEqual(const Matrix& a, const Matrix& b) {
    return (a - b).norm() <= 1e-9 * a.norm();
}

bool haveSameOutputs(const Outputs& outputs, int i, int j) {
    const auto same = [](const Gaussian& a, const Gaussian& b) {
        return nearlyEqual(a.covariance, b.covariance) &&
               (a.mean - b.mean).squaredNorm() <= 1e-18 * a.covariance.trace() && std::abs(a.weight - b.weight) < 1e-9;
    };
    return std::visit(
        Overloaded{
            [&](const LookupOutputs& o) { return nearlyEqual(o.values.row(i), o.values.row(j)); },
            [&](const UniformOutputs& o) { return o.low.row(i) == o.low.row(j) && o.high.row(i) == o.high.row(j); },
            [&](const GaussianOutputs& o) { return std::ranges::equal(o.mixtures[i], o.mixtures[j], same); }},
        outputs);
}

} // namespace

std::vector<double> Training::logLikelihoods() const {
    std::vector<double> logs;
    for (const auto& iteration : iterations)
        if (!iteration->isSplit)
            logs.push_back(iteration->logLikelihood);
    return logs;
}

Result<Training> beginTraining(const Hmm& start, const Boundaries& boundaries, const Corpus& corpus,
                               const Recipe& recipe, const Job& job) {
    Iteration first;
    first.model = start;
    std::shared_ptr<const Expectation> opening;
    if (recipe.method == Method::boundaries) {
        const auto counted = expectWithin(boundaries, start, corpus, job);
        TRELLIS_CHECK(counted);
        if (job.stop.stop_requested())
            return fail("", "training was stopped");
        static_cast<Update&>(first) = updated(start, EndRule::exit, counted->counts, recipe.floor);
        first.boundaries = boundaries;
        opening = std::make_shared<const Expectation>(*counted);
    }
    return evaluated(std::move(first), corpus, recipe, job).map([&](const auto& iteration) {
        return Training{{iteration}, Stop::unfinished, opening};
    });
}

Result<Training> train(const Training& begun, const Corpus& corpus, const Recipe& recipe, const Job& job,
                       const std::function<void(const Training&)>& onIteration) {
    Training training{{begun.iterations.front()}, Stop::unfinished, begun.opening};
    bool reusing = true;
    while ((training.stop = stopOf(training, corpus, recipe)) == Stop::unfinished) {
        const std::size_t next = training.iterations.size();
        reusing = reusing && next < begun.iterations.size() &&
                  begun.iterations[next]->isSplit == splitsNext(training, recipe);
        if (reusing) {
            training.iterations.push_back(begun.iterations[next]);
            continue;
        }
        if (onIteration)
            onIteration(training);
        const auto iteration = evaluated(successor(training, recipe), corpus, recipe, job);
        if (job.stop.stop_requested())
            break;
        TRELLIS_CHECK(iteration);
        training.iterations.push_back(*iteration);
    }
    return training;
}

std::vector<int> twinStates(const Hmm& model) {
    for (int i = 0; i < model.states(); ++i) {
        std::vector twins{i};
        for (int j = i + 1; j < model.states(); ++j) {
            if (!haveSameOutputs(model.outputs, i, j))
                continue;
            Matrix exchanged = model.transitions;
            exchanged.row(i).swap(exchanged.row(j));
            exchanged.col(i).swap(exchanged.col(j));
            if (nearlyEqual(exchanged, model.transitions) &&
                std::abs(model.start[i] - model.start[j]) + std::abs(model.exit[i] - model.exit[j]) < 1e-9)
                twins.push_back(j);
        }
        if (twins.size() > 1)
            return twins;
    }
    return {};
}

} // namespace trellis
