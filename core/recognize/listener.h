#pragma once

#include "core/recognize/evaluation.h"

namespace trellis {

/// Word models joined by a grammar, to hear sentences whose boundaries are not given.
class Listener {
public:
    /// The vocabulary's words are the grammar's. `rest` may be null. A model with no exit is left from its last state.
    Listener(const Vocabulary& vocabulary, const HmmRef& rest, const Grammar& grammar);

    [[nodiscard]] const Network& network() const { return network_; }
    /// In the order of the network's.
    [[nodiscard]] const std::vector<HmmRef>& models() const { return models_; }
    /// Fails where a model does not fit the frames.
    [[nodiscard]] Result<std::vector<FrameScores>> scoresOf(const SeriesRef& frames) const;

private:
    std::vector<HmmRef> models_;
    Network network_;
};

/// A model of the frames that lie outside every word; null if there are too few.
HmmRef restModelOf(const Featured& train, const FeatureMaker& maker, const WordTrainer& trainer, const Job& job = {});

/// Chosen by cross-validation on training data, as the recipes are.
LanguageWeights usualWeights(Collection::Kind kind, bool hasLanguageModel);

struct Utterance {
    std::string name;
    SeriesRef frames;
    Sentence said; ///< empty where it is not known
};

/// A sentence drawn from the grammar, and frames for it from its words' models.
Utterance sampleUtterance(const Listener& listener, Random& random);

} // namespace trellis
