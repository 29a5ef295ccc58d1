#include "core/train/expectation.h"

#include "core/hmm/paths.h"
#include "core/hmm/viterbi.h"
#include "core/parallel.h"

#include <numeric>

namespace trellis {
namespace {

/// Runs of examples that are each worth a thread. They depend on the data alone, and so does the order of the sums.
std::vector<int> batchesOf(const Corpus& corpus, int states) {
    constexpr int mostBatches = 32;
    constexpr int leastCells = 20'000;
    const int frames = std::max(corpus.starts.back() / mostBatches, leastCells / states);
    std::vector<int> firsts{0};
    for (int example = 1; example < corpus.examples(); ++example)
        if (corpus.starts[example] - corpus.starts[firsts.back()] >= frames)
            firsts.push_back(example);
    firsts.push_back(corpus.examples());
    return firsts;
}

/// One model laid over the whole corpus.
class Sharing {
public:
    static Result<Sharing> make(const Hmm& model, EndRule rule, const Corpus& corpus) {
        auto graph = stateGraph(model, rule);
        auto scores = FrameScores::make(model.outputs, corpus.frames);
        TRELLIS_CHECK(graph);
        if (scores)
            return Sharing{model, corpus, std::move(*graph), std::move(*scores)};
        // The fault is placed within its own example.
        for (int example = 0; example < corpus.examples(); ++example) {
            const Series part{corpus.frames->values.middleRows(corpus.starts[example], corpus.length(example)),
                              {},
                              corpus.frames->words};
            TRELLIS_CHECK(
                within(corpus.place(example), FrameScores::make(model.outputs, std::make_shared<const Series>(part))));
        }
        return fail(scores.error());
    }

    [[nodiscard]] FrameScores scoresOf(int example) const {
        return scores.part(corpus.starts[example], corpus.length(example));
    }

    /// `work` tallies the examples from `first` to `end`, and notes the log-likelihood of each.
    template <class Work>
    Expectation inBatches(const Job& job, const Work& work) {
        const std::vector<int> firsts = batchesOf(corpus, model.states());
        Expectation result{.shares = Matrix::Zero(sizeOf(corpus.watched), model.states())};
        std::vector<Counts> parts(firsts.size() - 1);
        logLikelihoods.assign(corpus.examples(), 0);
        parallelFor(sizeOf(parts), job.threads, [&](int batch) {
            Tally tally(model, scores, corpus, result.shares);
            if (!job.stop.stop_requested())
                work(firsts[batch], firsts[batch + 1], tally);
            parts[batch] = std::move(tally.counts);
        });
        result.counts = std::move(parts.front());
        for (const Counts& part : std::span(parts).subspan(1))
            result.counts.merge(part);
        result.logLikelihood = std::accumulate(logLikelihoods.begin(), logLikelihoods.end(), 0.0);
        return result;
    }

    Expectation soft(const Job& job) {
        const PathSums sums(graph, scores);
        const auto goOn = [&] { return !job.stop.stop_requested(); };
        return inBatches(job, [&](int first, int end, Tally& tally) {
            int longest = 0;
            for (int example = first; example < end; ++example)
                longest = std::max(longest, corpus.length(example));
            Smoother smoother(sums, longest, true);
            for (int example = first; example < end; ++example)
                logLikelihoods[example] = smoother.smooth(
                    corpus.starts[example], corpus.length(example),
                    [&](int frame, const Smoother::Shares& shares) {
                        tally.add(example, frame, shares);
                        return goOn();
                    },
                    goOn);
            tally.counts.arcs = smoother.arcCounts();
        });
    }

    Expectation hard(const Job& job) {
        return inBatches(job, [&](int first, int end, Tally& tally) {
            for (int example = first; example < end; ++example) {
                const Viterbi best = viterbi(graph, scoresOf(example), {job.stop});
                logLikelihoods[example] = best.logProbability;
                tally.addPath(example, best.path);
            }
        });
    }

    [[nodiscard]] Status checkPaths() const {
        const auto dead = std::ranges::find(logLikelihoods, logZero);
        if (dead == logLikelihoods.end())
            return {};
        const auto example = static_cast<int>(dead - logLikelihoods.begin());
        const int frame = viterbi(graph, scoresOf(example)).deadFrame;
        if (frame == corpus.length(example))
            return fail(corpus.place(example),
                        "no path can end at frame {}, its last; it may be too short for the model's {}", frame,
                        counted(model.states(), "state"));
        return fail(corpus.place(example),
                    "no path is left at frame {}: no state that can be reached gives the observation there", frame + 1);
    }

    const Hmm& model;
    const Corpus& corpus;
    StateGraph graph;
    FrameScores scores;
    std::vector<double> logLikelihoods;
};

} // namespace

Result<Expectation> expect(const Hmm& model, EndRule rule, const Corpus& corpus, Weights weights, const Job& job) {
    auto sharing = Sharing::make(model, rule, corpus);
    TRELLIS_CHECK(sharing);
    Expectation result = weights == Weights::soft ? sharing->soft(job) : sharing->hard(job);
    if (!job.stop.stop_requested())
        TRELLIS_CHECK(sharing->checkPaths());
    return result;
}

Vector logLikelihoodsOf(const Hmm& model, EndRule rule, const Corpus& corpus) {
    const Sharing sharing = Sharing::make(model, rule, corpus).value();
    const PathSums sums(sharing.graph, sharing.scores);
    Smoother smoother(sums, corpus.longest());
    return Vector::NullaryExpr(corpus.examples(),
                               [&](int k) { return smoother.logLikelihood(corpus.starts[k], corpus.length(k)); });
}

Result<Expectation> expectAlong(const Hmm& model, EndRule rule, const Corpus& corpus,
                                const std::function<std::vector<int>(int)>& pathOf, const Job& job) {
    auto sharing = Sharing::make(model, rule, corpus);
    TRELLIS_CHECK(sharing);
    return sharing->inBatches(job, [&](int first, int end, Tally& tally) {
        for (int example = first; example < end; ++example) {
            const std::vector<int> path = pathOf(example);
            sharing->logLikelihoods[example] = scorePath(sharing->graph, sharing->scoresOf(example), path).logTotal();
            tally.addPath(example, path);
        }
    });
}

} // namespace trellis
