#pragma once

#include "core/phones/phone_models.h"
#include "core/recognize/listener.h"

/// Training from transcripts with no boundaries. Each utterance's words are spelled out as one long model, with every
/// pronunciation and optional silences; Baum-Welch shares its frames out, and each state's share goes to its density.
namespace trellis {

/// A stay in one unit, or in one word.
struct AlignedPart {
    std::string name;
    int firstFrame = 0;
    int frames = 0;
};

struct Alignment {
    std::vector<AlignedPart> words;
    std::vector<AlignedPart> phones;
};

class EmbeddedTrainer {
public:
    /// Every word must be in the lexicon. Utterances with fewer frames than their words have states are left out.
    static Result<EmbeddedTrainer> make(Lexicon lexicon, const std::vector<Utterance>& utterances);

    [[nodiscard]] const Lexicon& lexicon() const { return lexicon_; }
    [[nodiscard]] const Vector& ridge() const { return prior_.ridge; }
    [[nodiscard]] int tooShort() const { return tooShort_; }

    /// Every state has the distribution of all the frames.
    [[nodiscard]] PhoneModels flatStart(const Ties& ties = {}) const;
    /// Returns the log-likelihood of a frame, on average, before the update.
    double update(PhoneModels& models, const Job& job) const;
    /// A copy of its phone for each unit that the transcripts hold, trained twice; those that get no frames are
    /// dropped.
    [[nodiscard]] PhoneModels inContext(PhoneModels monophones, Context context, const Job& job) const;
    /// Splits and updates until each density with frames enough has so many Gaussians.
    [[nodiscard]] PhoneModels withMixtures(PhoneModels models, int components, const Job& job) const;
    /// Viterbi's forced alignment; empty where there is no path.
    [[nodiscard]] Alignment align(const PhoneModels& models, const Utterance& utterance) const;

private:
    struct Group {
        std::vector<int> words;
        Corpus corpus;
    };

    Lexicon lexicon_;
    std::vector<Group> groups_; ///< of the utterances with one transcript
    Gaussian all_;
    Prior prior_;
    int frames_ = 0;
    int tooShort_ = 0;
};

} // namespace trellis
