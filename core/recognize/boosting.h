#pragma once

#include "core/random.h"
#include "core/recognize/word_models.h"

/// Segmental boosting (Yin, Essa, Starner and Rehg, 2008). Frames are aligned to the states of trained models; AdaBoost
/// learns to tell each state's frames from all others; the ensembles' votes then become the features.
namespace trellis {

/// Votes `above` where the feature is above the threshold, and `below` elsewhere.
struct Stump {
    int feature = 0;
    double threshold = 0;
    double below = 0;
    double above = 0;
    double error = 0; ///< the weight of the frames on its wrong side
    double gain = 0;  ///< the share of the loss that it took away
};

struct Ensemble {
    int model = 0;
    int state = 0;
    int frames = 0; ///< of its own
    std::vector<Stump> stumps;
};

struct Boosting {
    std::vector<int> ensembleOfFrame; ///< of the training corpus
    std::vector<Ensemble> ensembles;
    Vector centre;     ///< the mean votes
    Matrix projection; ///< from the votes onto their principal axes

    /// Each ensemble's vote on each frame, from 0 to 1.
    [[nodiscard]] Matrix votes(const Matrix& frames) const;
    /// A row per ensemble: each feature's share of its gain.
    [[nodiscard]] Matrix reliance(int features) const;
    [[nodiscard]] Examples mapped(Examples examples, const Job& job = {}) const;
};

/// The examples are those that trained the vocabulary, which has one model a word.
Boosting boostStates(const Vocabulary& vocabulary, const Examples& examples, int rounds, const Job& job = {});

/// The examples with more features that say nothing: each wanders as a tracker's stray point does, with deviation 1.
Examples withNoise(Examples examples, int features, Random& random);

} // namespace trellis
