#include "core/train/start.h"

#include "core/limits.h"
#include "core/train/clusters.h"
#include "core/train/update.h"

#include <set>

namespace trellis {
namespace {

Result<LookupOutputs> symbolsOf(const Series& frames) {
    LookupOutputs lookup{frames.words};
    if (frames.dimension() != 1)
        return fail("", "discrete outputs take one feature, and the sequences have {}", frames.dimension());
    if (frames.words.empty())
        for (const double value : std::set<double>(frames.values.data(), frames.values.data() + frames.frames()))
            lookup.symbols.push_back(numberSymbol(value));
    if (sizeOf(lookup.symbols) > limits::symbols)
        return fail("", "there are {} different values, past the limit of {} symbols; Gaussian outputs would suit them",
                    lookup.symbols.size(), limits::symbols);
    lookup.values.setOnes(1, sizeOf(lookup.symbols));
    return lookup;
}

/// A model of one state, fitted to every frame.
Result<Hmm> pooledModel(const Corpus& corpus, Family family, const Vector& floor) {
    const int dimension = corpus.frames->dimension();
    Hmm model{
        "trained",
        {""},
        Vector::Ones(1),
        Matrix::Ones(1, 1),
        Vector::Zero(1),
        GaussianOutputs{{{{Vector::Zero(dimension), Matrix::Identity(dimension, dimension)}}}, family == Family::full}};
    if (family == Family::discrete) {
        const auto lookup = symbolsOf(*corpus.frames);
        TRELLIS_CHECK(lookup);
        model.outputs = *lookup;
    }
    return expectAlong(model, EndRule::any, corpus, [&](int example) { return std::vector(corpus.length(example), 0); })
        .map([&](const Expectation& all) { return withOutputsUpdated(model, all.counts, floor).model; });
}

void scatter(GaussianOutputs& outputs, const Corpus& corpus, Random& random) {
    const Matrix& frames = corpus.frames->values;
    SpreadDraws draws(frames * corpus.scale.cwiseInverse().asDiagonal());
    for (auto& mixture : outputs.mixtures)
        for (Gaussian& gaussian : mixture)
            gaussian = {frames.row(draws.next(random)).transpose(), Matrix(corpus.scale.cwiseAbs2().asDiagonal()),
                        1.0 / sizeOf(mixture)};
}

} // namespace

Result<Hmm> flatStart(const Corpus& corpus, int states, Topology topology, Family family, const Vector& floor) {
    const auto pooled = pooledModel(corpus, family, floor);
    TRELLIS_CHECK(pooled);
    Hmm model = inOrder(*pooled, std::vector(states, 0));
    const bool connected = topology == Topology::fullyConnected;
    const double stay =
        connected ? 1.0 / states : std::max(0.1, 1 - 1.0 * states * corpus.examples() / corpus.starts.back());
    model.transitions = Matrix::Identity(states, states) * stay;
    model.exit[states - 1] = connected ? 0 : 1;
    return withTopology(std::move(model), topology);
}

Result<Hmm> splitStart(const Hmm& flat, Topology topology, const Corpus& corpus, const Boundaries& boundaries,
                       const Vector& floor) {
    auto split =
        expectAlong(flat, EndRule::any, corpus, [&](int example) { return pathWithin(boundaries, corpus, example); });
    TRELLIS_CHECK(split);
    Counts& counts = split->counts;
    if (const auto* pooled = std::get_if<LookupOutputs>(&flat.outputs))
        counts.symbols += pooled->values.transpose();
    Hmm model = withOutputsUpdated(flat, counts, floor).model;
    for (int state = 0; state < model.states(); ++state)
        model.transitions(state, state) =
            counts.arcs(state, state) > 0 ? counts.arcs(state, state) / counts.frames(state) : 0.1;
    return withTopology(std::move(model), topology);
}

Hmm randomStart(Hmm model, const Corpus& corpus, Random& random) {
    if (auto* gaussians = std::get_if<GaussianOutputs>(&model.outputs))
        scatter(*gaussians, corpus, random);
    if (auto* lookup = std::get_if<LookupOutputs>(&model.outputs)) {
        lookup->isDistribution = true;
        for (auto row : lookup->values.rowwise()) {
            for (double& value : row)
                value = value > 0 ? 0.1 + random.uniform() : 0;
            row /= std::max(row.sum(), 0.1);
        }
    }
    return model;
}

Hmm clusteredStart(Hmm model, const Corpus& corpus, Random& random) {
    auto& mixtures = std::get<GaussianOutputs>(model.outputs).mixtures;
    const Matrix centres = clustersOf(corpus.frames->values, model.states(), random).centres;
    for (int state = 0; state < model.states(); ++state)
        mixtures[state] = {{centres.row(state).transpose(), Matrix(corpus.scale.cwiseAbs2().asDiagonal())}};
    return model;
}

Result<Hmm> starterModel(const SeriesRef& series, int states) {
    const auto corpus = corpusOf({{.series = series}});
    TRELLIS_CHECK(corpus);
    // No state is narrower than a tenth of the whole, so that a part with equal frames has a width too.
    const Vector floor = corpus->scale / 10;
    const auto boundaries = evenBoundaries(*corpus, std::min(states, series->frames()));
    TRELLIS_CHECK(boundaries);
    auto flat = flatStart(*corpus, boundaries->cols() + 1, Topology::leftToRight, Family::diagonal, floor);
    TRELLIS_CHECK(flat);
    flat->name = "starter";
    return splitStart(*flat, Topology::leftToRight, *corpus, *boundaries, floor);
}

} // namespace trellis
