#pragma once

#include "core/language/word_errors.h"
#include "core/phones/singing.h"
#include "ui/labs/context/setup.h"

namespace trellis::context_lab {

constexpr int flatUpdates = 10;

/// One kind of models, on the held-out utterances.
struct Measured {
    std::string name;
    std::string ruleOfThumb; ///< what the lecture expects of it
    int states = 0;
    int parameters = 0;
    WordErrors errors;
};

/// How far the training transcripts go, for one kind of context.
struct Coverage {
    double possible = 0;
    std::vector<int> occurrences; ///< of each unit that occurs, the commonest first
};

/// All that does not depend on the merges.
struct Trained {
    std::shared_ptr<const Singing> singing; ///< null where a folder is given
    RecordingsRef data;
    EmbeddedTrainer trainer;
    Ties ties;
    std::vector<Utterance> train;
    std::vector<Utterance> test;
    int shown = 0;                      ///< the training utterance that is aligned
    std::vector<double> logLikelihoods; ///< a frame, before each update of the monophones and after the last
    std::vector<Alignment> alignments;
    PhoneModels monophones;
    PhoneModels inContext;
    std::vector<Merge> merges;
    std::vector<Coverage> coverage;
    std::vector<Measured> rows;
};

struct Study {
    Status status;
    std::shared_ptr<const Trained> trained;
    std::vector<int> say;
    int merges = 0;
    std::vector<Measured> rows;
    double seconds = 0;
};

/// `before` may be null; otherwise it was trained for this setup, but for the merges and the words to spell out.
Study study(const ContextSetup& setup, std::shared_ptr<const Trained> before, const Job& job);

} // namespace trellis::context_lab
