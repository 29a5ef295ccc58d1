#pragma once

#include "core/decode/network.h"
#include "core/density/frame_scores.h"
#include "core/job.h"

/// Token passing. Each frame, every live token is copied along its state's arcs, and out of a word into the words that
/// may follow; of the copies that meet in a state the best survives, and takes the state's output. A token that leaves
/// a word adds a link to its history. With no pruning this is Viterbi. Scores are natural logs; frames count from 0.
namespace trellis {

struct Pruning {
    enum class Kind {
        threshold,  ///< keeps the tokens within `width` of the frame's best
        count,      ///< keeps the best `width`
        stochastic, ///< draws `width` of them, each with a chance in proportion to its probability
    };
    Kind kind = Kind::threshold;
    double width = infinity;
    std::uint64_t seed = 1;

    bool operator==(const Pruning&) const = default;
};

struct Token {
    int state = 0;
    int from = -1;        ///< the state that it came from; none at the first frame
    int link = -1;        ///< the last word that it finished; what it means is the decoder's own affair
    bool entered = false; ///< it came through the grammar, and not along an arc of its word
    bool pruned = false;
    double logScore = logZero;
};

struct Decoded {
    struct Word {
        int copy = 0;
        int firstFrame = 0;
        int frames = 0;
        double logLanguage = 0; ///< as the grammar has it, unscaled
        double logScore = 0;    ///< of the token as it left
    };
    std::vector<Word> words; ///< rests among them; none if no token reached an end
    double logScore = logZero;
    double logLanguage = 0;  ///< unscaled, with the sentence's end
    int deadFrame = -1;      ///< the first with no token, or the number of frames if only the ending fails
    std::int64_t tokens = 0; ///< that lived, over all frames
    int mostLinks = 0;       ///< held at once

    /// Without rests.
    [[nodiscard]] Sentence sentence(const Network& network) const;
};

/// Some frames of several sources, with their columns one after another.
Matrix logsSideBySide(const std::vector<FrameScores>& scores, int firstFrame, int count);

/// Sees each frame's tokens, the pruned among them.
using TokenWatcher = std::function<void(std::span<const Token>)>;

/// The scores' columns, one source after another, are the densities.
Decoded passTokens(const Network& network, const std::vector<FrameScores>& scores, const LanguageWeights& weights,
                   const Pruning& pruning = {}, const Job& job = {}, const TokenWatcher& watch = {});

} // namespace trellis
