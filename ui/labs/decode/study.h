#pragma once

#include "core/decode/trace.h"
#include "core/language/word_errors.h"
#include "ui/labs/decode/setup.h"

namespace trellis::decode_lab {

/// The words of one fold.
struct Speaker {
    Vocabulary vocabulary;
    HmmRef rest;
};

/// An utterance, ready for a listener.
struct Task {
    Utterance utterance;
    int listener = 0;
    std::vector<FrameScores> scores;
};

/// All that does not depend on the weights or the beam.
struct Bench {
    std::vector<Listener> listeners; ///< one for each fold
    std::vector<Task> tasks;         ///< held-out takes, or else phrases sampled from the models
    std::vector<std::string> unknownWords;
    Matrix pairs; ///< the grammar of word pairs, if there is one
};

struct Search {
    LanguageWeights weights;
    Pruning pruning;
    bool operator==(const Search&) const = default;
};

/// One search over all the tasks.
struct Trials {
    Search search;
    std::vector<Sentence> heard;
    std::vector<WordErrors> errors;
    WordErrors all;
    double tokensInFrame = 0;
};
using TrialsRef = std::shared_ptr<const Trials>;

/// What has been found so far. The trials may be those of the run before, until their successors are ready.
struct Study {
    Status status;
    RecordingsRef data;
    std::shared_ptr<const std::vector<Speaker>> speakers;
    std::shared_ptr<const Bench> bench;
    Search search;
    std::shared_ptr<const Task> shown;
    Decoded decoded;
    std::shared_ptr<const Trace> trace; ///< null where the utterance is too long to keep one
    std::shared_ptr<const Trace> unpruned;
    TrialsRef trials;
    std::vector<TrialsRef> byBeam; ///< the last has none
    std::vector<TrialsRef> byPenalty;
    double seconds = 0;

    [[nodiscard]] const Listener& listener() const { return bench->listeners[shown->listener]; }
    [[nodiscard]] const Network& network() const { return listener().network(); }
};

Range beamRange(const DecodeSetup& setup, const Network& network);
Range penaltyRange(const DecodeSetup& setup);

/// Keeps the stages of the study before whose inputs are unchanged.
Study study(const DecodeSetup& setup, const DecodeSetup* setupBefore, const Study& before, const Job& job,
            const std::function<void(const Study&)>& publish);

} // namespace trellis::decode_lab
