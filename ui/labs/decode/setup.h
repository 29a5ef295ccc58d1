#pragma once

#include "core/recognize/listener.h"
#include "ui/lesson/parts/recordings.h"

namespace trellis::decode_lab {

/// The words' models are either given, or trained from a folder.
struct DecodeSetup : Copyable<DecodeSetup, RecordedSetup> {
    Models models;
    SeriesRef observations; ///< without it or a sound, the folder's held-out takes are decoded
    RecordingRef sound;
    PassageRef said;
    PassageRef grammar; ///< of word pairs
    Language language;
    Pruning::Kind pruningKind = Pruning::Kind::threshold;
    Numbers beam;
    Numbers grammarScale;
    Numbers wordPenalty;
    Numbers sentence; ///< which held-out take is shown, from 1
    SeriesRef stroke; ///< that the observations were drawn as
    Numbers seed;

    void forgetUtterance();
    [[nodiscard]] bool hasOwnUtterance() const { return observations || sound; }
    [[nodiscard]] bool hasGrammar() const;
    [[nodiscard]] LanguageWeights weights() const;
    [[nodiscard]] Pruning pruning() const { return {pruningKind, numberOr(beam, infinity), seedOf(seed)}; }

    [[nodiscard]] const Lab& lab() const override;
    std::vector<Field> fields() override;
    [[nodiscard]] RunRef solve(const RunRef& previous, const Job& job) const override {
        return solveInStages(previous, job, {});
    }
    [[nodiscard]] RunRef solveInStages(const RunRef& previous, const Job& job, const Publish& publish) const override;
};

const Lab& lab();

} // namespace trellis::decode_lab
