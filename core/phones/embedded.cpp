#include "core/phones/embedded.h"

#include "core/density/conversion.h"
#include "core/hmm/viterbi.h"
#include "core/parallel.h"

namespace trellis {
namespace {

/// A transcript as one model, and the density of each of its states.
struct Composite {
    Chains chains;
    Network network;
    Hmm model;

    Composite(const std::vector<int>& words, const Lexicon& lexicon, const PhoneModels& models)
        : chains(chainsOf(transcriptOf(words), lexicon, models.context)), network(networkOf(chains, lexicon, models)) {
        const StateGraph graph = flattened(network, {});
        const int states = graph.states();
        const auto plain = [&](const std::vector<double>& logs) {
            return Vector::NullaryExpr(states, [&](int k) { return std::exp(logs[k]); });
        };
        model = {"",
                 std::vector<std::string>(states),
                 plain(graph.logEntry),
                 Matrix::Zero(states, states),
                 plain(graph.logEnd),
                 GaussianOutputs()};
        for (int to = 0; to < states; ++to) {
            for (const Arc& arc : graph.into[to])
                model.transitions(arc.from, to) = std::exp(arc.logWeight);
            std::get<GaussianOutputs>(model.outputs)
                .mixtures.push_back(models.densities.mixtures[network.states[to].density]);
        }
    }
};

void addDensity(PhoneModels& models, std::vector<Gaussian> mixture, double stay) {
    models.seen.emplace_back(mixture.front().mean.size(), false);
    models.densities.mixtures.push_back(std::move(mixture));
    models.stays.push_back(stay);
}

void extend(std::vector<AlignedPart>& parts, bool begins, const std::string& name, int frame) {
    if (begins)
        parts.push_back({name, frame});
    ++parts.back().frames;
}

} // namespace

Result<EmbeddedTrainer> EmbeddedTrainer::make(Lexicon lexicon, const std::vector<Utterance>& utterances) {
    EmbeddedTrainer trainer;
    trainer.lexicon_ = std::move(lexicon);
    std::map<std::vector<int>, Examples> byTranscript;
    Examples all;
    for (const Utterance& utterance : utterances) {
        const std::vector<int> words = trainer.lexicon_.placesOf(utterance.said);
        int states = 0;
        for (const int word : words)
            states +=
                statesOfPhone * sizeOf(std::ranges::min(trainer.lexicon_.pronunciations[word], {}, &Phones::size));
        if (utterance.frames->frames() >= states)
            byTranscript[words].push_back(all.emplace_back(Example{utterance.name, "", utterance.frames}));
    }
    if (all.empty())
        return fail("", "every recording has fewer frames than its words have states, at three for each phone");
    for (const auto& [words, examples] : byTranscript)
        trainer.groups_.push_back({words, corpusOf(examples).value()});
    const Corpus corpus = corpusOf(all).value();
    const Vector variances = corpus.scale.cwiseAbs2();
    trainer.all_ = {corpus.frames->values.colwise().mean().transpose(), Matrix(variances.asDiagonal())};
    // As if each state had seen a few more frames, a third as wide as the data.
    trainer.prior_ = {trainer.all_.covariance, 3, 0.01 * variances};
    trainer.frames_ = corpus.starts.back();
    trainer.tooShort_ = sizeOf(utterances) - sizeOf(all);
    return trainer;
}

PhoneModels EmbeddedTrainer::flatStart(const Ties& ties) const {
    PhoneModels models;
    for (const std::string& phone : lexicon_.phones()) {
        for (int& density : models.units[{phone}]) {
            density = sizeOf(models.stays);
            addDensity(models, {all_}, 0.6);
        }
    }
    const auto densityOf = [&](const PhoneState& state) { return models.units.at({state.phone}).at(state.state); };
    for (const auto& group : ties)
        for (const PhoneState& member : group)
            for (const int gone = densityOf(member), kept = densityOf(group.front());
                 auto& [unit, states] : models.units)
                std::ranges::replace(states, gone, kept);
    return models;
}

double EmbeddedTrainer::update(PhoneModels& models, const Job& job) const {
    struct Shared {
        std::vector<int> densities;
        Expectation expectation;
    };
    std::vector<Shared> shared(groups_.size());
    parallelFor(sizeOf(groups_), job.threads, [&](int k) {
        if (job.stop.stop_requested())
            return;
        const Composite composite(groups_[k].words, lexicon_, models);
        if (auto expectation =
                expect(composite.model, EndRule::exit, groups_[k].corpus, Weights::soft, {.threads = 1})) {
            shared[k].expectation = std::move(*expectation);
            std::ranges::transform(composite.network.states, std::back_inserter(shared[k].densities),
                                   &Network::State::density);
        }
    });
    const int densities = sizeOf(models.stays);
    models.seen.assign(densities, Moments(all_.mean.size(), false));
    Counts total;
    total.gaussians.assign(
        std::ranges::max_element(models.densities.mixtures, {}, &std::vector<Gaussian>::size)->size(), models.seen);
    std::vector<double> stayed(densities);
    double logLikelihood = 0;
    for (const auto& [ids, expectation] : shared) {
        logLikelihood += expectation.logLikelihood;
        for (int state = 0; state < sizeOf(ids); ++state) {
            stayed[ids[state]] += expectation.counts.arcs(state, state);
            for (int k = 0; k < sizeOf(expectation.counts.gaussians); ++k) {
                total.gaussians[k][ids[state]].merge(expectation.counts.gaussian(state, k));
                models.seen[ids[state]].merge(expectation.counts.gaussian(state, k));
            }
        }
    }
    constexpr double leastFrames = 0.5;
    for (int density = 0; density < densities; ++density) {
        if (models.seen[density].weight < leastFrames) {
            models.seen[density].weight = 0;
            continue;
        }
        for (auto& component : total.gaussians)
            component[density] = withPrior(std::move(component[density]), prior_);
        refitMixture(models.densities, density, total, prior_.ridge.cwiseSqrt());
        models.stays[density] = (stayed[density] + 0.5) / (models.seen[density].weight + 1);
    }
    return logLikelihood / frames_;
}

PhoneModels EmbeddedTrainer::inContext(PhoneModels monophones, Context context, const Job& job) const {
    PhoneModels models = std::move(monophones);
    models.context = context;
    for (const Group& group : groups_) {
        for (const Chains::Chain& chain : chainsOf(transcriptOf(group.words), lexicon_, context).chains) {
            for (const Unit& unit : chain.units) {
                const auto [entry, isNew] = models.units.try_emplace(unit, models.statesOf({unit.phone}));
                for (int& density : std::span(entry->second).first(isNew ? statesOfPhone : 0)) {
                    addDensity(models, models.densities.mixtures[density], models.stays[density]);
                    density = sizeOf(models.stays) - 1;
                }
            }
        }
    }
    update(models, job);
    std::erase_if(models.units, [&](const auto& entry) {
        return entry.first != Unit{entry.first.phone} && models.framesOf(entry.first) < statesOfPhone - 1;
    });
    update(models, job);
    return models;
}

PhoneModels EmbeddedTrainer::withMixtures(PhoneModels models, int components, const Job& job) const {
    constexpr int framesForEach = 20;
    constexpr int updatesOfSize = 3;
    for (int size = 1; size < components;) {
        size = std::min(components, 2 * size);
        for (int density = 0; density < sizeOf(models.seen); ++density)
            for (auto& mixture = models.densities.mixtures[density];
                 sizeOf(mixture) < std::min<double>(size, models.seen[density].weight / framesForEach);)
                splitHeaviest(mixture);
        for (int k = 0; k < updatesOfSize; ++k)
            update(models, job);
    }
    return models;
}

Alignment EmbeddedTrainer::align(const PhoneModels& models, const Utterance& utterance) const {
    const Composite composite(lexicon_.placesOf(utterance.said), lexicon_, models);
    const Network& network = composite.network;
    const std::vector<int> path =
        viterbi(flattened(network, {}), FrameScores::make(composite.model.outputs, utterance.frames).value()).path;
    Alignment alignment;
    for (int t = 0; t < sizeOf(path); ++t) {
        const int copy = network.states[path[t]].copy;
        const int place = path[t] - network.copies[copy].firstState;
        const bool arrives = t == 0 || path[t] != path[t - 1];
        extend(alignment.words, arrives && place == 0, network.modelOf(copy).name, t);
        extend(alignment.phones, arrives && place % statesOfPhone == 0,
               network.isRest(copy)
                   ? silencePhone
                   : composite.chains.chains[network.copies[copy].model].units[place / statesOfPhone].phone,
               t);
    }
    return alignment;
}

} // namespace trellis
