#include "core/check/mistakes.h"

#include <algorithm>
#include <array>

namespace trellis {

std::span<const Mistake> knownMistakes() {
    static constexpr auto all = std::to_array<Mistake>({
        {"greedy", "taking the best next step each time, where every state's best way in should be kept"},
        {"column-best", "taking each column's best state, where the path should be traced back from the end"},
        {"sum-for-max", "mixing up the sum and the maximum, among the ways into a node"},
        {"no-exit", "the other rule on whether the exit probability counts", true},
        {"any-end", "the other rule on whether a path may end in any state", true},
        {"variance-as-std", "using each variance as if it were the standard deviation"},
        {"std-as-variance", "using each standard deviation as if it were the variance"},
        {"no-gaussian-constant", "leaving 1/(σ√2π) out of the Gaussian"},
        {"no-first-emission", "leaving out the output of the first frame"},
        {"previous-observation", "scoring each frame with the observation before it"},
        {"stay-leave-swapped", "swapping the probabilities of staying and of leaving"},
        {"transposed", "reading the transition matrix by columns"},
        {"backpointer-shift", "tracing back one frame off"},
        {"underflow", "multiplying raw probabilities until they fall to zero; use logs"},
        {"log-base", "logs to base 10 or 2 in place of natural logs", true},
        {"filtered-for-smoothed", "mixing up filtering and smoothing, which also knows the future"},
        {"posterior-for-viterbi", "mixing up each frame's most probable state with the best path"},
        {"joined-sequences", "joining the examples end to end, as if each ran on into the next"},
        {"hard-counts", "counting each frame wholly for one state, where it should count by its shares"},
        {"sample-std", "dividing by n − 1 in place of n", true},
        {"lm-per-frame", "adding the language model's term at every frame, where it counts once a word"},
        {"lm-log-base", "mixing logs to base 10 or 2 with natural ones"},
        {"lm-left-out", "leaving the language model's term out"},
        {"lm-no-end", "the other rule on whether the sentence's end counts", true},
        {"lm-no-backoff", "backing off to a shorter history without its weight"},
        {"lm-no-history", "taking each word alone, without the words before it"},
        {"context-kind", "counting another kind of context"},
        {"context-repeats", "counting a model each time that it is used"},
        {"no-prior", "leaving out the components' prior weights"},
        {"no-process-noise", "leaving the process noise out of the prediction"},
        {"gain-swapped", "giving the observation the prediction's share, and the reverse"},
        {"early-prediction", "predicting once before the first observation too", true},
        {"duration-shift", "staying once for each frame, where the first frame needs no stay"},
        {"no-leaving", "leaving out the chance of leaving at the visit's end"},
        {"dtw-greedy", "walking to the cheapest next cell, where the whole matrix should be filled"},
        {"dtw-zero-border", "setting the border to 0, where it should be ∞"},
        {"dtw-no-first-cell", "leaving out the cost of the first cell"},
        {"dtw-cost", "another local cost, or another rule on the final root", true},
        {"dtw-steps", "the other rule on whether a diagonal step counts twice", true},
        {"dtw-normalised", "another rule on dividing by the length", true},
        {"dtw-band", "another band, or none", true},
    });
    return all;
}

const Mistake& mistakeWithId(std::string_view id) {
    return *std::ranges::find(knownMistakes(), id, &Mistake::id);
}

} // namespace trellis
