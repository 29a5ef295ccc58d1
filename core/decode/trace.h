#pragma once

#include "core/decode/tokens.h"

namespace trellis {

/// A decoding with every frame's tokens kept, to be explained. The network must outlive it.
class Trace {
public:
    /// One copy of a token on its way into a state.
    struct Way {
        int from = -1;
        double logScore = 0;     ///< of the token copied
        double logArc = 0;       ///< between words, the exit and the entry together
        double logLanguage = 0;  ///< unscaled
        bool entersWord = false; ///< and so takes the language model's term and the penalty
        double logTotal = 0;
    };

    Trace(const Network& network, const std::vector<FrameScores>& scores, const LanguageWeights& weights,
          const Pruning& pruning, const Job& job = {});

    [[nodiscard]] const Decoded& decoded() const { return decoded_; }
    /// Up to and including the one at which the last token died.
    [[nodiscard]] int frames() const { return sizeOf(frames_); }
    /// By state, the pruned among them.
    [[nodiscard]] const std::vector<Token>& tokens(int frame) const { return frames_[frame]; }
    /// Null where there is none.
    [[nodiscard]] const Token* at(int frame, int state) const;
    [[nodiscard]] const Token* best(int frame) const;
    /// The winner's states; empty if there is none.
    [[nodiscard]] const std::vector<int>& path() const { return path_; }
    /// The words that a token has entered, the one that it is in last.
    [[nodiscard]] Sentence historyOf(int frame, int state) const;
    /// The best first.
    [[nodiscard]] std::vector<Way> waysInto(int frame, int state) const;
    /// The first frame at which this search no longer holds the winner of another; −1 if it holds it to the end.
    [[nodiscard]] int frameThatLost(const Trace& other) const;

private:
    const Network& network_;
    LanguageWeights weights_;
    std::vector<std::vector<Token>> frames_;
    Decoded decoded_;
    std::vector<int> path_;
};

} // namespace trellis
